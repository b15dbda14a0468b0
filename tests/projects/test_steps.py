"""Worked files, and one with each usual bug, through every step."""

import re
from copy import copy
from functools import cache

import pytest

from rocketlab.course.feedback import BLANK, RIGHT, WRONG
from rocketlab.course.projects.checking.step import Bug
from rocketlab.course.projects.own_file import child
from rocketlab.course.projects.own_file.session import trusted
from tests.projects.files import ANOTHER, LANDER, MODEL_ROCKET, SIMULATOR, TRACK, quick

BUGS = [
    pytest.param(steps, step, bug, id=f"{step.worked.path.stem}-{step.number}-{place}")
    for steps in (TRACK, MODEL_ROCKET)
    for step in steps
    for place, bug in enumerate(step.bugs)
]
# A fit flies fifteen climbs, so one bug in the model rocket's climb stands for them all.
LASTING_BUGS = [bug for bug in BUGS if not re.match("model_rocket-1-[^0]", bug.id)]

# These flights run so far astray that a later step's code changes them, so they get general advice.
TOO_WILD_TO_NAME = {
    "vz, 0.0, G]": "vx, vz, 0 and −G, in that order.",
    'state[4] -= stage["dry_mass"] + stage["fuel"]': "whatever else changes the mass.",
}


@cache
def up_to_its_first_flight(step):
    """A step's other flights would triple the time, and run the same code."""
    flights = [place for place, case in enumerate(step.cases) if not case.is_direct]
    short = copy(step)
    short.cases = step.cases[: flights[0] + 1] if flights else step.cases
    return short


@pytest.mark.parametrize("steps", [TRACK, MODEL_ROCKET], ids=["simulator", "model_rocket"])
def test_the_file_after_each_step_passes_that_far_and_has_not_tried_the_rest(steps):
    for done in range(1, len(steps) + 1):
        file = quick(steps[0].worked.after(done))
        verdicts = [step.assess(file) for step in steps]
        assert [each.status for each in verdicts] == [RIGHT] * done + [BLANK] * (len(steps) - done)
        assert [bool(each.solution) for each in verdicts] == list(map(bool, verdicts))


def test_the_finished_simulator_is_about_150_lines():
    assert 140 <= len(SIMULATOR.splitlines()) <= 165


def test_a_steps_worked_solution_is_all_that_the_file_before_it_needs():
    for step in TRACK[1:]:
        code = step.working.split("```")[1].removeprefix("python")
        assert step.assess(quick(step.worked.after(step.number - 1) + code))


@pytest.mark.parametrize(("steps", "step", "bug"), BUGS)
def test_a_usual_bug_is_named_at_its_step(steps, step, bug):
    file = quick(bug.put_into(step.worked.after(step.number)))
    verdict = step.assess(file)
    assert verdict.status == WRONG
    assert verdict.message.endswith(f"Likely cause: {bug.cause}")
    assert not verdict.message.startswith("Step")
    assert {each.assess(file).status for each in steps[step.number :]} <= {BLANK}


@pytest.mark.parametrize(("steps", "step", "bug"), LASTING_BUGS)
def test_a_usual_bug_in_the_finished_file_is_found_and_no_step_blames_another(steps, step, bug):
    file = quick(bug.put_into(step.worked.after(len(steps))))
    words = TOO_WILD_TO_NAME.get(bug.wrong, f"Likely cause: {bug.cause}")
    assert step.assess(file).message.endswith(words)
    for later in steps[step.number :]:
        verdict = up_to_its_first_flight(later).assess(file)
        assert verdict or verdict.message.startswith(f"Step {step.number} does not pass")
        assert verdict or verdict.message.endswith(words)


@pytest.mark.parametrize(
    ("number", "right", "wrong", "words"),
    [
        (1, "60.0, height)", "60.0, height(start))", "write its name alone"),
        (1, "            break\n", "", "with break"),
        (1, "0.0, -G]", "0.0, -g]", "capital letters"),
        (3, "np.array(rows)", "rows", "return np.array(rows)"),
        (3, 'rocket["fuel"]', "rocket.fuel", "square brackets"),
        (4, "force = force + drag(", "drag = drag(", "cannot share its name"),
        (4, "drag(height(state),", "drag(height,", "Call it"),
        (6, "[0.0, RADIUS,", "[0.0, 0.0,", "not at (0, RADIUS)"),
        (
            6,
            "    return np.linalg.norm(s",
            "    x, z, vx, vz = state; return np.linalg.norm(s",
            "five numbers",
        ),
        (7, "min(90.0", "np.min(90.0", "no np in front"),
        (7, "] @ ", "] * ", "write @"),
        (8, ' and plan["orbit"] is not None', "", "only if it is not None"),
    ],
)
def test_a_beginners_slip_is_explained(number, right, wrong, words, tmp_path):
    step, path = TRACK[number - 1], tmp_path / "simulator.py"
    path.write_text(Bug(right, wrong, "").put_into(step.worked.after(number)), encoding="utf-8")
    names = child.load(path.read_bytes(), str(path))  # from a file, so that its lines are quoted
    assert (
        words in step.assess(lambda call: call and child.evaluate(call, names, str(path))).message
    )


def test_a_file_in_another_style_passes_every_step():
    assert [step.assess(quick(ANOTHER)).status for step in TRACK] == [RIGHT] * len(TRACK)


@pytest.mark.parametrize(
    ("right", "wrong", "failing", "words"),
    [
        ("math.radians(deg)", "deg", [1, 2], "still in degrees"),
        ("y + 0.5 * b", "y + 0.5 * a", [2], "k3 is found from k1"),
        ("push / y[4]", 'push / (r["dry_mass"] + r["fuel"])', [3, 4], "mass at liftoff"),
        ("v[1]) / 2", "v[1])", [4, 6, 7, 8], "one half"),
        ("** 1.5 * p", "** 1.5 * -p", [5, 6, 7, 8], "pushes away"),
        (' - [0, 0, 0, 0, s["dry_mass"]]', "", [6, 7, 8], "never dropped"),
        ("drag(altitude(y),", "drag(min(y[1], 1e6),", [6, 7, 8], "give it the altitude"),
        ("math.degrees(math.atan2(*climb_and_across(y)))", "90", [7, 8], "never follows"),
        ("min(slow, altitude(y)) if last else ", "", [8], "burns on past orbital speed"),
    ],
)
def test_a_bug_is_known_by_its_flight_and_later_steps_point_back_to_it(
    right, wrong, failing, words
):
    file = quick(Bug(right, wrong, "").put_into(ANOTHER))
    verdicts = {step.number: step.assess(file) for step in TRACK}
    assert [number for number, verdict in verdicts.items() if not verdict] == failing
    assert all(words in verdicts[number].message for number in failing)
    for later in failing[1:]:
        assert verdicts[later].message.startswith(f"Step {failing[0]} does not pass")


def test_an_unknown_bug_is_placed_in_time_with_a_chart_and_is_given_no_false_name():
    stronger = 'thrust = s["burn_rate"] * s["exhaust_velocity"]'
    source = ANOTHER.replace(stronger, f'{stronger} * (1 if s is rocket["stages"][0] else 1.2)')
    verdict = TRACK[5].assess(quick(source))
    burnout = 88_000 / 830
    assert burnout < float(verdict.message.split("differ at ")[1].split()[0]) < burnout + 15
    assert "after the first stage has gone" in verdict.message
    assert "Likely cause" not in verdict.message
    assert '<img alt="Your speed and ours against time.' in verdict._repr_markdown_()


@pytest.mark.parametrize(
    ("result", "words"),
    [
        ("None", "gave back nothing"),
        ("'far'", "only numbers"),
        ("[[0, 1], [2]]", "same count in each row"),
        ("np.zeros((5, 40))", "[t, x, z, vx, vz]"),
        ("np.zeros((0, 5))", "one row for each moment"),
        ("np.full((3, 5), np.nan)", "dividing by zero"),
        ("np.zeros((1, 5))", "from the start"),
        ("np.ones((3, 5))", "first row is at 1 s"),
        ("-np.arange(15).reshape(3, 5)", "goes backward"),
        ("np.zeros((300_000, 5))", "far too many"),
        ("[1, 2] * 0.5", "A list cannot do arithmetic"),
    ],
)
def test_what_is_not_a_flight_is_explained(result, words):
    verdict = TRACK[0].assess(trusted(f"{SIMULATOR}\ndef throw(*_): return {result}"))
    assert verdict.status == WRONG
    assert words in verdict.message


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("t, state = t + step, new", "state = new", "The time stays at 0 s"),
        ("    return np.array(rows)", "", "any function whose result it passes on"),
    ],
)
def test_a_line_that_is_missing_from_run_is_not_blamed_on_throw(right, wrong, words):
    verdict = TRACK[0].assess(trusted(SIMULATOR.replace(right, wrong)))
    assert verdict.status == WRONG
    assert words in verdict.message


def test_each_step_of_the_lander_needs_its_own_work():
    for step in LANDER:
        assert step.assess(trusted(step.worked.after(step.number)))
    finished = trusted(LANDER[0].worked.after(3))
    assert LANDER[0].assess(finished) and LANDER[1].assess(finished)
    assert "Lean towards the pad" in LANDER[1].assess(trusted(LANDER[0].worked.after(1))).message
    assert "In weak gravity" in LANDER[2].assess(trusted(LANDER[0].worked.after(2))).message


@pytest.mark.parametrize(
    ("number", "right", "wrong", "words"),
    [
        (1, 'np.clip(thrust / s["most_thrust"], 0, 1)', "0", "brakes too late"),
        (1, 'np.clip(thrust / s["most_thrust"], 0, 1)', "thrust", "a thrust in newtons"),
        (1, 'thrust / s["most_thrust"]', "thrust", "between off and full"),
        (1, "wanted_vz = -1 -", "wanted_vz = 1 +", "wanted vz must be negative"),
        (1, "wanted_vz = -1 -", "wanted_vz = 2 -", "it hovers"),
        (1, "0, 1), 0.0", "0, 1)", "two finite numbers"),
        (1, '"vz"', '"vy"', "At 0.00 s: Python stopped at line"),
        (2, "gimbal = -3.5", "gimbal = 3.5", "gimbal's sign"),
        (2, ' - s["turn_deg_s"]', "", "swings more and more"),
    ],
)
def test_a_usual_bug_of_the_lander_is_named(number, right, wrong, words):
    step = LANDER[number - 1]
    verdict = step.assess(trusted(Bug(right, wrong, "").put_into(step.worked.after(number))))
    assert verdict.status == WRONG
    assert words in verdict.message
