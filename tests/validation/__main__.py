"""Prints the tables of docs/validation.md."""

from tests.conftest import REFERENCE_DATA
from tests.validation import launches
from tests.validation.markdown import as_markdown

for module in (launches,):
    for table in module.tables(REFERENCE_DATA):
        print(as_markdown(table), end="\n\n")
