"""The controls of a flight that is happening now: pause, step, speed, and the keyboard."""

import traitlets

from rocketlab.flight.channels import spoken
from rocketlab.flight.result import Flight
from rocketlab.ui.page.assets import beside
from rocketlab.ui.page.updates import update
from rocketlab.ui.page.widget import BrowserWidget


class Transport(BrowserWidget):
    """The browser acknowledges each `frame` in `seen`, so that it is never sent more than it can draw."""

    _esm = beside(__file__, "../page/icons.js", "transport.js")
    playing = traitlets.Bool(False).tag(sync=True)
    in_view = traitlets.Bool(False).tag(sync=True)
    out_of_sight = traitlets.Bool(False).tag(sync=True)  # the whole lab, and not just this bar
    warp = traitlets.Float(1.0).tag(sync=True)
    warps: traitlets.List[float] = traitlets.List().tag(sync=True)
    clock = traitlets.Unicode().tag(sync=True)
    frame, seen = traitlets.Int(0).tag(sync=True), traitlets.Int(0).tag(sync=True)
    key_help = traitlets.Unicode().tag(sync=True)
    held: traitlets.List[str] = traitlets.List().tag(sync=True)

    time = 0.0

    @property
    def is_ready(self) -> bool:
        return self.seen >= self.frame - 1 and not self.out_of_sight

    def load(self, flight: Flight) -> None:
        self.time = float(flight.rows[-1, 0])

    def acknowledge(self) -> None:
        clock = f"{self.time:.3f} s" if self.time < 1000 else spoken(self.time, "s")
        update(self, clock=clock, frame=self.frame + 1)
