"""The foot of a lab: readouts, what happened, and the line that brings it back."""

import anywidget
import traitlets

from rocketlab.ui.player import STATIC

USUAL_WIDTH = 940  # px, until the browser says


class Report(anywidget.AnyWidget):
    """It is written to last, so it also tells the page when a run has been drawn."""

    _esm = (STATIC / "report.js").read_text(encoding="utf-8")
    _css = (STATIC / "lab.css").read_text(encoding="utf-8")
    readouts = traitlets.List().tag(sync=True)
    story = traitlets.Unicode().tag(sync=True)
    is_error = traitlets.Bool().tag(sync=True)
    restore = traitlets.Unicode().tag(sync=True)
    runs = traitlets.Int().tag(sync=True)
    lab_width = traitlets.Int(USUAL_WIDTH).tag(sync=True)
