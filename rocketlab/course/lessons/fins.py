"""19: why fins?"""

import rocketlab as rl
from rocketlab.ui import Chart, Design, Lab, RocketDrawing, RocketScene, Slider


def launch(design: rl.Rocket = "kestrel", span_percent: float = 100) -> rl.Flight:  # type: ignore[assignment]
    return rl.fly(design.with_fin_span(span_percent / 100 * max(fins.span for fins in design.fins)))


def lab() -> Lab:
    return Lab(
        launch,
        design=Design(),
        span_percent=Slider(10, 200, 5, label="Fin span"),
        views=[RocketDrawing(), [RocketScene(), Chart("time_s", "altitude_m")]],
        shares=(3, 2),
        presets={
            "Relay": {"design": "relay"},
            "Sparrow": {"design": "sparrow", "span_percent": 30},
        },
        cursor=0.6,
    )


LABS = (lab,)
