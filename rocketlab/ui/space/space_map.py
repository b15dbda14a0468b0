"""A planet, its moons, and the paths among them.

The page draws it in double precision and with no depth buffer: each body is an exact disc, painted
pixel by pixel. So it is as sharp from a low orbit as from the Moon, and needs no WebGL.
"""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np
import traitlets

from rocketlab.errors import BadInput, suggestion
from rocketlab.flight.channels import spoken
from rocketlab.flight.result import Flight
from rocketlab.kernels.jit import Array
from rocketlab.models.description import number
from rocketlab.models.orbit import Orbit
from rocketlab.models.world import World
from rocketlab.ui.charts.summaries import sentences
from rocketlab.ui.lab.view import Shot, View
from rocketlab.ui.page import theme
from rocketlab.ui.page.assets import beside
from rocketlab.ui.page.updates import update
from rocketlab.ui.page.widget import BrowserWidget
from rocketlab.ui.scenes.globe import GHOST, OTHERS, PATH
from rocketlab.ui.scenes.scene import EARTH_IMAGE, spun
from rocketlab.ui.space import tracks
from rocketlab.ui.space.drawing import Drawing, Marker, called, in_words
from rocketlab.ui.space.nodes import Node, Plan, manoeuvres_of, plan_of
from rocketlab.ui.space.still import paint_map

AUTO, CRAFT = "Auto", "Craft"
MARGIN = 1.18
FARTHEST = 40  # planet radii


def _for_the_page(thing: Any) -> Any:
    if is_dataclass(thing):
        return {part.name: _for_the_page(getattr(thing, part.name)) for part in fields(thing)}
    if isinstance(thing, np.ndarray):
        return thing.tobytes() if thing.shape[1:] == (7,) else thing.tolist()
    return [_for_the_page(one) for one in thing] if isinstance(thing, list | tuple) else thing


def _layer(drawing: Drawing) -> dict[str, Any]:
    kinds = ("tracks", "markers", "balls", "handles")
    return {kind: _for_the_page(getattr(drawing, kind)) for kind in kinds}


class Chart3D(BrowserWidget):
    """It sends {"serial", "node", "part", "value"} for a drag, and {"serial", "place"} for a click.

    It sends no more until that serial number is `answered`.
    """

    _esm = beside(__file__, "camera.js", "bodies.js", "paths.js", "nodes.js", "space_map.js")
    _css = beside(__file__, "space_map.css")
    paths, moment, camera, words = (traitlets.Dict().tag(sync=True) for _ in range(4))
    size = traitlets.List([480, 320]).tag(sync=True)
    focus = traitlets.Unicode().tag(sync=True)
    answered, selected = (traitlets.Int(0).tag(sync=True) for _ in range(2))
    earth = traitlets.Bytes().tag(sync=True)
    line_weight = traitlets.Float(theme.LINE_WEIGHT).tag(sync=True)


class SpaceMap(View):
    """The flown path, and the path predicted by patched conics.

    focus: "Auto" (the body that has the craft), "Craft", or a body's name; by default the planet.
        Paths are drawn as that body sees them. The learner can choose another.
    nodes: a Node for each Manoeuvre of the flight's FlightPlan, in order, to let it be dragged.
    predict: the plan, if it has manoeuvres; or else the coast from the cursor.
    ahead: seconds to predict past the last burn; by default, a lap.
    station: an Orbit at time 0.
    reach: metres from the focus to keep in view; by default, enough for the paths.
    tilt_deg, bearing_deg: how far the camera leans from over the north pole, and turns about it.
    """

    takes_nodes = False  # whether a click on the path calls `place_node`

    def __init__(
        self,
        *,
        title: str = "Map",
        focus: str | None = None,
        nodes: Sequence[Node] = (),
        predict: bool = True,
        ahead: float | None = None,
        station: Orbit | None = None,
        reach: float | None = None,
        tilt_deg: float = 25.0,
        bearing_deg: float = 0.0,
        ghosts: bool = False,
    ) -> None:
        self.title, self.nodes, self.station = title, tuple(nodes), station
        self._predicts, self._with_ghosts = predict, ghosts
        self._ahead = None if ahead is None else number("ahead", ahead, 0)
        self._reach = None if reach is None else number("reach", reach, 1)
        tilt = np.radians(number("tilt_deg", tilt_deg, -180, 180))
        cos, sin = np.cos(tilt), np.sin(tilt)
        self._turn = np.array([(1, 0, 0), (0, cos, sin), (0, -sin, cos)])
        self._turn = self._turn @ spun(np.radians(number("bearing_deg", bearing_deg)))
        self._centre, self._half = np.zeros(3), np.ones(2)
        self._framing: tuple[str, int] | None = None
        self._is_afresh, self._may_reframe, self._resets, self._serial = True, True, 0, 0
        self._drawn: tuple[Shot, int] | None = None
        self.plan: Plan | None = None  # the one on show
        self.widget = self.chart = Chart3D(focus=focus or "").add_class("rl-view")
        self.chart.observe(lambda _: self._focus_changed(), "focus")
        self.chart.on_msg(lambda _, message, __: self._hear(message))

    def join(self, lab: Any) -> None:
        super().join(lab)
        for name in (getattr(node, part) for node in self.nodes for part in node.parts):
            if name not in lab.knobs:
                raise BadInput(f"This lab has no knob {name!r}. {suggestion(name, lab.knobs)}")

    def resize(self, width: int, height: int) -> None:
        update(self.chart.layout, width=f"{width}px", height=f"{height}px")
        update(self.chart, size=[width, height])

    @property
    def focus(self) -> str:
        return str(self.chart.focus)

    @focus.setter
    def focus(self, name: str) -> None:
        if name not in (choices := self.chart.words.get("focuses", [name])):
            raise BadInput(f"The map cannot focus on {name!r}. {suggestion(name, choices)}")
        self.chart.focus = name

    def _focus_changed(self) -> None:
        if self._framing and self._framing[0] != self.focus:
            self.lab.redraw(afresh=self)

    def _hear(self, message: dict[str, Any]) -> None:
        self._serial = message["serial"]
        try:
            if "place" in message:
                self.place_node(message["place"])
            else:
                self.move_node(message["node"], message["part"], message["value"])
        finally:
            update(self.chart, answered=self._serial)

    def place_node(self, time: float) -> None:
        """A click on the path. A lab's nodes are fixed in number, so only the cockpit's map acts."""

    def move_node(self, number: int, part: str, value: float) -> None:
        """Do what a drag does: bring "time", "prograde", "radial" or "normal" to a value."""
        node, now = self.nodes[number], manoeuvres_of(self.lab.flight)[number]
        change = (value - getattr(now, part)) / (node.time_unit if part == "time" else 1)
        knob = getattr(node, part)
        self.lab.drag({knob: self.lab.shot.settings[knob] + change})

    def frame(self, shot: Shot, afresh: bool) -> None:
        self._is_afresh, self._may_reframe = self._is_afresh or afresh, True

    def _frame_number(self, flight: Flight, craft: Orbit) -> tuple[str, int]:
        """The focus, and the body that everything is measured from."""
        names = [body.name for body in flight.world.bodies]
        focus = self.focus if self.focus in (*names, AUTO, CRAFT) else names[0]
        if self.focus not in ("", focus) and self._framing is None:  # later, a knob may remove it
            raise BadInput(
                f"This world has no body {self.focus!r}. {suggestion(self.focus, names)}"
            )
        return focus, names.index(craft.body.name if focus in (AUTO, CRAFT) else focus)

    def _plan_for(self, flight: Flight) -> Plan | None:
        """The plan that holds for the whole flight, if there is one."""
        if not (self._predicts and (nodes := manoeuvres_of(flight))):
            return None
        last = max(node.time for node in nodes)
        return plan_of(flight, None if self._ahead is None else last + self._ahead)

    def _draw_paths(self, shot: Shot, frame: int) -> Drawing:
        drawing = Drawing(shot.flight.world, frame)
        for ghost in shot.ghosts if self._with_ghosts else ():
            if ghost.world.moons == drawing.world.moons or not frame:
                drawing.add_flown(tracks.flown(ghost)[0], GHOST, "", width=0.8, is_framed=False)
        self._flown = tracks.flown(shot.flight)
        for place, (label, flight) in enumerate(shot.flights.items()):
            rows = tracks.flown(flight)[0] if place else self._flown[0]
            colour = OTHERS[(place - 1) % len(OTHERS)] if place else PATH
            drawing.add_flown(rows, colour, label or "flown", dash=(3 * place, 3) if place else ())
        self.plan = self._whole_plan = self._plan_for(shot.flight)
        if self.plan:
            self._draw_plan(self.plan, drawing, [node.parts for node in self.nodes])
        return drawing

    def _draw_plan(self, plan: Plan, drawing: Drawing, parts: Sequence[Sequence[str]] = ()) -> None:
        drawing.add_plan(plan, self.takes_nodes)
        drawing.add_nodes(plan, parts)
        if self.station:
            drawing.add_closest_pass(plan, self.station)

    def _draw_moment(self, shot: Shot, time: float, craft: Orbit, drawing: Drawing) -> None:
        moon = drawing.world.body_number(craft.body)
        drawing.add_flown_round_moon(*self._flown, moon, time)
        if self._predicts and not self._whole_plan:
            until = None if self._ahead is None else time + self._ahead
            self.plan = (
                Plan(craft, time, drawing.world, until=until) if craft.altitude > 1 else None
            )
            if self.plan:
                self._draw_plan(self.plan, drawing)

    def show_moment(self, shot: Shot, time: float) -> None:
        flight, world = shot.flight, shot.flight.world
        if "periapsis_m" not in flight.channels:
            raise BadInput("A space map needs a flight round a planet, not one over flat ground.")
        craft = tracks.state_at(flight, time)
        focus, frame = framing = self._frame_number(flight, craft)
        if self._drawn is None or self._drawn[0] is not shot or self._drawn[1] != frame:
            self._paths, self._drawn = self._draw_paths(shot, frame), (shot, frame)
            update(self.chart, paths=_layer(self._paths))
        self._moment = moment = Drawing(world, frame)
        moment.add_bodies(time)
        if self.station:
            moment.add_station(self.station, time)
        self._draw_moment(shot, time, craft, moment)
        here = moment.spot(craft, time)
        moment.markers.append(Marker(here, "craft", "#ffffff"))

        is_afresh = self._is_afresh or framing != self._framing
        if is_afresh or self._may_reframe:
            self._aim(focus, craft, is_afresh)
        self._resets += is_afresh
        self._framing, self._is_afresh, self._may_reframe = framing, False, False
        if focus == CRAFT:
            self._centre = here
        camera = {"turn": self._turn, "centre": self._centre, "half": self._half}
        names = [body.name for body in world.bodies]
        words = {
            "title": self.title,
            "focuses": self._focuses(names),
            "outlook": self._outlook(),
        }
        update(
            self.chart,
            moment=_layer(moment) | {"time": time},
            camera={key: value.tolist() for key, value in camera.items()}
            | {"resets": self._resets, "focus": focus},
            words=words,
            focus=focus,
            answered=self._serial,
        )
        if names[0] == "Earth" and not self.chart.earth:
            update(self.chart, earth=EARTH_IMAGE.read_bytes())

    def _focuses(self, names: list[str]) -> list[str]:
        return [*([AUTO] if len(names) > 1 or self.focus == AUTO else []), *names, CRAFT]

    def _outlook(self) -> str:
        if not self.plan or not (words := in_words(self.plan)):
            return ""
        return f"{'The plan' if self.plan.nodes else 'Coasting, it'} {words}"

    @staticmethod
    def _farthest(world: World, frame: int) -> float:
        """The camera gives up on anything beyond."""
        if frame:
            return 1.001 * world.moons[frame - 1].sphere
        edges = [moon.orbit_radius + moon.sphere for moon in world.moons]
        return max(FARTHEST * world.body.radius, 1.05 * max(edges, default=0))

    def _in_view(self, focus: str, craft: Orbit) -> Array:
        """Half the width and half the height that the camera should take in."""
        world, frame = self._moment.world, self._moment.frame
        body = world.bodies[frame]
        if focus == CRAFT:
            return np.full(2, max(2.5 * craft.altitude, 0.03 * body.radius))
        if self._reach and frame == self._first_frame:
            return np.full(2, self._reach)
        points = np.vstack([self._paths.points(), self._moment.points()])
        farthest = self._farthest(world, frame)
        points = points[np.linalg.norm(points, axis=1) <= farthest]
        if frame and not len(points):
            return np.full(2, farthest)
        return np.abs(points @ self._turn.T)[:, :2].max(axis=0, initial=body.radius)

    def _aim(self, focus: str, craft: Orbit, is_afresh: bool) -> None:
        if self._framing is None:
            self._first_frame = self._moment.frame
        size = np.array(self.chart.size)
        half = MARGIN * size * (self._in_view(focus, craft) / size).max()
        if is_afresh or not 0.55 < half[0] / self._half[0] < 1.12:
            self._centre, self._half = np.zeros(3), half

    def summary(self, shot: Shot, time: float) -> str:
        craft = tracks.state_at(shot.flight, time)
        where = f"At {spoken(time, 's')} the craft is {spoken(max(craft.altitude, 0), 'm')} above"
        burns = [
            f"Burn {place}: {spoken(node.delta_v, 'm/s')} at {spoken(node.time, 's')}"
            for place, node in enumerate(self.plan.nodes if self.plan else (), 1)
        ]
        return sentences(self.title, f"{where} {called(craft.body.name)}", *burns, self._outlook())

    def still(self, axes: Any, shot: Shot, time: float) -> None:
        self.show_moment(shot, time)
        paint_map(axes, [self._moment, self._paths], self._turn, self._centre, self._half)
        axes.set_title(self.title, loc="left", size=11)
