"""The flight computer's editor, as one of the cockpit's tabs."""

from typing import TYPE_CHECKING

from rocketlab.ui.lab.view import Shot, View
from rocketlab.ui.script_editor import ScriptEditor

if TYPE_CHECKING:
    from rocketlab.ui.cockpit.cockpit import Cockpit


class ScriptView(View):
    title = "Script"
    lab: "Cockpit"

    def __init__(self, height: int) -> None:
        self.editor = ScriptEditor(label="Script: Esc, then G, arms it", height=height)
        self.editor.build("script", "", lambda: self.lab.redraw())
        self.widget = self.editor.widget

    def show(self, shot: Shot) -> None:
        is_loaded = self.lab.piloted.pilot.script == self.editor.value
        flown = shot.flight if is_loaded and self.lab.is_launched else None
        self.editor.show_flight(flown, is_over=self.lab.sim.is_over)

    def summary(self, shot: Shot, time: float) -> str:
        return ""
