"""Progress, the map that shows it, and taking everything to another computer."""

import json
import os
import random
import subprocess
import sys
from pathlib import PurePosixPath

import pytest

import rocketlab as rl
from rocketlab import workspace
from rocketlab.course import backup, exercises, progress
from rocketlab.course.contents import contents
from rocketlab.course.course_map.backup_buttons import BackupButtons
from rocketlab.course.feedback import BLANK, RIGHT, WRONG
from rocketlab.course.lessons import start
from rocketlab.course.lessons import throwing_rocks as lesson
from rocketlab.formats import archive, files
from rocketlab.models.units import chosen_units
from tests.course.notebooks import ROCKS, everything_in, rocks, zipped

CLIFF = "throwing_rocks.cliff_exercise"
LABEL = {backup.LABEL: '{"format": 1}'}


@pytest.fixture
def in_a_notebook(home, monkeypatch):
    monkeypatch.setattr(exercises, "get_ipython", object)


def test_what_is_solved_stays_solved(in_a_notebook, home):
    seen = []
    for answer in (..., 1, ..., 60.6, 1):
        lesson.cliff_exercise.check(answer)
        seen.append(progress.status_of(CLIFF))
    assert seen == [BLANK, WRONG, WRONG, RIGHT, RIGHT]
    assert json.loads((home / f"progress/{CLIFF}.json").read_text())["format"] == 1


def test_a_script_records_nothing(home):
    assert lesson.cliff_exercise.check(60.6)
    assert not everything_in(home)


def test_a_lab_that_tries_a_function_records_nothing(in_a_notebook, home):
    assert lesson.tick_exercise.if_tried(lesson.tick_exercise.solution)
    assert not everything_in(home)


def test_an_exercise_is_filed_under_the_lesson_that_sets_it():
    assert lesson.cliff_exercise.progress_key == CLIFF


@pytest.mark.parametrize("content", [b"", b"[]", b'{"format": 1, "status": 3}', b"\xff"])
def test_a_damaged_record_is_mended_by_checking_again(content, in_a_notebook, home):
    (home / "progress").mkdir()
    (home / f"progress/{CLIFF}.json").write_bytes(content)
    assert "solved 0 of" in start.course().with_progress()
    lesson.cliff_exercise.check(60.6)
    assert progress.status_of(CLIFF) == RIGHT


def test_a_newer_record_is_kept_and_the_check_still_answers(in_a_notebook, home):
    (home / "progress").mkdir()
    (record := home / f"progress/{CLIFF}.json").write_text('{"format": 2}')
    feedback = lesson.cliff_exercise.check(60.6)
    assert feedback and "newer rocketlab" in feedback.message
    assert record.read_text() == '{"format": 2}'
    assert "newer rocketlab" in start.course().with_progress()


def test_a_check_never_raises():
    assert lesson.cliff_exercise.check(10**400).status == WRONG
    assert lesson.tick_exercise.check(lambda *_: [10**400] * 4).status == WRONG
    assert "one thing" in lesson.cliff_exercise.check(1, 2).message
    assert "speed, pitch_deg" in lesson.mission.check(47.3, 73).message


def test_the_map_shows_progress_and_stores_none(in_a_notebook):
    def stored():
        bundle = start.course()._repr_mimebundle_()
        return bundle["text/plain"], bundle["text/markdown"]

    before = stored()
    page, buttons = start.course().widget().children
    lesson.cliff_exercise.check(60.6)
    lesson.mission.check(speed=20, pitch_deg=20)
    buttons.refreshes += 1
    shown = page.outputs[0]["data"]["text/markdown"]
    assert f"solved 1 of {sum(len(each.exercise_names) for each in contents())} " in shown
    assert f"({ROCKS.notebook.name}) | a physics engine, in three lines | ✓ ○ ✗ |" in shown
    assert all(f"({path.name})" in shown for path in workspace.shipped_lessons()[1:])
    assert stored() == before
    assert all(each.writes for each in contents() if each.exercise_names)


def test_warming_leaves_the_learners_home_alone(home):
    code = "from rocketlab.course.warm import warm; warm(['22-is-it-right'], cells_only=True)"
    subprocess.run([sys.executable, "-c", code], cwd=home, env=os.environ, check=True)
    assert not list(home.iterdir())


@pytest.fixture
def work(home, monkeypatch):
    """A download from one computer. The test then goes on at another."""
    workspace.copy_lessons(folder := home / "lessons")
    (folder / ROCKS.notebook.name).write_bytes(rocks())
    (folder / ".secret").write_text("not work")
    (folder / "rocketlab-work (1).zip").write_text("an earlier download")
    rl.save(rl.Vehicle.preset("trainer"), folder / "hangar/Zoë.toml")
    rl.records.save(rl.fly(rl.Rock()))
    progress.record(CLIFF, RIGHT)
    progress.record("throwing_rocks.mission", WRONG)
    content = backup.pack(folder)
    monkeypatch.setenv("ROCKETLAB_HOME", str(home / "other"))
    workspace.copy_lessons(home / "other/lessons")
    return content, home / "other/lessons"


@pytest.mark.parametrize("is_zipped_again", [False, True])
def test_work_comes_back(work, home, is_zipped_again):
    content, folder = work
    assert b".secret" not in content and b"(1).zip" not in content
    if is_zipped_again:
        inside = archive.unpack(content).items()
        content = zipped(
            {f"{top}/{path}": data for top in ("w", "__MACOSX") for path, data in inside}
        )
    progress.record("throwing_rocks.mission", RIGHT)
    assert not backup.restore(content, folder).renamed
    assert (folder / ROCKS.notebook.name).read_bytes() == rocks()
    assert rl.load(folder / "hangar/Zoë.toml") == rl.Vehicle.preset("trainer")
    runs = [sorted(everything_in(place / "runs").values()) for place in (home, home / "other")]
    assert runs[0] == runs[1] != []
    assert progress.status_of(CLIFF) == progress.status_of("throwing_rocks.mission") == RIGHT
    assert backup.restore(content, folder).files == 0


def test_newer_work_is_never_replaced(work):
    content, folder = work
    (folder / ROCKS.notebook.name).write_bytes(newer := rocks("print('today')"))
    (folder / workspace.FIRST_LESSON).write_text("my notes")
    (renamed,) = backup.restore(content, folder).renamed
    assert (folder / ROCKS.notebook.name).read_bytes() == newer
    assert (folder / workspace.FIRST_LESSON).read_text() == "my notes"
    assert (folder / renamed).read_bytes() == rocks()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a zip"),
        (zipped(LABEL)[:-9], "not a zip"),
        (zipped({"lessons/a.txt": "a"}), "not made by"),
        (zipped({backup.LABEL: '{"format": 2}'}), "format 2"),
        (zipped(LABEL | {"lessons/a": "a", "lessons/../../a": "a"}), "points outside"),
        (zipped(LABEL | {"lessons/a": "a" * 2000}), "it holds over"),
    ],
    ids=range(6),
)
def test_a_bad_file_changes_nothing_and_says_why(content, cause, home, monkeypatch):
    monkeypatch.setattr(archive, "MOST_UNPACKED", 1000)
    buttons = BackupButtons(home / "a/lessons")
    buttons.handle({"wants": "", "name": "w.zip", "start": 0, "size": len(content)}, [content])
    assert buttons.is_error and buttons.note.startswith("w.zip: ") and cause in buttons.note
    assert not everything_in(home)


def download(buttons, wants):
    sent = []
    buttons.send = lambda message, buffers: sent.append((message["name"], *buffers))
    buttons.handle({"wants": wants}, [])
    return sent[0]


def test_too_much_work_comes_in_several_files_with_notebooks_and_progress_first(home, monkeypatch):
    monkeypatch.setattr(files, "LARGEST_FILE", 100_000)
    noise, folder = random.Random(1).randbytes, home / "lessons"
    heavy = json.loads(rocks())
    heavy["metadata"]["widgets"] = noise(200_000).hex()
    work = {"lessons/01.ipynb": json.dumps(heavy).encode(), "lessons/film.mp4": noise(150_000)}
    work |= {f"runs/{n}/{part}": noise(20_000) for n in range(6) for part in "ab"}
    for name, content in (
        work | {"lessons/..\\\udcff.txt": b"x", "lessons/a\\..\\..\\\udcff": b"x"}
    ).items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_bytes(content)
    vehicle = rl.hangar.save(rl.Vehicle.preset("trainer"))
    progress.record(CLIFF, RIGHT)

    buttons = BackupButtons(folder)
    zips, notes = [download(buttons, "download")], [buttons.note]
    first = {str(name) for name in archive.unpack(zips[0][1])}
    assert {"lessons/01.ipynb", f"progress/{CLIFF}.json", f"hangar/{vehicle.name}"} <= first
    assert "01.ipynb has gone without its outputs" in notes[0] and "the saved run 5" in notes[0]
    while buttons.has_more:
        zips.append(download(buttons, "more"))
        notes.append(buttons.note)
    assert zips[1][0] == "rocketlab-work-2.zip"
    assert "film.mp4 is left out" in " ".join(notes)

    monkeypatch.setenv("ROCKETLAB_HOME", str(other := home / "other"))
    for _, content in zips:
        backup.restore(content, other / "lessons")
    assert all((other / name).read_bytes() == work[name] for name in work if "runs" in name)
    cells = json.loads((other / "lessons/01.ipynb").read_bytes())["cells"]
    assert [cell["source"] for cell in cells] == [cell["source"] for cell in heavy["cells"]]


def test_a_file_that_cannot_be_read_is_named_and_the_rest_get_out(home, monkeypatch):
    (folder := home / "lessons").mkdir()
    for name in ("gone.txt", "here.txt"):
        (folder / name).write_text(name)
    packer = backup.Packer(folder)
    (folder / "gone.txt").unlink()
    assert PurePosixPath("lessons/here.txt") in archive.unpack(packer.next_zip())
    assert packer.remarks == ["gone.txt is left out: No such file or directory."]


def test_the_hangar_and_lab_settings_come_back_where_labs_read_them(notebook, home, monkeypatch):
    monkeypatch.delenv("ROCKETLAB_HANGAR")
    (folder := home / "lessons").mkdir()
    monkeypatch.chdir(folder)
    vehicle = rl.hangar.save(rl.Vehicle.preset("trainer"), "mine")
    notebook.run(lesson.lab).knobs["speed"].value = 27
    content = backup.pack(folder)
    assert [str(name) for name in archive.unpack(content) if "mine" in name.name] == [
        "lessons/hangar/mine.toml"
    ]
    vehicle.unlink()
    notebook.run(lesson.lab).knobs["speed"].value = 12
    backup.restore(content, folder)
    assert notebook.run(lesson.lab).settings["speed"] == 27
    assert rl.hangar.files("vehicle") == [vehicle]
    (aside,) = (home / "labs").rglob("*.before-1")
    assert json.loads(aside.read_bytes())["settings"]["speed"]["value"] == 12


def test_the_zip_file_names_no_folder_of_the_learners_and_changes_nothing_there(notebook, home):
    (lessons := home / "lessons").mkdir()
    lab = notebook.run(lesson.lab, name="lessons/lesson.ipynb")
    lab.set(speed=27)
    rl.records.save(lab.flight)
    before, packed = everything_in(home), backup.pack(lessons)
    assert any(home.name.encode() in path.read_bytes() for path in home.glob("labs/**/*.json"))
    assert not any(home.name.encode() in each for each in archive.unpack(packed).values())
    assert backup.restore(packed, lessons).files == 0
    assert everything_in(home) == before


def test_the_choice_of_units_goes_with_the_work(home, monkeypatch):
    monkeypatch.setenv("ROCKETLAB_UNITS", "")
    (folder := home / "lessons").mkdir()
    rl.use_units("us", remember=True)
    content = backup.pack(folder)
    monkeypatch.setenv("ROCKETLAB_UNITS", "")
    monkeypatch.setenv("ROCKETLAB_HOME", str(home / "another computer"))
    backup.restore(content, folder)
    assert chosen_units() == "us"
