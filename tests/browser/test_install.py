"""The package, installed away from the checkout, flies to orbit and runs a teacher's own course."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from typing import NamedTuple

import nbformat
import pytest

from rocketlab.course.assigning.key import read_key
from rocketlab.workspace import FIRST_LESSON, shipped_lessons
from tests.browser import jupyter
from tests.browser.pictures import eventually, is_drawn
from tests.conftest import REPOSITORY
from tests.course.marking.drills import answered, rows_of
from tests.course.notebooks import put


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


class Installation(NamedTuple):
    home: Path
    python: str
    command: str
    env: dict[str, str]


@pytest.fixture(scope="module")
def installed(request, tmp_path_factory):
    """Each source in turn, in one place, since numba would compile the kernels anew in another."""
    folder = tmp_path_factory.getbasetemp() / "installed"
    if request.param == "wheel":
        run(sys.executable, "-m", "build", "--outdir", folder, REPOSITORY)
        package = next(folder.glob("*.whl"))
    else:
        package = f"git+{REPOSITORY.as_uri()}"

    # A new environment that borrows this one's libraries, and has a rocketlab of its own.
    home = folder / "environment"
    venv.create(home, clear=True)
    paths = sysconfig.get_paths("venv", {"base": str(home), "platbase": str(home)})
    python, command = (f"{paths['scripts']}/{name}" for name in ("python", "rocketlab"))
    pip = sys.executable, "-m", "pip", "--python", python
    run(*pip, "install", "--no-deps", "--no-compile", package)
    with open(f"{paths['purelib']}/borrowed.pth", "w") as file:  # noqa: PTH123
        file.write(sysconfig.get_path("purelib"))
    shared = f"{sys.prefix}/share/jupyter"
    env = {"JUPYTER_PATH": shared, "JUPYTERLAB_DIR": f"{shared}/lab", "PYTHONPATH": ""}
    return Installation(home, python, command, env)


@pytest.mark.parametrize("installed", ["wheel", "git"], indirect=True)
def test_installed_elsewhere(installed, browser, tmp_path):
    home, python, command, env = installed
    elsewhere = {"cwd": tmp_path, "env": os.environ | env}

    assert run(python, "-c", "import rocketlab; print(rocketlab.__file__)", **elsewhere).startswith(
        str(home)
    )
    extension = "share/jupyter/labextensions/rocketlab"  # for a Jupyter that a hub starts
    assert {path.name for path in (home / extension).iterdir()} >= {"package.json", "lessons.js"}
    assert json.loads(run(command, "fly", "falcon9", "--json", **elsewhere))["outcome"] == "orbit"
    with (
        jupyter.server(tmp_path / "home", [command], **env) as address,
        jupyter.Notebook(browser, address, FIRST_LESSON) as notebook,
    ):
        notebook.run_all()
        notebook.bring_into_view(notebook.labs[0])
        eventually(lambda: all(map(is_drawn, notebook.labs[0].locator(".rl-view").all())))
        assert "In orbit" in notebook.labs[0].inner_text()
        assert not notebook.problems()
    assert len(list((tmp_path / "home/lessons").glob("*.ipynb"))) == len(shipped_lessons())


def replace_in(path, *pairs):
    text = path.read_text("utf-8")
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    path.write_text(text, "utf-8")


@pytest.mark.parametrize("installed", ["wheel"], indirect=True)
def test_a_teachers_course_is_presented_assigned_and_graded(installed, browser, tmp_path):
    def rocketlab(*words):
        return run(installed.command, *words, cwd=tmp_path, env=os.environ | installed.env)

    def installed_files():
        files = (path for path in installed.home.rglob("*.*") if "__pycache__" not in path.parts)
        return {path: path.stat().st_mtime_ns for path in files}

    before, course = installed_files(), tmp_path / "flight-101"
    rocketlab("new", course)
    rocketlab("new", course, "--adapt", 1)
    replace_in(course / "flight_101/throwing_rocks/__init__.py", ("[]", '["fall_exercise"]'))
    adapted = nbformat.read(course / "01-throwing-rocks.ipynb", 4)
    adapted.cells.insert(-1, nbformat.v4.new_code_cell("lesson.fall_exercise.check(...)"))
    nbformat.write(adapted, course / "01-throwing-rocks.ipynb")

    words = ("present", "parachutes", "--course", str(course))
    with (
        jupyter.server(tmp_path / "home", [installed.command], words, **installed.env) as address,
        jupyter.Projected(browser, address) as screen,
    ):
        screen.press("Reveal the answer")
        screen.bring_into_view(screen.labs[0])
        screen.press("Twice the mass")
        screen.content.get_by_text(re.compile(r"It lands after .* at 12\.62 m/s")).first.wait_for()
        screen.content.get_by_role("link", name="01 · Where does a rock land?").wait_for()
        assert not screen.problems()

    (tmp_path / "class.csv").write_text("name\nStudent 01\nStudent 02\n")
    rocketlab("assign", "parachutes", "--course", course, "--roster", "class.csv", "--out", "set")
    papers = read_key(tmp_path / "set").papers
    answers = [question.answer for question in papers[0].questions]
    hand_outs = [tmp_path / "set/hand-outs" / f"{paper.label}.ipynb" for paper in papers]
    put(tmp_path / "in", {path.name: answered(path, *answers) for path in hand_outs})
    rocketlab("grade", "in", "--course", course, "--assignment", "set", "--out", "set.csv")
    assert [row["score"] for row in rows_of(tmp_path / "set.csv")] == [
        "3",
        "0",
    ]  # the second copied

    copy = tmp_path / "home/lessons/flight-101"
    replace_in(copy / "parachutes.ipynb", ("drag_n = ...", "drag_n = 7.85"), ("=...", "=1.15"))
    replace_in(
        copy / "01-throwing-rocks.ipynb", ("fall_exercise.check(...", "fall_exercise.check(3.03")
    )
    names = "parachutes.ipynb", "01-throwing-rocks.ipynb"
    put(tmp_path / "work/Student 01", {name: (copy / name).read_bytes() for name in names})
    rocketlab("grade", "work", "--course", course, "--out", "work.csv")
    marks = {row["lesson"]: (row["score"], row["out_of"]) for row in rows_of(tmp_path / "work.csv")}
    assert marks == {"parachutes": ("2", "3"), "01-throwing-rocks": ("1", "4")}
    assert installed_files() == before
