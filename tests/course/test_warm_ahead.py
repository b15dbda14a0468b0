"""Compiling in the background, with stand-ins for the process that compiles where they will do."""

import subprocess
import sys
import threading
import time
from unittest import mock

import psutil
import pytest

from rocketlab.course import warm, warm_ahead
from rocketlab.course.contents import contents
from rocketlab.course.lessons.air import problems
from rocketlab.course.warm_ahead import compiling_ahead, receipt
from rocketlab.kernels import jit

LESSONS = contents()[:4]
SLEEP = "import time; time.sleep(600)"


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(jit, "CACHE", tmp_path / "cache")
    monkeypatch.delenv(warm_ahead.SWITCH, raising=False)


@pytest.fixture
def started(monkeypatch):
    """The processes, at their usual priority so that a busy machine cannot starve the test."""
    processes = []
    monkeypatch.setattr(warm_ahead, "_put_last", processes.append)
    return processes


def stand_in(monkeypatch, code):
    monkeypatch.setattr(warm_ahead, "WARM", (sys.executable, "-S", "-c", code))


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_kernel_that_only_practice_problems_call_is_compiled_too():
    with mock.patch.object(problems, "dynamic_pressure", wraps=problems.dynamic_pressure) as kernel:
        warm.warm(["04-air"])
    assert kernel.called


def test_lessons_go_in_order_past_a_failure_and_those_done_are_skipped(
    tmp_path, monkeypatch, started
):
    monkeypatch.setattr(warm, "_run_cells", lambda lesson, is_solved: [])
    monkeypatch.setattr(type(LESSONS[0]), "exercises", lambda lesson: {})
    warm.warm([LESSONS[1].name])
    warm.warm([LESSONS[2].name], cells_only=True)  # which is not all that the lesson needs
    (log := tmp_path / "log").touch()
    stand_in(monkeypatch, f"import sys; print(sys.argv[-1], file=open({str(log)!r}, 'a')); 1 / 0")
    with compiling_ahead(LESSONS):
        wait_for(lambda: LESSONS[3].name in log.read_text())
    assert log.read_text().split() == [LESSONS[n].name for n in (0, 2, 3)]


def test_a_new_numba_makes_every_lesson_due_again(monkeypatch):
    before = receipt(LESSONS[0])
    monkeypatch.setattr("numba.__version__", "9.9")
    assert receipt(LESSONS[0]) != before


def test_it_ends_with_the_server_and_a_second_server_starts_none(monkeypatch, started):
    stand_in(monkeypatch, SLEEP)
    with compiling_ahead(LESSONS):
        wait_for(lambda: started)
        running = [psutil.Process(started[0])]
        warm_ahead._warm_in_order(LESSONS, threading.Event())
    assert len(started) == 1
    assert not psutil.wait_procs(running, timeout=60)[1]


def test_it_can_be_switched_off(monkeypatch):
    asked = []
    monkeypatch.setattr(warm_ahead, "_warm_in_order", lambda lessons, _: asked.append(lessons))
    for setting in "10":
        monkeypatch.setenv(warm_ahead.SWITCH, setting)
        with compiling_ahead(LESSONS):
            pass
    assert asked == [LESSONS, []]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sets it as the process starts")
def test_its_priority_is_the_lowest():
    with subprocess.Popen([sys.executable, "-S", "-c", SLEEP], start_new_session=True) as process:
        warm_ahead._put_last(process.pid)
        priority = psutil.Process(process.pid).nice()
        process.kill()
    assert priority == 19


def test_it_ends_when_the_server_is_killed():
    server = subprocess.Popen([sys.executable, "-S", "-c", SLEEP])
    code = f"from rocketlab.course.warm_ahead import *; stay_behind({server.pid}); print(); {SLEEP}"
    with subprocess.Popen([sys.executable, "-uc", code], stdout=subprocess.PIPE) as behind:
        try:
            assert behind.stdout.readline() and behind.poll() is None
            server.kill()
            server.wait()
            assert behind.wait(60) == 1
        finally:
            behind.kill()
            server.kill()
