"""A sphere, drawn as the disc that fills its outline.

It is round from any distance. A mesh would need 16,000 triangles for a smooth horizon, and those
take most of a frame on a computer that has no graphics processor.
"""

import pythreejs as three

from rocketlab.ui.scenes.objects import set_uniforms, shaded

SIDES = 160


def halo(colour: str, radius: float) -> three.Mesh:
    """A plain ball behind everything else, so that only its rim shows round a smaller one."""
    paint = shaded("ball.vert", "plain.frag", depthWrite=False)
    disc = three.Mesh(
        three.CircleBufferGeometry(1, SIDES), paint, scale=(radius,) * 3, renderOrder=-1
    )
    set_uniforms(disc, colour=colour)
    return disc


class Ball:
    """One unit in radius, and evenly lit so that it reads on a projector.

    It hides whatever lies behind it, but not all that lies inside it.
    """

    def __init__(self) -> None:
        paint = shaded("ball.vert", "ball.frag", extensions={"derivatives": True})
        self.object = three.Mesh(three.CircleBufferGeometry(1, SIDES), paint)
        self.paint("#ffffff")

    def paint(
        self, colour: str, picture: three.Texture | None = None, repeat: tuple[int, int] = (1, 1)
    ) -> None:
        """The colour tints the picture, which is equirectangular and has north along y."""
        tiles = list(repeat if picture else (0, 0))
        # The picture comes last, because pythreejs gives a texture to the last name.
        set_uniforms(self.object, colour=colour, repeat=tiles, picture=picture)
