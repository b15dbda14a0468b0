"""A Hohmann transfer and its phase angle, to scale."""

import cmath
import math

from IPython.display import SVG

import rocketlab as rl
from rocketlab.ui.page import theme

INNER, OUTER, EARTH = 62, 135, 40  # pixels


def _at(radius: float, angle_deg: float) -> str:
    place = cmath.rect(radius, math.radians(angle_deg))
    return f"{place.real:.0f} {-place.imag:.0f}"


def _label(x: int, y: int, words: str, colour: str, anchor: str = "start") -> str:
    return f'<text x="{x}" y="{y}" fill="{colour}" text-anchor="{anchor}">{words}</text>'


def diagram() -> SVG:
    low, high = (rl.EARTH.radius * (pixels / EARTH - 1) for pixels in (INNER, OUTER))
    phase = rl.plan.hohmann(rl.Orbit.circular(low), high).phase_deg
    ellipse = f"{(INNER + OUTER) / 2} {math.sqrt(INNER * OUTER):.1f}"
    grey, thrust, green = theme.GREY, theme.THRUST, theme.GREEN
    parts = [
        "<title>Half an ellipse joins an inner circle to an outer one. At the first burn the "
        "station is ahead by the phase angle, and both reach the second burn together.</title>",
        f'<circle r="{EARTH}" fill="{theme.SKY}" opacity="0.45"/>',
        f'<g fill="none" stroke="{grey}"><circle r="{INNER}"/><circle r="{OUTER}"/>',
        f'<path d="M{INNER} 0H0L{_at(OUTER, phase)}M0 0L{_at(INNER, -50)}M0 0L{_at(OUTER, -130)}"'
        ' stroke-dasharray="3 3"/>',
        f'<path d="M22 0A22 22 0 0 0 {_at(22, phase)}"/></g>',
        '<g fill="none" stroke-width="3">',
        f'<path d="M{_at(OUTER, phase)}A{OUTER} {OUTER} 0 0 0 -{OUTER} 0" stroke="{green}"'
        ' stroke-dasharray="7 4"/>',
        f'<path d="M{INNER} 0A{ellipse} 0 0 0 -{OUTER} 0" stroke="{theme.VELOCITY}"/>',
        f'<path d="M{INNER} 0v-36m-6 9l6-9 6 9M-{OUTER} 0v36m-6-9l6 9 6-9" stroke="{thrust}"/></g>',
        f'<path d="M{_at(OUTER, phase)}m-6-6h12v12h-12z" fill="{green}"/>',
        _label(INNER + 8, 5, "burn 1", thrust),
        _label(-OUTER - 10, 18, "burn 2", thrust, "end"),
        _label(66, -126, "the station, at burn 1", green),
        _label(-35, -98, "you", theme.VELOCITY, "middle"),
        _label(25, -11, "φ", grey),
        _label(10, 42, "r₁", grey),
        _label(-56, 88, "r₂", grey),
    ]
    return SVG(
        '<svg xmlns="http://www.w3.org/2000/svg" width="450" height="290" role="img" '
        f'viewBox="-215 -148 450 290" font-family="sans-serif" font-size="14">{"".join(parts)}</svg>'
    )
