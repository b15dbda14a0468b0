"""The contract between a lab and a view."""

import colorsys
import re
import textwrap

import ipywidgets
import pytest

import rocketlab as rl
from rocketlab.ui import Chart, Globe, Inspector, Lab, LiveLab, View
from rocketlab.ui.cockpit import Cockpit
from rocketlab.ui.ground_track import GroundTrack
from rocketlab.ui.instructor import Instructor
from rocketlab.ui.live.scatter_views import Landings
from rocketlab.ui.page.updates import update
from rocketlab.ui.space import SpaceMap

TRAINER = rl.Vehicle.preset("trainer")


def from_the_docstring():
    names = {"View": View, "ipywidgets": ipywidgets, "update": update}
    exec(textwrap.dedent(re.search(r" +class .*update\(.*?\n", View.__doc__, re.S)[0]), names)
    return names["Altimeter"]()


@pytest.mark.usefixtures("home")
def test_the_docstrings_view_works_in_every_kind_of_lab():
    views = [from_the_docstring() for _ in range(3)]
    plain = Lab(lambda: rl.fly(TRAINER, until=20), views=[views[0]])
    live = LiveLab(lambda: {"trainer": TRAINER}, key="view", views=[views[1]])
    cockpit = Cockpit(TRAINER, rl.Checklist.all_go(), extra_views=[views[2]])
    cockpit.panels[1].bring_forward(views[2])
    cockpit.launch()
    live.advance(20)
    cockpit.advance(20)
    for lab, view in zip((plain, live, cockpit), views, strict=True):
        assert lab.flight.last["altitude_m"] > 100
        assert view.widget.value == f"{lab.flight.last['altitude_m']:.0f} m"
        assert lab._repr_mimebundle_()["text/plain"] == repr(lab)  # though it draws no still


@pytest.mark.parametrize(
    ("view", "kind"), [(Inspector, "LiveLab"), (Instructor, "Cockpit"), (Landings, "ScatterLab")]
)
def test_a_view_in_the_wrong_kind_of_lab_names_the_right_one(view, kind):
    lab = Lab(lambda: rl.fly(rl.Rock()), views=[view()])
    assert lab.report.story == f"{view.__name__} works only in a {kind}."


@pytest.mark.parametrize("view", [Globe, GroundTrack, SpaceMap])
def test_the_views_of_a_planet_draw_a_saved_flight(view, home):
    saved = rl.records.save(rl.fly(rl.Orbit.circular(3e5, 30), until=3000)).flight
    lab = Lab(lambda: saved, views=[view()])
    assert not isinstance(saved, rl.Flight)
    assert lab.error is None
    assert "image/png" in lab._repr_mimebundle_()


def test_each_of_several_flights_has_one_hue_on_the_globe_and_the_chart():
    def hue(colour):
        return colorsys.rgb_to_hsv(*bytes.fromhex(colour[1:]))[0]

    def orbits():
        return [rl.fly(rl.Orbit.circular(n * 1e6), until=10) for n in range(1, 7)]

    globe, chart = Globe(), Chart("time_s", "altitude_m", ghosts=False)
    lab = rl.Lab(orbits, views=[globe, chart])
    on_globe = [hue(path.object.material.uniforms["colour"]["value"]) for path in globe._paths]
    assert on_globe == pytest.approx([hue(m.colour) for m in chart.marks(lab.shot)], abs=0.025)


def test_a_path_of_very_many_points_is_drawn_to_its_end():
    geometry = Globe(points=20_000, ghosts=False).trails[-1].object.geometry
    assert geometry.index.array.max() == len(geometry.attributes["position"].array) - 1
