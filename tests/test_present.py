"""Finding and reading the lesson to present. The page itself is tried in tests/browser."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from unittest.mock import Mock

import pytest
from tornado import ioloop

import rocketlab as rl
from rocketlab.cli import main
from rocketlab.cli.present import find_lesson
from rocketlab.cli.projector import Projector, read_lesson, serve
from rocketlab.course.lessons.throwing_rocks import prediction


@pytest.fixture(autouse=True)
def lessons(tmp_path, monkeypatch):
    monkeypatch.setenv("ROCKETLAB_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "lessons"


@pytest.mark.parametrize("typed", ["7", "07", "orbits", "Orbits", "07-orbits", "07-orbits.ipynb"])
def test_a_number_or_a_name(typed, lessons):
    assert find_lesson(typed) == lessons / "07-orbits.ipynb"


def test_the_teachers_own_copies_are_found_and_left_alone(lessons):
    copy = find_lesson("rocks")
    copy.write_bytes(edited := copy.read_bytes().replace(b"rock land", b"stone land"))
    for name in ("01-throwing-rocks-Copy1", "quiz"):
        (lessons / f"{name}.ipynb").write_bytes(edited)
    assert find_lesson("1") == copy
    assert copy.read_bytes() == edited
    assert find_lesson("01-throwing-rocks-Copy1").stem.endswith("Copy1")
    assert find_lesson("quiz") == find_lesson("lessons/quiz.ipynb") == lessons / "quiz.ipynb"


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("99", "no lesson or file '99'"),
        ("", "no lesson"),
        ("throwing rokcs", "Did you mean '01-throwing-rocks'"),
        ("orbit", "could be any of: 07-orbits, 08-drifting-orbits"),
        ("elsewhere/07-orbits.ipynb", "no lesson or file"),
    ],
)
def test_what_is_not_one_lesson_is_refused_and_nothing_is_made(typed, words, lessons):
    with pytest.raises(rl.BadInput, match=words):
        find_lesson(typed)
    assert not lessons.exists()


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [("a.ipynb", "{", "damaged"), ("a.ipynb", "[]", "not a notebook"), ("a.py", "1", ".ipynb")],
)
def test_a_bad_file_is_refused_before_anything_is_served(name, content, words, tmp_path, capsys):
    (tmp_path / name).write_text(content)
    assert main(["present", name, "--no-browser"]) == 2
    assert words in capsys.readouterr().err


def test_a_lesson_reads_the_same_however_it_was_saved_and_keeps_pasted_pictures(tmp_path):
    pasted = {"a.png": {"image/png": "AAAA"}}
    cell = {"cell_type": "markdown", "source": ["Δv\r\n", "x"], "attachments": pasted}
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        (tmp_path / "a.ipynb").write_text(
            json.dumps({"cells": [cell]}, ensure_ascii=False), encoding
        )
        (read,) = read_lesson(tmp_path / "a.ipynb").cells
        assert (read.source, read.attachments) == ("Δv\nx", pasted)


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        command = [
            sys.executable,
            "-m",
            "rocketlab",
            "present",
            "1",
            "--no-browser",
            "--port",
            port,
        ]
        result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert result.returncode == 2
    assert result.stderr.startswith(f"rocketlab: Port {port}: ")


def test_a_poll_holds_the_answers_only_while_they_are_revealed():
    poll = prediction.poll()
    for stage in ("voting", "trying", "revealed", "voting"):
        poll.stage = stage
        assert ("shorter path" in str(poll.get_state())) == (stage == "revealed")


def test_voila_serves_no_route_that_we_have_not_looked_at(monkeypatch):
    """If this fails, Voilà has changed: see that each route is guarded, or holds only its assets."""
    started = []
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(ioloop.IOLoop, "current", Mock())
    monkeypatch.setattr(Projector, "start", lambda projector: started.append(projector))
    serve(find_lesson("1"), port=0, browser=False, dark=False)
    (projector,) = started
    projector.init_settings()
    handlers = {}
    for pattern, handler, *_ in projector.init_handlers():
        handlers.setdefault(re.sub(r"\(.*\)", "*", pattern), handler.__name__)
    assert projector.ip == "127.0.0.1"
    assert handlers == {
        "/": "_Screen",
        "/voila/files/*": "_Pictures",
        "/voila/render/*": "TornadoVoilaHandler",
        "/api/kernels/*": "KernelHandler",
        "/api/kernels/*/channels": "VoilaKernelWebsocketHandler",
        "/voila/api/shutdown/*": "VoilaShutdownKernelHandler",
        "/login": "VoilaLoginHandler",
        "/logout": "LogoutHandler",
        "/voila/templates/*": "TemplateStaticFileHandler",
        "/voila/static/*": "MultiStaticFileHandler",
        "/voila/api/themes/*": "ThemesHandler",
        "/voila/labextensions/*": "FileFindHandler",
    }
