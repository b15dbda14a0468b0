"""Every function that a lesson lists fits on a screen, and opens with a docstring."""

import json

import pytest

import rocketlab as rl
from rocketlab.course.source import source_of
from tests.conftest import REPOSITORY

LISTINGS = {
    path.stem: "".join(cell["source"])
    for path in sorted(REPOSITORY.glob("notebooks/*.ipynb"))
    for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]
    if cell["cell_type"] == "code" and "show_source(" in "".join(cell["source"])
}


@pytest.mark.parametrize("lesson", LISTINGS)
def test_a_listed_function_is_short_and_documented(lesson):
    listed = []
    exec(LISTINGS[lesson], {"rl": rl, "show_source": lambda *shown: listed.extend(shown)})
    assert listed
    for function in listed:
        assert function.__doc__
        assert len(source_of(function).splitlines()) <= 30
