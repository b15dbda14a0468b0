"""One module for each notebook. It lists its labs in LABS, so that the tests can drive them."""
