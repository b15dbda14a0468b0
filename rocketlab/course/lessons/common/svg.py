"""Still diagrams, measured in pixels."""

from IPython.display import SVG


def text(x: float, y: float, colour: str, anchor: str, *lines: str) -> str:
    return "".join(
        f'<text x="{x:.0f}" y="{y + 17 * n:.0f}" fill="{colour}" text-anchor="{anchor}">{line}</text>'
        for n, line in enumerate(lines)
    )


def picture(parts: list[str], *, left: int, top: int, width: int, height: int) -> SVG:
    return SVG(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" '
        f'viewBox="{left} {top} {width} {height}" font-family="sans-serif" font-size="14">'
        f"{''.join(parts)}</svg>"
    )
