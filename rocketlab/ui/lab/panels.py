"""Places for views. Of the views that share a place, only the one in front is drawn."""

import html
from collections.abc import Callable, Sequence

import ipywidgets

from rocketlab.flight.result import Flight
from rocketlab.models.model_rocket.rocket import Rocket
from rocketlab.ui.charts.charts import Chart
from rocketlab.ui.lab.view import Shot, View
from rocketlab.ui.page.updates import update
from rocketlab.ui.scenes.globe import Globe
from rocketlab.ui.scenes.model_rocket.scene import RocketScene

TABS_HEIGHT = 28


class Panel:
    def __init__(self, views: View | Sequence[View], switched: Callable[[], None]) -> None:
        self.views = [views] if isinstance(views, View) else list(views)
        titles = [(view.title, place) for place, view in enumerate(self.views)]
        self.tabs = ipywidgets.ToggleButtons(
            options=titles, style={"button_width": "auto"}
        ).add_class("rl-tabs")
        self.tabs.observe(lambda _: switched(), "value")
        self._summary = ipywidgets.HTML().add_class("rl-summary")
        self.widget = ipywidgets.VBox().add_class("rl-panel")
        self._unframed = set(self.views)
        self._shown: tuple[View, Shot] | None = None

    @property
    def front(self) -> View:
        return self.views[self.tabs.value]

    def resize(self, width: int, height: int) -> None:
        self.widget.layout.width = f"{width}px"
        for view in self.views:
            view.resize(width, height - TABS_HEIGHT * (len(self.views) > 1))
        self.forget_framing()

    def forget_framing(self) -> None:
        self._unframed = set(self.views)

    def draw(self, shot: Shot, time: float, at_rest: bool) -> None:
        """While a knob moves the frame holds still; it may change once things are `at_rest`."""
        view = self.front
        afresh = view in self._unframed
        if afresh or at_rest:
            view.frame(shot, afresh)
            self._unframed.discard(view)
        if (
            afresh
            or at_rest
            or self._shown is None
            or self._shown[0] is not view
            or self._shown[1] is not shot
        ):
            view.show(shot)
            self._shown = view, shot
        view.show_moment(shot, time)
        view.finish(shot, time)
        words = html.escape(view.summary(shot, time))
        update(self._summary, value=words and f'<div role="img" aria-label="{words}"></div>')
        tabs = [self.tabs] if len(self.views) > 1 else []
        self.widget.children = [*tabs, view.widget, self._summary]


def usual_views(flight: Flight) -> list[View | Sequence[View]]:
    """For a lab that names none: the path, and whatever else is worth seeing against time."""
    worth_seeing = ("altitude_m", "speed_m_s", "dynamic_pressure_pa", "mass_kg")
    names = [name for name in worth_seeing if name in flight.channels] or flight.channels[1:5]
    views: list[View | Sequence[View]] = [[Chart("time_s", name) for name in names]]
    if "periapsis_m" in flight.channels:
        return [Globe(), *views]
    if isinstance(flight, Flight) and isinstance(flight.craft, Rocket):
        return [RocketScene(), *views]
    if {"range_m", "altitude_m"} <= set(flight.channels):
        return [Chart("range_m", "altitude_m", rocket="pitch_deg" in flight.channels), *views]
    return views
