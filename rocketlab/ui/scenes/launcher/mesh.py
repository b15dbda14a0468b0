"""A launch vehicle in three dimensions, built from its layout, with y along its nose."""

import math

import numpy as np
import pythreejs as three

from rocketlab.models.launcher import layout
from rocketlab.models.launcher.vehicle import Vehicle
from rocketlab.ui.page import theme
from rocketlab.ui.scenes.objects import (
    buffer_geometry,
)

Profile = list[tuple[float, float]]  # (height, radius), from the bottom up


class RocketMesh:
    """`groups` holds one group for each section, by name; a fairing comes in two halves."""

    def __init__(self, vehicle: Vehicle) -> None:
        self._widgets: list[three.ThreeWidget] = []
        self._paints = {
            colour: self._keep(three.MeshLambertMaterial(color=colour, side="DoubleSide"))
            for colour in (theme.HULL, theme.TRIM, theme.YELLOW, theme.BLUE)
        }
        self.sections = layout.sections(vehicle)
        self.length = max(section.top for section in self.sections)
        self.groups = [
            (section, self._keep(three.Group(children=meshes)))
            for section in self.sections
            for meshes in self._parts(section)
        ]
        self.object = self._keep(three.Group(children=[group for _, group in self.groups]))

    def _keep(self, widget: three.ThreeWidget) -> three.ThreeWidget:
        self._widgets.append(widget)
        return widget

    def close(self) -> None:
        for widget in reversed(self._widgets):
            widget.close()

    def _turned(
        self, profile: Profile, colour: str, places: Profile, **arc: float
    ) -> list[three.Mesh]:
        points = [(radius, height, 0) for height, radius in profile]
        geometry = self._keep(three.LatheBufferGeometry(points=points, segments=20, **arc))
        paint = self._paints[colour]
        return [self._keep(three.Mesh(geometry, paint, position=(x, 0, z))) for x, z in places]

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
                self._turned(shell, theme.HULL, middle, phiStart=start, phiLength=math.pi)
                for start in (0, math.pi)
            ]
        if stage is None:
            covered = any(other.kind == "fairing" for other in self.sections)
            return [
                self._turned(section.outline(), theme.YELLOW if covered else theme.HULL, middle)
            ]
        centres = middle
        if section.kind == "booster":
            centres = ring(getattr(stage, "count", 1), self.sections[0].diameter / 2 + radius)
        bay = section.engine_length
        # The dark top of a stage is its interstage, which covers the engines of the one above.
        above = next(
            (s for s in self.sections if s.kind == "stage" and s.bottom == section.top), None
        )
        body = [
            (bottom + 0.6 * bay, 0),
            (bottom + 0.6 * bay, radius),
            (bottom + 0.61 * bay, radius),
            *section.outline()[1:],
        ]
        meshes = self._turned([*body, (section.top, 0)], theme.HULL, centres)
        if above and section.kind == "stage":
            sleeve = [
                (section.top - 0.6 * bay, 1.01 * radius),
                (above.bottom + 0.6 * above.engine_length, 1.01 * above.diameter / 2),
            ]
            meshes += self._turned(sleeve, theme.TRIM, centres)
        stripe = section.top - 0.3 * section.length
        meshes += self._turned(
            [(stripe - 0.25 * radius, 1.01 * radius), (stripe, 1.01 * radius)], theme.BLUE, centres
        )
        size = radius * (0.7 if stage.engines == 1 else 0.3)
        cluster = middle if stage.engines == 1 else ring(min(stage.engines, 8), 0.62 * radius)
        bell = [
            (bottom, size),
            (bottom + 0.3 * bay, 0.75 * size),
            (bottom + 0.6 * bay, 0.25 * size),
        ]
        meshes += self._turned(
            bell, theme.TRIM, [(x + a, z + b) for x, z in centres for a, b in cluster]
        )
        if fins := stage.fins:
            foot = bottom + 0.6 * bay
            tip = radius + fins.span
            edge = [
                (0, foot, 0),
                (tip, foot, 0),
                (tip, foot + fins.chord / 2, 0),
                (radius, foot + fins.chord, 0),
                (0, foot + fins.chord, 0),
            ]
            corners = [edge[k] for n in range(1, len(edge) - 1) for k in (0, n, n + 1)]
            shape = self._keep(buffer_geometry(position=np.array(corners)))
            self._keep(shape.attributes["position"])
            flat = self._keep(three.MeshBasicMaterial(color=theme.TRIM, side="DoubleSide"))
            for x, z in centres:
                for n in range(4):
                    turn = (0, math.sin(n * math.pi / 4), 0, math.cos(n * math.pi / 4))
                    meshes.append(
                        self._keep(three.Mesh(shape, flat, position=(x, 0, z), quaternion=turn))
                    )
        return [meshes]


def ring(count: int, radius: float) -> Profile:
    angles = [math.tau * n / count for n in range(count)]
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]
