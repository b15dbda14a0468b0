"""A Hohmann transfer and its phase angle, to scale."""

import cmath
import math

from IPython.display import SVG

import rocketlab as rl
from rocketlab.course.lessons.common import svg
from rocketlab.ui.page import theme

INNER, OUTER, EARTH = 62, 135, 40  # pixels


def _at(radius: float, angle_deg: float) -> str:
    place = cmath.rect(radius, math.radians(angle_deg))
    return f"{place.real:.0f} {-place.imag:.0f}"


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
        svg.text(INNER + 8, 5, thrust, "start", "burn 1"),
        svg.text(-OUTER - 10, 18, thrust, "end", "burn 2"),
        svg.text(66, -126, green, "start", "the station, at burn 1"),
        svg.text(-35, -98, theme.VELOCITY, "middle", "you"),
        svg.text(25, -11, grey, "start", "φ"),
        svg.text(10, 42, grey, "start", "r₁"),
        svg.text(-56, 88, grey, "start", "r₂"),
    ]
    return svg.picture(parts, left=-215, top=-148, width=450, height=290)
