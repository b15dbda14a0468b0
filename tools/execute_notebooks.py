"""Runs lessons and stores their outputs, which nbval compares and readers see with no kernel.

python tools/execute_notebooks.py [NOTEBOOK ...]
"""

import os
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from rocketlab.workspace import shipped_lessons

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def execute(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata = nbformat.from_dict(METADATA)
    NotebookClient(
        notebook, timeout=300, store_widget_state=False, record_timing=False, coalesce_streams=True
    ).execute()
    notebook.metadata, notebook.nbformat_minor = nbformat.from_dict(METADATA), 5
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number:02}"
        if cell.cell_type == "code":
            for output in cell.outputs:
                output.get("data", {}).pop(WIDGET_VIEW, None)
            cell.outputs = [output for output in cell.outputs if output.get("data", True)]
    nbformat.write(notebook, path)


if __name__ == "__main__":
    home = tempfile.TemporaryDirectory()  # keeps what live labs have saved out of the outputs
    os.environ["ROCKETLAB_HOME"] = home.name
    for path in map(Path, sys.argv[1:] or shipped_lessons()):
        print(path.name)
        execute(path)
