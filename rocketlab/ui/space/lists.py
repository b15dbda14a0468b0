"""The tables that go beside the map: burns against their plan, and the mission list."""

from collections.abc import Sequence

from rocketlab.analysis import missions
from rocketlab.control.plan import beside_the_plan
from rocketlab.flight.channels import spoken
from rocketlab.flight.result import Flight
from rocketlab.ui.charts.table import Table
from rocketlab.ui.lab.view import Shot

FIGURES = {
    "delta_v_m_s": ("Δv", "m/s"),
    "duration_s": ("Burn lasts", "s"),
    "periapsis_m": ("Periapsis", "m"),
    "apoapsis_m": ("Apoapsis", "m"),
    "inclination_deg": ("Inclination", "°"),
}


def burn_rows(flight: Flight) -> list[Sequence[str]]:
    rows: list[Sequence[str]] = [("", "Planned", "Flown")]
    for place, burn in enumerate(beside_the_plan(flight), 1):
        rows.append((f"Burn {place}, centred on", *(spoken(t, "s") for t in burn["time_s"])))
        for key, (label, unit) in FIGURES.items():
            rows.append((f"\N{EM SPACE}{label}", *(spoken(value, unit) for value in burn[key])))
    if gave_up := flight.event("plan abandoned"):
        rows.append((f"Abandoned: {gave_up.detail}", "", ""))
    return rows if len(rows) > 1 else [*rows, ("No burn has been flown", "—", "—")]


class BurnTable(Table):
    """Each burn as it was flown, beside its plan. The plan's orbits suppose an instant burn."""

    def __init__(self, *, title: str = "Burns") -> None:
        super().__init__(lambda shot: burn_rows(shot.flight), title=title)
        self.widget.add_class("rl-space-list")


class MissionList(Table):
    """Every mission, judged from the flight; or only those that are `named`."""

    def __init__(self, *named: str, title: str = "Missions") -> None:
        self._goals = {name: missions.goal(name) for name in named} or missions.goals()
        super().__init__(self._judged, title=title)
        self.widget.add_class("rl-space-list").add_class("rl-missions")

    def _judged(self, shot: Shot) -> list[Sequence[str]]:
        verdicts = [goal.shortfall(shot.flight) for goal in self._goals.values()]
        for_all = verdicts[0] if len(verdicts) > 1 and len(set(verdicts)) == 1 else None
        rows = [
            (f"○ {name}", goal.task if for_all else f"{goal.task} {shortfall}")
            if shortfall
            else (f"✓ {name}", f"{goal.task} Done.")
            for (name, goal), shortfall in zip(self._goals.items(), verdicts, strict=True)
        ]
        return [(f"{verdicts.count(None)} of {len(rows)} done", for_all or ""), *rows]
