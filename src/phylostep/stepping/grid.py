"""A panel for a table between the letters of two sequences, with arrows and a path through it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from phylostep.calculation.expression import Quantity
from phylostep.data.exact import Numbers
from phylostep.stepping.panels import Panel

Cell = tuple[int, int]
"""A row and a column. Row 0 and column 0 come before any letter."""
Move = Literal["diagonal", "up", "left"]
Arrows = Mapping[Move, Literal["plain", "tied", "taken"]]


class GridCell(NamedTuple):
    number: Quantity
    arrows: Arrows
    """To the neighbours that it comes from."""
    small: Sequence[Quantity] = ()
    """One number for each of the panel's `layers`, or none."""
    path: Literal["taken", "tied"] | None = None
    """The kind of path that it lies on."""


class Candidate(NamedTuple):
    """One way into the cell that is being filled."""

    move: Move | None
    words: str
    number: Quantity
    wins: bool


class Stretch(NamedTuple):
    """Some columns of the alignment that the path spells."""

    title: str
    rows: tuple[str, str]
    fresh: range = range(0)
    aside: str = ""


class Overview(NamedTuple):
    """A picture of the whole table, for one that is seen through a window."""

    values: Numbers
    """A square of evenly spaced cells."""
    rows_filled: int
    path: Sequence[Cell] = ()


@dataclass(frozen=True)
class GridPanel(Panel):
    symbol: str
    names: Sequence[str]
    letters: Sequence[str]
    """The sequence down the side, and the one along the top."""
    cell: Callable[[int, int], GridCell | None]
    """None while it is empty."""
    window: Cell
    """How many rows and columns to show."""
    digits: int
    """Characters to leave room for in a cell."""
    focus: Cell = (0, 0)
    """A cell to keep in the window."""
    current: Cell | None = None
    """The cell whose two letters are pointed out."""
    layers: Sequence[str] = ()
    """The symbols of the small numbers, above each cell's own and beneath it."""
    overview: Overview | None = None
    candidates: Sequence[Candidate] = ()
    stretch: Stretch | None = None
    legend: Sequence[str] = ()

    def moved_to(self, row: int, column: int) -> Self:
        return replace(self, focus=(row, column))
