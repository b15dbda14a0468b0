"""Every lab in Chromium: how soon it appears, how fast it repaints, and its kernel's memory."""

import statistics
import tempfile
import time
from pathlib import Path

import psutil

from rocketlab.course.projects.landing_controller import exercises as landing_controller
from rocketlab.course.projects.logged_flight import exercises as logged_flight
from rocketlab.course.projects.to_orbit import exercises as to_orbit
from rocketlab.course.warm import warm
from rocketlab.workspace import shipped_lessons
from tests.benchmarks.timing import report
from tests.browser import jupyter

QUICK = 50  # ms
LONG_DRAG = "09-orbital-insertion.ipynb"  # the heaviest flights and views


def kernel_megabytes():
    kernels = [
        child
        for child in psutil.Process().children(recursive=True)
        if "ipykernel_launcher" in child.cmdline()
    ]
    return max(kernel.memory_info().rss for kernel in kernels) / 1e6


def time_first_lab(notebook):
    start = time.perf_counter()
    notebook.menu("Run", "Run All Cells")
    notebook.page.wait_for_selector(
        ".rl-lab .rl-view :is(canvas, img, svg.svg-figure)", state="attached"
    )
    return time.perf_counter() - start


def live_drift(lab, seconds=15):
    def clocks():
        return lab.evaluate(
            "(lab) => [parseFloat(lab.querySelector('output').value), performance.now() / 1e3]"
        )

    lab.get_by_role("button", name="Reset").click()
    lab.page.wait_for_timeout(2000)
    before = clocks()
    lab.page.wait_for_timeout(1000 * seconds)
    simulated, real = (after - start for after, start in zip(clocks(), before, strict=True))
    return 100 * abs(simulated / real - 1)


def measure(notebook):
    """Gives the median of each lab that has sliders."""
    lesson, medians = notebook.name[:2], []
    report(f"{lesson}: seconds from Run All to the first lab", time_first_lab(notebook), "< 5")
    notebook.wait_until_run()
    for number, lab in enumerate(notebook.labs, 1):
        notebook.bring_into_view(lab)
        psutil.cpu_times_percent()
        times = [
            t
            for slider in lab.locator(jupyter.SLIDERS).all()
            for t in notebook.time_moves(slider, 6)
        ]
        if not times:  # it has menus and buttons instead
            continue
        medians.append(statistics.median(times))
        stolen = getattr(psutil.cpu_times_percent(), "steal", 0)  # on a virtual machine
        report(
            f"{lesson}: lab {number}, median ms from slider to picture",
            medians[-1],
            "< 80",
            f"the host took {stolen:.0f}% of the time" * (stolen >= 1),
        )
        if lab.locator(".rl-pad[tabindex]").count():
            report(
                f"{lesson}: lab {number}, % that live time strays from the clock",
                live_drift(lab),
                "< 2",
            )
    if notebook.name == LONG_DRAG:
        lab = notebook.labs[0]
        notebook.bring_into_view(lab)
        slider = lab.locator(jupyter.SLIDERS).first
        notebook.time_moves(slider, 20)
        before = kernel_megabytes()
        for _ in range(25):
            notebook.time_moves(slider, 10)
        report(f"{lesson}: MB of growth over 500 slider moves", kernel_megabytes() - before, "< 5")
    report(f"{lesson}: MB in the kernel", kernel_megabytes(), "< 350")
    return medians


def write_project_files(folder):
    """With no file of the learner's, a project's lab would fly only ours."""
    for project in (to_orbit, landing_controller, logged_flight):
        worked = project.WORKED
        (folder / f"{worked.path.stem}.py").write_text(worked.after(worked.steps), "utf-8")


def main(*only):
    if jupyter.chromium_path() is None:
        print(jupyter.HOW_TO_GET_CHROMIUM)
        return
    warm([path.stem for path in shipped_lessons() if path.name.startswith(only or "")])
    medians = []
    with (
        tempfile.TemporaryDirectory() as home,
        jupyter.server(Path(home)) as address,
        jupyter.chromium() as browser,
    ):
        write_project_files(Path(home, "lessons"))
        for path in shipped_lessons():
            if path.name.startswith(only or ""):
                with jupyter.Notebook(browser, address, path.name) as notebook:
                    medians += measure(notebook)
    if medians:
        share = 100 * statistics.mean(median < QUICK for median in medians)
        report(f"% of labs whose median is under {QUICK} ms", share, ">= 90", f"of {len(medians)}")
