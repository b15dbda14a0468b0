"""Edits to a copy of the source must reach the physics, and nbval must notice them."""

import os
import shutil
import subprocess
import sys

import pytest

import rocketlab as rl  # noqa: F401
from tests.conftest import REPOSITORY

PULL = "from rocketlab.kernels.kepler import gravity; print(gravity((2.0, 0.0, 0.0), 8.0).x)"


@pytest.fixture
def copy(tmp_path):
    shutil.copytree(REPOSITORY / "rocketlab", tmp_path / "rocketlab")
    return tmp_path


def run(copy, *arguments):
    env = os.environ | {
        "PYTHONPATH": str(copy),
        "ROCKETLAB_CACHE": str(copy / "cache"),
        "PYTHONDONTWRITEBYTECODE": "1",
    }
    return subprocess.run(
        [sys.executable, *arguments], cwd=copy, env=env, capture_output=True, text=True
    )


def edit(path, old, new):
    source = path.read_text(encoding="utf-8")
    assert old in source
    path.write_text(source.replace(old, new), encoding="utf-8")


def test_editing_a_callee_in_another_file_recompiles_its_callers(copy):
    assert float(run(copy, "-c", PULL).stdout) == -2
    assert list((copy / "cache").rglob("kepler.gravity-*.nbc"))
    edit(copy / "rocketlab/kernels/vectors.py", "Vector(float(a[0]),", "Vector(-float(a[0]),")
    assert float(run(copy, "-c", PULL).stdout) == 2


def test_nbval_passes_from_a_cold_cache_and_fails_when_g0_changes(copy):
    shutil.copytree(REPOSITORY / "notebooks", copy / "notebooks")
    nbval = ("-m", "pytest", "--nbval", "--nbval-current-env", "notebooks/01-throwing-rocks.ipynb")
    untouched = run(copy, *nbval)
    assert untouched.returncode == 0, untouched.stdout
    edit(copy / "rocketlab/kernels/constants.py", "G0 = 9.80665", "G0 = 9.81")
    changed = run(copy, *nbval, "--exitfirst")
    assert changed.returncode == 1
    assert "Cell outputs differ" in changed.stdout


def test_the_same_source_flies_the_same_with_the_compiler_off():
    launch = "rl.fly(rl.Vehicle.preset('falcon9'), rl.Autopilot(kick_deg=3), dt=0.1, until=170)"
    code = f"import rocketlab as rl; print({launch}.last['speed_m_s'])"
    env = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    plain = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, check=True)
    assert float(plain.stdout) == pytest.approx(eval(launch).last["speed_m_s"], rel=1e-7)
