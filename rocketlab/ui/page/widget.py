"""The base of every widget that has JavaScript of ours."""

from collections.abc import Collection, Sequence

import anywidget

from rocketlab.ui.page.relay import RELAY


class BrowserWidget(anywidget.AnyWidget):
    """An anywidget that hears the kernel through the relay, and so works however late it loads."""

    def send_state(self, key: str | Collection[str] | None = None) -> None:
        if key is None:  # a page that asks for the whole state awaits it on the widget's own comm
            super().send_state()
        else:
            RELAY.send_traits({self: [key] if isinstance(key, str) else key})

    def send(self, content: object, buffers: Sequence[bytes] | None = None) -> None:
        if RELAY.is_connected and self.comm:
            RELAY.send((self.model_id, content), buffers)
        else:
            super().send(content, buffers)
