"""What lesson 01 says, and its labs show."""

import numpy as np
import pytest

from rocketlab.course.lessons import throwing_rocks as lesson
from rocketlab.course.lessons.throwing_rocks.exercises import tick
from rocketlab.course.lessons.throwing_rocks.flights import throw


def test_thrown_and_dropped_rocks_are_level_at_every_tick():
    lab = lesson.lab()
    lab.preset("Off the cliff")
    thrown, dropped = lab.flights.values()
    np.testing.assert_allclose(thrown["altitude_m"], dropped["altitude_m"], atol=1e-9)
    assert lab.report.story.startswith("Both land")


@pytest.mark.parametrize(("dt", "lowest", "highest"), [(0.5, 41, 44), (0.05, 45, 45)])
def test_long_ticks_put_the_best_angle_a_little_under_45(dt, lowest, highest):
    best = max(
        range(30, 60), key=lambda pitch: throw(pitch_deg=pitch, dt=dt)[""].summary["range_m"]
    )
    assert lowest <= best <= highest


def test_the_learners_tick_is_what_flies():
    ours = lesson.wall_lab(tick).flights
    assert ours["Your tick"].summary["range_m"] == pytest.approx(
        ours["Our tick"].summary["range_m"]
    )
    moon = lesson.wall_lab(lambda x, z, vx, vz, dt: (x + vx * dt, z + vz * dt, vx, vz - 4.9 * dt))
    assert moon.flight.summary["range_m"] == pytest.approx(
        2 * ours["Our tick"].summary["range_m"], rel=0.02
    )


def test_the_cliff_answer_in_the_working():
    assert lesson.cliff_exercise.answer == pytest.approx(60.6, abs=0.05)


def test_dragging_the_arrow_aims_the_throw():
    lab = lesson.lab()
    view = lab.panels[0].front
    view._canvas._layers["handle"][0]._drag_end_handlers(
        None, {"event": "drag_end", "point": {"x": 30, "y": 40}}
    )
    assert (lab.settings["speed"], lab.settings["pitch_deg"]) == (50, 53)


@pytest.mark.parametrize(
    ("speed", "pitch", "hits"), [(35, 50, True), (20, 45, False), (47.3, 73, False)]
)
def test_a_cross_marks_a_hit_on_the_wall(speed, pitch, hits):
    lab = lesson.wall_lab()
    lab.set(speed=speed, pitch_deg=pitch)
    marks = lab.panels[0].front.marks(lab.shot)
    crosses = [mark for mark in marks if getattr(mark, "text", None) == "✕"]
    assert len(crosses) == hits == lab.report.story.startswith("It hits")
