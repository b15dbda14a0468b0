"""What a lab hands to its views, and what it asks of them."""

from dataclasses import dataclass
from typing import Any

from rocketlab.flight.result import Flight
from rocketlab.ui.charts.summaries import sentences, state


@dataclass(frozen=True)
class Shot:
    """One run of a lab's function, and the runs before it."""

    flights: dict[str, Flight]
    settings: dict[str, Any]
    ghosts: tuple[Flight, ...] = ()

    @property
    def flight(self) -> Flight:
        """The first flight: the one that the readouts and the player follow."""
        return next(iter(self.flights.values()))


class View:
    """A picture of a shot. It builds its widgets once, and then only updates their data."""

    title: str
    widget: Any
    lab: Any
    is_smooth = False  # whether a live lab redraws it in every frame

    def join(self, lab: Any) -> None:
        """Called once, by the lab that will show this view."""
        self.lab = lab

    def resize(self, width: int, height: int) -> None:
        self.widget.layout.width, self.widget.layout.height = f"{width}px", f"{height}px"

    def frame(self, shot: Shot, afresh: bool) -> None:
        """Choose axes or a camera. Unless `afresh`, keep those that still serve."""

    def show(self, shot: Shot) -> None:
        """Draw a new shot."""

    def show_moment(self, shot: Shot, time: float) -> None:
        """Draw what depends on the player's cursor."""

    def finish(self, shot: Shot, time: float) -> None:
        """Called after every `show_moment`."""

    def summary(self, shot: Shot, time: float) -> str:
        """What it shows now, for a screen reader; or "" from a view that is text already."""
        return sentences(self.title, state(shot.flight, time))

    def still(self, axes: Any, shot: Shot, time: float) -> None:
        """Draw the same on matplotlib axes, for readers who have no kernel."""
        axes.set_axis_off()
