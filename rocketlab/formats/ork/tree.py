"""Walking an OpenRocket design: stages, bodies, what is in and on them, and the overrides."""

import itertools
from typing import Any, NamedTuple

from rocketlab.errors import BadInput, choose
from rocketlab.formats.files import blaming
from rocketlab.formats.ork import pieces as ork_pieces
from rocketlab.formats.ork.node import Node
from rocketlab.formats.ork.pieces import Parent, Shared
from rocketlab.models.model_rocket.airframe import Lump, Piece, combined
from rocketlab.models.model_rocket.systems import Recovery, Separation

BODIES = ("nosecone", "bodytube", "transition")
STAGES, SIDE_BODIES = ("stage", "axialstage"), ("podset", "parallelstage", "boosterset")
MOST_COMPONENTS = 5000
Body = tuple[Node, tuple[float, float]]  # with its radii, fore and aft

# OpenRocket's names for triggers, where they are not ours.
IGNITIONS = {"ejectioncharge": "ejection"}
DEPLOYMENTS = {"lowerstageseparation": "separation"}
SEPARATIONS = {"altitudeascending": "climbing", "altitudedescending": "descending"}


class Socket(NamedTuple):
    """A motor mount: the motor that the design names for it, if any, and the rest of a Mount."""

    motor: Node | None
    settings: dict[str, Any]


def _with_radii(bodies: list[Node]) -> list[Body]:
    """An automatic radius copies the end that it meets: the one in front if it can."""
    ends = [radius for body in bodies for radius in ork_pieces.end_radii(body)]
    # The two ends of a tube are one radius, but those of a transition are not.
    joints = [(n, n + 1) for n in range(len(ends) - 1) if n % 2 or bodies[n // 2].tag == "bodytube"]
    for source, end in [*joints, *((aft, fore) for fore, aft in reversed(joints))]:
        if ends[end] is None:
            ends[end] = ends[source]

    def remembered(end: int) -> float:
        body, key = bodies[end // 2], "aftradius" if end % 2 else "foreradius"
        return body.number("radius" if body.tag == "bodytube" else key, ork_pieces.USUAL_RADIUS)

    radii = [remembered(end) if radius is None else radius for end, radius in enumerate(ends)]
    return [(body, (radii[2 * n], radii[2 * n + 1])) for n, body in enumerate(bodies)]


class Tree:
    """`is_old` is for files before format 1.8, whose overrides of a whole branch keep its balance."""

    def __init__(
        self, rocket: Node, configuration: str | None, inactive: set[int], is_old: bool
    ) -> None:
        components = rocket.element.findall(".//subcomponents/*")
        if len(components) > MOST_COMPONENTS:
            raise BadInput(f"it has over the limit of {MOST_COMPONENTS:,} components.")
        self.stages: list[Separation] = []
        self.sockets: list[Socket] = []
        self.recovery: list[Recovery] = []
        self.notes: list[str] = []
        self._configuration, self._is_old, self._chains = configuration, is_old, itertools.count(1)
        stages = self._only(rocket.children, STAGES)
        numbered = [e for e in components if e.tag in (*STAGES, *SIDE_BODIES[1:])]
        self._inactive = {element for number, element in enumerate(numbered) if number in inactive}

        sized = _with_radii([body for s in stages for body in s.children if body.tag in BODIES])
        pieces: list[Piece] = []
        position = 0.0
        whole = Shared(stage=0, copies=1, offset=0.0)
        for stage in stages:
            bodies = self._only(stage.children, BODIES)
            own, sized = sized[: len(bodies)], sized[len(bodies) :]
            if stage.element not in self._inactive and bodies:
                shared = whole | {"stage": self._add_stage(stage, None)}
                pieces += self._assembly(stage, own, position, shared, 0)
                position += sum(body.number("length") for body in bodies)
        self.pieces = self._overridden(rocket, [], pieces, 0.0, whole)

    def _only(self, nodes: list[Node], tags: tuple[str, ...]) -> list[Node]:
        self.notes += [f"{n.name} (a {n.tag}) is not modelled." for n in nodes if n.tag not in tags]
        return [node for node in nodes if node.tag in tags]

    def _add_stage(self, node: Node, beside: int | None) -> int:
        chosen = node.configured("separationconfiguration", self._configuration)
        trigger = chosen.text("separationevent", "upperignition" if self._is_old else "ejection")
        with blaming(node.name):
            separation = Separation(
                name=node.name,
                beside=beside,
                trigger=SEPARATIONS.get(trigger, trigger),
                lag=chosen.number("separationdelay", 0),
                altitude=chosen.number("separationaltitude", 0),
            )
        self.stages.append(separation)
        return len(self.stages) - 1

    def _assembly(
        self, node: Node, bodies: list[Body], start: float, shared: Shared, chain: int
    ) -> list[Piece]:
        pieces, position, holder = [], start, Parent(node, None, start, 0.0, shared)
        for body, ends in bodies:
            with blaming(body.name):
                shell = ork_pieces.shell(body, holder, position, ends, chain)
            pieces += self._with_children(body, [shell], holder)
            position += shell.length
        return self._overridden(node, [], pieces, start, shared)

    def _side_body(self, node: Node, parent: Parent) -> list[Piece]:
        bodies = self._only(node.children, BODIES)
        if not bodies or node.element in self._inactive:
            return []
        with blaming(node.name):
            sized = _with_radii(bodies)
            length = sum(body.number("length") for body in bodies)
            start = parent.place(node, length)
            element, gap = node.element.find("radiusoffset"), node.number("radiusoffset", 0)
            method = "relative" if element is None else element.get("method", "relative")
            touching = parent.radius(start) + max(max(radii) for _, radii in sized)
            ways = {"relative": touching + gap, "surface": touching, "free": gap, "coaxial": 0.0}
            out = choose("radial method", method, ways)
            shared = parent.shared | {
                "copies": parent.shared["copies"] * node.count("instancecount"),
                "offset": parent.shared["offset"] + abs(out),
                "angle_deg": node.number("angleoffset", 0),
            }
        if node.tag != "podset":
            shared["stage"] = self._add_stage(node, parent.shared["stage"])
        return self._assembly(node, sized, start, shared, next(self._chains))

    def _with_children(self, node: Node, own: list[Piece], parent: Parent) -> list[Piece]:
        first = own[0]
        shared = parent.shared | {"copies": first.copies, "offset": first.offset}
        here = Parent(node, first, first.position, getattr(first, "length", 0.0), shared)
        with blaming(node.name):
            self._note_systems(node, here)
        inside: list[Piece] = []
        for child in self._only(node.children, (*ork_pieces.MAKERS, *SIDE_BODIES)):
            if child.tag in SIDE_BODIES:
                inside += self._side_body(child, here)
                continue
            with blaming(child.name):
                made = ork_pieces.MAKERS[child.tag](child, here)
            inside += self._with_children(child, made, here) if made else []
        with blaming(node.name):
            return self._overridden(node, own, inside, first.position, parent.shared)

    def _note_systems(self, node: Node, here: Parent) -> None:
        stage, copies = here.shared["stage"], here.shared["copies"]
        if (element := node.element.find("motormount")) is not None:
            mount = Node(element).configured("ignitionconfiguration", self._configuration)
            motors = Node(element).for_configuration("motor", self._configuration)
            motor = Node(motors[0]) if motors else None
            trigger = mount.text("ignitionevent", "automatic")
            has_delay = motor is not None and motor.text("delay", "none") != "none"
            settings = {
                "aft": here.start + here.length + mount.number("overhang", 0),
                "stage": stage,
                "count": copies,
                "offset": here.shared["offset"],
                "trigger": IGNITIONS.get(trigger, trigger),
                "lag": mount.number("ignitiondelay", 0),
                "ejection_delay": motor.number("delay") if motor and has_delay else None,
            }
            self.sockets.append(Socket(motor, settings))
        if node.tag in ("parachute", "streamer"):
            chosen = node.configured("deploymentconfiguration", self._configuration)
            trigger = chosen.text("deployevent", "ejection")
            recovery = Recovery(
                name=node.name,
                drag_area=copies * ork_pieces.canopy_area(node),
                stage=stage,
                trigger=DEPLOYMENTS.get(trigger, trigger),
                altitude=max(chosen.number("deployaltitude", 200), 0),
                lag=chosen.number("deploydelay", 0),
            )
            self.recovery.append(recovery)

    def _overridden(
        self, node: Node, own: list[Piece], inside: list[Piece], start: float, shared: Shared
    ) -> list[Piece]:
        """`own` is empty for a stage or a pod, which has no mass of its own until it is given one."""

        def reaches_inside(what: str) -> bool:
            return node.flag(f"overridesubcomponents{what}") or node.flag("overridesubcomponents")

        def marker(mass: float) -> Lump:
            place = start if self._is_old else combined([piece.weight for piece in inside]).centre
            stage, copies = shared["stage"], shared["copies"]
            return Lump(name=node.name, position=place, mass=mass, stage=stage, copies=copies)

        if has_mass := node.has("overridemass"):
            mass = node.number("overridemass")
            total = mass * shared["copies"]
            if reaches_inside("mass") and (self._is_old or not own):
                now = sum(piece.weight.mass for piece in own + inside)
                factor = total / now if now else 0.0
                own = _scaled(own, factor) if own or factor else [marker(mass)]
                inside = _scaled(inside, factor)
            else:
                own = [p.but(mass=total / len(own) / p.copies) for p in own] or [marker(mass)]
                inside = _scaled(inside, 0.0) if reaches_inside("mass") else inside
        if node.has("overridecg"):
            centre = start + node.number("overridecg")
            if reaches_inside("cg"):
                moved = _moved(own + inside, centre)
                own, inside = moved[: len(own)], moved[len(own) :]
            elif not own and not self._is_old and has_mass and reaches_inside("mass"):
                inside = _moved(inside, centre)
            else:
                own = _moved(own, centre)
        if node.has("overridecd"):
            own = [piece.but(cd=node.number("overridecd")) for piece in own or [marker(0.0)]]
            if reaches_inside("cd"):
                inside = [piece.but(cd=0.0) for piece in inside]
        return own + inside


def _scaled(pieces: list[Piece], factor: float) -> list[Piece]:
    return [piece.but(mass=piece.weight.mass / piece.copies * factor) for piece in pieces]


def _moved(pieces: list[Piece], centre: float) -> list[Piece]:
    shift = centre - combined([piece.weight for piece in pieces]).centre
    return [piece.but(cg=piece.weight.centre + shift) for piece in pieces]
