"""The key and the hand-out in assignment-key-1 are as `rocketlab assign` wrote them. Never edit them."""

from pathlib import Path

from rocketlab.cli import main
from tests.course.marking.drills import answered, rows_of
from tests.course.notebooks import put

FOLDER = Path(__file__).parent / "assignment-key-1"


def test_a_hand_out_is_still_marked_by_its_key(tmp_path):
    notebook = answered(FOLDER / "hand-out.json", 10.45, 1234)
    work, marks = put(tmp_path / "in", {"Student 01.ipynb": notebook}), tmp_path / "marks.csv"
    assert main(["grade", str(work), "--assignment", str(FOLDER), "--out", str(marks)]) == 0
    (row,) = rows_of(marks)
    assert row["id"] == "one@example.org"
    assert (row["exercise_1"], row["exercise_2"]) == ("right", "not yet")
