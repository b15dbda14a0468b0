"""A class's first minutes, and Binder's: what has to be compiled, by whom, and does it all work?

`classroom:together` and `classroom:binder` run one half. Lesson numbers may follow, as in
`classroom:binder:01:07`.
"""

import os
import pickle
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from rocketlab.course.contents import contents
from rocketlab.course.exercises import FunctionExercise

KERNELS = 10
SOLVE = "{0} = lambda *given, **named: lesson.{1}.solution(*given, **named)\n"


def solved(lesson):
    """With the learner's function written, so that it is theirs that the labs fly."""
    notebook = nbformat.read(lesson.notebook, as_version=4)
    for name, exercise in lesson.exercises().items():
        for cell in notebook.cells:
            before, check, after = cell.source.partition(f"lesson.{name}.check(")
            if check and cell.cell_type == "code" and isinstance(exercise, FunctionExercise):
                cell.source = before + SOLVE.format(after.partition(")")[0], name) + check + after
    return notebook


def results(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    printed = "".join(output.get("text", "") for output in outputs)
    return printed, [o.data["text/plain"] for o in outputs if o.output_type == "execute_result"]


def run(lesson, environment, notebook=None):
    """In a kernel and a home of its own. As shipped, it must give the results that it stores."""
    stored = nbformat.read(lesson.notebook, as_version=4)
    with tempfile.TemporaryDirectory() as home:
        client = NotebookClient(notebook or nbformat.from_dict(stored), timeout=3600)
        client.startup_timeout = 600
        got = client.execute(
            cwd=home, env=environment | {"ROCKETLAB_HOME": home}, stderr=subprocess.DEVNULL
        )
    assert not any("with an error" in text for text in results(got)[1]), lesson.name
    assert notebook or results(got) == results(stored), f"{lesson.name} gave other results"


def compiled(cache):
    return {path: path.stat().st_mtime_ns for path in Path(cache).rglob("*.nb[ci]")}


def check_index(cache):
    """A race leaves two signatures with one file, or a file that no index names."""
    for index in Path(cache).rglob("*.nbi"):
        with index.open("rb") as file:
            pickle.load(file)  # numba's version
            names = sorted(pickle.loads(file.read())[1].values())
        assert names == sorted(path.name for path in index.parent.glob(f"{index.stem}.*.nbc"))


def together(lessons):
    # Spread over the course, with some in pairs: the same kernels race, and so do different ones.
    chosen = list(islice(cycle(lessons[:: max(1, len(lessons) // 7)]), KERNELS))
    with tempfile.TemporaryDirectory() as cache, ThreadPoolExecutor(KERNELS) as pool:
        environment, seconds, files = os.environ | {"ROCKETLAB_CACHE": cache}, [], []
        for _ in ("cold", "warm"):
            start = time.perf_counter()
            list(pool.map(lambda lesson: run(lesson, environment), chosen))
            seconds.append(time.perf_counter() - start)
            files.append(compiled(cache))
        check_index(cache)
    assert files[0] == files[1] != {}, "the second run compiled something"
    print(
        f"{KERNELS} kernels at once, with no error: {seconds[0]:.0f} s from a cold cache, "
        f"{seconds[0] / seconds[1]:.1f} times the {seconds[1]:.0f} s from a warm one"
    )


def binder(lessons):
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"ROCKETLAB_CACHE": cache, "NUMBA_CPU_NAME": "generic"}
        start = time.perf_counter()
        warm = [sys.executable, "-m", "rocketlab.course.warm", *(each.name for each in lessons)]
        subprocess.run(warm, env=environment, check=True, stdout=subprocess.DEVNULL)
        seconds, warmed = time.perf_counter() - start, compiled(cache)
        assert warmed
        for lesson in lessons:
            for notebook in (None, solved(lesson)):
                run(lesson, environment, notebook)
                new = [path.name for path, _ in compiled(cache).items() - warmed.items()]
                assert not new, f"{lesson.name} compiled {new}"
    print(
        f"postBuild's warming took {seconds:.0f} s, and wrote {len(warmed)} files. "
        f"{len(lessons)} notebooks, blank and solved, then compiled nothing"
    )


def main(half=None, *numbers):
    lessons = [each for each in contents() if not numbers or each.name[:2] in numbers]
    for part in [{"together": together, "binder": binder}[half]] if half else [together, binder]:
        part(lessons)
