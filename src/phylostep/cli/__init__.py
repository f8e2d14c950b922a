"""The `phylostep` command."""

import argparse
import io
import sys
from collections.abc import Sequence

from phylostep.cli import homework, lab, methods, site
from phylostep.data.errors import InputError
from phylostep.data.readings import AmbiguousInput


def main(arguments: Sequence[str] | None = None) -> int:
    # Redirected, they have the system's encoding, which on Windows lacks most letters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    parser = argparse.ArgumentParser(
        prog="phylostep", description="Build phylogenetic trees step by step."
    )
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for group in (lab, site, methods, homework):
        group.add_commands(commands)
    options, unknown = parser.parse_known_args(arguments)
    if unknown and not hasattr(options, "passed_on"):
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    options.passed_on = unknown
    try:
        options.action(options)
    except (InputError, OSError) as error:
        words = error.asked_with("--read-as {}") if isinstance(error, AmbiguousInput) else error
        print(f"phylostep: {words}", file=sys.stderr)
        return 1
    return 0
