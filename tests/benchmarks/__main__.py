"""python -m tests.benchmarks [NAME[:LESSON] ...], such as `orbit labs:09`."""

import importlib
import sys

for wanted in sys.argv[1:] or ("orbit", "ascent", "lander", "model_rocket", "monte_carlo", "labs"):
    name, *arguments = wanted.split(":")
    importlib.import_module(f"tests.benchmarks.{name}").main(*arguments)
