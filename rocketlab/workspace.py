"""The learner's own copy of the lessons, and the JupyterLab that opens it."""

import shutil
from pathlib import Path

from rocketlab.folders import DATA, PACKAGE
from rocketlab.formats.files import LARGEST_FILE

FIRST_LESSON = "00-start.ipynb"


def shipped_lessons() -> list[Path]:
    """The wheel carries them inside the package; a checkout has them beside it."""
    folder = next(
        path for path in (PACKAGE / "notebooks", PACKAGE.parent / "notebooks") if path.is_dir()
    )
    return sorted(folder.glob("*.ipynb"))


def copy_lessons(folder: Path) -> list[Path]:
    """Copy in the lessons that are not there yet, and say which. Nothing is ever replaced."""
    folder.mkdir(parents=True, exist_ok=True)
    copied = []
    for lesson in shipped_lessons():
        target = folder / lesson.name
        if not target.exists() and not target.is_symlink():
            # Under another name until it is whole, so that a full disk leaves no half lesson.
            shutil.copyfile(lesson, partial := target.with_name(f".{lesson.name}.part"))
            copied.append(partial.replace(target))
    return copied


def jupyterlab_arguments(folder: Path, browser: bool, port: int | None) -> list[str]:
    return [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}",
        "--ServerApp.allow_root=True",  # as in a container; it still listens here only, with a token
        # An upload is one message, and Tornado hangs up on one over 10 MB.
        f"--ServerApp.tornado_settings={ {'websocket_max_message_size': 4 * LARGEST_FILE} }",
        # JupyterLab would otherwise go online for news, updates and extensions.
        f"--LabApp.app_settings_dir={DATA / 'jupyterlab'}",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        *([] if browser else ["--no-browser"]),
        *([] if port is None else [f"--port={port}"]),
    ]
