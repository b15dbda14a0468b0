import pytest

from tests.browser import jupyter
from tests.conftest import skip_or_fail


@pytest.fixture(scope="module")
def browser():
    if jupyter.chromium_path() is None:
        skip_or_fail(jupyter.HOW_TO_GET_CHROMIUM)
    with jupyter.chromium() as running:
        yield running


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    with jupyter.server(tmp_path_factory.mktemp("home")) as running:
        yield running
