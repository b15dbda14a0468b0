"""The flight computer's editor, as one of the cockpit's tabs."""

from rocketlab.flight.result import Flight
from rocketlab.ui.lab.view import Shot, View
from rocketlab.ui.script_editor import ScriptEditor


class ScriptView(View):
    title = "Script"

    def __init__(self, height: int) -> None:
        self.editor = ScriptEditor(label="Script: Esc, then G, arms it", height=height)
        self.editor.build("script", "", self._edited)
        self.widget = self.editor.widget

    def _edited(self) -> None:
        if lab := getattr(self, "lab", None):  # it has none while the cockpit is being built
            lab.redraw()

    def show(self, shot: Shot) -> None:
        is_loaded = self.lab.sortie.pilot.script == self.editor.value
        flown: Flight | None = shot.flight if is_loaded and self.lab.is_launched else None
        self.editor.show_flight(flown, is_over=self.lab.sim.is_over)

    def summary(self, shot: Shot, time: float) -> str:
        return ""
