"""A launch vehicle in three dimensions, built from its layout, with y along its nose."""

import math
from functools import cache

import numpy as np
import pythreejs as three

from rocketlab.models.launcher import layout
from rocketlab.models.launcher.vehicle import Vehicle
from rocketlab.ui.page import theme
from rocketlab.ui.scenes.objects import buffer_geometry

Profile = list[tuple[float, float]]  # (height, radius), from the bottom up


@cache
def _paint(colour: str, kind: type = three.MeshLambertMaterial) -> three.Material:
    return kind(color=colour, side="DoubleSide")


def _turned(profile: Profile, colour: str, places: Profile, **arc: float) -> list[three.Mesh]:
    points = [(radius, height, 0) for height, radius in profile]
    geometry = three.LatheBufferGeometry(points=points, segments=20, **arc)
    return [three.Mesh(geometry, _paint(colour), position=(x, 0, z)) for x, z in places]


class RocketMesh:
    """`groups` holds one group for each section, by name; a fairing comes in two halves."""

    def __init__(self, vehicle: Vehicle) -> None:
        self.sections = layout.sections(vehicle)
        self.length = max(section.top for section in self.sections)
        self.groups = [
            (section, three.Group(children=meshes))
            for section in self.sections
            for meshes in self._parts(section)
        ]
        self.object = three.Group(children=[group for _, group in self.groups])

    def close(self) -> None:
        """Free its widgets. The paints are shared, and stay."""
        groups = [group for _, group in self.groups]
        meshes = [mesh for group in groups for mesh in group.children]
        shapes = {mesh.geometry for mesh in meshes}
        arrays = [array for shape in shapes for array in getattr(shape, "attributes", {}).values()]
        for widget in (self.object, *groups, *meshes, *shapes, *arrays):
            widget.close()

    def _parts(self, section: layout.Section) -> list[list[three.Mesh]]:
        stage, radius, bottom = section.stage, section.diameter / 2, section.bottom
        middle = [(0.0, 0.0)]
        if section.kind == "fairing":
            below = next(s.diameter / 2 for s in self.sections if s.top == bottom)
            shell = [
                (bottom, below),
                (bottom + abs(radius - below) * 1.5 + 0.01, radius),
                *section.outline()[1:],
            ]
            return [
                _turned(shell, theme.HULL, middle, phiStart=start, phiLength=math.pi)
                for start in (0, math.pi)
            ]
        if stage is None:
            covered = any(other.kind == "fairing" for other in self.sections)
            return [_turned(section.outline(), theme.YELLOW if covered else theme.HULL, middle)]
        centres = middle
        if section.kind == "booster":
            centres = ring(getattr(stage, "count", 1), self.sections[0].diameter / 2 + radius)
        bay = section.engine_length
        base = bottom + 0.6 * bay  # of the hull, above the bells
        # The dark top of a stage is its interstage, which covers the engines of the one above.
        above = next(
            (s for s in self.sections if s.kind == "stage" and s.bottom == section.top), None
        )
        body = [(base, 0), (base, radius), (base + 0.01 * bay, radius), *section.outline()[1:]]
        meshes = _turned([*body, (section.top, 0)], theme.HULL, centres)
        if above and section.kind == "stage":
            sleeve = [
                (section.top - 0.6 * bay, 1.01 * radius),
                (above.bottom + 0.6 * above.engine_length, 1.01 * above.diameter / 2),
            ]
            meshes += _turned(sleeve, theme.TRIM, centres)
        stripe = section.top - 0.3 * section.length
        meshes += _turned(
            [(stripe - 0.25 * radius, 1.01 * radius), (stripe, 1.01 * radius)], theme.BLUE, centres
        )
        size = radius * (0.7 if stage.engines == 1 else 0.3)
        cluster = middle if stage.engines == 1 else ring(min(stage.engines, 8), 0.62 * radius)
        bell = [(bottom, size), (bottom + 0.3 * bay, 0.75 * size), (base, 0.25 * size)]
        meshes += _turned(
            bell, theme.TRIM, [(x + a, z + b) for x, z in centres for a, b in cluster]
        )
        if fins := stage.fins:
            tip, top = radius + fins.span, base + fins.chord
            edge = [(0, base), (tip, base), (tip, (base + top) / 2), (radius, top), (0, top)]
            corners = [(*edge[k], 0) for n in range(1, len(edge) - 1) for k in (0, n, n + 1)]
            shape = buffer_geometry(position=np.array(corners))
            flat = _paint(theme.TRIM, three.MeshBasicMaterial)
            meshes += [
                three.Mesh(shape, flat, position=(x, 0, z), quaternion=(0, sin, 0, cos))
                for x, z in centres
                for cos, sin in ring(8, 1)[:4]  # half angles, so quarter turns
            ]
        return [meshes]


def ring(count: int, radius: float) -> Profile:
    angles = [math.tau * n / count for n in range(count)]
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]
