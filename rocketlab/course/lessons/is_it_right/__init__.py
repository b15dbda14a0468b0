"""22: is the model right?"""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

import rocketlab as rl
from rocketlab.course import FunctionExercise, Guess, Mission, NumberExercise, Prediction
from rocketlab.course.lessons.is_it_right import views
from rocketlab.course.lessons.is_it_right.views import compared, comparison_of, signed
from rocketlab.models.description import number
from rocketlab.ui import Design, Lab, Shot, Slider
from rocketlab.ui.knobs.altimeter_log import AltimeterLog

prediction = Prediction(
    "Your model overshoots the altimeter's apogee. You turn up its drag until the two apogees "
    "agree to the metre. What can you now say about the rest of the climb?",
    Guess(
        "It must match too",
        "Many different climbs end at the same height. Press “Fit apogee” below, and watch the "
        "right-hand chart, which shows the gap between the two.",
    ),
    Guess(
        "The timing at least is right",
        "A fast start against thick drag and a slow start against thin drag can reach the same "
        "height, at different times. Press “Fit apogee” below, and read the timing.",
    ),
    Guess(
        "Nothing yet",
        "One knob can nearly always be made to match one number, whatever the real fault was. "
        "Press “Fit apogee” below, and see how the rest of the climb fares.",
        is_right=True,
    ),
)

LOG_A, LOG_B = "Simulated log A", "Simulated log B"
# How the Kestrel behind each log differs from its design.
SECRETS = {LOG_A: {"thrust_factor": 1.12, "drag_factor": 1.7}, LOG_B: {"drag_factor": 1.25}}
RATE, ON_THE_PAD = 20, 2.0  # samples a second; seconds logged before ignition
NOISE = {"altitude_m": 0.8, "vertical_speed_m_s": 1.0, "pitch_deg": 0.5}
SPIKE = (45.0, 70.0, 25.0)  # m, added to the samples just after the ejection charge
CLOSE_ENOUGH = 2.0  # m of RMSE

_sample = cache(rl.sample)


@cache
def _logged(name: str) -> rl.Log:
    flight, random = rl.fly(_sample("kestrel").but(**SECRETS[name])), np.random.default_rng(22)
    clock = np.arange(int(RATE * (flight["time_s"][-1] + ON_THE_PAD))) / RATE
    channels = {
        key: np.interp(clock - ON_THE_PAD, flight["time_s"], flight[key]) + noise
        for key, noise in zip(
            NOISE, (random.normal(size=(len(clock), len(NOISE))) * [*NOISE.values()]).T, strict=True
        )
    }
    ejection = math.ceil(RATE * (ON_THE_PAD + flight.summary["time_to_apogee_s"] + 0.8))
    channels["altitude_m"][ejection : ejection + len(SPIKE)] += SPIKE
    return rl.Log(name, {"time_s": clock} | channels)


def simulated_log(name: str = LOG_A) -> rl.Log:
    """What an altimeter would have recorded, aboard a Kestrel that is not quite as designed."""
    return _logged(name)


def launch(
    design: rl.Rocket | str = "kestrel",
    log: rl.Log | str = LOG_A,
    drag_factor: float = 1.0,
    thrust_factor: float = 1.0,
) -> rl.Flight:
    rocket = _sample(design) if isinstance(design, str) else design
    flight = rl.fly(rocket.but(drag_factor=drag_factor, thrust_factor=thrust_factor))
    compared(flight, simulated_log(log) if isinstance(log, str) else log)  # refuses one that sat
    return flight


def rmse(model: Sequence[float], measured: Sequence[float]) -> float:
    squares = [(ours - theirs) ** 2 for ours, theirs in zip(model, measured, strict=True)]
    return math.sqrt(sum(squares) / len(squares))


def _timing(lateness: float) -> str:
    if abs(lateness) < 0.05:
        return "on time"
    return f"{abs(lateness):.1f} s {'late' if lateness > 0 else 'early'}"


def _story(shot: Shot) -> str:
    both = comparison_of(shot)
    log, error, deviation = both.log, both.apogee_error, both.deviations["altitude_m"]
    if any(log is simulated_log(name) for name in SECRETS):
        if shot.flight.craft.pieces != _sample("kestrel").pieces:
            return (
                f"{log.name} was made with the Kestrel. Upload a log of this rocket's own flight."
            )
        log_name = log.name.replace("Simulated", "simulated")
    else:
        log_name = log.name
    if deviation.rms < CLOSE_ENOUGH:
        return f"The model follows {log_name} all the way up, to within {CLOSE_ENOUGH:g} m of RMSE."
    if abs(error) < 0.003 * log.apogee:
        side = "above" if deviation.worst > 0 else "below"
        return (
            f"The apogee matches {log_name}, yet on the way up the model is as much as "
            f"{abs(deviation.worst):,.0f} m {side} it."
        )
    return f"The model peaks {abs(error):,.0f} m {'above' if error > 0 else 'below'} {log_name}."


def _readouts(rmse: Callable[..., Any] | None) -> Callable[[Shot, float], dict[str, str]]:
    is_theirs = rmse is not None and rmse_exercise.is_tried(rmse)

    def read(shot: Shot, time: float) -> dict[str, str]:
        both = comparison_of(shot)
        score = {"RMSE of the climb": f"{both.deviations['altitude_m'].rms:,.1f} m"}
        if rmse and is_theirs:
            within = views.climbing(both)
            measured = both.measured("altitude_m")[within]
            theirs = number("Your RMSE", rmse(measured + both.residual()[within], measured))
            score = {"Your RMSE": f"{theirs:z,.1f} m".replace("-", "−")}
        return {
            "Model's apogee": f"{shot.flight.summary['apogee_m']:,.1f} m",
            "Apogee error": signed(both.apogee_error, "m"),
            "Model arrives": _timing(both.lateness),
        } | score

    return read


def _lab(rmse: Callable[..., Any] | None, more: dict[str, Any], **options: Any) -> Lab:
    drag = views.DragKnob()
    knobs: dict[str, Any] = {
        "design": Design(),
        "log": AltimeterLog({name: simulated_log(name) for name in SECRETS}),
        "drag_factor": drag,
    }
    made = Lab(
        launch,
        views=[
            [
                views.overlay("Climb"),
                views.overlay("Speed", "vertical_speed_m_s"),
                views.overlay("Whole flight", whole=True),
            ],
            [views.residuals(), views.deviations()],
        ],
        readouts=[_readouts(rmse)],
        story=_story,
        cursor=0.0,
        view_height=355,
        **knobs | more | options,
    )
    return drag.serve(made)


def lab(rmse: Callable[..., Any] | None = None) -> Lab:
    """Once the learner has a function, it gives the score."""
    presets = {
        "Drag × 2": {"drag_factor": 2.0},
        "Simulated log B": {"log": LOG_B},
    }
    return _lab(rmse, {}, title="The model against a log", presets=presets)


def suspects_lab(rmse: Callable[..., Any] | None = None) -> Lab:
    """The mission's lab: the same, with a second thing to blame."""
    return _lab(
        rmse,
        {"thrust_factor": Slider(0.7, 1.3, 0.01, label="Thrust factor")},
        title="Two suspects",
        name="suspects",
        presets={"Weak motor": {"thrust_factor": 0.9}, "Fierce motor": {"thrust_factor": 1.25}},
    )


def _judge(flight: rl.Flight) -> str | None:
    both = compared(flight, simulated_log())
    deviation = both.deviations["altitude_m"]
    if deviation.rms < CLOSE_ENOUGH:
        return None
    told = f"Against simulated log A, the RMSE is {deviation.rms:.1f} m."
    if abs(both.apogee_error) > 10:
        side = "high" if both.apogee_error > 0 else "low"
        return f"{told} The model peaks too {side}: fit the drag again."
    if both.residual()[np.searchsorted(both.time, 3.0)] < 0:
        return f"{told} The top is about right, but the model falls behind early on."
    return f"{told} The top is about right, but the model runs ahead early on."


warm_day_exercise = NumberExercise(
    600 * 308.15 / 288.15,
    "m",
    slips={
        600 * 288.15 / 308.15: "Warm air is thin, so the rocket must climb further, not less far, "
        "for the same fall in pressure.",
        600 * 35 / 15: "A ratio of temperatures needs kelvins: add 273.15 to each.",
        600 * 20 / 288.15: "That is the correction. Add it to the reading.",
    },
    praise="The altimeter is out by 7%, which is more than most of our misses in the table.",
    hints=[
        "The true height is the reading times the true temperature over the assumed one.",
        "In kelvins, the two temperatures are 308.15 and 288.15.",
    ],
    working="$600 \\times 308.15 / 288.15 = 642$ m.",
)


def _misses(model: Sequence[float], measured: Sequence[float]) -> Any:
    return np.subtract(model, measured)


rmse_exercise = FunctionExercise(
    rmse,
    [
        (np.array([13.0, 16.0]), np.array([10.0, 20.0])),
        (np.array([0.0, 52.0, 95.0, 131.0]), np.array([1.0, 50.0, 101.0, 130.0])),
        (np.array([5.0, 8.0, 9.0]), np.array([3.0, 6.0, 7.0])),
    ],
    slips={
        lambda *pair: np.mean(_misses(*pair) ** 2): (
            "That is the mean square, in square metres. Take its root."
        ),
        lambda *pair: np.sqrt(np.sum(_misses(*pair) ** 2)): (
            "That grows with the length of the log. Divide by the number of samples before the root."
        ),
        lambda *pair: np.mean(abs(_misses(*pair))): (
            "That is the mean size of a miss. Square first, then take the mean, and the root last."
        ),
        lambda *pair: np.mean(_misses(*pair)): (
            "That is the mean miss, in which those above cancel those below. Square each one first."
        ),
        lambda *pair: abs(np.mean(_misses(*pair))): (
            "Misses above and below have cancelled. Square each one before you take the mean."
        ),
        lambda *pair: np.sqrt(np.sum(_misses(*pair) ** 2)) / len(pair[0]): (
            "The division by the number of samples belongs inside the root."
        ),
    },
    praise="Run the next cell, and your function keeps the score.",
    hints=[
        "Read the name backwards: error, square, mean, root.",
        "The arguments are NumPy arrays, so `(model - measured) ** 2` squares every miss at once.",
    ],
    working="With arrays it fits on a line: `((model - measured) ** 2).mean() ** 0.5`.",
)

mission = Mission(
    launch,
    _judge,
    solution=SECRETS[LOG_A],
    slips=[
        {"thrust_factor": 1.0, "drag_factor": 1.0},
        {"thrust_factor": 1.0, "drag_factor": 1.44},
        {"thrust_factor": 1.2, "drag_factor": 1.87},
    ],
    limits={"thrust_factor": (0.7, 1.3), "drag_factor": (0.1, 3)},
    praise="We made simulated log A with 12% more thrust and 70% more drag. The two faults hid "
    "each other at the top, and you told them apart by the shape of the climb.",
    hints=[
        "In the first seconds drag has had little time to act. Is the model ahead there, or behind?",
        "Move the thrust a little, press “Fit climb”, and note the RMSE. Go on while it falls.",
    ],
    working="`thrust_factor=1.12, drag_factor=1.7` leaves nothing but the noise.",
)

LABS = (lab, suspects_lab)
