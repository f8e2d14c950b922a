"""Sliders, menus and switches that stand above the figure for some of a walk's steps."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal


@dataclass(frozen=True)
class Control:
    """Using one asks the walk for `with_setting(name, value)`."""

    kind: Literal["slider", "menu", "toggle"]
    name: str
    label: str
    value: str | float
    options: Sequence[str] | Sequence[float]
    """A slider's stops, in rising order. Its value may lie between them."""
    hint: str = ""
    steps: tuple[int, int] | None = None
    """It is shown from the first of these positions until just before the second."""


@lru_cache
def stops(first: float, last: float, step: float) -> list[float]:
    return [round(first + step * count, 6) for count in range(round((last - first) / step) + 1)]
