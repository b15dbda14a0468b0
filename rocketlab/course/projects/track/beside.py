"""The learner's flight beside ours, as a lab shows them."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import numpy as np

import rocketlab as rl
from rocketlab.course.projects.checking.flights import Layout, differences
from rocketlab.course.projects.own_file.session import Runner, Session, Trouble
from rocketlab.flight.channels import spoken
from rocketlab.flight.result import Recording
from rocketlab.kernels.jit import Array
from rocketlab.ui import Shot

CHANNELS = {"height": "altitude_m", "distance": "range_m", "speed": "speed_m_s", "mass": "mass_kg"}
Flights = dict[str, Recording]


def recording_of(rows: Array, layout: Layout, **more: Array) -> Recording:
    columns = (
        {"time_s": rows[:, 0]}
        | {CHANNELS[name]: each for name, each in layout.read(rows).items()}
        | more
    )
    return Recording(tuple(columns), np.column_stack(list(columns.values())), ())


def side_by_side(
    file: Runner,
    call: str,
    layout: Layout,
    fly_ours: Callable[[], rl.Flight],
    rows_of: Callable[[rl.Flight], Array],
    record: Callable[[Array], Recording] | None = None,
) -> Flights:
    """Theirs comes first, so that the player follows it. If it cannot fly, ours says why."""
    with ThreadPoolExecutor(1) as meanwhile, Session(file) as session:
        flying = meanwhile.submit(fly_ours)  # while this thread waits for their process
        try:
            session.require([call.partition("(")[0]])
            rows = layout.rows_from(session, call)
        except Trouble as trouble:
            ours = flying.result()
            return {"Ours": replace(ours, story=f"{trouble.in_a_lab} Only ours flew. {ours.story}")}
    ours, yours = flying.result(), (record or partial(recording_of, layout=layout))(rows)
    apart = differences(rows, rows_of(ours), layout)["speed"]
    heights = np.interp(rows[:, 0], ours["time_s"], ours["altitude_m"], right=np.nan)
    furthest = np.nanmax(abs(yours["altitude_m"] - heights), initial=0)
    compared = (
        f"While both fly, they differ by at most {abs(apart).max():.2%} in speed, "
        f"and {spoken(round(furthest, 2), 'm')} in height."
    )
    story = " ".join(filter(None, [yours.story, yours.story and ours.story, compared]))
    channels, table = (*yours.channels, "speed_difference"), np.column_stack([yours.rows, apart])
    return {"Yours": replace(yours, channels=channels, rows=table, story=story), "Ours": ours}


def ends(shot: Shot) -> dict[str, str]:
    """For the readouts."""
    figures = {}
    for label, flight in shot.flights.items():
        figures[f"{label}: highest"] = spoken(flight["altitude_m"].max(), "m")
        figures[f"{label}: lands after"] = spoken(flight.last["time_s"], "s")
    return figures
