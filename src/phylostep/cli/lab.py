"""`phylostep lab`: the lessons, in a folder of the student's own, in JupyterLab."""

import argparse
import os
from importlib.util import find_spec
from pathlib import Path

from phylostep.cli.common import Commands
from phylostep.data.errors import InputError
from phylostep.exports.files import write_files
from phylostep.exports.site import START_PAGE
from phylostep.server import CONFIG

PACKAGE = Path(__file__).parents[1]
# A wheel carries the lessons; an editable install finds them in its checkout.
LESSONS = PACKAGE / "lessons"
if not LESSONS.is_dir():
    LESSONS = PACKAGE.parents[1] / "notebooks"


def copy_lessons(folder: Path) -> None:
    """Copy the lessons that `folder` lacks. A file already there may hold a student's work."""
    write_files(
        (folder / lesson.name, lesson.read_bytes())
        for lesson in LESSONS.iterdir()
        if lesson.is_file() and not (folder / lesson.name).exists()
    )


def _open_lab(options: argparse.Namespace) -> None:
    if find_spec("jupyterlab") is None:
        raise InputError("JupyterLab is not installed. Install it with: pip install jupyterlab")
    if options.voila and find_spec("voila") is None:
        raise InputError("Voilà is not installed. Install it with: pip install voila")
    copy_lessons(options.folder)
    print(f"Your lessons are in {options.folder.resolve()}", flush=True)
    # Voilà runs inside JupyterLab's server, as on Binder, and so is behind its token.
    view = "voila/render" if options.voila else "lab/tree"
    root = f"--ServerApp.root_dir={options.folder}"
    _serve([root, f"--LabApp.default_url=/{view}/{START_PAGE}", *options.passed_on])


def _serve(arguments: list[str]) -> None:
    """The course's configuration holds for this server alone, beside the user's own."""
    folders = [os.environ.get("JUPYTER_CONFIG_PATH"), str(CONFIG)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, folders))
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(arguments)  # type: ignore[no-untyped-call]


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
    parser.add_argument("--voila", action="store_true", help="show them in Voilà, with no code")
    parser.set_defaults(action=_open_lab, passed_on=[])
