import io
import json
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from rocketlab.analysis.monte_carlo.workers import cores
from rocketlab.formats.files import LARGEST_FILE
from rocketlab.workspace import shipped_lessons
from tests.conftest import REPOSITORY
from tests.test_workspace import edit, is_trusted

BINDER = REPOSITORY / "binder"


def test_the_pins_agree_with_the_package():
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]
    everywhere = [need for need in map(Requirement, project["dependencies"]) if not need.marker]
    needs = {need.name: need.specifier for need in everywhere}
    *lines, last = (BINDER / "requirements.txt").read_text().split()
    pins = dict(line.split("==") for line in lines)
    assert last == "."
    # Binder's image has a Notebook of its own, which needs an older JupyterLab.
    assert pins.pop("notebook").split(".")[1] == pins["jupyterlab"].split(".")[1]
    assert all(version in needs[name] for name, version in pins.items())
    bounded = {name for name, rule in needs.items() if "<" in str(rule) or "==" in str(rule)}
    assert bounded <= pins.keys()


def test_it_compiles_for_the_processor_that_it_runs_on_and_trusts_the_lessons(
    tmp_path, monkeypatch
):
    """Both scripts run, with a `python` that says which processor numba would compile for."""
    probe = shlex.join([sys.executable, "-c", "import numba; print(numba.config.CPU_NAME)"])
    (tmp_path / "python").write_text(f"#!/bin/sh\n{probe}\n")
    (tmp_path / "python").chmod(0o755)
    for folder in (sysconfig.get_path("scripts"), tmp_path):
        monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    monkeypatch.delenv("NUMBA_CPU_NAME", raising=False)
    built, started = (
        subprocess.check_output(command, cwd=REPOSITORY, text=True).split()[0]
        for command in ([BINDER / "postBuild"], [BINDER / "start", "python"])
    )
    assert built == started == "generic"

    assert all(map(is_trusted, shipped_lessons()))
    edit(mine := Path(shutil.copy(shipped_lessons()[1], tmp_path)), "My notes.")
    assert not is_trusted(mine)


def test_repo2docker_accepts_it():
    command = [sys.executable, "-m", "repo2docker", "--no-build", "--user-id", "1000"]
    result = subprocess.run(
        [*command, "--user-name", "learner", REPOSITORY], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    for step in ("binder/requirements.txt", "binder/postBuild", "binder/start"):
        assert step in result.stdout
    assert "python=3.13" in result.stderr


SERVER = """
import json, os, sys
from jupyter_server.serverapp import ServerApp

server = ServerApp.instance()
server.initialize(sys.argv[1:], new_httpserver=False)
(lab,) = server.extension_manager.extension_apps["jupyterlab"]
size = server.web_app.settings["websocket_max_message_size"]
found = [size, lab.news_url, lab.check_for_updates_class.__name__, lab.extension_manager]
print(json.dumps([*found, os.environ["JUPYTER_WIDGETS_ECHO"], "numba" in sys.modules]))
"""


@pytest.mark.parametrize(
    ("configured", "size", "manager"),
    [
        ({}, 4 * LARGEST_FILE, "readonly"),
        (
            {
                "ServerApp": {"tornado_settings": {"websocket_max_message_size": 5}},
                "LabApp": {"extension_manager": "pypi"},
            },
            5,
            "pypi",
        ),
    ],
)
def test_any_server_gets_our_settings_unless_it_has_its_own(configured, size, manager, tmp_path):
    (tmp_path / "jupyter_server_config.json").write_text(json.dumps(configured))
    environment = os.environ | {"JUPYTER_CONFIG_DIR": str(tmp_path)}
    environment.pop("JUPYTER_WIDGETS_ECHO", None)
    said = subprocess.check_output([sys.executable, "-c", SERVER], env=environment, cwd=tmp_path)
    assert json.loads(said) == [size, None, "NeverCheckForUpdate", manager, "0", False]


CONNECTED = """
import json, socket, rocketlab_jupyter
from jupyter_client.session import Session
from jupyter_server.serverapp import ServerApp
from tornado.websocket import websocket_connect

server = ServerApp.instance()
server.initialize(["--port=0", "--ip=127.0.0.1", "--IdentityProvider.token=t"])

async def look():
    kernel = await server.kernel_manager.start_kernel()
    address = f"ws://127.0.0.1:{server.port}/api/kernels/{kernel}/channels?token=t&session_id=s"
    await (page := await websocket_connect(address)).read_message()
    (connection,) = server.kernel_websocket_connection_class._open_sockets
    stream = connection.websocket_handler.ws_connection.stream
    seen = [bool(stream.socket.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY))]

    async def states(kind, **content):
        message, said = Session().msg(kind, content) | {"channel": "shell"}, []
        page.write_message(json.dumps(message, default=str))
        while "idle" not in said:
            reply = json.loads(await page.read_message())
            if reply["parent_header"].get("msg_id") == message["msg_id"]:
                said += [reply["content"]["execution_state"]] if reply["msg_type"] == "status" else []
        return said

    sleeper = "import comm, time; c = comm.create_comm(comm_id='c', target_name='t'); "
    sleeper += "c.on_msg(lambda message: time.sleep(message['content']['data']['s']))"
    seen.append(await states("execute_request", code=sleeper, silent=False))
    for seconds, rocketlab_jupyter.BRIEF in [(0, 60), (1, 0.01)]:
        seen.append(await states("comm_msg", comm_id="c", data={"s": seconds}))
    print(json.dumps(seen))
    await server.kernel_manager.shutdown_all(now=True)

server.io_loop.run_sync(look, timeout=120)
"""


def test_any_server_sends_without_delay_and_says_busy_for_a_widget_only_if_it_is_slow(tmp_path):
    environment = os.environ | {"JUPYTER_CONFIG_DIR": str(tmp_path)}
    said = subprocess.check_output([sys.executable, "-c", CONNECTED], env=environment, cwd=tmp_path)
    is_undelayed, cell, quick, slow = json.loads(said.splitlines()[-1])
    assert is_undelayed and cell == slow == ["busy", "idle"] and quick == ["idle"]


def test_a_batch_uses_only_the_containers_share_of_the_cores(monkeypatch):
    quota, exists, open_file = "/sys/fs/cgroup/cpu.max", os.path.exists, open
    monkeypatch.setattr(os, "cpu_count", lambda: 32)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(32), raising=False)
    monkeypatch.setattr(os.path, "exists", lambda path: path == quota or exists(path))
    for share, expected in [("100000 100000", 1), ("max 100000", 32)]:

        def fake_open(path, *more, share=share, **options):
            return io.StringIO(share) if path == quota else open_file(path, *more, **options)

        monkeypatch.setattr("builtins.open", fake_open)
        assert cores() == expected
