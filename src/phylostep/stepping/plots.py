"""Panels that plot points: samples on a map, and small charts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from phylostep.data.exact import Indices
from phylostep.stepping.panels import Panel

Floats = NDArray[np.float64]
LEFT_OUT = -1


@dataclass(frozen=True, eq=False)
class Cloud:
    """The samples of a map. Many steps share one, so that it is encoded and sent once."""

    points: Floats
    """A row for each sample; the first two columns are drawn."""
    names: Sequence[str]
    columns: Mapping[str, Sequence[str]]
    """What else to say about a sample that is pointed at."""
    extent: Floats
    """Points that must be in view, so that the map keeps its scale from step to step."""


@dataclass(frozen=True)
class Centre:
    group: int
    trail: Floats
    """Where it has been; it now stands at the last point."""


@dataclass(frozen=True)
class ScatterPanel(Panel):
    title: str
    cloud: Cloud
    groups: Indices | None = None
    """For each sample a group from 1, or 0 for none yet, or LEFT_OUT."""
    legend: Mapping[int, str] = field(default_factory=dict)
    numbered: bool = False
    """Whether to write each group's number on the map."""
    looks: Mapping[int, int] = field(default_factory=dict)
    """Groups that take the colour and shape of another number."""
    strengths: Floats | None = None
    """From 0, faint, to 1."""
    hollow: NDArray[np.bool_] | None = None
    values: tuple[str, Floats] | None = None
    """A name, and a number to show for a sample that is pointed at."""
    links: Sequence[tuple[int, int]] = ()
    """Lines between samples, in the colour of the second."""
    centres: Sequence[Centre] = ()
    pick: str = ""
    """The setting that a click sets to a sample's name."""


@dataclass(frozen=True)
class Series:
    x: ArrayLike
    y: ArrayLike
    style: Literal["line", "dots", "line and dots", "dust", "area", "ring", "thread", "bead"] = (
        "line"
    )
    """A bead is a ring that is quick to move, for one that is dragged."""
    name: str = ""
    """Written at its end."""
    hue: int = 0


@dataclass(frozen=True)
class ChartPanel(Panel):
    title: str
    x_title: str
    y_title: str
    series: Sequence[Series]
    level: tuple[str, float] | None = None
    """A named horizontal line."""
    whole_x: bool = False
    y_span: tuple[float, float] | None = None
    """The lowest and highest in view, if not from 0 up. A value beyond is drawn at the edge."""
    shaded: tuple[str, float] | None = None
    """A named band, from the left edge to this x."""
    has_key: bool = False
    """Whether the series are named in a key above it, for curves that end close together."""


def ranked(values: ArrayLike, most: int = 400) -> Series:
    """Values from the highest down, thinned if there are very many."""
    falling = np.sort(np.asarray(values, dtype=float))[::-1]
    ranks = np.unique(np.linspace(0, len(falling) - 1, most).round().astype(int))
    return Series(ranks + 1, falling[ranks], "line and dots" if len(ranks) <= 40 else "line")
