"""17: can it land upright?"""

from typing import Any

import rocketlab as rl
from rocketlab.ui import Choice, FrameScene, Inspector, LiveLab, Monitor, Slider
from rocketlab.ui.lander_keys import KEY_HELP, fly_by_keys


def hop(controller: str = "tinkered", x: float = 50, y: float = 0) -> dict[str, Any]:
    return {
        "lander": rl.Lander(),
        "hop": rl.Hop(x=x, y=y, controller=controller),
        "world": rl.World(),
    }


def lab() -> LiveLab:
    return LiveLab(
        hop,
        key="17-hop",
        title="Hop",
        controller=Choice(["tinkered", "guided", "manual"]),
        x=Slider(-200, 200, 1, label="Target east", unit="m"),
        y=Slider(-200, 200, 1, label="Target north", unit="m"),
        restarts=["controller"],
        views=[FrameScene(target=("x", "y")), [Monitor("altitude_m", "tilt_x_deg"), Inspector()]],
        shares=(4, 3),
        presets={"Far": {"x": 150}},
        readouts=["altitude_m", "speed_m_s", "tilt_deg", "fuel_kg", "miss_m", "mass_kg"],
        on_keys=fly_by_keys,
        key_help=KEY_HELP,
    )


LABS = (lab,)
