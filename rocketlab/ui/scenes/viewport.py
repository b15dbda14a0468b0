"""Where a 3D view meets the page: it finds out about WebGL, takes keys, and can show a flat picture."""

import traitlets

from rocketlab.ui.page.assets import beside
from rocketlab.ui.page.widget import BrowserWidget


class Viewport(BrowserWidget):
    """It sends {"key": ..., "shift": ...} for each key that moves the camera."""

    _esm = beside(__file__, "../page/webgl.js", "viewport.js")
    label = traitlets.Unicode().tag(sync=True)
    has_webgl = traitlets.Bool(None, allow_none=True).tag(sync=True)  # None until the page says
    picture = traitlets.Unicode().tag(sync=True)  # a data address
