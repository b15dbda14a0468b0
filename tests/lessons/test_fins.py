"""What lesson 19 says, and its labs show."""

import pytest

import rocketlab as rl
from rocketlab.course.lessons import fins as lesson
from rocketlab.course.lessons.fins import exercises, flights
from rocketlab.models.model_rocket.airframe import FinSet, Tubes

SPARROW = rl.sample("sparrow")


@pytest.mark.parametrize(
    ("ballast", "place", "tumbles"), [(0, 50, True), (25, 95, True), (25, 10, False)]
)
def test_clipped_fins_are_cured_by_clay_in_the_nose_alone(ballast, place, tumbles):
    lab = lesson.lab()
    lab.preset("Clipped fins")
    lab.set(ballast_percent=ballast, place_percent=place)
    assert lab.flight.summary["tumbled"] is tumbles
    assert (lab.flight.craft.margin() < 0) is tumbles
    assert ("tumbles" in lab.report.story) is tumbles


def test_the_slopes_of_the_parts():
    slopes = {name: slope for name, slope, _ in rl.sample("kestrel").normal_forces()}
    assert slopes.keys() == {"Nose", "Boat tail", "Fins"}
    assert slopes["Nose"] == pytest.approx(2)
    assert slopes["Boat tail"] < 0
    stubby, doubled = (SPARROW.with_fin_span(span).normal_forces()[1][1] for span in (0.01, 0.02))
    assert 3 < doubled / stubby < 4


def test_the_centres_move_as_the_lesson_says():
    assert SPARROW.length / 2 < SPARROW.cp(aoa_deg=15) < SPARROW.cp()
    assert SPARROW.cg(time=2) < SPARROW.cg()


def test_the_classic_rules_fly_beside_the_right_ones():
    classic, right = flights.launch(cut_out=True).values()
    assert (classic.summary["tumbled"], right.summary["tumbled"]) == (True, False)
    classic, right = flights.launch("kestrel", constant_drag=True).values()
    assert classic.craft.cd() == pytest.approx(0.75)
    assert classic.summary["apogee_m"] / right.summary["apogee_m"] == pytest.approx(0.8, abs=0.01)


@pytest.mark.parametrize("has_tubes", [True, False], ids=["tube fins", "no fins"])
def test_the_lab_copes_without_flat_fins(has_tubes):
    ring = Tubes(
        position=0.35,
        count=6,
        length=0.06,
        radius=0.0125,
        thickness=0.0004,
        body_radius=0.0125,
        are_fins=True,
    )
    pieces = [piece for piece in SPARROW.pieces if not isinstance(piece, FinSet)]
    lab = lesson.lab()
    lab.set(design=SPARROW.but(pieces=pieces + [ring] * has_tubes), span_percent=50)
    for panel in lab.panels:
        for place in range(len(panel.views)):
            panel.tabs.value = place
    assert lab.error is None
    assert "no flat fins" in lab.report.story
    assert lab.report.story.startswith("Stable" if has_tubes else "Unstable")


def test_a_calm_day_is_given_a_breeze_to_show_up_an_unstable_rocket():
    calm = SPARROW.but(world=rl.World())
    assert flights.launch(calm, span_percent=30)[""].summary["tumbled"]


def test_the_learners_centre_of_pressure_is_what_flies():
    theirs, ours = lesson.tube_lab(exercises.centre_of_pressure).flights.values()
    assert theirs.craft.cp() == pytest.approx(ours.craft.cp())
    assert theirs.summary["apogee_m"] == pytest.approx(ours.summary["apogee_m"], rel=0.01)
    nose_only = lesson.tube_lab(lambda slopes, places: places[0])
    assert nose_only.flights["Your CP"].summary["tumbled"]
    assert "ours is at 34.2 cm" in nose_only.report.story


def test_the_clay_in_the_working_moves_the_cg_to_30_cm():
    clay = lesson.clay_exercise.answer
    assert clay == pytest.approx(6.4)
    assert (80 * 32 + clay * 5) / (80 + clay) == pytest.approx(30)
