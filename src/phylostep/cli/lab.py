"""`phylostep lab`: the lessons, in a folder of the student's own, in JupyterLab."""

import argparse
import os
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

from phylostep.cli.common import Commands
from phylostep.data.errors import InputError

PACKAGE = Path(__file__).parents[1]
# A wheel carries the lessons; an editable install finds them in its checkout.
LESSONS = next(
    path for path in (PACKAGE / "lessons", PACKAGE.parents[1] / "notebooks") if path.is_dir()
)


def copy_lessons(folder: Path) -> list[Path]:
    """Copy the lessons that `folder` lacks. A file already there may hold a student's work."""
    folder.mkdir(parents=True, exist_ok=True)
    lessons = sorted(path for path in LESSONS.iterdir() if path.is_file())
    for lesson in lessons:
        if not (folder / lesson.name).exists():
            shutil.copyfile(lesson, folder / lesson.name)
    return [folder / lesson.name for lesson in lessons if lesson.suffix == ".ipynb"]


def _open_lab(options: argparse.Namespace) -> None:
    if find_spec("jupyterlab") is None:
        raise InputError("JupyterLab is not installed. Install it with: pip install jupyterlab")
    first, *_ = copy_lessons(options.folder)
    print(f"Your lessons are in {options.folder.resolve()}", flush=True)
    command = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={options.folder}"]
    command += [f"--LabApp.default_url=/lab/tree/{first.name}", *options.passed_on]
    os.execv(sys.executable, command)


def add_commands(commands: Commands) -> None:
    summary = "Copy the lessons to a folder and open them in JupyterLab"
    parser = commands.add_parser(
        "lab",
        help=summary,
        description=f"{summary}. Files already there are kept as they are. "
        "Other options, written like --port=8890, go to JupyterLab.",
    )
    parser.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        type=Path,
        default=Path("phylostep-lessons"),
        help="default: %(default)s",
    )
    parser.set_defaults(action=_open_lab, passed_on=[])
