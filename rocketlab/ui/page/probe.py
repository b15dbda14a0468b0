"""What must reach the page before any lab does."""

import anywidget
import traitlets

from rocketlab.ui.page.assets import beside


class Page(anywidget.AnyWidget):
    """Never shown. It lets later widgets load slowly, and saves 3D views asking about WebGL."""

    _esm = beside(__file__, "patience.js", "webgl.js", "probe.js")
    has_webgl = traitlets.Bool(False).tag(sync=True)


PAGE = Page()  # on import, so that it loads while the page is still idle
