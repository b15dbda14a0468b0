"""One vehicle and one design, carried through the labs of every lesson that takes them.

To spare seven kernels, the labs are in two notebooks. Those of the second are all open before
anything is put in the hangar from the first.
"""

import io
import zipfile

import nbformat
import pytest
from playwright.sync_api import expect

import rocketlab as rl
from tests.browser import jupyter, layout
from tests.browser.jupyter import choose, type_into
from tests.lessons.test_own_craft import own_ork
from tests.ui.test_design_knob import eng, ork

MAKING = ["staging.mission_building", "fins.lab"]
FLYING = [f"orbital_insertion.{lab}" for lab in ("lab", "falcon_lab", "autopilot_lab")]
FLYING += ["flight_computer.lab", "cockpit.cockpit"]
LAUNCHING = ["motors.lab", "random_wind.lab", "is_it_right.lab", "six_degrees.lab"]


def cells_of_labs(labs):
    code = "import rocketlab as rl\nfrom rocketlab.course.lessons import {}\nlab = {}()\nlab"
    return [nbformat.v4.new_code_cell(code.format(lab.partition(".")[0], lab)) for lab in labs]


def write_notebook(path, labs):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells_of_labs(labs), metadata=kernel), path)


@pytest.fixture(scope="module")
def notebooks(browser, address, server_home, open_notebook):
    lessons = server_home / "lessons"
    write_notebook(lessons / "making.ipynb", MAKING)
    write_notebook(lessons / "using.ipynb", FLYING + LAUNCHING)
    with (
        open_notebook("using.ipynb") as using,
        jupyter.Notebook(browser, address, "making.ipynb") as making,
    ):
        using.run_all()
        making.run_all()
        yield making, using, lessons / "hangar"
        assert making.problems() == using.problems() == []


def shown(notebook, place):
    lab = notebook.page.locator(".rl-lab").nth(place)
    lab.evaluate("(lab) => lab.scrollIntoView({block: 'center'})")
    return lab


def upload(button, name, content):
    with button.page.expect_file_chooser() as chooser:
        button.click()
    chooser.value.set_files({"name": name, "mimeType": "", "buffer": content})


def press(lab, name):
    lab.get_by_role("button", name=name).click()


def menu(lab, name):
    return lab.get_by_role("combobox", name=name, exact=True)


def line(lab):
    return lab.locator(".rl-restore code")


def test_the_vehicle_built_in_06_flies_in_09_10_and_11(notebooks):
    making, using, hangar = notebooks
    yard = shown(making, 0)
    type_into(yard.get_by_label("Payload (t)"), "1.25")
    type_into(yard.get_by_label("Vehicle's name"), "Zoë's <b>", then=None)
    press(yard, "Save to hangar")
    expect(yard).to_contain_text("in your hangar as Zoë's _b_.toml")
    saved = rl.load(hangar / "Zoë's _b_.toml")
    assert (saved.name, saved.payload) == ("Zoë's <b>", 1250)
    press(yard, "Copy vehicle")
    making.page.context.grant_permissions(["clipboard-read"])
    assert eval(making.page.evaluate("navigator.clipboard.readText()"), {"rl": rl}) == saved

    for place in range(len(FLYING)):
        lab = shown(using, place)
        choose(menu(lab, "Vehicle"), "Zoë's _b_.toml (yours)")
        expect(line(lab)).to_contain_text("hangar/Zoë's _b_.toml")
    expect(lab.locator(".rl-story")).to_contain_text("Zoë's <b>")
    expect(lab.locator(".rl-cockpit")).to_be_focused()

    scripts = shown(using, FLYING.index("flight_computer.lab"))
    type_into(scripts.locator("textarea"), "WHEN TIME > 9 THEN PITCH 81", then=None)
    press(scripts, "Save…")
    using.page.keyboard.type("lean\n")
    expect(scripts).to_contain_text("in your hangar as lean.txt")
    cockpit = shown(using, FLYING.index("cockpit.cockpit"))
    cockpit.get_by_role("button", name="Script", exact=True).click()
    choose(menu(cockpit, "Example scripts"), "lean.txt (yours)")
    expect(cockpit.locator("textarea")).to_have_value("WHEN TIME > 9 THEN PITCH 81")


def test_a_design_uploaded_in_19_flies_in_18_20_21_and_22(notebooks):
    making, using, hangar = notebooks
    fins = shown(making, 1)
    button = fins.get_by_role("button", name="Upload your .ork")
    upload(button, "cut.ork", ork("kestrel")[:300])
    expect(fins.get_by_role("alert")).to_contain_text("cut.ork: its archive is damaged")
    with zipfile.ZipFile(painted := io.BytesIO(), "w") as archive:
        archive.writestr("rocket.ork", own_ork())
        archive.writestr("decals/photo.png", bytes(12_000_000))  # over Jupyter's usual limit
    upload(button, "mine.ork", painted.getvalue())
    expect(line(fins)).to_contain_text("design='hangar/mine.ork'")
    assert (hangar / "mine.ork").read_bytes() == painted.getvalue()

    making.page.mouse.move(150, 400)  # the tests draw the file browser only under the mouse
    files = making.page.locator("#filebrowser")
    files.get_by_text("hangar", exact=True).dblclick()
    expect(files.get_by_text("mine.ork")).to_be_visible()
    motor = eng("H99", thrust=150).replace(b" 0.01 0.024 ", b" 0.08 0.15 ")
    upload(files.get_by_title("Upload Files").first, "shed.eng", motor)
    upload(files.get_by_title("Upload Files").first, "torn.ork", b"PK")

    for place in range(len(LAUNCHING)):
        lab = shown(using, len(FLYING) + place)
        choose(menu(lab, "Rocket"), "mine.ork (yours)")
        expect(line(lab)).to_contain_text("design='hangar/mine.ork'")

    choose(menu(lab, "Rocket"), "torn.ork (yours)")
    expect(lab.get_by_role("alert")).to_contain_text("torn.ork: ")
    expect(menu(lab, "Rocket")).to_have_value("mine.ork (yours)")
    choose(menu(lab, "Motor"), "Shed H99 (yours, in shed.eng)")
    press(lab, "Breezy")
    expect(line(lab)).to_contain_text("with_motor(rl.motors('hangar/shed.eng')[0]), wind=6,")
    expect(lab.get_by_role("slider", name="Rail length")).to_have_attribute("max", "18.3")
    expect(line(lab)).to_contain_text("rail=12.19")

    copied = line(lab).text_content()
    press(lab, "Reset")
    expect(line(lab)).to_contain_text("design='kestrel'")
    assert using.run_in_new_cell(f"{copied}; print(lab.flight.craft.name)") == "Mine"
    expect(line(lab)).to_have_text(copied)


def test_the_menus_that_a_file_adds_do_not_push_its_story_off_the_screen(notebooks):
    _, using, _ = notebooks
    lab = using.page.locator(".rl-lab", has_text="Launch day").last
    using.page.set_viewport_size({"width": 1366, "height": 700})  # our sample has few menus
    using.bring_into_view(lab)
    upload(lab.get_by_role("button", name="Upload your .ork"), "two stages.ork", ork("relay"))
    expect(line(lab)).to_contain_text("two stages.ork")
    layout.settle(lab)
    assert lab.locator(".rl-knobs").evaluate("(knobs) => knobs.scrollHeight > knobs.clientHeight")
    assert lab.bounding_box()["height"] <= lab.evaluate(layout.ROOM)
    assert not layout.faults(lab)
    choose(menu(lab, "Main opens"), "At apogee")  # the last knob can still be reached
    expect(line(lab)).to_contain_text("opens='apogee'")
