"""The greatest payload of each real launcher, beside the published one."""

import pandas as pd

import rocketlab as rl
from rocketlab.models.world import SITES
from tests.validation.markdown import as_markdown

CAPE, KOUROU, BAIKONUR, MAHIA = (SITES[name] for name in ("cape", "kourou", "baikonur", "mahia"))
GTO = rl.Autopilot(altitude=250e3, apoapsis=35_786e3, inclination_deg=6)

# The sources are in each preset's file.
PUBLISHED = {
    "electron": (225, MAHIA, rl.Autopilot(altitude=180e3, apoapsis=300e3, inclination_deg=45)),
    "soyuz": (6900, BAIKONUR, rl.Autopilot(altitude=200e3, inclination_deg=51.6)),
    "ariane-5": (10_000, KOUROU, GTO),
    "shuttle": (27_500, CAPE, rl.Autopilot(altitude=204e3, max_g=3)),
}
RESOLUTION = 0.01  # of the published payload


def fly(name, payload):
    _, site, pilot = PUBLISHED[name]
    return rl.fly(
        rl.Vehicle.preset(name, payload=payload), pilot, world=rl.World(site=site), dt=0.1
    )


def arrives(flight):
    return flight.outcome == "orbit" and not flight.event("target missed")


def greatest(name):
    published = PUBLISHED[name][0]
    low, high = 0.36 * published, 1.64 * published
    while high - low > 1.1 * RESOLUTION * published:
        middle = (low + high) / 2
        low, high = (middle, high) if arrives(fly(name, middle)) else (low, middle)
    return low


def tables():
    rows = {
        rl.Vehicle.preset(name).name: (kg, greatest(name)) for name, (kg, *_) in PUBLISHED.items()
    }
    table = pd.DataFrame.from_dict(rows, orient="index", columns=["Published kg", "Ours kg"])
    return [table.rename_axis("Vehicle").round()]


if __name__ == "__main__":
    print(as_markdown(*tables()))
