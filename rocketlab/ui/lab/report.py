"""The foot of a lab: readouts, what happened, and the line that brings it back."""

import traitlets

from rocketlab.ui.page.assets import beside
from rocketlab.ui.page.widget import BrowserWidget

USUAL_WIDTH = 940  # px, until the browser says


class Report(BrowserWidget):
    """It is written to last, so it also tells the page when a run has been drawn."""

    _esm = beside(__file__, "../page/dom.js", "../page/keyboard.js", "report.js")
    _css = beside(__file__, "lab.css")
    title = traitlets.Unicode().tag(sync=True)
    readouts: traitlets.List[tuple[str, str]] = traitlets.List().tag(sync=True)
    story = traitlets.Unicode().tag(sync=True)
    is_error = traitlets.Bool().tag(sync=True)
    restore = traitlets.Unicode().tag(sync=True)
    runs = traitlets.Int().tag(sync=True)
    lab_width = traitlets.Int(USUAL_WIDTH).tag(sync=True)
