"""What the commands share."""

import argparse
from typing import TypeAlias

from phylostep.data.readings import READINGS

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_read_as(parser: argparse.ArgumentParser) -> None:
    about = f"where a file could be read in two ways: {', '.join(READINGS)}"
    parser.add_argument("--read-as", action="append", metavar="HOW", help=about)
