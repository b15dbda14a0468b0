"""The parts of a model rocket, each with its own shape and mass.

`position` is where a part begins, in metres aft of the nose tip.
"""

import math
from functools import cached_property, partial
from typing import Annotated, Literal, NamedTuple, Self

import numpy as np
from pydantic import AfterValidator, Field

from rocketlab.kernels.jit import Array
from rocketlab.models.description import Description, NonNegative, Positive


def tidy(length: float) -> float:
    """To a picometre, so that 0.09 + 0.32 is 0.41 in a saved file, and parts that meet are equal."""
    return round(float(length), 12) + 0.0


Count = Annotated[int, Field(ge=1, le=1000)]
Size = Annotated[float, Field(ge=0, le=1000), AfterValidator(tidy)]
Place = Annotated[float, Field(ge=-1000, le=1000), AfterValidator(tidy)]
Shape = Literal["conical", "ogive", "ellipsoid", "power", "parabolic", "haack"]
USUAL_PARAMETER = {"ogive": 1.0, "power": 0.5, "parabolic": 1.0}
CAN_CLIP = ("ellipsoid", "power", "haack")
NOSES: dict[str, tuple[Shape, float | None]] = {  # by the names that people use, with a parameter
    **dict.fromkeys(("conical", "cone"), ("conical", None)),
    **dict.fromkeys(("tangent ogive", "ogive"), ("ogive", None)),
    **dict.fromkeys(("von karman", "von kármán", "haack"), ("haack", None)),
    **dict.fromkeys(("ellipsoid", "elliptical"), ("ellipsoid", None)),
    "lv haack": ("haack", 1 / 3),
    "power": ("power", None),
    "parabolic": ("parabolic", None),
}
REGULAR_PAINT = 60e-6  # m of roughness

# Closer together at the ends, where a rounded nose turns fastest.
_STATIONS = (1 - np.cos(np.linspace(0, math.pi, 121))) / 2
_STRIPS = 48


class Weight(NamedTuple):
    """Mass and its centre; and inertia over mass about that centre, across the axis and about it."""

    mass: float
    centre: float
    across: float
    about: float

    def in_a_ring(self, radius: float) -> "Weight":
        """The same mass, spread round the axis at this distance from it."""
        return Weight(self.mass, self.centre, self.across + radius**2 / 2, self.about + radius**2)


def tube_weight(
    mass: float, position: float, length: float, outer: float, inner: float = 0.0
) -> Weight:
    about = (outer**2 + inner**2) / 2
    return Weight(mass, position + length / 2, about / 2 + length**2 / 12, about)


def combined(weights: list[Weight]) -> Weight:
    mass = moment = across = about = 0.0
    for one in weights:
        mass, moment = mass + one.mass, moment + one.mass * one.centre
    if mass <= 0:
        return Weight(0.0, weights[0].centre if weights else 0.0, 0.0, 0.0)
    centre = moment / mass
    for one in weights:
        across += one.mass * (one.across + (one.centre - centre) ** 2)
        about += one.mass * one.about
    return Weight(mass, centre, across / mass, about / mass)


class Piece(Description):
    """`mass`, `cg` and `cd` override what the shape would give, for one of the `copies`.

    Copies stand in a ring, `offset` from the axis and starting at `angle_deg`: pods, boosters
    and clusters. Stages count from 0, at the top. `material` is only a name: `density` gives the mass.
    """

    name: str = ""
    position: Place = 0.0
    stage: Annotated[int, Field(ge=0)] = 0
    copies: Count = 1
    offset: Size = 0.0
    angle_deg: float = 0.0
    material: str = ""
    density: NonNegative = 0.0
    roughness: NonNegative = REGULAR_PAINT
    mass: NonNegative | None = None
    cg: Place | None = None
    cd: float | None = None

    def own_weight(self) -> Weight:
        raise NotImplementedError

    @property
    def reach(self) -> float:
        """How far it runs along the rocket. For fins, that is their root."""
        return float(getattr(self, "length", 0.0))

    @property
    def end(self) -> float:
        return tidy(self.position + self.reach)

    @cached_property
    def weight(self) -> Weight:
        """Of all its copies."""
        own = self.own_weight()
        mass = own.mass if self.mass is None else self.mass
        centre = own.centre if self.cg is None else self.cg
        return own._replace(mass=self.copies * mass, centre=centre).in_a_ring(self.offset)


class Lump(Piece):
    """Anything inside: a tube, a ring, a bulkhead, ballast. `inertia` is (across, about), in kg·m²."""

    length: Size = 0.0
    radius: Size = 0.0
    inner_radius: Size = 0.0
    inertia: tuple[Positive, Positive] | None = None

    def own_weight(self) -> Weight:
        inner = min(self.inner_radius, self.radius)
        mass = self.density * math.pi * (self.radius**2 - inner**2) * self.length
        if self.inertia and self.mass:
            across, about = (inertia / self.mass for inertia in self.inertia)
            return Weight(mass, self.position + self.length / 2, across, about)
        return tube_weight(mass, self.position, self.length, self.radius, inner)


def nose_radius(shape: Shape, parameter: float, part: Array, slenderness: float) -> Array:
    """Radius over the base's, at a part of the length. `slenderness` is length over base radius."""
    if shape == "ogive" and parameter > 1e-3:
        # An arc through tip and base: the front of a tangent ogive that is 1/parameter as long.
        length, k = max(slenderness, 1.0), parameter
        arc = math.sqrt((length**2 + 1) * (((2 - k) * length) ** 2 + k**2)) / (2 * k)
        middle = length / k
        sunk = math.sqrt(max(arc**2 - middle**2, 0.0))
        return np.sqrt(np.maximum(arc**2 - (middle - part * length) ** 2, 0.0)) - sunk
    if shape == "ellipsoid":
        return np.sqrt(part * (2 - part))
    if shape == "power":
        return np.where(part > 0, part**parameter, 0.0)
    if shape == "parabolic":
        return (2 * part - parameter * part**2) / (2 - parameter)
    if shape == "haack":
        angle = np.arccos(1 - 2 * part)
        area = angle - np.sin(2 * angle) / 2 + parameter * np.sin(angle) ** 3
        return np.sqrt(np.maximum(area, 0) / math.pi)
    return part


class Shoulder(Description):
    length: Size
    radius: Size
    thickness: Size
    capped: bool = False


class Shell(Piece):
    """A nose, a body tube or a transition. With no `thickness` it is solid.

    `chain` tells apart the bodies of a rocket with pods or boosters; 0 is the main one.
    """

    length: Size
    fore_radius: Size
    aft_radius: Size
    shape: Shape = "conical"
    parameter: Annotated[float, Field(ge=0, le=1)] | None = None
    clipped: bool = False
    thickness: Size | None = None
    fore_shoulder: Shoulder | None = None
    aft_shoulder: Shoulder | None = None
    chain: int = 0

    @property
    def shape_parameter(self) -> float:
        usual = USUAL_PARAMETER.get(self.shape, 0.0)
        return usual if self.parameter is None else self.parameter

    @property
    def radius(self) -> float:
        """At its widest."""
        return max(self.fore_radius, self.aft_radius)

    def radius_by(self, place: float, inside: bool = False) -> float:
        """At a distance from the nose tip, or at its own nearer end. A solid one counts as hollow."""
        outer = float(self.radius_at((place - self.position) / (self.length or 1.0)))
        return tidy(max(outer - inside * (self.thickness or 0.0), 0.0))

    def radius_at(self, part: Array | float) -> Array:
        """At a part of the length, or at several."""
        part, (small, large) = np.clip(part, 0.0, 1.0), sorted([self.fore_radius, self.aft_radius])
        if small == large:
            return np.full_like(part, large)
        if self.fore_radius > self.aft_radius:
            part = 1 - part
        # A transition is a nose's curve set out by the smaller radius; or, clipped, a nose less its tip.
        nose = partial(nose_radius, self.shape, self.shape_parameter)
        if self.clipped and small > 0 and self.shape in CAN_CLIP:
            fine = np.linspace(0, 1, 400) ** 2
            cut = np.interp(small / large, nose(fine, 1.0), fine)
            return np.maximum(large * nose(cut + (1 - cut) * part, 1.0), small)
        return small + (large - small) * nose(part, self.length / (large - small))

    @cached_property
    def slices(self) -> tuple[Array, Array, Array, Array]:
        """Each thin slice's middle, radius, width, and width along the skin."""
        width = np.diff(_STATIONS) * self.length
        middles = (_STATIONS[1:] + _STATIONS[:-1]) / 2
        slant = np.hypot(width, np.diff(self.radius_at(_STATIONS)))
        return self.position + middles * self.length, self.radius_at(middles), width, slant

    def own_weight(self) -> Weight:
        x, outer, width, slant = self.slices
        # A wall's thickness is measured square to the skin.
        run = np.maximum(width, 1e-15)
        wall = outer if self.thickness is None else self.thickness * slant / run
        inner = np.maximum(outer - wall, 0.0)
        volumes = math.pi * (outer**2 - inner**2) * width + 1e-30
        centre = float(np.average(x, weights=volumes))
        about = float(np.average((outer**2 + inner**2) / 2, weights=volumes))
        across = about / 2 + float(np.average((x - centre) ** 2, weights=volumes))
        weights = [Weight(self.density * float(volumes.sum()), centre, across, about)]
        for shoulder, way in ((self.fore_shoulder, -1), (self.aft_shoulder, 1)):
            if shoulder and shoulder.length > 0:
                length, radius, thickness = shoulder.length, shoulder.radius, shoulder.thickness
                root = self.position + self.length * (way > 0)
                bore, end = max(radius - thickness, 0.0), root + way * length
                sleeve = self.density * math.pi * (radius**2 - bore**2) * length
                cap = self.density * math.pi * bore**2 * thickness * shoulder.capped
                weights.append(tube_weight(sleeve, min(root, end), length, radius, bore))
                weights.append(tube_weight(cap, min(end, end - way * thickness), thickness, bore))
        return combined(weights) if self.density else weights[0]


class Planform(NamedTuple):
    """A fin cut into strips along the flow: each one's height, leading edge, trailing edge and chord."""

    y: Array
    lead: Array
    trail: Array
    chord: Array
    span: float
    area: float


def trapezoid_outline(
    root_chord: float, tip_chord: float, span: float, sweep: float
) -> tuple[tuple[float, float], ...]:
    return (0, 0), (sweep, span), (sweep + tip_chord, span), (root_chord, 0)


class FinSet(Piece):
    """`outline` runs from the root's leading edge, as (aft, outward) points, round to the root's end."""

    outline: Annotated[tuple[tuple[Place, Place], ...], Field(min_length=3, max_length=5000)]
    count: Count = 3
    body_radius: Size
    thickness: Size = 0.0
    section: Literal["square", "rounded", "airfoil"] = "square"
    cant_deg: Annotated[float, Field(ge=-45, le=45)] = 0.0
    rotation_deg: float = 0.0
    shear_modulus: Positive | None = None  # Pa, where the design states it
    # A fin's tab and fillets: mass, and place aft of the root's front.
    extras: tuple[tuple[NonNegative, Place], ...] = ()

    def model_post_init(self, context: object) -> None:
        if not self.planform.area > 0:
            raise ValueError("the fins have no area.")

    @classmethod
    def trapezoid(
        cls, root_chord: float, tip_chord: float, span: float, sweep: float, **rest: object
    ) -> Self:
        return cls(outline=trapezoid_outline(root_chord, tip_chord, span, sweep), **rest)

    @classmethod
    def ellipse(cls, root_chord: float, span: float, **rest: object) -> Self:
        angles = np.linspace(0, math.pi, 61)
        points = np.column_stack([root_chord * (1 - np.cos(angles)) / 2, span * np.sin(angles)])
        return cls(outline=points.round(12).tolist(), **rest)

    @property
    def span(self) -> float:
        return self.planform.span

    @property
    def reach(self) -> float:
        return tidy(self.outline[-1][0] - self.outline[0][0])

    @property
    def as_trapezoid(self) -> dict[str, float] | None:
        """The sizes from which `trapezoid` makes this outline, if it can."""
        match self.outline:
            case (0, 0), (sweep, span), (corner, height), (root, 0) if span == height:
                tip = tidy(corner - sweep)
                return {"root_chord": root, "tip_chord": tip, "span": span, "sweep": sweep}
        return None

    def with_span(self, span: float) -> Self:
        """Stretched outward. An overridden mass is stretched with it."""
        factor = span / self.span
        mass = None if self.mass is None else self.mass * factor
        return self.but(outline=tuple((x, y * factor) for x, y in self.outline), mass=mass)

    @cached_property
    def planform(self) -> Planform:
        x0, y0 = np.array(self.outline).T
        x1, y1 = np.roll(x0, -1), np.roll(y0, -1)
        span = float(np.ptp(y0))
        y = y0.min() + (np.arange(_STRIPS)[:, None] + 0.5) * span / _STRIPS
        crosses = (y0 <= y) != (y1 <= y)
        x = x0 + (y - y0) * (x1 - x0) / np.where(y1 == y0, 1.0, y1 - y0)
        chord = abs((x * crosses * np.sign(y1 - y0)).sum(axis=1))
        lead = np.where(crosses, x, np.inf).min(axis=1)
        trail = np.where(crosses, x, -np.inf).max(axis=1)
        return Planform(y.ravel(), lead, trail, chord, span, float(chord.sum()) * span / _STRIPS)

    def own_weight(self) -> Weight:
        fin = self.planform
        fullness = {"square": 1.0, "rounded": 0.99, "airfoil": 0.85}[self.section]
        middles = (fin.lead + fin.trail) / 2
        centre = float(np.average(middles, weights=fin.chord))
        about = float(np.average((self.body_radius + fin.y) ** 2, weights=fin.chord))
        along = float(np.average((middles - centre) ** 2 + fin.chord**2 / 12, weights=fin.chord))
        blades = self.count * self.density * fin.area * self.thickness * fullness
        weights = [Weight(blades, self.position + centre, about / 2 + along, about)]
        for kg, x in self.extras:
            extra = Weight(self.count * kg, self.position + x, 0.0, 0.0)
            weights.append(extra.in_a_ring(self.body_radius))
        return combined(weights) if blades else weights[0]


class Tubes(Piece):
    """Open tubes on the outside: launch lugs, or a ring of tube fins."""

    count: Count = 1
    length: Size
    radius: Size
    thickness: Size
    body_radius: Size
    are_fins: bool = False

    @property
    def bore(self) -> float:
        return max(self.radius - self.thickness, 0.0)

    def own_weight(self) -> Weight:
        mass = self.count * self.density * math.pi * (self.radius**2 - self.bore**2) * self.length
        one = tube_weight(mass, self.position, self.length, self.radius, self.bore)
        return one.in_a_ring(self.body_radius + self.radius)


class RailButton(Piece):
    """A spool, centred on its position: `flanges` of its height are wide, and the rest is waist."""

    diameter: Size
    waist: Size
    height: Size
    flanges: Size
    screw: Size = 0.0  # the height of its domed head

    @property
    def frontal_area(self) -> float:
        return self.diameter * self.flanges + self.waist * max(self.height - self.flanges, 0.0)

    def own_weight(self) -> Weight:
        waist_height = max(self.height - self.flanges, 0)
        volume = math.pi / 4 * (self.diameter**2 * self.flanges + self.waist**2 * waist_height)
        volume += math.pi / 6 * self.diameter**2 * self.screw
        return Weight(self.density * volume, self.position, 0.0, 0.0)
