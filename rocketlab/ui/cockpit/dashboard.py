"""The widgets that hold the instruments, the buttons and the checklist."""

from typing import TYPE_CHECKING

import traitlets

from rocketlab.control.checklist import MANUAL
from rocketlab.ui.cockpit import controls
from rocketlab.ui.lab.view import Axes, Shot, View
from rocketlab.ui.live.loop import LoopWidget
from rocketlab.ui.page.assets import beside
from rocketlab.ui.page.updates import update
from rocketlab.ui.page.widget import BrowserWidget

if TYPE_CHECKING:
    from rocketlab.ui.cockpit.cockpit import Cockpit

LAYOUT = {
    "rows": [
        [(name, [control._asdict() for control in group]) for name, group in row.items()]
        for row in (controls.FLYING, controls.MANAGING)
    ],
    "unseen": [control._asdict() for control in controls.UNSEEN],
}


class Dashboard(LoopWidget):
    """Each press comes as a message of its own, so that none is too brief to be noticed."""

    _esm = beside(
        __file__, "../page/dom.js", "../live/loop.js", "attitude_ball.js", "keys.js", "dashboard.js"
    )
    _css = beside(__file__, "cockpit.css")
    controls = traitlets.Dict(LAYOUT).tag(sync=True)
    needles: traitlets.Dict = traitlets.Dict().tag(sync=True)  # redrawn in every frame
    words: traitlets.Dict = traitlets.Dict().tag(sync=True)  # and as fast as anyone reads


class _Poll(BrowserWidget):
    _esm = beside(__file__, "../page/dom.js", "checklist.js")
    poll: traitlets.Dict = traitlets.Dict().tag(sync=True)


class ChecklistView(View):
    title = "Checklist"
    lab: "Cockpit"

    def __init__(self) -> None:
        self.widget = _Poll().add_class("rl-view").add_class("rl-checklist")
        self.widget.on_msg(lambda _, call, __: self._called(*call))

    def _called(self, item: str, state: str) -> None:
        with self.lab.showing_refusals():
            if item == "launch":
                self.lab.launch()
            else:
                self.lab.mark(item, state)

    def show(self, shot: Shot) -> None:
        poll = self.lab.poll
        state = {
            "items": [[*call, call.item in MANUAL] for call in poll.items.values()],
            "log": [str(call) for call in poll.log],
            "warning": poll.warning,
            "is_go": poll.is_go,
            "is_closed": self.lab.is_launched,
        }
        update(self.widget, poll=state)

    def summary(self, shot: Shot, time: float) -> str:
        return ""

    def still(self, axes: Axes, shot: Shot, time: float) -> None:
        from matplotlib.transforms import Bbox  # slow to import

        axes.set_axis_off()
        axes.set_title(self.title, loc="left", size=11)
        rows = [[call.item.capitalize(), call.state] for call in self.lab.poll.items.values()]
        axes.table(rows, bbox=Bbox.from_bounds(0, 0.1, 1, 0.85), edges="B", cellLoc="left")
