"""A learner's file, run as their notebook runs it: in a process of its own."""

import io
import threading
import time
from zipfile import ZipFile

import psutil
import pytest

from rocketlab.course import exercises, progress
from rocketlab.course.backup.packing import pack
from rocketlab.course.feedback import BLANK, RIGHT, WRONG
from rocketlab.course.grading.notebook_run import Limits, NotebookRun
from rocketlab.course.grading.program import program_of
from rocketlab.course.projects.own_file.file import OwnFile, for_a_lab
from rocketlab.course.projects.own_file.session import Session, Trouble
from tests.projects.files import PROJECTS, SIMULATOR, TRACK

STEP = TRACK[0]


@pytest.fixture
def file(tmp_path):
    before = psutil.Process().children()
    yield OwnFile(tmp_path / "simulator.py")
    assert set(psutil.Process().children()) <= set(before)


def test_each_check_reads_the_file_afresh_and_records_progress(file, home, monkeypatch):
    monkeypatch.setattr(exercises, "get_ipython", object)
    assert STEP.check(file).status == BLANK
    for source, status in [(SIMULATOR.replace("G = 9", "G = 1"), WRONG), (SIMULATOR, RIGHT)]:
        file.path.write_text(source, encoding="utf-8")
        assert STEP.check(file).status == progress.status_of(STEP.progress_key) == status
    assert ZipFile(io.BytesIO(pack(home))).read("lessons/simulator.py").decode() == SIMULATOR


def test_a_file_from_a_windows_editor_with_its_own_experiments_passes(file):
    extra = "print('é' * 5000)\nif __name__ == '__main__':\n    input()\n"
    file.path.write_text(SIMULATOR + extra, encoding="utf-8-sig", newline="\r\n")
    assert STEP.assess(file)


@pytest.mark.parametrize(
    ("source", "words", "quoted"),
    [
        ("def f():\n    while True:\n        print('again')", "loop that never ends", "again"),
        ("while True: pass", "stopped at line 1", "while True"),
        (
            "def g(): sum(range(999))\ndef f(t=0, end=0):\n    while t <= end:\n        g()",
            "< in place of <=",
            "line 3: while",
        ),
        ("def f(k): return 2k", "* for every multiplication", "2k"),
        ("def f(): return −1", "copied from a formula", "−1"),
        ("import time\ndef f(): time.sleep(99)", "stopped at line 2", "sleep"),
        ("def f():\n    return 1 / 0", "line 2, with ZeroDivisionError", "return 1 / 0"),
        ("def f()\n    pass", "line 1, with SyntaxError", "def f()"),
        ("def f(): return input()", "take out input()", "input()"),
        ("def f(): raise SystemExit", "SystemExit", "raise"),
        ("import os\ndef f(): os._exit(3)", "without an answer", ""),
        ("from scipy.integrate import solve_ivp", "NumPy alone", "solve_ivp"),
        ("def f(): return print('<b>$x$')", "gave back nothing", "&lt;b&gt;<span>$</span>"),
    ],
)
def test_whatever_goes_wrong_is_told_in_words(file, source, words, quoted):
    file.path.write_text(source, encoding="utf-8")
    is_endless = "while" in source or "sleep" in source
    verdict = (OwnFile(file.path, seconds=0.2) if is_endless else file).call("f")
    assert verdict.status == WRONG
    assert words in verdict.message
    assert quoted in verdict._repr_markdown_()


def test_a_loop_that_no_thread_can_interrupt_is_stopped_too(file):
    file.path.write_text("def f(): return sum(range(10**14))")
    assert OwnFile(file.path, seconds=0.15).call("f").status == WRONG


COUNTING = """import os, helper
os.chdir("data")
calls = []
def f():
    calls.append(1), helper.calls.append(1)
    return os.getpid(), len(calls), len(helper.calls), helper.gain
"""


def move(runner):
    with Session(runner) as session:
        session.value("f()")
        return session.value("f()").tolist()


def test_a_lab_keeps_its_process_and_nothing_else_until_the_file_is_edited(file):
    file.path.write_text(COUNTING)
    file.path.with_name("data").mkdir()
    (helper := file.path.with_name("helper.py")).write_text("calls, gain = [], 3")
    runner = for_a_lab(file, "unused.py")
    process, *rest = move(runner)
    assert rest == [2, 2, 3]
    helper.write_text("calls, gain = [], 4")
    assert move(runner) == [process, 2, 2, 4]

    file.path.write_text(COUNTING.replace("helper.gain", "5"))
    newer, *rest = move(runner)
    assert rest == [2, 2, 5] and not psutil.pid_exists(int(process))
    psutil.Process(int(newer)).kill()
    while psutil.Process(int(newer)).status() != psutil.STATUS_ZOMBIE:
        time.sleep(0.01)
    time.sleep(0.1)  # for its other threads
    assert move(runner)[1:] == [2, 2, 5]


def test_a_lab_goes_on_after_an_endless_loop_and_waits_for_longer_than_any_call(file):
    file.path.write_text("import os\ndef f(): return [os.getpid()]\ndef g():\n    while True: pass")
    runner = for_a_lab(OwnFile(file.path, seconds=0.3), "unused.py")
    with pytest.raises(Trouble, match="never ends"), Session(runner) as session:
        session.value("g()")
    process = move(runner)
    time.sleep(2.2)
    assert move(runner) == process


def test_only_the_lab_that_flew_last_keeps_a_process(file):
    file.path.write_text("import os\ndef f(): return [os.getpid()]")
    old, new = (for_a_lab(file, "unused.py") for _ in range(2))
    processes = [int(*move(runner)) for runner in (old, new, old)]
    assert list(map(psutil.pid_exists, processes)) == [False, False, True]


@pytest.mark.parametrize("mistake", ["G = = 2", "G = 1 / 0"])
def test_a_mistake_in_another_of_their_files_is_placed_there(file, mistake):
    file.path.write_text("import math\nfrom helper import G")
    file.path.with_name("helper.py").write_text(f"\n\n{mistake}")
    message = file.call("f").message
    assert "stopped at line 2" in message and "at line 3 of helper.py" in message


def test_a_loop_that_fills_the_memory_is_stopped_long_before_its_time(file):
    file.path.write_text("rows = []\nwhile True: rows.append(b'x' * 100_000)")
    assert "never ends" in OwnFile(file.path, seconds=600).call("f").message


@pytest.mark.parametrize("name", ["untitled.py", "simulator.py.txt", "simulator.txt"])
def test_a_file_with_the_wrong_name_is_pointed_out(file, name):
    file.path.with_name(name).touch()
    assert f"Is it {name}?" in STEP.assess(file).message


def test_the_name_of_the_file_is_not_the_file():
    verdict = STEP.check("simulator.py")
    assert (verdict.status, verdict.solution) == (WRONG, "")


def test_taking_up_from_a_working_step_replaces_no_file(file, monkeypatch):
    monkeypatch.chdir(folder := file.path.parent)
    file.path.write_text("mine")
    for step in (..., 0, 9, "3"):
        STEP.worked.working_file(step)
    assert list(folder.iterdir()) == [file.path]
    STEP.worked.working_file(3)
    given = folder / "simulator_after_step_3.py"
    assert TRACK[2].assess(OwnFile(given))
    given.write_text("edited")
    assert "left as it is" in STEP.worked.working_file(3)
    assert (file.path.read_text(), given.read_text()) == ("mine", "edited")


def test_the_grader_marks_the_file_that_is_handed_in_beside_the_notebook(file):
    project = PROJECTS[0]
    file.path.write_text(SIMULATOR.replace("dt * k3", "dt * k2"), encoding="utf-8")
    run = NotebookRun(project, Limits(600, 600), threading.Event())
    run.execute(program_of(project.cells, project)[0], [(file.path.name, file.path)])
    assert run.notes == []
    assert {name: each.status for name, each in run.verdicts.items()} == {
        "step_1": RIGHT,
        "step_2": WRONG,
    }
