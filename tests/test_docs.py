"""The examples in the docs run, and their links and names lead somewhere."""

import pkgutil
import re
import shlex
import shutil
import subprocess
import sys
from types import ModuleType

import httpx2
import pytest

import rocketlab as rl
from rocketlab.cli import main
from rocketlab.course.assigning.assignment import assign
from rocketlab.course.assigning.students import Student
from rocketlab.course.contents import load_course
from rocketlab.formats.loading import SAMPLES
from tests.browser import jupyter
from tests.conftest import REPOSITORY
from tests.course.marking.drills import write_course
from tests.course.notebooks import ROCKS, put, zipped

README = REPOSITORY / "README.md"
DOCS = sorted((REPOSITORY / "docs").rglob("*.md"))
PAGES = [README, REPOSITORY / "CHANGELOG.md", *DOCS]
GUIDE = REPOSITORY / "docs/rocketeer/team-guide.md"  # whose commands follow from one another
# An example of a lesson's declaration finds its notebook by the name of its own module.
MODULE_NAMES = {"writing-a-lesson.md": "rocketlab.course.lessons.throwing_rocks"}
each_page = pytest.mark.parametrize(
    "page", PAGES, ids=lambda page: page.relative_to(REPOSITORY).as_posix()
)


def blocks(page, language):
    found = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)
    assert {kind for kind, _ in found} <= {"python", "toml", "sh"}, "no test would run it"
    return [text for kind, text in found if kind == language]


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.S | re.M)


def links(page):
    """The file and the anchor of each link that stays in the repository."""
    found = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@each_page
def test_links(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_readme_lists_every_page():
    assert set(DOCS) <= {target for target, _ in links(README)}


@each_page
def test_the_names_and_paths_in_the_prose_exist(page):
    for code in re.findall(r"`([^`]+)`", prose(page)):
        for name in re.findall(r"(?<![\w./])(?:rl|rocketlab)((?:\.\w+)+)", code):
            if name != ".plugins":  # a group of entry points
                pkgutil.resolve_name(f"rocketlab{name}")
        is_path = re.fullmatch(r"(rocketlab|tests|tools|notebooks)/[\w./-]*", code)
        if is_path and not re.search("[A-Z]{2}", code):  # capitals are for the reader to replace
            assert (REPOSITORY / code).exists()


@each_page
def test_examples(page, home, monkeypatch):
    monkeypatch.chdir(home)
    module = ModuleType(MODULE_NAMES.get(page.name, "example"))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    names = vars(module)
    for code in blocks(page, "python"):
        exec(code, names)
        assert getattr(names.get("lab"), "error", None) is None
    for text in blocks(page, "toml"):
        if "[parts]" in text.splitlines():
            assert main(["new", "my-course"]) == 0
            (home / "my-course/course.toml").write_text(text, encoding="utf-8")
            assert main(["start", "--course", "my-course", "--copy-only"]) == 0
            continue
        (home / "example.toml").write_text(text, encoding="utf-8")
        assert rl.fly(rl.load("example.toml")).summary["apogee_m"] > 10


def commands_in(*pages):
    return [line for page in pages for text in blocks(page, "sh") for line in text.splitlines()]


def test_the_guide_for_teams_from_its_first_step_to_its_last(home, monkeypatch):
    monkeypatch.chdir(home)
    shutil.copy(SAMPLES["kestrel"], "mine.ork")
    names = {}
    exec(*blocks(GUIDE, "python"), names)
    for line in commands_in(GUIDE):
        if "flight1.csv" in line:  # the real rocket has more drag than its design
            flown = rl.fly(rl.load("tuned.toml").but(drag_factor=1.1))
            flown.data[["time_s", "altitude_m"]].to_csv("flight1.csv", index=False)
            names["corrected"]("tuned.toml", ["flight1.csv"])
        assert main(shlex.split(line)[1:]) == 0, line
    final = rl.load("tuned.toml")
    assert final.drag_factor == pytest.approx(1.1, abs=0.02)
    assert rl.fly(final).summary["barometric_apogee_ft"] == pytest.approx(2200, abs=1)
    assert "IREC" in (home / "review.html").read_text(encoding="utf-8")
    assert "-106.9" in (home / "field.kml").read_text(encoding="utf-8")


def write_a_class(home, is_assigned):
    sheet = "Student,ID,Section,Lab 3 (7)\nPoints Possible,,,20\nStudent 01,1,One,\n"
    work = zipped({"01student_1_2_lab.ipynb": ROCKS.notebook.read_bytes()})
    put(home, {"class.csv": sheet.encode(), "export.csv": sheet.encode(), "submissions.zip": work})
    if is_assigned:
        lesson = load_course(write_course(home / "drills")).find("sums")
        assign(lesson, [Student("Student 01")], home / "week-3")


@pytest.mark.parametrize("line", commands_in(*(page for page in PAGES if page != GUIDE)))
def test_commands(line, home):
    program, *words = shlex.split(line, comments=True)
    if program == "make":  # this environment stands in for the one that make would install
        make = ["make", "-sn", "ARGS=", *words]  # and not those of the make that runs this test
        recipe = subprocess.check_output(make, cwd=REPOSITORY, text=True)
        program, *words = shlex.split(recipe.splitlines()[-1].removeprefix(".venv/bin/"))
    command = [sys.executable, "-m", program, *words]
    if "my-course" in words and words != ["new", "my-course"]:
        assert main(["new", str(home / "my-course")]) == 0
    if words[0] in ("assign", "grade"):
        write_a_class(home, is_assigned="--assignment" in words)
    if program == "pytest":  # the whole of it is what is running now
        subprocess.run([*command, "-n1", "tests/kernels/test_noise.py"], cwd=REPOSITORY, check=True)
    elif words[0] in ("start", "present") and "--copy-only" not in words:
        with jupyter.server(home, words=words) as (address, token):
            assert httpx2.get(address, params={"token": token}, trust_env=False).status_code < 400
    else:
        (home / "ascent.txt").write_text(rl.Script.example("orbit").text, encoding="utf-8")
        (home / "handed-in").mkdir()
        shutil.copy(REPOSITORY / "notebooks/01-throwing-rocks.ipynb", home / "handed-in")
        rl.records.save(rl.fly(rl.Rock()))
        subprocess.run(command, cwd=home, check=True)
