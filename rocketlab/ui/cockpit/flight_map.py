"""The cockpit's map: where the craft has been, where it is going, and the burns on the way."""

import math
import time as wall
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import ipywidgets
import numpy as np
import traitlets

from rocketlab.control.burns import manoeuvre
from rocketlab.errors import BadInput
from rocketlab.flight.result import Flight
from rocketlab.models.orbit import Orbit
from rocketlab.ui.cockpit.glimpse import RECENT
from rocketlab.ui.cockpit.instruments import clock
from rocketlab.ui.cockpit.navigator import Navigator
from rocketlab.ui.lab.view import Shot
from rocketlab.ui.page.assets import beside
from rocketlab.ui.page.updates import update
from rocketlab.ui.page.widget import BrowserWidget
from rocketlab.ui.scenes.scene import facing
from rocketlab.ui.space import MissionList, SpaceMap, tracks
from rocketlab.ui.space.drawing import Drawing
from rocketlab.ui.space.nodes import PARTS, Plan
from rocketlab.ui.space.space_map import AUTO

EDITOR_WIDTH = 122  # px
CLOSEST = 0.02  # radii: half the height of the view
JUDGE_EVERY = 2.0  # s


class _Editor(BrowserWidget):
    """The nodes' knobs. It sends [action, *arguments]."""

    _esm = beside(__file__, "node_editor.js")
    form: traitlets.Dict = traitlets.Dict().tag(sync=True)


class FlightMap(SpaceMap):
    """Seen square on to the orbit, with the start of the flight at the top."""

    def __init__(self, station: Orbit | None) -> None:
        super().__init__(focus=AUTO, station=station)
        self.editor = _Editor()
        self.editor.on_msg(lambda _, message, __: self.press(*message))
        self.chart.observe(lambda _: self._show_editor(), "selected")
        self.widget = ipywidgets.HBox([self.chart, self.editor]).add_class("rl-flight-map")

    @property
    def _navigator(self) -> Navigator:
        navigator: Navigator = self.lab.sortie.navigator
        return navigator

    @property
    def _selected(self) -> int:
        return int(min(self.chart.selected, len(self._navigator.burns) - 1))

    def resize(self, width: int, height: int) -> None:
        super().resize(width - EDITOR_WIDTH, height)

    def _edit(self, change: Callable[[], int | None]) -> None:
        """`change` may give the place of a node to select."""
        with self.lab.listening():
            if (place := change()) is not None:
                update(self.chart, selected=place)
            if self.lab.is_running:  # a drag must not wait for the next slow frame
                self.show_moment(self.lab.shot, self.lab.player.time)

    def place_node(self, time: float) -> None:
        self._edit(lambda: self._navigator.add(time))

    def move_node(self, number: int, part: str, value: float) -> None:
        self._edit(lambda: self._navigator.move(number, part, value))

    def press(self, action: str, *values: Any) -> None:
        """Do what the editor's "add", "next", "remove", "snap", "move" or "fly" does."""
        navigator, place = self._navigator, self._selected
        actions: dict[str, Callable[[], int | None]] = {
            "add": navigator.add,
            "next": lambda: (place + 1) % max(len(navigator.burns), 1),
            "remove": lambda: navigator.remove(place),
            "snap": lambda: navigator.snap(place, *values),
            "move": lambda: navigator.move(place, *values),
            "fly": navigator.fly,
        }
        self._edit(actions[action])

    def _show_editor(self) -> None:
        navigator, place = self._navigator, self._selected
        form: dict[str, Any] = {"can_plan": navigator.can_plan, "is_armed": navigator.is_armed}
        if place >= 0:
            burn = navigator.burns[place]
            wait, size = burn[0] - self.lab.sim.time, manoeuvre(burn).delta_v
            form |= {
                "name": f"{place + 1} of {len(navigator.burns)}",
                "values": dict(zip(PARTS, burn, strict=True)),
                "words": f"{size:,.0f} m/s, {navigator.duration(burn):,.0f} s\nin {clock(wait)}",
            }
        update(self.editor, form=form)

    def _draw_paths(self, shot: Shot, frame: int) -> Drawing:
        """None: in a flight under way, everything changes from moment to moment."""
        return Drawing(shot.flight.world, frame)

    def _draw_moment(self, shot: Shot, time: float, craft: Orbit, drawing: Drawing) -> None:
        world = drawing.world
        trail = np.clip(craft.period / 3, 600, RECENT)  # any longer would hide the orbit
        rows, bodies = tracks.flown(shot.flight, time - trail, time)
        drawing.add_flown(rows)
        drawing.add_flown_round_moon(rows, bodies, world.body_number(craft.body), time)
        burns = [] if self.lab.sim.is_over else self._navigator.burns
        self.takes_nodes = self._navigator.can_plan
        nodes = [manoeuvre(burn) for burn in burns]
        # True heights would give a faulty altimeter away: only a navigator is told them.
        drawing.says_heights = bool(nodes or world.moons)
        self.plan = Plan(craft, time, world, nodes) if craft.altitude > 1 else None
        if self.plan:
            try:
                self._draw_plan(self.plan, drawing, [PARTS] * len(nodes))
            except BadInput:  # a node too many laps ahead must not end the flight
                self.plan = replace(self.plan, nodes=())
                self._draw_plan(self.plan, drawing)
        self._start = np.array([shot.flight[f"{axis}_m"][0] for axis in "xyz"])
        self._show_editor()

    def _draw_plan(self, plan: Plan, drawing: Drawing, parts: Sequence[Sequence[str]] = ()) -> None:
        if plan.nodes or plan.orbit.periapsis > 0:
            super()._draw_plan(plan, drawing, parts)
        else:  # on the way up or down, a pass by the station is only clutter
            drawing.add_plan(plan, self.takes_nodes)

    def _outlook(self) -> str:
        return super()._outlook() if self._moment.says_heights else ""

    def _aim(self, focus: str, craft: Orbit, is_afresh: bool) -> None:
        normal, is_upright = np.cross(craft.r, craft.v), craft.eccentricity > 0.9999
        if is_upright:  # straight up, or standing still: it has no plane, so take the eastward one
            normal = np.cross(craft.r, np.cross((0.0, 1e-6, 1.0), craft.r))
        normal /= np.linalg.norm(normal)
        if is_afresh or abs(normal @ self._turn[2]) < math.cos(math.radians(15)):
            onward = np.cross(normal, self._start) + 1e-6 * np.cross(normal, craft.r)
            self._turn, is_afresh = facing(np.cross(onward, normal), onward), True
        if focus != AUTO:
            super()._aim(focus, craft, is_afresh)
            return
        on_page = self._worth_seeing(craft) @ self._turn.T
        low, high = on_page.min(axis=0), on_page.max(axis=0)
        size = np.array(self.chart.size)
        needed = max(0.7 * ((high - low)[:2] / size).max(), CLOSEST * craft.body.radius / size[1])
        off_centre = np.abs([low, high] - self._turn @ self._centre)[:, :2]
        if (
            is_afresh
            or (off_centre > 0.9 * self._half).any()
            or needed * size[0] < self._half[0] / 2
        ):
            self._centre, self._half = self._turn.T @ (low + high) / 2, needed * size

    def _worth_seeing(self, craft: Orbit) -> Any:
        """The craft, the ground beneath it, and the paths; but not a distant station."""
        world, frame = self._moment.world, self._moment.frame
        paths = [track.rows[:, 1:4] for track in self._moment.tracks if track.key]
        points = np.vstack([*paths, craft.r])
        points = points[np.linalg.norm(points, axis=1) <= self._farthest(world, frame)]
        ground = np.array(craft.r) * craft.body.radius / (craft.body.radius + craft.altitude)
        return np.vstack([points, craft.r, ground])

    def summary(self, shot: Shot, time: float) -> str:
        """A screen reader is told where a plan leads by the map's own words."""
        return f"{self.title}: the path, seen square on. The instruments give its apsides."


class FlightMissions(MissionList):
    """It judges the whole recording, of which a live frame has only a glimpse: so, less often."""

    def __init__(self) -> None:
        super().__init__()
        self._due = 0.0

    def flight_of(self, shot: Shot) -> Flight:
        flight: Flight = self.lab.flight
        return flight

    def show(self, shot: Shot) -> None:
        if not self.lab.is_running or wall.monotonic() >= self._due:
            super().show(shot)
            self._due = wall.monotonic() + JUDGE_EVERY
