"""Finding the methods. A folder of `methods` defines `METHOD`, or `METHODS` if it has several."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from operator import attrgetter
from pathlib import Path

from phylostep.stepping.method import Method

FOLDERS = sorted(each.parent for each in Path(__file__).parents[1].glob("methods/*/__init__.py"))


def _methods_in(folders: Sequence[Path]) -> Iterator[Method]:
    for folder in folders:
        package = import_module(f"phylostep.methods.{folder.name}")
        if hasattr(package, "METHOD"):
            yield package.METHOD
        else:
            yield from getattr(package, "METHODS", ())


@cache
def every_method() -> list[Method]:
    """Those that users can start, in the order of the menus."""
    return sorted(filter(attrgetter("function"), _methods_in(FOLDERS)), key=attrgetter("place"))


@cache
def method_named(name: str) -> Method | None:
    """By its own name or its function's. Where a folder or a rule has that name, no other folder
    is imported."""
    name = re.sub("[- ]", "_", name.strip().lower()).replace("neighbour", "neighbor")

    def is_elsewhere(folder: Path) -> bool:
        return folder.name != name and name not in (each.stem for each in folder.glob("rules/*"))

    for method in _methods_in(sorted(FOLDERS, key=is_elsewhere)):
        if name in (method.name, getattr(method.function, "__name__", None)):
            return method
    return None
