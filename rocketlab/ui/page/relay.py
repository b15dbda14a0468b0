"""One plain widget that carries the kernel's updates to all the others, for two reasons.

Each message costs milliseconds on its way to the page, and the relay needs only one for any
number of widgets. And anywidget drops every message to a widget whose JavaScript took over two
seconds to load, as it can on a busy page; the relay has no JavaScript of its own to wait for.
"""

import itertools
import threading
from collections.abc import Collection, Mapping
from weakref import WeakKeyDictionary

import anywidget
import ipywidgets
import pythreejs
import traitlets

from rocketlab.ui.page.assets import beside


class _Receiver(anywidget.AnyWidget):
    """Runs relay.js. It is sent nothing, so it may load as late as it likes."""

    _esm = beside(__file__, "figures.js", "relay.js")
    relay_id = traitlets.Unicode().tag(sync=True)


class Relay(ipywidgets.Widget):
    # A serial number, and each widget's id and new state. Unlike a message, a trait can hold arrays.
    updates = traitlets.Tuple().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.is_connected = False  # until a page says that it is listening
        self._holds_3d = True
        self._lock = threading.RLock()  # cells and widget messages can arrive on different threads
        self._serials = itertools.count()
        self._to_resend: WeakKeyDictionary[ipywidgets.Widget, set[str]] = WeakKeyDictionary()
        self.on_msg(lambda *_: self._connect())
        self._receiver = _Receiver(relay_id=self.model_id)

    def send_traits(self, changes: Mapping[ipywidgets.Widget, Collection[str]]) -> None:
        """Send the present values of the named traits: until a page listens, a widget at a time.

        3D objects are held back instead. Only relay.js can stop pythreejs from answering with
        their poses, and a late answer would replace a newer pose here.
        """
        with self._lock:
            changes = {widget: names for widget, names in changes.items() if widget.comm and names}
            for widget, names in changes.items():
                is_held = self._holds_3d and isinstance(widget, pythreejs.ThreeWidget)
                is_relayed = self.is_connected or is_held
                if is_relayed or isinstance(widget, anywidget.AnyWidget):
                    self._to_resend.setdefault(widget, set()).update(names)
                if not is_relayed:
                    ipywidgets.Widget.send_state(widget, names)
            if self.is_connected and changes:
                # In order, since bqplot must have an axis's tick_labels before its tick_values.
                states = [(w.model_id, w.get_state(sorted(n))) for w, n in changes.items()]
                self.updates = next(self._serials), states

    def release_3d(self) -> None:
        """A 3D view is about to be shown, so it cannot wait for a page that may never listen."""
        with self._lock:
            was_holding, self._holds_3d = self._holds_3d, False
            if was_holding and not self.is_connected:
                self.send_traits(dict(self._to_resend))

    def close(self) -> None:
        self.is_connected = False  # so that labs made after `Widget.close_all()` still work
        super().close()

    def _connect(self) -> None:
        """A page has loaded or reloaded. Send again whatever it may have missed meanwhile."""
        with self._lock:
            self.is_connected = True
            self.send_traits(dict(self._to_resend))


RELAY = Relay()
