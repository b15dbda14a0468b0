"""The learner's model against an altimeter's log."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

import rocketlab as rl
from rocketlab.course.lessons.is_it_right.flights import LOG_A, LOG_B, simulated_log
from rocketlab.course.projects.own_file.file import for_a_lab
from rocketlab.course.projects.own_file.session import Runner, Session, Trouble, call_of
from rocketlab.course.projects.track.beside import Flights, recording_of
from rocketlab.flight.result import Recording
from rocketlab.kernels.jit import Array
from rocketlab.models.simple import disc_area
from rocketlab.ui import AltimeterLog, Axis, Design, Lab, Line, Mark, Shot, Sketch, Switch
from rocketlab.ui.page import theme

from .flights import CLIMB, climb_of, facts_from, straight_up

DT = 0.02


def _climb_in(log: rl.Log, ours: rl.Flight) -> tuple[Array, Array]:
    """The log's times, counted from ignition, and its heights, until a little after its apogee."""
    time = rl.compare(ours, log).time
    within = (time > -0.5) & (log["time_s"] < log.apogee_time + 2)
    return time[within], log.smooth_altitude[within]


def _number(session: Session, name: str, *arguments: object) -> float:
    session.require([name])
    if (value := session.value(call_of(name, *arguments))).shape or not np.isfinite(value):
        raise Trouble(f"{name} should give one finite number.")
    return float(value)


def _yours(session: Session, ours: rl.Flight, log: rl.Log, is_fitted: bool) -> Recording:
    rocket = facts_from(ours)
    session.require(["climb"])
    if is_fitted:
        rocket["drag_area"] = _number(session, "fit_drag_area", rocket, log.apogee, DT)
    rows = CLIMB.rows_from(session, call_of("climb", rocket, DT))
    area, cd = rocket["drag_area"], rocket["drag_area"] / disc_area(ours.craft.diameter)
    story = (
        f"With a drag area of {area:.3g} m² (Cd = {cd:.2f}), yours peaks at {rows[:, 1].max():,.1f} m "
        f"after {rows[-1, 0]:.1f} s. The log peaks at {log.apogee:,.1f} m."
    )
    try:
        story += f" Your RMSE is {_number(session, 'rmse', rows, *_climb_in(log, ours)):.1f} m."
    except Trouble as trouble:
        story += f" {trouble.message}"
    return replace(recording_of(rows, CLIMB), story=story)


def _models(shot: Shot) -> Iterator[tuple[str, Array, str, str]]:
    yield "Ours, as designed", climb_of(shot.flights["Ours"]), theme.ORANGE, "dashed"
    if yours := shot.flights.get("Yours"):
        yield (
            "Yours",
            np.column_stack([yours["time_s"], yours["altitude_m"]]),
            theme.BLUE,
            "solid",
        )


def _heights(shot: Shot) -> Iterator[Mark]:
    yield Line(
        *_climb_in(shot.settings["log"], shot.flights["Ours"]),
        label="Log",
        colour=theme.GREY,
        width=6,
    )
    for label, rows, colour, dash in _models(shot):
        yield Line(rows[:, 0], rows[:, 1], label=label, colour=colour, dash=dash)


def _residuals(shot: Shot) -> Iterator[Mark]:
    time, heights = _climb_in(shot.settings["log"], shot.flights["Ours"])
    for label, rows, colour, dash in _models(shot):
        model = np.interp(time, rows[:, 0], rows[:, 1], right=np.nan)
        yield Line(time, model - heights, label=label, colour=colour, dash=dash)


def lab(file: Runner | None = None) -> Lab:
    runner = for_a_lab(file, "model_rocket.py")

    def fly(
        design: rl.Rocket | str = "kestrel", log: rl.Log | str = LOG_B, fitted: bool = False
    ) -> Flights:
        ours, log = straight_up(design), simulated_log(log) if isinstance(log, str) else log
        with Session(runner) as session:
            try:
                return {"Yours": _yours(session, ours, log, fitted), "Ours": ours}
            except (Trouble, rl.BadInput) as trouble:
                apogees = f"It peaks at {ours.summary['apogee_m']:,.0f} m, and the log at {log.apogee:,.0f} m."
                why = trouble.in_a_lab if isinstance(trouble, Trouble) else trouble
                alone = f"{why} Only ours flew{', and it is not fitted' * fitted}. {apogees}"
                return {"Ours": replace(ours, story=alone)}

    return Lab(
        fly,
        title="Your model against a log",
        design=Design(),
        log=AltimeterLog({name: simulated_log(name) for name in (LOG_B, LOG_A)}),
        fitted=Switch("Fit with my function"),
        views=[
            Sketch(_heights, "time_s", "altitude_m", title="Climb"),
            Sketch(
                _residuals, "time_s", Axis("residual_m", label="Model minus log"), title="Residuals"
            ),
        ],
        presets={"Fitted": {"fitted": True}, "A harder log": {"log": LOG_A, "fitted": True}},
        readouts=["altitude_m", "speed_m_s"],
        cursor=4.0,
        view_height=355,
    )
