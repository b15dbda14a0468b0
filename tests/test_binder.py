import os
import shlex
import subprocess
import sys
import tomllib

from packaging.requirements import Requirement

from tests.conftest import REPOSITORY

BINDER = REPOSITORY / "binder"


def test_the_pins_agree_with_the_package():
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]
    needs = {need.name: need.specifier for need in map(Requirement, project["dependencies"])}
    *lines, last = (BINDER / "requirements.txt").read_text().split()
    pins = dict(line.split("==") for line in lines)
    assert last == "."
    assert all(version in needs[name] for name, version in pins.items())
    bounded = {name for name, rule in needs.items() if "<" in str(rule) or "==" in str(rule)}
    assert bounded <= pins.keys()


def test_it_compiles_for_the_processor_that_it_later_runs_on(tmp_path):
    """Both scripts run, with a `python` that says which processor numba would compile for."""
    probe = "import numba; print(numba.config.CPU_NAME)"
    for name, line in {"python": shlex.join([sys.executable, "-c", probe]), "jupyter": ""}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{line}\n")
        (tmp_path / name).chmod(0o755)
    environment = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    built, started = (
        subprocess.check_output(command, cwd=REPOSITORY, env=environment, text=True).split()
        for command in ([BINDER / "postBuild"], [BINDER / "start", "python"])
    )
    assert built == started == ["generic"]


def test_repo2docker_accepts_it():
    command = [sys.executable, "-m", "repo2docker", "--no-build", "--user-id", "1000"]
    result = subprocess.run(
        [*command, "--user-name", "learner", REPOSITORY], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    for step in ("binder/requirements.txt", "binder/postBuild", "binder/start"):
        assert step in result.stdout
    assert "python=3.12" in result.stderr
