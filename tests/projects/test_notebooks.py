"""The notebooks with a learner's file beside them, and the numbers in their text."""

import numpy as np
import pytest
from scipy.integrate import solve_ivp

import rocketlab as rl
from rocketlab.course.lesson import code_of
from rocketlab.course.lessons.is_it_right.flights import CLOSE_ENOUGH
from rocketlab.course.projects import logged_flight, to_orbit
from rocketlab.course.projects.own_file.session import Session, call_of
from rocketlab.course.projects.track import ours
from rocketlab.course.projects.track.common import orbit_at
from rocketlab.course.projects.track.rockets import falcon, plan
from tests.lessons.test_labs import assert_healthy
from tests.lessons.test_pasting import run_cell
from tests.projects.files import MODEL_ROCKET, PROJECTS, SIMULATOR, quick

# For each cell that calls the learner's file: the step, and the figures that the text promises.
PROMISES = {
    "p1": [(1, ["3.37", "47.658"]), (2, ["2.867", "40.548"])],
    "p2": [(3, ["277.038"]), (4, ["9.188", "12.25"]), (4, ["176.205"]), (5, ["1089.324"])],
    "p3": [
        (6, ["559700", "526.787", "19000", "5798.931"]),
        (7, ["1807056.567", "2279.577"]),
        (8, ["502.925", "25848.363"]),
    ],
    "p4": [],
    "p5": [(1, ["746.6", "11.18"]), (2, ["0.00258"])],
}


@pytest.mark.parametrize("project", PROJECTS, ids=lambda project: project.name)
def test_the_text_gives_the_figures_that_the_cells_show(project, home, monkeypatch):
    monkeypatch.chdir(home)
    worked, names = project.load(project.exercise_names[0]).worked, {}
    text = " ".join(cell.source for cell in project.cells if cell.kind == "markdown")
    promises, path = list(PROMISES[project.name[:2]]), home / f"{worked.path.stem}.py"
    with np.printoptions():
        for code in code_of(project.cells):
            if ".call(" in code:
                step, figures = promises.pop(0)
                path.write_text(worked.after(step), encoding="utf-8")
                shown = repr(run_cell(code, names))
                assert all(figure in shown and figure in text for figure in figures), shown
            elif ".check(" not in code and ".lab(" not in code:
                run_cell(code, names)
    assert not promises
    assert set(home.iterdir()) <= {path}


@pytest.mark.parametrize("project", PROJECTS, ids=lambda project: project.name)
def test_its_lab_flies_the_learners_file_and_survives_a_broken_one(project):
    worked = project.load(project.exercise_names[0]).worked
    source = worked.after(worked.steps)
    lab = project.load("lab")(quick(source))
    for label in lab.presets:
        assert_healthy(lab)
        assert "Yours" in lab.flights or lab.report.story.startswith("Your controller")
        lab.preset(label)
    assert_healthy(lab)
    lab = project.load("lab")(quick(source.replace("    return ", "    1 / 0; return ")))
    assert_healthy(lab)
    assert lab.report.story.startswith("✗ Your file did not fly.")
    assert "ZeroDivisionError" in lab.report.story


def test_their_falcon_reaches_orbit_beside_ours_within_one_percent_in_speed():
    yours, kernel = to_orbit.lab(quick(SIMULATOR)).flights.values()
    assert isinstance(kernel.craft, rl.Vehicle) and kernel.outcome == "orbit"
    for flight in (yours, kernel):
        assert [flight.orbit().periapsis, flight.orbit().apoapsis] == pytest.approx(
            [200e3] * 2, abs=5e3
        )
    speeds = np.interp(yours["time_s"], kernel["time_s"], kernel["speed_m_s"])
    assert yours["speed_m_s"][1:] == pytest.approx(speeds[1:], rel=0.01)


def test_the_worked_first_stage_agrees_with_scipy_in_polar_coordinates():
    def rates(t, y):
        r, climb, across, mass = y
        path = np.degrees(np.arctan2(climb, across))
        pitch = np.radians(90 if t < 10 else min(90 - min(t - 10, 4.5), path))
        slowing = 0.5 * 1.225 * np.exp((6371e3 - r) / 7e3) * 4.2 * np.hypot(climb, across) / mass
        push = 2700 * 2950 / mass
        up = push * np.sin(pitch) - slowing * climb - ours.EARTH.mu / r**2 + across**2 / r
        return climb, up, push * np.cos(pitch) - slowing * across - climb * across / r, -2700

    r, climb, across, _ = solve_ivp(
        rates, (0, 150), [6371e3, 0, 0, 559_700], rtol=1e-9, atol=1e-9
    ).y[:, -1]
    row = Session(quick(SIMULATOR)).value(call_of("launch", falcon(), plan(4.5, 200e3), 1.0))[150]
    assert np.hypot(*row[1:3]) - 6371e3 == pytest.approx(r - 6371e3, rel=2e-3)
    assert np.hypot(*row[3:5]) == pytest.approx(np.hypot(climb, across), rel=1e-3)


def test_with_no_feedback_one_tilt_dives_and_another_gives_an_uneven_orbit():
    session = Session(quick(SIMULATOR))
    dived, uneven = (
        orbit_at(session.value(call_of("launch", falcon(), plan(tilt), 1.0))[-1])
        for tilt in (4.5, 3)
    )
    assert dived.altitude < 20e3
    assert uneven.apoapsis > 5 * uneven.periapsis > 5 * 140e3


def test_the_fit_leaves_only_noise_in_log_b_and_a_shape_in_log_a():
    lab = logged_flight.lab(quick(MODEL_ROCKET[0].worked.after(3)))

    def rmse():
        return float(lab.report.story.split("RMSE is ")[1].split()[0])

    assert rmse() > 20
    lab.preset("Fitted")
    assert rmse() < CLOSE_ENOUGH
    lab.preset("A harder log")
    assert rmse() > 2 * CLOSE_ENOUGH
    lab.set(design=rl.sample("relay"))
    assert "one motor mount" in lab.report.story
