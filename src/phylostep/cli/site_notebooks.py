"""Running a notebook for the site, unless it has to do with homework."""

import re
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from phylostep.data.errors import InputError
from phylostep.data.json_text import Json

HOMEWORK_CODE = re.compile(
    r"problem[-_]set|gradebook|\bkeys[/\\]|\bhomework\(|phylostep\s+(problems|grade)\b"
)
NBGRADER_ANSWERS = re.compile("BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)")
IN_KERNEL = "__import__('phylostep.cli.site_kernel').cli.site_kernel"


def _read(path: Path) -> Any:
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise InputError(f"{path} is not a notebook, or is damaged. Mend or move it.") from None


def _mentions_homework(cell: Any) -> bool:
    is_code = cell.cell_type == "code"
    return bool(
        NBGRADER_ANSWERS.search(cell.source) or (is_code and HOMEWORK_CODE.search(cell.source))
    )


def run_notebook(path: Path) -> Json | None:
    """With fresh outputs, or None if it might give away homework. The file is left as it is."""
    notebook = _read(path)
    if any(map(_mentions_homework, notebook.cells)):
        return None
    own = notebook.cells
    # A cell that is skipped would otherwise keep what was saved with it.
    for cell in own:
        cell.get("outputs", []).clear()
    calls = ("show_views_for_widgets(get_ipython())", "has_touched_homework()")
    before, after = (nbformat.v4.new_code_cell(f"{IN_KERNEL}.{call}") for call in calls)
    notebook.cells = [before, *own, after]
    # With no folders to look in, the kernel is this Python, which is sure to have phylostep.
    kernels = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, kernels, resources={"metadata": {"path": path.parent}})
    started: list[int] = []
    client.on_cell_execute = lambda cell, cell_index: started.append(cell_index)
    try:
        client.execute(cleanup_kc=True, stderr=DEVNULL)
    except (CellExecutionError, DeadKernelError) as error:
        cause = f"{error.ename}: {error.evalue}" if isinstance(error, CellExecutionError) else error
        raise InputError(
            f"{path}, cell {started[-1]}, failed, so nothing was written. {cause}\n"
            "Mend that cell, or move the notebook to another folder."
        ) from None
    return {"cells": own} if after.outputs[-1].data["text/plain"] == "False" else None
