"""Asks the page about WebGL once, so that each 3D view need not wait for its own answer."""

import traitlets

from rocketlab.ui.page.assets import beside
from rocketlab.ui.page.widget import BrowserWidget


class Page(BrowserWidget):
    _esm = beside(__file__, "dom.js", "webgl.js", "probe.js")
    has_webgl = traitlets.Bool(False).tag(sync=True)


PAGE = Page()  # never shown; made on import, so that it has answered before the first lab
