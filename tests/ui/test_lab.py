import asyncio
import base64

import ipywidgets
import numpy as np
import pytest

import rocketlab as rl
from rocketlab.ui import Chart, Closeup, Table
from rocketlab.ui.charts.marks import thinned
from rocketlab.ui.lab import lab as lab_module
from tests.lessons.test_labs import assert_healthy


def throw(speed=50, pitch_deg=45):
    return rl.fly(rl.Rock(speed=speed, pitch_deg=pitch_deg))


def make(**options):
    return rl.Lab(throw, speed=(0, 500), pitch_deg=(0, 90), **options)


def test_a_teachers_one_line_lab():
    lab = rl.Lab(
        lambda pitch_deg=45: rl.fly(rl.Rock(speed=50, pitch_deg=pitch_deg)), pitch_deg=(0, 90)
    )
    assert "Range 255 m" in repr(lab)
    assert lab.knobs["pitch_deg"].widget.label == "Pitch (°)"
    assert base64.b64decode(lab._repr_mimebundle_()["image/png"]).startswith(b"\x89PNG")
    lab.knobs["pitch_deg"].widget.value = 90
    assert lab.flight.summary["apogee_m"] == pytest.approx(127.465, abs=1e-3)


@pytest.mark.parametrize(
    "craft", [rl.WaterRocket(), rl.Orbit.circular(300e3), rl.Vehicle.preset("sounding")]
)
def test_every_craft_gets_usual_views(craft):
    lab = rl.Lab(lambda method: rl.fly(craft, method=method), method=["rk4", "euler"])
    assert_healthy(lab)
    assert "image/png" in lab._repr_mimebundle_()


def test_an_error_in_a_sliders_callback_is_shown_fails_the_lab_tests_and_is_recovered_from():
    lab = rl.Lab(lambda speed=5: throw(100 / speed), speed=(0, 10))
    lab.knobs["speed"].widget.value = 0
    assert lab.report.is_error
    assert "ZeroDivisionError" in lab.report.story
    assert "with an error" in repr(lab)
    with pytest.raises(AssertionError):
        assert_healthy(lab)
    lab.knobs["speed"].widget.value = 2
    assert_healthy(lab)


def test_an_interrupted_flight_says_so_and_still_stops_its_cell():
    def fly(speed=5):
        if speed == 9:
            raise KeyboardInterrupt
        return throw(speed)

    lab = rl.Lab(fly, speed=(1, 10))
    with pytest.raises(KeyboardInterrupt):
        lab.knobs["speed"].widget.value = 9
    assert lab.report.is_error and "interrupted" in lab.report.story
    assert lab.report.runs == 2  # so the page stops waiting
    assert {figure for _, figure in lab.report.readouts} == {"—"}
    lab.knobs["speed"].widget.value = 2
    assert_healthy(lab)


def test_an_error_while_drawing_the_cursor_is_shown_too():
    lab = make(
        views=[Chart("time_s", "altitude_m", at_cursor=lambda shot, time: [][: int(1 / time)])]
    )
    lab.player.frame = 0
    assert "ZeroDivisionError" in lab.report.story


def test_a_lab_that_fails_at_first_still_works_later():
    lab = rl.Lab(lambda speed=-1: throw(speed), speed=(-1, 10))
    assert "speed must be" in lab.report.story
    lab.set(speed=5)
    assert_healthy(lab)


def test_a_preset_is_one_run_and_leaves_a_ghost():
    calls = []
    lab = rl.Lab(
        lambda speed=50, pitch_deg=45: calls.append(1) or throw(speed, pitch_deg),
        speed=(0, 100),
        pitch_deg=(0, 90),
        presets={"Lob": {"speed": 20, "pitch_deg": 80}},
    )
    first = lab.flight
    lab.preset("Lob")
    assert (len(calls), lab.shot.ghosts) == (2, (first,))
    lab.reset()
    assert (lab.settings, lab.shot.ghosts) == ({"speed": 50, "pitch_deg": 45}, ())


def test_a_preset_leaves_alone_the_knobs_that_it_is_told_to_keep():
    lab = make(presets={"Start": {}}, presets_keep=["speed"])
    lab.set(speed=20, pitch_deg=10)
    lab.preset("Start")
    assert lab.settings == {"speed": 20, "pitch_deg": 45}


def test_a_learners_move_of_one_knob_can_reset_another():
    lab = make(resets={"speed": ["pitch_deg"]})
    lab.set(speed=20, pitch_deg=10)
    assert lab.settings["pitch_deg"] == 10
    lab.knobs["speed"].widget.value = 30
    assert lab.shot.settings == lab.settings == {"speed": 30, "pitch_deg": 45}


def test_axes_hold_still_while_a_slider_moves_and_a_drag_leaves_one_ghost(monkeypatch):
    monkeypatch.setattr(lab_module, "AT_REST_AFTER", 0)

    async def drag():
        lab = make()
        chart = lab.panels[0].front
        before = chart.x.high
        for speed in range(60, 200, 20):
            lab.knobs["speed"].widget.value = speed
            assert chart.x.high == before
        await asyncio.sleep(0.01)
        assert chart.x.high >= lab.flight.summary["range_m"] > before
        assert len(lab.shot.ghosts) == 1

    asyncio.run(drag())


def test_a_path_has_equal_scales_at_any_width():
    lab = make()
    for width in (700, 1500):
        lab.screen.measured = [width, 500, width / 1000 if width > 1000 else 1]
        across, up = lab.panels[0].front._per_pixel
        assert across == pytest.approx(up)


def test_the_cursor_drives_the_readouts():
    lab = make(readouts=["time_s", "now:range_m", "range_m"])
    lab.player.frame = 0
    assert repr(lab).endswith("Now, at 0 s: Range 0 m. Whole flight: Range 255 m.>")


def test_moving_sliders_makes_no_new_widgets():
    lab = make()
    lab.set(speed=20)
    count = len(ipywidgets.widgets.widget._instances)
    for speed in range(21, 60):
        lab.set(speed=speed)
    assert len(ipywidgets.widgets.widget._instances) == count


def test_a_chase_camera_frees_the_mesh_of_the_last_vehicle():
    def launch(vehicle):
        return rl.fly(rl.Vehicle.preset(vehicle), until=1)

    lab = rl.Lab(launch, vehicle=["saturn-v", "falcon9"], views=[Closeup()])
    counts = []
    for vehicle in ["falcon9", "saturn-v"] * 2:
        lab.set(vehicle=vehicle)
        counts.append(len(ipywidgets.widgets.widget._instances))
    assert (lab.error, counts[:2]) == (None, counts[2:])


def test_users_text_stays_text():
    name = "<script>alert(1)</script>"
    views = [
        Chart("time_s", "altitude_m", title=name),
        Table(lambda shot: [[name], [name]], title=name),
    ]
    lab = rl.Lab(lambda: {name: throw()}, title=name, views=views)
    markup = [
        lab.widget.children[0].children[0].value,
        views[0]._caption.value,
        views[1].widget.value,
    ]
    assert all("&lt;script" in text and "<script" not in text for text in markup)


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda: make().set(speed=900), "speed must be from 0 to 500"),
        (lambda: make().set(sped=9), "Did you mean 'speed'"),
        (lambda: make(presets_keep=["sped"]), "Did you mean 'speed'"),
        (lambda: make(resets={"speed": ["pitch"]}), "no knob 'pitch'"),
        (lambda: rl.Lab(throw, angle=(0, 90)), "no keyword 'angle'"),
        (lambda: rl.Lab(throw, speed=5), "knob speed must be"),
    ],
)
def test_mistakes_are_named(act, words):
    with pytest.raises(rl.BadInput, match=words):
        act()


def test_thinning_keeps_peaks_and_ends():
    y = np.random.default_rng(0).normal(size=20_011)
    kept = thinned(np.arange(len(y)), y)
    assert len(kept) < 420
    assert {0, len(y) - 1, y.argmin(), y.argmax()} <= set(kept)


def test_a_thinned_line_follows_a_coast_whose_rows_are_far_apart():
    time = np.concatenate([np.arange(0, 500, 0.02), np.arange(500, 20_000, 200.0)])
    height = np.sin(time / 2000)
    kept = thinned(time, height)
    assert len(kept) < 800
    assert np.interp(time, time[kept], height[kept]) == pytest.approx(height, abs=0.01)
