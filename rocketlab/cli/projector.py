"""Voilà, set up for a classroom: on this machine only, behind a token, with no network."""

import html
import logging
import os
import secrets
import threading
import webbrowser
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.services.contents.largefilemanager import LargeFileManager
from nbformat import v4
from tornado import httpserver, ioloop, netutil, web
from traitlets.config import Config
from voila.app import Voila
from voila.static_file_handler import AllowListFileHandler

from rocketlab.cli.output import say
from rocketlab.errors import BadInput
from rocketlab.folders import DATA, PACKAGE
from rocketlab.formats.files import LARGEST_FILE, blaming, read_bytes
from rocketlab.formats.notebook import cells_of, parse_notebook
from rocketlab.ui.page.theme import PROJECTOR_VARIABLE

HERE = "127.0.0.1"
UNWANTED = ("/voila/tree", "/voila/api/contents", "/voila/files")


def read_lesson(path: Path) -> Any:
    """Only what was typed: every output is made afresh, by this installation's own kernel."""
    with blaming(path):
        if path.suffix.lower() != ".ipynb":
            raise BadInput("a lesson is a notebook, whose name ends in .ipynb.")
        notebook = parse_notebook(read_bytes(path))
    makers = {"code": v4.new_code_cell, "markdown": v4.new_markdown_cell}
    cells = []
    for cell, saved in zip(cells_of(notebook), notebook["cells"], strict=True):
        if cell.kind in makers:
            cells.append(makers[cell.kind](cell.source))
            if "attachments" in saved:  # pictures that were pasted in
                cells[-1].attachments = saved["attachments"]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})


class _Lessons(LargeFileManager):
    def get(self, path: str, *arguments: Any, **options: Any) -> Any:
        if not path.lower().endswith(".ipynb"):
            return super().get(path, *arguments, **options)
        model = super().get(path, content=False, type="notebook")
        try:
            lesson = read_lesson(Path(self.root_dir, model["path"]))
        except BadInput as error:
            raise web.HTTPError(400, "%s", error) from None
        return model | {"content": lesson, "format": "json"}


class _Screen(JupyterHandler):
    def initialize(self, lesson: Path, dark: bool) -> None:
        address = f"/voila/render/{quote(lesson.name)}"
        self._page = {"title": lesson.stem, "address": address, "dark": dark}

    @web.authenticated
    def get(self) -> None:
        self.write(self.settings["voila_jinja2_env"].get_template("screen.html").render(self._page))


class _Pictures(JupyterHandler, AllowListFileHandler):
    """Voilà's own would hand the pictures beside a lesson to anyone."""

    @web.authenticated
    async def get(self, path: str, include_body: bool = True) -> None:
        await AllowListFileHandler.get(self, path, include_body)


class Projector(Voila):
    """It serves the lesson's whole folder, so that the link to the next lesson works."""

    lesson: Path

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths[:0] = str(DATA / "projector"), str(PACKAGE / "ui/page")

    def init_settings(self) -> dict[str, Any]:
        settings = super().init_settings()
        self.contents_manager = _Lessons(parent=self)
        return settings | {"contents_manager": self.contents_manager}

    def init_handlers(self) -> list[Any]:
        options = self.voila_configuration
        pictures = {"path": self.root_dir, "allowlist": options.file_allowlist}
        return [
            ("/", _Screen, {"lesson": self.lesson, "dark": options.theme == "dark"}),
            ("/voila/files/(.*)", _Pictures, pictures),
            *(rule for rule in super().init_handlers() if not rule[0].startswith(UNWANTED)),
        ]

    def listen(self) -> None:
        """Voilà's own cannot take any free port, and opens the browser without the token."""
        try:
            with blaming(f"Port {self.port}"):
                sockets = netutil.bind_sockets(self.port, HERE)
            httpserver.HTTPServer(self.app).add_sockets(sockets)
            address = f"http://{HERE}:{sockets[0].getsockname()[1]}/?token={self.token}"
            say(f"Presenting {self.lesson}. Stop with Ctrl+C.")
            print(address, flush=True)
            if self.open_browser:
                self._open(address)
            self.ioloop = ioloop.IOLoop.current()
            self.ioloop.start()
        except KeyboardInterrupt:
            pass
        finally:
            self.stop()

    def _open(self, address: str) -> None:
        """Through a private file: other users can read a browser's command line."""
        page = Path(self.connection_dir) / "open.html"
        page.write_text(f'<meta http-equiv="refresh" content="0;url={html.escape(address)}">')
        threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()


def serve(lesson: Path, port: int, browser: bool, dark: bool) -> None:
    read_lesson(lesson)  # a damaged one is refused here, not in front of the class
    os.environ[PROJECTOR_VARIABLE] = "1"
    page = {
        "theme": "dark" if dark else "light",
        "show_tracebacks": True,
        "allow_template_override": "NO",
        "allow_theme_override": "NO",
    }
    projector = Projector(
        config=Config(VoilaConfiguration=page, VoilaExecutor={"allow_errors": True}),
        config_file_paths=[],  # or it would run any voila.py in the working folder
        root_dir=str(lesson.parent),
        port=port,
        token=secrets.token_hex(24),
        open_browser=browser,
        log_level=logging.WARNING,
        tornado_settings={
            "allow_remote_access": False,
            "websocket_max_message_size": 4 * LARGEST_FILE,  # an upload is one message
            "websocket_ping_timeout": 30_000,  # or Tornado complains of the default
        },
    )
    projector.lesson = lesson
    projector.initialize([])
    projector.start()
