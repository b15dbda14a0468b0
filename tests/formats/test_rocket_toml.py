import pytest

import rocketlab as rl

TOML = """
name = "Ours"
[body]
radius_m = 0.033
length_m = 1.2
mass_kg = 1.0
cg_m = 0.6
[nose]
shape = "Von Karman"
length_m = 0.25
[[fins]]
count = 4
root_chord_m = 0.13
tip_chord_m = 0.05
span_m = 0.08
position_m = 1.07
[motor]
name = "H128W"
[[parachutes]]
cd_area_m2 = 0.5
trigger = "APOGEE"
"""


def load(folder, old="", new="", **options):
    (folder / "rocket.toml").write_text(TOML.replace(old, new))
    return rl.load(folder / "rocket.toml", **options)


def test_the_body_is_without_its_motor_and_drag_is_computed_unless_given(tmp_path):
    rocket = load(tmp_path)
    assert rocket.mass == pytest.approx(1.206)
    assert rl.fly(rocket).outcome == "landed"
    assert rocket.cd(0.3) != rocket.cd(0.9)
    assert load(tmp_path, "[motor]", "[drag]\ncd = 0.4\n[motor]").cd(0.9) == pytest.approx(0.4)


def test_paths_are_relative_to_the_file_and_keys_override_the_motor(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/thrust.csv").write_text("0,100\n4,100\n")
    keys = "file = 'data\\thrust.csv'\nburn_time_s = 2\npropellant_mass_kg = 0.1\ndry_mass_kg = 0\ncg_m = 1.0"
    rocket = load(tmp_path, 'name = "H128W"', keys)
    assert (rocket.mounts[0].motor.total_impulse, rocket.mass, rocket.cg()) == pytest.approx(
        (200, 1.1, 0.7 / 1.1)
    )


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("span_m", "spam_m", "fins number 1.*Did you mean 'span_m'"),
        ("[nose]", "[noze]", "Did you mean 'nose'"),
        ("APOGEE", "apoge", "Did you mean 'apogee'"),
        ("APOGEE", "altitude", "needs that altitude"),
        ("mass_kg = 1.0", "mass_kg = 0", "mass_kg must be greater than 0"),
        ("cg_m = 0.6", "cg_m = 60", "within the body"),
        ('name = "H128W"', 'file = "lost.eng"', "lost.eng: No such file"),
        ("H128W", "Q99999", "no motor 'Q99999'"),
    ],
)
def test_a_mistake_is_named(old, new, words, tmp_path):
    with pytest.raises(rl.BadInput, match=f"rocket.toml: .*{words}"):
        load(tmp_path, old, new)
