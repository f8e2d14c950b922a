"""The course's notebooks: their words, and what their cells show."""

import ast
from functools import cache
from pathlib import Path

import nbformat

ROOT = Path(__file__).parents[1]
NAMES = sorted(path.stem for path in ROOT.glob("notebooks/*.ipynb"))
START, *LESSONS, GUIDE = NAMES
NUMBERED = {name.partition("-")[0]: name for name in (START, *LESSONS)}
"""By how their files begin, such as "04" and "04a"."""


def read(name):
    return nbformat.read(ROOT / f"notebooks/{name}.ipynb", as_version=4)


def prose(name):
    return "\n\n".join(cell.source for cell in read(name).cells if cell.cell_type == "markdown")


def run_cells(name):
    """What the cells show, in order. A student may run any one first, so each starts afresh."""
    names, values = {}, []
    for cell in read(name).cells:
        if name != GUIDE:
            names = {}
        for statement in ast.parse(cell.source).body if cell.cell_type == "code" else ():
            if isinstance(statement, ast.Expr):
                values.append(eval(ast.unparse(statement), names))
            else:
                exec(ast.unparse(statement), names)
    return [value for value in values if value is not None]


shown = cache(run_cells)
