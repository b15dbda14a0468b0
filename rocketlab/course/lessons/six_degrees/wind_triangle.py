"""The air as lesson 20's rocket feels it on leaving the rail, to scale."""

import math

from IPython.display import SVG

from rocketlab.course.lessons.common import svg
from rocketlab.ui.page import theme

CLIMB, WIND = 25, 6  # m/s
PIXELS = 7.5  # for each m/s


def _arrow(x: float, y: float, dx: float, dy: float, colour: str, dashes: str = "none") -> str:
    length, turn = math.hypot(dx, dy), math.degrees(math.atan2(dy, dx))
    return (
        f'<g transform="translate({x:.0f} {y:.0f}) rotate({turn:.1f})" stroke="{colour}" '
        f'stroke-width="2.5" fill="none"><path d="M0 0H{length:.0f}" stroke-dasharray="{dashes}"/>'
        f'<path d="M{length:.0f} 0m-9-5l9 5-9 5"/></g>'
    )


def diagram() -> SVG:
    down, across = CLIMB * PIXELS, WIND * PIXELS
    angle = math.degrees(math.atan2(WIND, CLIMB))
    grey, air, push = theme.GREY, theme.VELOCITY, theme.DRAG
    parts = [
        f"<title>Air from above at {CLIMB} m/s and from the west at {WIND} m/s meets the rocket "
        f"{angle:.0f}° off its nose. It pushes the tail east, and the nose swings west.</title>",
        _arrow(150, 20, 0, down, grey, "6 4"),
        _arrow(150, 20 + down, across, 0, grey, "6 4"),
        _arrow(150, 20, across, down, air),
        svg.text(140, 105, grey, "end", f"{CLIMB} m/s, from", "its own climb"),
        svg.text(150 + across / 2, down + 45, grey, "middle", f"{WIND} m/s of west wind"),
        svg.text(180, 75, air, "start", "the air that", "it feels"),
        svg.text(153, 150, air, "start", f"{angle:.0f}°"),
        f'<g stroke="{grey}"><path d="M420 20q11 20 11 45v150h-22V65q0-25 11-45z" fill="{theme.HULL}"/>'
        f'<path d="M409 175l-22 26v18l22-6zM431 175l22 26v18l-22-6z" fill="{theme.YELLOW}"/></g>',
        f'<circle cx="420" cy="130" r="6" fill="{theme.BLUE}"/>',
        f'<path d="M420 162l6 8-6 8-6-8z" fill="{theme.RED}"/>',
        svg.text(402, 135, theme.BLUE, "end", "CG"),
        svg.text(402, 172, theme.RED, "end", "CP"),
        _arrow(433, 170, 55, 0, push),
        svg.text(496, 167, push, "start", "the air pushes", "the tail east"),
        _arrow(406, 36, -45, 0, grey),
        svg.text(440, 36, grey, "start", "so the nose", "swings west"),
    ]
    return svg.picture(parts, left=30, top=0, width=580, height=245)
