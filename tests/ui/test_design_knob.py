"""The design knob's uploads, and the drawing of what it holds."""

import io
import zipfile

import numpy as np
import pytest

import rocketlab as rl
from rocketlab.formats.loading import SAMPLES
from rocketlab.ui import Design, Dots, Lab, RocketDrawing
from rocketlab.ui.charts.rocket_drawing import half_height, rocket_marks


def ork(sample, **replacements):
    """One of our samples, zipped as OpenRocket saves it, with the text of some elements changed."""
    text = SAMPLES[sample].read_text(encoding="utf-8")
    for old, new in replacements.items():
        assert f">{old}<" in text
        text = text.replace(f">{old}<", f">{new}<")
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("rocket.ork", text)
    return archive.getvalue()


def eng(designation, thrust=9):
    return f"{designation} 18 70 5 0.01 0.024 Shed\n0.05 {thrust}\n1 {thrust}\n1.05 0\n".encode()


def make_lab():
    return Lab(lambda design="sparrow": rl.fly(design), design=Design(), views=[RocketDrawing()])


@pytest.fixture
def lab():
    return make_lab()


def upload(lab, **files):
    """What the knob says afterwards. A name's last underscore stands for its dot."""
    knob = lab.knobs["design"]
    knob.receive({".".join(name.rsplit("_", 1)): content for name, content in files.items()})
    return knob.message.value


def motors_of(lab):
    return [mount.motor.designation for mount in lab.flight.craft.mounts]


def test_an_upload_flies_and_a_second_of_the_same_name_replaces_it(lab):
    assert "AeroTech H128W" in upload(lab, mine_ork=ork("kestrel", Kestrel="First"))
    assert lab.flight.craft.name == "First"
    upload(lab, mine_ork=ork("kestrel", Kestrel="Second"))
    assert lab.flight.craft.name == "Second"
    assert lab.knobs["design"].menu.options == ("Kestrel", "Relay", "Sparrow", "mine (yours)")


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"cut_ork": ork("kestrel")[:300]}, "cut.ork: its archive is damaged"),
        ({"blank_ork": b""}, "blank.ork: it is empty"),
        ({"notes_ork": b"Buy glue."}, "notes.ork: "),
        ({"lone_eng": eng("C99")}, "design first"),
        ({"a_ork": ork("kestrel"), "b_ork": ork("relay")}, "one design at a time"),
        ({"a_ork": ork("kestrel"), "bad_eng": b"Buy glue."}, "bad.eng: "),
    ],
)
def test_a_bad_upload_is_explained_and_the_last_rocket_stays(lab, files, words):
    told = upload(lab, **files)
    assert words in told
    assert 'role="alert"' in told
    assert (lab.error, lab.flight.craft.name) == (None, "Sparrow")
    lab.set(design="relay")
    assert "alert" not in lab.knobs["design"].message.value


def test_a_design_waits_for_its_motor_and_a_later_motor_replaces_that(lab):
    told = upload(lab, mine_ork=ork("sparrow", C6="C99"))
    assert "C99, is not in the catalogue. Upload its .eng" in told
    upload(lab, first_eng=eng("C99"))
    assert motors_of(lab) == ["C99"]
    upload(lab, second_eng=eng("D98", thrust=15))
    assert motors_of(lab) == ["D98"]


def test_a_file_of_many_motors_gives_the_one_that_the_design_names(lab):
    upload(lab, mine_ork=ork("sparrow", C6="C99"), all_eng=eng("C97") + eng("C99") + eng("C98"))
    assert motors_of(lab) == ["C99"]


def test_stages_take_their_motors_in_the_order_of_the_files_names(lab):
    upload(lab, mine_ork=ork("relay", D12="D99"))
    assert "a file for each of its motors" in upload(lab, booster_eng=eng("D99", 20))
    upload(lab, b_eng=eng("D99", 20), a_eng=eng("C99"))
    assert motors_of(lab) == ["C99", "D99"]


def test_the_restoring_line_reopens_an_upload(lab, tmp_path, monkeypatch):
    files = {"mine_ork": ork("sparrow", C6="C99"), "mine_eng": eng("C99")}
    upload(lab, **files)
    monkeypatch.chdir(tmp_path)
    for name, content in files.items():
        (tmp_path / name.replace("_", ".")).write_bytes(content)
    other = make_lab()
    exec(lab.report.restore, {"rl": rl, "lab": other})
    assert other.flight.summary == lab.flight.summary


def test_a_name_is_shown_as_text(lab):
    assert "Nuts &amp; bolts" in upload(lab, **{"Nuts & bolts_ork": b""})


@pytest.mark.parametrize("name", SAMPLES)
def test_the_drawing_is_to_scale_and_marks_both_centres(lab, name):
    lab.set(design=name)
    rocket, view = lab.flight.craft, lab.panels[0].front
    x, y = np.hstack([mark.points for mark in rocket_marks(rocket)[:2]])
    assert np.nanmax(x) - np.nanmin(x) == pytest.approx(rocket.length)
    assert np.nanmax(y) == pytest.approx(half_height(rocket))
    dots = [mark.x for mark in view.marks(lab.shot) if isinstance(mark, Dots)]
    assert dots == [rocket.cg(), rocket.cp()]


def test_ballast_is_drawn_where_it_is():
    marks = rocket_marks(rl.sample("sparrow").with_ballast(0.01, 0.2))
    x, _ = next(mark for mark in marks if mark.label == "Ballast").points
    assert (np.nanmin(x) + np.nanmax(x)) / 2 == pytest.approx(0.2)


def test_a_smaller_rocket_fills_the_frame_afresh(lab):
    lab.set(design="kestrel")
    lab.set(design="relay")
    assert lab.panels[0].front.x.high < 1.3 * lab.flight.craft.length
