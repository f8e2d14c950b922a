"""A figure's options as those of a command."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from typing import Any

from phylostep.views.figure.options import FigureOptions

ABOUT = "OUT.png is a figure of the tree. So are OUT.svg and OUT.pdf, with any of these."
# Each is given once for each name. Parsimony has a --collapse of its own.
FLAGS = {"clades": "clade", "collapse": "collapse-clade", "groups": "group", "colours": "colour"}
PREFIX = "figure_"


def add_figure_options(parser: ArgumentParser, is_shown: bool = True) -> None:
    group = parser.add_argument_group("a figure", ABOUT) if is_shown else parser
    about = "with the usual options" if is_shown else SUPPRESS
    group.add_argument("--figure", action="store_true", help=about)
    for name, setting in FigureOptions.described().items():
        flag = FLAGS.get(name, name.replace("_", "-"))
        about = setting.about if is_shown else SUPPRESS
        place: dict[str, Any] = {"dest": PREFIX + name, "default": SUPPRESS, "help": about}
        group.add_argument(f"--{flag}", **place, **setting.argument)


def figure_asked_for(options: Namespace) -> dict[str, Any] | None:
    given = {name: value for name, value in vars(options).items() if name.startswith(PREFIX)}
    keywords = {name.removeprefix(PREFIX): value for name, value in given.items()}
    FigureOptions.of(keywords)  # Before the work is done, which may be long.
    return keywords if keywords or options.figure else None
