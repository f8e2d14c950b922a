"""A command for each method, and `load` for a saved run. Each prints its result, or saves it."""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Any

from phylostep.api.routes import link_of
from phylostep.api.run import Run
from phylostep.cli.common import Commands, add_read_as
from phylostep.cli.figure import add_figure_options, figure_asked_for
from phylostep.data.errors import InputError
from phylostep.exports.alignment_files import to_fasta
from phylostep.exports.save import save
from phylostep.exports.spreadsheet import csv_bytes
from phylostep.formats.newick import to_newick
from phylostep.stepping.discovery import every_method
from phylostep.stepping.method import FollowUp, Method
from phylostep.stepping.settings import whole_number
from phylostep.stepping.step import Tip
from phylostep.stepping.walk import Walk


def _check_outputs(options: argparse.Namespace, files: list[str]) -> None:
    """Before the work is done, which may be long."""
    outputs = [each for each in (options.output, options.table) if each]
    inputs = [Path(each).resolve() for each in files]
    for output in outputs:
        if Path(output).resolve() in inputs and not options.replace:
            raise InputError(
                f"{output} is the input. Save under another name, or replace it with --replace."
            )
    if len({Path(each).resolve() for each in outputs}) < len(outputs):
        raise InputError(
            f"{options.table_option} and -o both name {options.output}. Give each its own file."
        )


def _save(run: Run[Any], path: Path, options: argparse.Namespace) -> None:
    if options.step is not None:
        run.go_to(whole_number("--step", options.step, 1, len(run.steps)) - 1)
    elif path.suffix.lower() == ".svg" and run.position == 0:
        # A picture cannot be stepped through. A loaded run may have been left at another step.
        run.go_to(-1)
    if options.practice:
        run.practice().save(path, replace=options.replace)
    else:
        asked = {"worksheet": options.worksheet, "replace": options.replace}
        asked["figure"] = figure_asked_for(options)
        save(run.steps, path, run.position, may_be_input=False, **asked)


def _result(walk: Walk) -> str:
    """Its trees; or its alignment; or its table; or else what its last step says."""
    if trees := walk.trees:
        return "\n".join(map(to_newick, trees))
    if alignment := walk.result_alignment:
        return to_fasta(alignment).rstrip()
    if rows := list(walk.result_rows):
        return "\n".join(csv_bytes(rows).decode("utf-8-sig").split("\r\n")[:-1])
    return walk[-1].without(Tip).sentence


def _add_command(
    commands: Commands,
    name: str,
    summary: str,
    make: Callable[[list[Any], argparse.Namespace], Run[Any]],
) -> argparse.ArgumentParser:
    """Its caller adds the arguments that append to `files`."""

    def action(options: argparse.Namespace) -> None:
        if options.worksheet and not options.output:
            parser.error("--worksheet needs a file to go to: add -o OUT.pdf")
        if not options.output and (options.practice or options.step is not None):
            parser.error("--step and --practice say what to save: add -o OUT")
        if figure_asked_for(options) is not None:
            if not options.output:
                parser.error("a figure needs a file to go to: add -o OUT.svg, .png or .pdf")
            if options.worksheet or options.practice or options.step is not None:
                parser.error("a figure takes no --step, --practice or --worksheet")
        files = [each for each in options.files if each]
        _check_outputs(options, files)
        run = make([sys.stdin.buffer if each == "-" else Path(each) for each in files], options)
        if run.steps.why_no_result and not options.output:
            raise InputError(run.steps.why_no_result)
        for remark in filter(None, [run.steps.summary, *run.steps.notes]):
            print(remark, file=sys.stderr)
        if options.table_option and not (options.table or options.output):
            print(f"Add {options.table_option} OUT.csv to save the table too.", file=sys.stderr)
        if options.output:
            _save(run, Path(options.output), options)
        else:
            print(_result(run.steps))

    printing = "Prints any trees as Newick, or else the result."
    parser = commands.add_parser(name, help=summary, description=f"{summary}. {printing}")
    parser.add_argument("-o", "--output", metavar="OUT", help="save to OUT, by its suffix")
    parser.add_argument("--worksheet", action="store_true", help="make OUT.pdf blank, not the key")
    about_step = "the step to save at, from 1; by default OUT.svg shows the result"
    parser.add_argument("--step", type=int, metavar="N", help=about_step)
    parser.add_argument("--practice", action="store_true", help="make OUT.html the tutor")
    parser.add_argument("--replace", action="store_true", help="write over other work")
    parser.set_defaults(action=action, files=[], table=None, table_option="")
    return parser


def _add_file(parser: argparse.ArgumentParser, name: str, is_optional: bool = False) -> None:
    about = "a file, or - to read standard input"
    count = "?" if is_optional else None
    parser.add_argument("files", metavar=name.upper(), action="append", nargs=count, help=about)


def _follow_ups(method: Method) -> list[FollowUp]:
    """As in the app, what is done again to a later tree comes last."""
    in_order = sorted(every_method(), key=lambda each: link_of(each).is_redone)
    offered = (each.follow_up for each in in_order)
    return [each for each in offered if each and each.suits(method)]


def _run(method: Method, sources: list[Any], options: argparse.Namespace) -> Run[Any]:
    assert method.function
    keywords = {name: getattr(options, name) for name in method.settings.described()}
    modelled = [
        (at, each.read, each.models) for at, each in enumerate(method.inputs) if each.models
    ]
    for at, read, models in modelled:
        model = {name: getattr(options, name) for name in models.settings().described()}
        sources[at] = read(sources[at], read_as=options.read_as, **model)
    if not modelled and "read_as" in options:
        keywords["read_as"] = options.read_as
    run: Run[Any] = method.function(*sources, **keywords)
    if options.table:
        run.save(options.table, replace=options.replace)
    for follow_up in _follow_ups(method):
        run = follow_up.apply(run, options)
    return run


def _add_method(commands: Commands, method: Method) -> None:
    assert method.function
    name = method.name.replace("_", "-")
    parser = _add_command(commands, name, method.title, partial(_run, method))
    for each in method.inputs:
        _add_file(parser, each.name.replace(" ", "_"), each.is_optional)
    if "read_as" in signature(method.function).parameters:
        add_read_as(parser)
    if models := next((each.models for each in method.inputs if each.models), None):
        about = f"{models.about} (default: %(default)s)"
        numbers = models.settings().described()
        every = numbers.pop("model").options
        parser.add_argument("--model", choices=every, default=models.usual, help=about)
        for name, setting in numbers.items():
            parser.add_argument(f"--{name}", help=setting.about, **setting.argument)
    for name, setting in method.settings.described().items():
        default = getattr(method.settings, name)
        option = f"-{name}" if len(name) == 1 else f"--{name.replace('_', '-')}"
        about = setting.about.replace("%", "%%")
        if default is not None and default is not False:
            about += " (default: %(default)s)"
        parser.add_argument(option, default=default, help=about, **setting.argument)
    if method.table_option:
        option = f"--{method.table_option}"
        parser.add_argument(option, dest="table", metavar="OUT.csv", help="also save the table")
        parser.set_defaults(table_option=option)
    for follow_up in _follow_ups(method):
        follow_up.add_options(parser)
    add_figure_options(parser, is_shown=hasattr(method.run, "tree") or hasattr(method.run, "trees"))


def _load(sources: list[Any], _options: argparse.Namespace) -> Any:
    from phylostep.exports.runs import load

    return load(sources[0])


def add_commands(commands: Commands) -> None:
    for method in every_method():
        _add_method(commands, method)
    loading = _add_command(commands, "load", "Open a run saved as .json", _load)
    _add_file(loading, "file")
    add_figure_options(loading)
