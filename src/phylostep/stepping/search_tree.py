"""A panel for a search that branches, and cuts off the branches that cannot win."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from phylostep.calculation.expression import Quantity
from phylostep.stepping.panels import Panel

# The last two are for the lowest level, where candidates are complete.
Fate = Literal["waiting", "grown", "cut", "best", "worse"]


class Box(NamedTuple):
    score: Quantity
    x: float
    """Across its level, from 0 to 1."""
    parent: int | None
    """Its place among the boxes of the level above."""
    fate: Fate
    spared: Quantity | None
    is_on_path: bool
    """Whether it leads to the box that the step is about, or is that box."""


class Level(NamedTuple):
    name: str
    boxes: Sequence[Box]
    to_come: Quantity | None
    """What the levels below are sure to add to each score."""


@dataclass(frozen=True)
class SearchTreePanel(Panel):
    title: str
    bound: Quantity
    levels: Sequence[Level]
    slots: int
    """How many boxes a level must have room for."""
