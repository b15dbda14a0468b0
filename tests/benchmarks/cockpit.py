"""The cockpit's work in each frame. `cockpit:5` flies five minutes in place of the hour.

It runs in a real kernel, so that sending the frames counts. Times are the process's CPU time.
"""

import sys
import time

import numpy as np
import psutil
from jupyter_client.manager import run_kernel

from tests.benchmarks.timing import report

FRAME = 1 / 30  # s
TABS = ("Map", "Ground track", "Script")


def launched(tab):
    import rocketlab as rl
    from rocketlab.ui.cockpit import Cockpit
    from rocketlab.ui.page.relay import RELAY

    hooks = rl.Script.example("orbit"), rl.Checklist.all_go(), rl.Termination()
    cockpit = Cockpit(rl.Vehicle.preset("falcon9"), *hooks)
    RELAY.is_connected = True  # as a page would say
    cockpit.launch()
    turn_to(cockpit, tab)
    return cockpit


def turn_to(cockpit, tab):
    panel = cockpit.panels[1]
    panel.tabs.value = [view.title for view in panel.views].index(tab)


def frames(cockpit, count):
    """Milliseconds for each. Every one is drawn, and every sixth with its words, as at 30 a second."""
    times = []
    for frame in range(count):
        cockpit.dashboard.seen = cockpit.dashboard.frame
        cockpit.loop.full_frame_due = np.inf if frame % 6 else 0.0
        start = time.process_time()
        cockpit.loop.tick(FRAME)
        times.append(1e3 * (time.process_time() - start))
    assert cockpit.error is None, cockpit.error
    assert not cockpit.sim.is_over
    return np.array(times)


def report_frames(what, times):
    detail = f"{times.mean():.1f} ms; 95% are under {np.percentile(times, 95):.1f} ms"
    report(f"{what}: % of a frame", times.mean() / (10 * FRAME), "< 33.3", detail)


def measure(minutes):
    for tab in TABS:
        cockpit = launched(tab)
        frames(cockpit, 30)
        cockpit.advance(60)
        report_frames(f"Ascent at 1×, {tab}", frames(cockpit, 300))

    cockpit = launched("Map")
    cockpit.dashboard.warp = 100
    times = frames(cockpit, 140)
    assert cockpit.sim["thrust_n"] > 0
    assert abs(cockpit.sim.time - 140 * FRAME * 100) < 0.03
    report_frames("Ascent at 100×", times)
    report(
        "Warp that full frames could hold under thrust", 100 * 1e3 * FRAME / times.mean(), ">= 100"
    )
    cockpit.advance(200)
    cockpit.dashboard.warp = 10_000
    report_frames("Orbit at 10,000×", frames(cockpit, 600))
    assert cockpit.dashboard.warp == 10_000

    # The long flight is compared with a young one in the same orbit, turn and turn about.
    old, young = launched("Map"), launched("Map")
    for minute in range(minutes):
        turn_to(old, TABS[minute % len(TABS)])
        frames(old, round(60 / FRAME))
    megabytes = psutil.Process().memory_info().rss / 1e6
    old.advance(max(600 - old.sim.time, 0))
    young.advance(600)
    totals = np.zeros(2)
    for tab in TABS * 4:
        for place, cockpit in enumerate((old, young)):
            turn_to(cockpit, tab)
            totals[place] += frames(cockpit, 60).sum()
    report(
        f"After {minutes} min: a frame, % of a young flight's", 100 * totals[0] / totals[1], "< 115"
    )
    report(f"After {minutes} min: the kernel's memory, MB", megabytes, "< 500")


def main(minutes="60"):
    def echo(message):
        if message["msg_type"] == "stream":
            print(message["content"]["text"], end="", flush=True)

    with run_kernel() as kernel:
        code = f"from tests.benchmarks.cockpit import measure; measure({int(minutes)})"
        reply = kernel.execute_interactive(code, output_hook=echo)["content"]
    if reply["status"] != "ok":
        sys.exit("\n".join(reply["traceback"]))
