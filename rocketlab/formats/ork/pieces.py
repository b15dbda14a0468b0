"""OpenRocket's components as our pieces. Each function makes the pieces of one, without its children."""

import math
from typing import Any, NamedTuple, NotRequired, TypedDict

from rocketlab.errors import BadInput, choose
from rocketlab.formats.ork.node import Node
from rocketlab.formats.safe_xml import as_number
from rocketlab.models.model_rocket.airframe import (
    FinSet,
    Lump,
    Piece,
    RailButton,
    Shell,
    Shoulder,
    Tubes,
)

ROUGHNESS_UM = {
    **{"rough": 500, "roughunfinished": 250, "unfinished": 150, "normal": 60, "smooth": 20},
    **{"optimum": 5, "polished": 2, "finishpolished": 0.5, "mirror": 0},
}
CLUSTERS = {"single": 1, "double": 2, "3-star": 4, "4-star": 5, "5-star": 6, "6-star": 7}
USUAL_RADIUS = 0.025  # OpenRocket's, for an automatic radius with nothing to go by


class Shared(TypedDict):
    """What a component hands down to every piece in or on it."""

    stage: int
    copies: int
    offset: float
    angle_deg: NotRequired[float]


class Parent(NamedTuple):
    """What a component is mounted in or on."""

    node: Node
    piece: Piece | None
    start: float
    length: float
    shared: Shared

    def place(self, child: Node, length: float) -> float:
        """Where a child of this length begins."""
        start, end = self.start, self.start + self.length
        middle = start + (self.length - length) / 2
        origins = {"middle": middle, "bottom": end - length, "after": end, "absolute": 0.0}
        # Newer files give both, and the older tag is only there for older programs.
        for tag, attribute in (("axialoffset", "method"), ("position", "type")):
            if (offset := child.element.find(tag)) is not None:
                return origins.get(offset.get(attribute, ""), start) + as_number(offset.text, tag)
        return start

    def radius(self, place: float, inside: bool = False) -> float:
        if isinstance(self.piece, Shell):
            outer = float(self.piece.radius_at((place - self.start) / (self.length or 1.0)))
            wall = self.piece.thickness
            if inside and wall is None:  # solid: a tube has no room, but a nose is taken as hollow
                return outer * (self.node.tag != "bodytube")
            return max(outer - (wall or 0.0), 0.0) if inside else outer
        if isinstance(self.piece, Lump):
            return (inside and self.piece.inner_radius) or self.piece.radius
        return 0.0


def _common(node: Node, parent: Parent) -> dict[str, Any]:
    roughness = choose("finish", node.text("finish", "normal"), ROUGHNESS_UM) * 1e-6
    return {**parent.shared, "name": node.name, "density": node.density(), "roughness": roughness}


def end_radii(node: Node) -> list[float | None]:
    """A body's radii, fore and aft, with None for one that copies its neighbour's."""
    special = {"bodytube": ("radius", "radius"), "nosecone": ("", "aftradius")}
    keys = special.get(node.tag, ("foreradius", "aftradius"))
    radii = [0.0 if not key else None if node.is_auto(key) else node.number(key) for key in keys]
    return radii[::-1] if node.flag("isflipped") else radii


def _shoulder(node: Node, tag: str) -> Shoulder | None:
    if not node.number(f"{tag}length", 0):
        return None
    sizes = {key: node.number(tag + key, 0) for key in ("length", "radius", "thickness")}
    return Shoulder(**sizes, capped=node.flag(f"{tag}capped"))


def shell(
    node: Node, parent: Parent, position: float, radii: tuple[float, float], chain: int
) -> Shell:
    shoulders = [_shoulder(node, "foreshoulder"), _shoulder(node, "aftshoulder")]
    fore_shoulder, aft_shoulder = shoulders[::-1] if node.flag("isflipped") else shoulders
    return Shell(
        position=position,
        length=node.number("length"),
        fore_radius=radii[0],
        aft_radius=radii[1],
        shape=node.text("shape", "conical"),
        parameter=node.number("shapeparameter") if node.has("shapeparameter") else None,
        clipped=node.flag("shapeclipped"),
        thickness=None if node.text("thickness") == "filled" else node.number("thickness"),
        fore_shoulder=fore_shoulder,
        aft_shoulder=aft_shoulder,
        chain=chain,
        **_common(node, parent),
    )


def _fillet_area(radius: float, body_radius: float) -> float:
    """Of one fillet's section, between a fin and a round body."""
    if not (radius and body_radius):
        return 0.0
    at_body = math.asin(radius / (radius + body_radius))
    at_fillet = math.pi / 2 - at_body
    return (radius**2 * (1 / math.tan(at_body) - at_fillet) - body_radius**2 * at_body) / 2


def fins(node: Node, parent: Parent) -> list[Piece]:
    if node.tag == "freeformfinset":
        points = [
            (as_number(p.get("x"), "a point's x"), as_number(p.get("y"), "a point's y"))
            for p in node.element.findall("finpoints/point")
        ]
        if len(points) < 3:
            raise BadInput("its outline needs three points or more.")
        root, span = points[-1][0], max(y for _, y in points) - min(y for _, y in points)
    else:
        root, span = node.number("rootchord"), node.number("height")
    if not span:
        return []
    position, thickness = parent.place(node, root), node.number("thickness")
    body_radius, tab = parent.radius(position), node.number("tablength", 0)
    tab_start, spare = 0.0, root - tab
    if placing := node.element.findall("tabposition"):
        from_front = {"center": spare / 2, "middle": spare / 2, "end": spare, "bottom": spare}
        origin = from_front.get(placing[-1].get("relativeto", ""), 0.0)
        tab_start = origin + as_number(placing[-1].text, "tabposition")
    fillet = _fillet_area(node.number("filletradius", 0), body_radius)
    fillets = 2 * fillet * root * node.density("filletmaterial")
    tab_mass = tab * node.number("tabheight", 0) * thickness * node.density()
    rest = _common(node, parent) | {
        "position": position,
        "count": node.count("fincount"),
        "body_radius": body_radius,
        "thickness": thickness,
        "section": node.text("crosssection", "square"),
        "cant_deg": node.number("cant", 0),
        "rotation_deg": node.number("rotation", 0),
        "extras": ((tab_mass, tab_start + tab / 2), (fillets, root / 2)),
    }
    if node.tag == "trapezoidfinset":
        tip, sweep = node.number("tipchord"), node.number("sweeplength")
        return [FinSet.trapezoid(root, tip, span, sweep, **rest)]
    if node.tag == "ellipticalfinset":
        return [FinSet.ellipse(root, span, **rest)]
    return [FinSet(outline=points, **rest)]


def _in_a_row(node: Node, first: Piece) -> list[Piece]:
    count, apart = node.count("instancecount"), node.number("instanceseparation", 0)
    if not 1 <= count <= 100:
        raise BadInput(f"instancecount must be from 1 to 100, not {count}.")
    return [first.but(position=first.position + n * apart) if n else first for n in range(count)]


def outside_tubes(node: Node, parent: Parent) -> list[Piece]:
    length, are_fins = node.number("length"), node.tag == "tubefinset"
    position = parent.place(node, length)
    body_radius, count = parent.radius(position), node.count("fincount") if are_fins else 1
    if are_fins and node.is_auto("radius"):  # just touching each other
        sine = math.sin(math.pi / count) if count > 2 else 0.5
        radius = body_radius * sine / (1 - sine)
    else:
        radius = node.number("radius")
    tubes = Tubes(
        position=position,
        count=count,
        are_fins=are_fins,
        length=length,
        radius=radius,
        thickness=node.number("thickness"),
        body_radius=body_radius,
        **_common(node, parent),
    )
    return [tubes] if are_fins else _in_a_row(node, tubes)


def rail_buttons(node: Node, parent: Parent) -> list[Piece]:
    button = RailButton(
        position=parent.place(node, 0.0),
        diameter=node.number("outerdiameter"),
        waist=node.number("innerdiameter", 0.008),
        height=node.number("height"),
        flanges=node.number("baseheight", 0.002) + node.number("flangeheight", 0.002),
        **_common(node, parent),
    )
    return _in_a_row(node, button)


def _widest_tube_through(parent: Parent, position: float, length: float) -> float:
    """A centring ring's automatic hole fits the inner tubes that pass through it."""
    radii = [0.0]
    for tube in parent.node.children:
        if tube.tag == "innertube":
            start = parent.place(tube, size := tube.number("length"))
            if start <= position + length + 1e-9 and position <= start + size + 1e-9:
                radii.append(tube.number("outerradius", 0))
    return max(radii)


def ring(node: Node, parent: Parent) -> list[Piece]:
    """Inner tubes, couplers, engine blocks, centring rings and bulkheads."""
    length = node.number("length")
    position, common = parent.place(node, length), _common(node, parent)
    if node.is_auto("outerradius") and parent.piece:
        outer = min(parent.radius(end, inside=True) for end in (position, position + length))
    else:
        outer = node.number("outerradius")
    if node.tag == "centeringring" and node.is_auto("innerradius"):
        inner = _widest_tube_through(parent, position, length)
    elif node.tag == "centeringring":
        inner = node.number("innerradius")
    else:
        inner = 0.0 if node.tag == "bulkhead" else max(outer - node.number("thickness"), 0.0)
    pattern = node.text("clusterconfiguration", "single")
    leading_digits = pattern.partition("-")[0]
    count = CLUSTERS.get(pattern) or round(as_number(leading_digits, "clusterconfiguration"))
    spread = 0.0
    if count > 1:
        spread = outer * node.number("clusterscale", 1) / math.sin(math.pi / count)
    common["copies"] *= count
    common["offset"] = math.hypot(common["offset"], spread, node.number("radialposition", 0))
    inner = min(inner, outer)
    made = Lump(position=position, length=length, radius=outer, inner_radius=inner, **common)
    return [made] if node.tag == "innertube" else _in_a_row(node, made)


def packed(node: Node, parent: Parent) -> list[Piece]:
    """Parachutes, streamers, shock cords and masses. Their materials are by area or by length."""
    if node.tag == "parachute":
        cord = node.number("linecount", 0) * node.number("linelength", 0)
        lines = cord * node.density("linematerial")
        mass = math.pi * node.number("diameter") ** 2 / 4 * node.density() + lines
    elif node.tag == "streamer":
        mass = node.number("striplength") * node.number("stripwidth") * node.density()
    elif node.tag == "shockcord":
        mass = node.number("cordlength") * node.density()
    else:
        mass = node.number("mass")
    length, radius = node.number("packedlength", 0), node.number("packedradius", 0)
    common = {**parent.shared, "name": node.name, "position": parent.place(node, length)}
    return [Lump(length=length, radius=radius, mass=mass, **common)]


def canopy_area(node: Node) -> float:
    """Cd·A. An automatic Cd is 0.8 for a parachute, and Niskanen's wind-tunnel fit for a streamer."""
    if node.tag == "parachute":
        cd = 0.8 if node.is_auto("cd") else node.number("cd")
        return cd * math.pi * node.number("diameter") ** 2 / 4
    length = node.number("striplength")
    fitted = min(0.034 * (node.density() + 0.025) / 0.105 * (length + 1) / max(length, 1e-9), 0.4)
    cd = fitted if node.is_auto("cd") else node.number("cd")
    return cd * length * node.number("stripwidth")


MAKERS = {
    **dict.fromkeys(("trapezoidfinset", "ellipticalfinset", "freeformfinset"), fins),
    **dict.fromkeys(("launchlug", "tubefinset"), outside_tubes),
    **dict.fromkeys(("innertube", "tubecoupler", "engineblock", "centeringring", "bulkhead"), ring),
    **dict.fromkeys(("parachute", "streamer", "shockcord", "masscomponent"), packed),
    "railbutton": rail_buttons,
}
