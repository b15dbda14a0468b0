"""The examples in the docs run, and their links lead somewhere."""

import re

import pytest

import rocketlab as rl
from tests.conftest import REPOSITORY

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_and_links(page, home, monkeypatch):
    monkeypatch.chdir(home)
    names = {}
    for code in blocks(page, "python"):
        exec(code, names)
        assert getattr(names.get("lab"), "error", None) is None
    for text in blocks(page, "toml"):
        (home / "example.toml").write_text(text, encoding="utf-8")
        assert rl.fly(rl.load("example.toml")).summary["apogee_m"] > 10
    for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / link).exists(), link
