"""The numbers under a lab."""

from collections.abc import Callable, Mapping, Sequence

from rocketlab.errors import BadInput, suggestion
from rocketlab.flight.channels import channel
from rocketlab.ui.lab.view import Shot

# A summary key; a channel, read at the cursor; or a function that gives {label: text}.
Readout = str | Callable[[Shot, float], Mapping[str, str]]
USUAL = ("apogee_m", "range_m", "max_speed_m_s", "flight_time_s")
USUAL_IN_ORBIT = ("periapsis_m", "apoapsis_m", "inclination_deg", "max_speed_m_s", "flight_time_s")


def read(readouts: Sequence[Readout] | None, shot: Shot, time: float) -> list[tuple[str, str]]:
    """A name in both the summary and the channels means the summary; "now:" asks for the channel."""
    now, summary = shot.flight.at(time), shot.flight.summary
    if readouts is None:
        usual = USUAL_IN_ORBIT if "periapsis_m" in summary else USUAL
        readouts = [key for key in usual if key in summary]
    values = now | summary | {f"now:{name}": value for name, value in now.items()}
    pairs: list[tuple[str, str]] = []
    for readout in readouts:
        if callable(readout):
            pairs += readout(shot, time).items()
        elif readout in values:
            described = channel(readout.removeprefix("now:"))
            pairs.append((described.label, described.format(values[readout])))
        else:
            raise BadInput(f"There is no readout {readout!r}. {suggestion(readout, values)}")
    return pairs
