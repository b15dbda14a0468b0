"""A Jupyter server extension, so that Binder and JupyterHub behave as `rocketlab start` does.

It changes only what nobody has configured. It lies outside the package, because importing that
would load numba into the server.
"""

import asyncio
import os
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jupyter_server.serverapp import ServerApp

# An upload is one message, and Tornado hangs up on one over 10 MB.
LARGEST_MESSAGE = 200_000_000  # bytes: four times the largest file that a lab reads
# JupyterLab would otherwise go online for news, updates and extensions.
OFFLINE = {
    "news_url": None,
    "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    "extension_manager": "readonly",
}
BRIEF = 0.25  # s: a kernel that answers a widget sooner than this is not shown as busy


def silence_echoes() -> None:
    """Echoes keep two windows on one kernel in step, and double the traffic of every slider."""
    os.environ.setdefault("JUPYTER_WIDGETS_ECHO", "0")


def without_delay(connection_class: Any) -> type:
    """The same connection to a kernel, with Nagle's algorithm turned off.

    It holds a lab's picture back until the browser acknowledges the kernel's "busy" message, which
    the browser's system puts off for 40 ms or more.
    """

    class Undelayed(connection_class):
        def connect(self) -> object:
            self.websocket_handler.set_nodelay(True)
            return super().connect()

    return Undelayed


def without_flicker(connection_class: Any) -> type:
    """The same connection to a kernel, which says "busy" for a widget only if the answer is slow.

    At each change between busy and idle, JupyterLab draws its toolbar, status bar and icon again.
    That takes as long as drawing a chart, and a slider would cause it twice at every move.
    """

    class Steady(connection_class):
        def connect(self) -> object:
            self._held: dict[str, asyncio.TimerHandle] = {}  # by the widget's message
            return super().connect()

        def handle_outgoing_message(self, stream: object, outgoing_msg: list[bytes]) -> None:
            send, read = super().handle_outgoing_message, self.session.unpack
            _, (_, header, parent, _, content, *_) = self.session.feed_identities(outgoing_msg)
            cause = read(parent) if read(header)["msg_type"] == "status" else {}
            if cause.get("msg_type") == "comm_msg":
                if read(content)["execution_state"] == "busy":
                    later = asyncio.get_running_loop().call_later(BRIEF, send, stream, outgoing_msg)
                    self._held[cause["msg_id"]] = later
                    return
                if held := self._held.pop(cause["msg_id"], None):
                    held.cancel()
            send(stream, outgoing_msg)

        def disconnect(self) -> None:
            for held in getattr(self, "_held", {}).values():
                held.cancel()
            super().disconnect()

    return Steady


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _link_jupyter_server_extension(server: "ServerApp") -> None:
    """Extensions are linked in alphabetical order, and none is loaded until all are linked."""
    silence_echoes()
    server.tornado_settings.setdefault("websocket_max_message_size", LARGEST_MESSAGE)
    for lab in server.extension_manager.extension_apps.get("jupyterlab", ()):
        for name in OFFLINE.keys() - lab.config.LabApp.keys():
            setattr(lab, name, OFFLINE[name])


def _load_jupyter_server_extension(server: "ServerApp") -> None:
    from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

    settings, name = server.web_app.settings, "kernel_websocket_connection_class"
    settings[name] = without_delay(settings[name])
    if issubclass(settings[name], ZMQChannelsWebsocketConnection):  # and not a remote gateway's
        settings[name] = without_flicker(settings[name])
