"""The base of every widget that has JavaScript of ours."""

import anywidget


class BrowserWidget(anywidget.AnyWidget):
    """Subclass this, and not `AnyWidget` itself."""
