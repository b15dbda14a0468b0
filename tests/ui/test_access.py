"""Summaries, camera keys and flat pictures, without a browser."""

import base64
import io
import math

import numpy as np
import pytest
from PIL import Image

import rocketlab as rl
from rocketlab.course.lessons import landing, orbits, six_degrees, start
from rocketlab.ui import Arrows, Axis, Chart, Dots, Globe, Lab, Line, LiveLab, Sketch, Table
from rocketlab.ui.scenes.scene import Scene


def throw(speed=20):
    return rl.fly(rl.Rock(speed=speed, pitch_deg=30), world=rl.World(atmosphere="vacuum"))


def on_the_page(lab):
    return lab.panels[0].widget.children[-1].value


def test_a_logarithmic_axis_tells_thousands_without_an_exponent():
    marks = [Line([1, 2], [0.00125, 1630], label="Best")]
    lab = Lab(throw, views=[Sketch(lambda shot: marks, "time_s", Axis("apogee_m", log=True))])
    assert "from 0.00125 m at 1.00 s, ends at 1,630 m" in on_the_page(lab)


def test_a_chart_tells_its_peak_and_end_and_follows_the_knobs_and_the_cursor():
    lab = Lab(throw, speed=(10, 60), views=[Chart("range_m", "altitude_m")])
    for speed in (40, 60):
        lab.set(speed=speed)
        height, reach = (speed / 2) ** 2 / (2 * rl.G0), speed**2 * math.sin(math.pi / 3) / rl.G0
        assert "Altitude against Range" in on_the_page(lab)
        assert f"peaks at {height:.1f} m" in on_the_page(lab)
        assert f"ends at 0 m at {reach:.0f} m" in on_the_page(lab)
    lab.player.seek(0)
    assert "At 0 s, Range 0 m, Altitude 0 m" in on_the_page(lab)


def test_a_sketch_tells_its_marks_and_its_words_stay_text():
    marks = [
        Line([0, 1], [0, 0]),
        Line([1, 2, 3], [3e-9, 1e-9, 2e-9], label='"><b>'),
        Dots([], [], label="Absent"),
        Arrows(0, 0, -1, -1, label="Drag"),
    ]
    sketch = Sketch(lambda _: marks, "time_s", "error_m", summary=lambda *_: "It wobbles")
    lab = Lab(throw, views=[sketch])
    said = sketch.summary(lab.shot, 0)
    assert "It wobbles." in said
    assert "dips to 1e-09 m at 2.00 s" in said
    assert "Drag: pointing down and left." in said
    assert "Absent" not in said
    assert "The line" not in said  # the unlabelled one is only a guide
    assert "<b>" not in on_the_page(lab)


def test_a_table_is_not_called_a_picture():
    assert not on_the_page(Lab(throw, views=[Table(lambda _: [["a"], ["1"]], title="T")]))


@pytest.mark.parametrize("view", ["whole", "side", "ascent"])
def test_no_key_takes_the_camera_inside_the_planet(view):
    flight = rl.fly(rl.Vehicle.preset("falcon9"), rl.Autopilot())
    Lab(lambda: flight, views=[globe := Globe(camera=view)])
    for key in np.random.default_rng(0).choice(["ArrowDown", "+", "ArrowLeft"], 90):
        globe.press(key)
        assert np.linalg.norm(globe.camera.position) > 1


def test_keys_turn_the_camera_about_its_target_and_zoom_within_bounds():
    scene = (lab := orbits.lab()).panels[0].front
    home = np.array(scene.camera.position)
    for _ in range(18):
        scene.press("ArrowRight")
    assert scene.camera.position == pytest.approx(home * (-1, 1, -1), abs=1e-6)
    scene.press("+")
    assert np.linalg.norm(scene.camera.position) == pytest.approx(0.8 * np.linalg.norm(home))
    for key in np.random.default_rng(0).choice(["ArrowUp", "-", "ArrowLeft"], 120):
        scene.press(key)
        assert np.isfinite(scene.camera.quaternion).all()
        assert np.linalg.norm(scene.camera.position) < scene.camera.far
    scene.press("Home")
    assert scene.camera.position == pytest.approx(home)
    assert lab.error is None


def flat(scene):
    content = base64.b64decode(scene.viewport.picture.partition(",")[2])
    return np.asarray(Image.open(io.BytesIO(content)), int)


@pytest.mark.parametrize("make", [start.lab, six_degrees.lab, six_degrees.brick_lab, landing.lab])
def test_without_webgl_a_scene_and_its_summary_follow_the_flight(make):
    lab = make()
    scenes = [panel.front for panel in lab.panels if isinstance(panel.front, Scene)]
    assert scenes
    for scene in scenes:
        assert not scene.viewport.picture  # it costs nothing until it is needed
        scene.viewport.has_webgl = False
    before = [(flat(scene), scene.summary(lab.shot, lab.player.time)) for scene in scenes]
    if isinstance(lab, LiveLab):
        lab.advance(3)
    else:
        lab.player.frame = lab.player.last * 2 // 3
    assert lab.error is None
    for scene, (picture, words) in zip(scenes, before, strict=True):
        assert (abs(flat(scene) - picture).max(axis=2) > 60).sum() > 100
        assert scene.summary(lab.shot, lab.player.time) != words
