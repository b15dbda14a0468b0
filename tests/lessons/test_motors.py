"""What lesson 18 says, and its labs show."""

import pytest

import rocketlab as rl
from rocketlab.course.lessons import motors as lesson
from rocketlab.course.lessons.motors import exercises, flights
from rocketlab.course.lessons.motors.flights import motor_of


def flown(**settings):
    return next(iter(flights.launch(**settings).values()))


def test_the_wren_weighs_200_g_and_is_stable_on_every_motor_on_the_shelf():
    assert lesson.wren(flights.USUAL).built()[0].mass == pytest.approx(0.2)
    assert min(lesson.wren(name).margin() for name in flights.SHELF) > 1


def test_equal_impulse_takes_a_light_rocket_higher_slowly_and_a_heavy_one_quickly():
    fierce, gentle = flown(motor=flights.SPRINTER), flown(motor=flights.MARATHON)
    quick, slow = motor_of(fierce), motor_of(gentle)
    assert quick.total_impulse == pytest.approx(slow.total_impulse, rel=0.02)
    assert slow.burn_time / quick.burn_time == pytest.approx(10, rel=0.05)
    assert gentle.summary["apogee_m"] > 1.25 * fierce.summary["apogee_m"]
    assert fierce.peak("speed_m_s") > 270
    assert fierce.time_of_peak("speed_m_s") < 0.5
    assert 0.5 < gentle.peak("speed_m_s") / fierce.peak("speed_m_s") < 0.56
    assert gentle.peak("drag_n") < fierce.peak("drag_n") / 3
    assert fierce.summary["burnout_altitude_m"] < 0.2 * fierce.summary["apogee_m"]
    loaded = [flown(motor=name, payload_g=800) for name in (flights.SPRINTER, flights.MARATHON)]
    assert loaded[0].summary["apogee_m"] > loaded[1].summary["apogee_m"]


def test_a_poor_batch_is_a_class_lower():
    lab = lesson.lab()
    good = motor_of(lab.flight)
    lab.preset("A poor batch")
    poor = motor_of(lab.flight)
    assert poor.total_impulse / good.total_impulse == pytest.approx(0.65, abs=0.005)
    assert (good.impulse_class, poor.impulse_class) == ("G", "F")


def test_the_states_follow_the_clock():
    lab, states = lesson.lab(), []
    for time in (0, 1, 5):
        lab.player.seek(time)
        states.append(dict(lab.report.readouts)["Motor"])
    assert states == ["ignited", "burning", "coast"]


def test_the_classic_rule_is_heavier_and_slower_in_the_burn_but_ends_as_high():
    right, classic = flights.launch(motor=flights.MARATHON, classic=True).values()
    assert classic.at(2)["mass_kg"] > right.at(2)["mass_kg"] + 0.015
    assert classic.at(1.5)["speed_m_s"] < right.at(1.5)["speed_m_s"]
    assert classic.summary["apogee_m"] == pytest.approx(right.summary["apogee_m"], abs=1)
    assert motor_of(right).propellant_mass / right.craft.mass == pytest.approx(0.2, abs=0.01)


def test_any_motor_that_fits_joins_the_menu():
    assert motor_of(lesson.lab("AeroTech G12ST").flight).designation == "G12ST"
    assert "takes up to 29" in lesson.lab("AeroTech K550W").report.story


def test_an_overloaded_wren_stays_on_the_rail():
    lab = lesson.lab()
    lab.set(motor="Estes D12", payload_g=1000, nozzle=0.5, combustion=0.5)
    assert lab.report.story.startswith("It never leaves the rail")


def test_the_learners_impulse_is_what_flies():
    real, steady = lesson.egg_lab(exercises.total_impulse).flights.values()
    assert motor_of(steady).total_impulse == pytest.approx(motor_of(real).total_impulse)
    doubled = lesson.egg_lab(lambda *curve: 2 * exercises.total_impulse(*curve)).flights
    assert doubled["Steady, by your sum"].summary["apogee_m"] > 2 * steady.summary["apogee_m"]
    assert "Steady, by our sum" in lesson.egg_lab(lambda *_: ...).flights


def test_the_working_of_the_specific_impulse():
    motor = rl.Motor(samples=[(0.2, 60), (0.4, 20), (2, 20)], propellant_mass=0.025)
    assert (motor.total_impulse, motor.impulse_class) == (pytest.approx(46), "F")
    assert lesson.isp_exercise.answer == pytest.approx(motor.isp)
    assert round(motor.isp) == 188
