"""A vertical take-off and landing rocket, made of point masses and springs."""

import itertools
import math
from typing import Annotated, Self

from pydantic import Field

from rocketlab.errors import BadInput
from rocketlab.models.description import Description, NonNegative, Positive

Index = Annotated[int, Field(ge=0)]


class Node(Description):
    """A point mass, where it is when the frame stands on the ground."""

    name: str = ""
    mass: Positive
    x: float = 0.0
    y: float = 0.0
    z: NonNegative = 0.0

    @property
    def place(self) -> tuple[float, float, float]:
        return self.x, self.y, self.z


class Link(Description):
    """A spring between two nodes, slack as built. `firmness` multiplies the frame's stiffness."""

    a: Index
    b: Index
    firmness: Positive = 1.0


_SPINE = [("engine", 1000), ("tank", 2000), *3 * [("body", 500)], ("nose", 500)]
NODES = (
    *(Node(name=name, mass=kg, z=round(5.33 * n, 2)) for n, (name, kg) in enumerate(_SPINE, 1)),
    *(Node(name="foot", mass=200, x=x, y=y) for x, y in ((6, 6), (-6, 6), (-6, -6), (6, -6))),
)
LINKS = (
    *(Link(a=a, b=a + 1) for a in range(5)),
    *(Link(a=foot, b=b) for foot in range(6, 10) for b in (0, 1, 6 + (foot - 5) % 4)),
)


class Lander(Description):
    """A Grasshopper-like frame, which starts `height` up and moving at `vertical_speed`.

    `spine` lists the nodes that bending springs keep in line, from the engine upward. The second
    of them is the tank, and its mass includes the `fuel`. A damper's strength is its spring's
    stiffness times a time, so that it does not depend on the step.
    """

    nodes: Annotated[tuple[Node, ...], Field(min_length=2, max_length=100)] = NODES
    links: Annotated[tuple[Link, ...], Field(min_length=1, max_length=500)] = LINKS
    spine: Annotated[tuple[Index, ...], Field(min_length=2)] = (0, 1, 2, 3, 4, 5)
    stiffness: Positive = 3e7
    bending_stiffness: NonNegative = 5e7
    damping_time: NonNegative = 5e-4
    breaking_force: Positive = 1.5e6
    ground_stiffness: Positive = 1e6
    leg_damping_time: NonNegative = 0.03
    friction: NonNegative = 0.8
    most_thrust: Positive = 620e3
    least_thrust: NonNegative = 6e3
    gimbal_deg: Annotated[float, Field(ge=0, le=45)] = 20.0
    isp: Positive = 282.0
    fuel: NonNegative = 1500.0
    burns_fuel: bool = True
    height: NonNegative = 0.0
    vertical_speed: float = 0.0

    def model_post_init(self, context: object) -> None:
        ends = [(link.a, link.b) for link in self.links]
        if (last := max(*self.spine, *itertools.chain(*ends))) >= len(self.nodes):
            raise ValueError(f"there is no node {last}: they run from 0 to {len(self.nodes) - 1}.")
        for a, b in ends:
            if self.length(a, b) < 0.01:
                raise ValueError(f"the link from node {a} to node {b} has no length.")
        for a, b in itertools.pairwise(self.spine):
            if self.link_between(a, b) is None or self.nodes[b].z <= self.nodes[a].z:
                raise ValueError(f"on the spine, node {b} must be above node {a} and linked to it.")
        if self.fuel >= (tank := self.nodes[self.spine[1]].mass):
            raise ValueError(
                f"the tank's mass ({tank:g} kg) includes the fuel ({self.fuel:g} kg), so it must be more."
            )
        if self.least_thrust > self.most_thrust:
            raise ValueError("least_thrust must not be more than most_thrust.")

    @property
    def mass(self) -> float:
        return sum(node.mass for node in self.nodes)

    def length(self, a: int, b: int) -> float:
        return math.dist(self.nodes[a].place, self.nodes[b].place)

    def link_between(self, a: int, b: int) -> int | None:
        return next((n for n, link in enumerate(self.links) if {link.a, link.b} == {a, b}), None)

    def _node(self, index: int) -> Node:
        if not isinstance(index, int) or not 0 <= index < len(self.nodes):
            raise BadInput(f"There is no node {index!r}: they run from 0 to {len(self.nodes) - 1}.")
        return self.nodes[index]

    def with_node(self, index: int, **changes: object) -> Self:
        """A copy with one node moved, or of another mass."""
        changed = self._node(index).but(**changes)
        return self.but(nodes=(*self.nodes[:index], changed, *self.nodes[index + 1 :]))

    def add_node(self, node: Node, linked_to: tuple[int, ...]) -> Self:
        links = [Link(a=len(self.nodes), b=other) for other in linked_to]
        return self.but(nodes=(*self.nodes, node), links=(*self.links, *links))

    def remove_node(self, index: int) -> Self:
        """Its links go with it, and later nodes move down by one."""
        self._node(index)

        def renumbered(node: int) -> int:
            return node - (node > index)

        kept = [link for link in self.links if index not in (link.a, link.b)]
        return self.but(
            nodes=self.nodes[:index] + self.nodes[index + 1 :],
            links=[link.but(a=renumbered(link.a), b=renumbered(link.b)) for link in kept],
            spine=[renumbered(node) for node in self.spine if node != index],
        )

    def add_link(self, a: int, b: int) -> Self:
        return self.but(links=(*self.links, Link(a=a, b=b)))

    def remove_link(self, a: int, b: int) -> Self:
        if (index := self.link_between(a, b)) is None:
            raise BadInput(f"There is no link between nodes {a} and {b}.")
        return self.but(links=self.links[:index] + self.links[index + 1 :])
