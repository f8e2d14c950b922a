"""A panel for a tree that the user can handle. Its nodes go by numbers that outlast each move."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from phylostep.calculation.expression import Quantity
from phylostep.data.tree import Tree
from phylostep.stepping.panels import Panel
from phylostep.stepping.tables import TablePanel


class Picked(NamedTuple):
    """Some tips, and what the tree says of them."""

    tips: Sequence[int]
    title: str
    why: str
    ancestor: int | None
    branches: Sequence[int]
    """Those that connect them."""
    left_out: Sequence[int]


class Jotting(NamedTuple):
    """A few words on a branch."""

    text: str
    look: str = ""
    """Its `data-kind` in js/src/styles/handling.css."""
    about: Quantity | None = None
    short: str = ""
    """For where there is no room for the text."""


class Scoring(NamedTuple):
    """How well the tree explains some data."""

    figures: Sequence[Quantity] = ()
    """The score first."""
    standing: str = ""
    """How that compares with other trees'."""
    is_best: bool = False
    table: TablePanel | None = None
    jottings: Mapping[int, Sequence[Jotting]] = {}
    legend: Sequence[Jotting] = ()


@dataclass(frozen=True)
class SketchPanel(Panel):
    """A move asks the walk to `choose` {"kind": …, "tips": […], "onto": […]}, with tips' names."""

    tree: Tree
    """Its tips are numbered from the top of the drawing down."""
    ids: Sequence[int]
    """For each of its nodes. Tips' run from 0 without a gap."""
    judge: Callable[[int], Picked]
    """For any tips, as the bits of their ids."""
    picked: int = 0
    fresh: Sequence[int] = ()
    """Nodes that the last move was about."""
    scoring: Scoring = field(default_factory=Scoring)
    is_live: bool = True
    """False on a saved page, which must hold beforehand what it can show."""
