"""Looking for whatever would keep a lab from appearing. It imports no widget, as they may be it."""

import base64
import hashlib
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from rocketlab import folders
from rocketlab.kernels.jit import CACHE

# The browser's half of each widget library, and the Python package that carries it.
EXTENSIONS = {
    "@jupyter-widgets/jupyterlab-manager": "jupyterlab-widgets",
    "anywidget": "anywidget",
    "bqplot": "bqplot",
    "bqscales": "bqscales",
    "jupyter-threejs": "pythreejs",
    "jupyterlab-datawidgets": "ipydatawidgets",
}
KERNEL = "python3"  # the one that the lessons ask for
KERNEL_TIMEOUT = 120  # s
PYTHON = subprocess.list2cmdline([sys.executable])


@dataclass(frozen=True)
class Finding:
    subject: str
    found: str
    mend: str = ""  # empty if all is well


def _version(package: str) -> str | None:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return None


def _reinstall(package: str) -> str:
    wanted = f"{package}=={version}" if (version := _version(package)) else package
    return f"{PYTHON} -m pip install --force-reinstall --no-deps {wanted}"


def check_versions() -> Iterator[Finding]:
    needs = [Requirement(line) for line in metadata.requires("rocketlab") or ()]
    needs = [need for need in needs if not need.marker or need.marker.evaluate({"extra": ""})]
    problems = []
    for need in needs:
        version = _version(need.name)
        if not (version and need.specifier.contains(version, prereleases=True)):
            found = f"{version or 'none'} is installed, and rocketlab needs {need}"
            problems.append(Finding(need.name, found, f'{PYTHON} -m pip install "{need}"'))
    yield from problems or [Finding("packages", f"all {len(needs)} are versions that work")]


def _is_intact(folder: Path, name: str, package: str) -> bool:
    """Whether these are the very files that came with the Python package."""
    try:
        record = metadata.distribution(package).read_text("RECORD") or ""
    except metadata.PackageNotFoundError:
        return False
    pattern = rf"share/jupyter/labextensions/{re.escape(name)}/([^,]+),sha256=([\w-]+)"
    for inner, digest in re.findall(pattern, record):
        if not (folder / inner).is_file():
            return False
        found = hashlib.sha256((folder / inner).read_bytes()).digest()
        if base64.urlsafe_b64encode(found).decode().rstrip("=") != digest:
            return False
    return True


def _check_extension(name: str, package: str, roots: list[str], disabled: list[str]) -> Finding:
    # JupyterLab loads the first that it finds.
    copies = [Path(root, name) for root in roots if Path(root, name, "package.json").is_file()]
    if not copies:
        return Finding(name, "this JupyterLab extension is missing", _reinstall(package))
    if not _is_intact(copies[0], name, package):
        found = f"the extension in {copies[0]} is not the one that came with {package}"
        if any(_is_intact(copy, name, package) for copy in copies[1:]):
            return Finding(name, found, f"Delete {copies[0]}, which hides the right one.")
        return Finding(name, found, _reinstall(package))
    if switched_off := [entry for entry in disabled if entry.partition(":")[0] == name]:
        enable = f"{PYTHON} -m jupyter labextension enable --level=user {switched_off[0]}"
        return Finding(name, "this JupyterLab extension is disabled", enable)
    return Finding(name, f"the extension matches {package} {_version(package)}")


def check_extensions() -> Iterator[Finding]:
    from jupyter_core.paths import jupyter_path
    from jupyterlab.commands import get_app_dir
    from jupyterlab_server.config import get_page_config

    if not Path(get_app_dir(), "static", "index.html").is_file():
        mend = f"Unset JUPYTERLAB_DIR, or run: {_reinstall('jupyterlab')}"
        yield Finding("jupyterlab", f"its pages are not in {get_app_dir()}", mend)
    roots = jupyter_path("labextensions")
    disabled = get_page_config(roots)["disabledExtensions"]
    for name, package in EXTENSIONS.items():
        yield _check_extension(name, package, roots, disabled)


def _ask_the_kernel(*cells: str) -> list[str]:
    """What each cell prints, or its error."""
    from jupyter_client.manager import KernelManager

    manager, answers = KernelManager(kernel_name=KERNEL), []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as elsewhere:
        manager.start_kernel(cwd=elsewhere, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        client = manager.client()
        try:
            client.start_channels()
            client.wait_for_ready(KERNEL_TIMEOUT)
            for code in cells:
                messages: list[dict] = []
                reply = client.execute_interactive(
                    code, timeout=KERNEL_TIMEOUT, output_hook=messages.append
                )
                printed = [m["content"] for m in messages if m["content"].get("name") == "stdout"]
                answers.append(
                    "{ename}: {evalue}".format(**reply["content"])
                    if reply["content"]["status"] == "error"
                    else "".join(content["text"] for content in printed).strip()
                )
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)
    return answers


def check_kernel() -> Iterator[Finding]:
    from jupyter_client.kernelspec import KernelSpecManager

    spec = KernelSpecManager().find_kernel_specs().get(KERNEL)
    mend = f"{PYTHON} -m ipykernel install --sys-prefix"
    if spec and not Path(spec).is_relative_to(sys.prefix):
        mend = f"Move {spec} away, as it hides this Python's kernel. Then run: {mend}"
    try:
        prefix, error = _ask_the_kernel(
            "import sys; print(sys.prefix)", "import rocketlab.ui, ipywidgets; ipywidgets.Box();"
        )
    except (OSError, RuntimeError, ValueError) as failure:
        yield Finding("kernel", f"{KERNEL} does not start: {failure}", mend)
        return
    if Path(prefix).resolve() != Path(sys.prefix).resolve():
        found = f"{KERNEL} runs the Python in {prefix}, not the one in {sys.prefix}"
        yield Finding("kernel", found, mend)
    elif error:
        mend = f"Reinstall the package that it names. `{PYTHON} -m pip check` may say more."
        yield Finding("kernel", f"it cannot import the labs: {error}", mend)
    else:
        yield Finding("kernel", f"{KERNEL} starts in {prefix}, and imports the labs")


def check_folders() -> Iterator[Finding]:
    places = {"cache": (CACHE, "ROCKETLAB_CACHE"), "home": (folders.home(), "ROCKETLAB_HOME")}
    for subject, (folder, variable) in places.items():
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryFile(dir=folder) as file:
                file.write(b"Is the disk full?")
        except OSError as error:
            mend = f"Set {variable} to a folder that you can write to."
            yield Finding(subject, f"{folder} cannot be written: {error.strerror}", mend)
        else:
            yield Finding(subject, f"{folder} can be written")


def examine() -> Iterator[Finding]:
    for check in (check_versions, check_extensions, check_kernel, check_folders):
        try:
            yield from check()
        except Exception as error:  # Jupyter itself may be what is broken
            found = f"looking failed with {type(error).__name__}: {error}"
            mend = f"Mend what is listed above, or run: {_reinstall('jupyterlab')}"
            yield Finding(check.__name__.removeprefix("check_"), found, mend)


def warm(lessons: list[str]) -> Finding:
    """In a process of its own, so that a crash in compiled code is a finding too."""
    command = [sys.executable, "-P", "-m", "rocketlab.course.warm", *lessons]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    tried = result.stdout.split()
    if result.returncode == 0:
        return Finding("physics", f"compiled for {len(tried)} of the notebooks")
    cause = (result.stderr.strip().splitlines() or ["Python crashed"])[-1]
    where = f" in {tried[-1]}" if tried else ""
    return Finding("physics", f"it failed{where}: {cause}", f"Delete {CACHE}, and try again.")
