"""nbval passes a notebook that has no stored outputs, so check that there is something to compare."""

import re

import nbformat
import pytest

from rocketlab.workspace import shipped_lessons

LESSONS = shipped_lessons()


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_it_is_stored_executed_clean_and_linked(path):
    cells = nbformat.read(path, as_version=4).cells
    code = [cell for cell in cells if cell.cell_type == "code"]
    outputs = [output for cell in code for output in cell.outputs]
    labs = [
        output.data
        for output in outputs
        if output.get("data", {}).get("text/plain", "").startswith("<Lab")
    ]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert labs
    assert all("image/png" in lab for lab in labs)
    assert not any(
        output.output_type == "error" or output.get("name") == "stderr" for output in outputs
    )
    assert max(len(cell.source.splitlines()) for cell in code) <= 12
    assert not any("NBVAL" in cell.source or cell.metadata.get("tags") for cell in code)
    links = {link for cell in cells for link in re.findall(r"\]\(([^)]+\.ipynb)\)", cell.source)}
    following = LESSONS[(LESSONS.index(path) + 1) % len(LESSONS)]
    assert following.name in links
    assert links <= {lesson.name for lesson in LESSONS}
