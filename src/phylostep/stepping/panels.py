"""What a step shows, described without any drawing. Cells are made when asked for."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from phylostep.calculation.expression import Quantity
from phylostep.data.alignment import Alignment
from phylostep.data.exact import Indices, Numbers
from phylostep.data.matrix import labelled_square
from phylostep.data.tree import Tree

if TYPE_CHECKING:
    import pandas as pd

Mark = Literal["chosen", "tied", "new", "notable"]


class Panel:
    """Each kind has an encoder in `views` and a renderer in `js/src/panels`."""

    def moved_to(self, row: int, column: int) -> Self:
        """For a panel that shows only part of itself, the part around that cell."""
        return self


@dataclass(frozen=True)
class Margin:
    """One number for each row of a matrix, or for each site of an alignment."""

    symbol: str
    cell: Callable[[int], Quantity | None] | None
    """None while the column, or one place in it, is still empty."""


@dataclass(frozen=True)
class MatrixPanel(Panel):
    title: str
    symbol: str
    nodes: Indices
    """The rows, and the columns, in reading order."""
    names: Sequence[str]
    """The name of every node in the run."""
    cell: Callable[[int, int], Quantity | None] | None
    """The number for two nodes; None while the whole matrix is still empty."""
    values: Callable[[Indices, Indices], Numbers]
    """The same numbers for many nodes at once."""
    margins: tuple[Margin, ...] = ()
    upper_only: bool = False
    windowed: bool = False
    """Too large to show whole: a heat map, and a readable window around `focus`."""
    focus: tuple[int, ...] = ()
    sought: tuple[int, ...] = ()
    """Nodes to keep in the window besides, since the user is looking for them."""
    pickable: bool = False
    """Whether a cell's two nodes are a choice that the user can take."""
    invites_picks: bool = True
    """False for a table that takes a click but is not the one to pick from."""
    is_searched: bool = False
    """Whether the step is about finding its lowest number."""
    holders: Indices | None = None
    """For each taxon, the node that stands for it here, to light up when it is pointed at."""

    def moved_to(self, row: int, column: int) -> Self:
        return replace(self, focus=tuple(self.nodes.take((row, column), mode="clip").tolist()))

    def to_pandas(self) -> pd.DataFrame:
        values = self.values(self.nodes, self.nodes).astype(float)
        if self.upper_only:
            np.fill_diagonal(values, np.nan)
        return labelled_square([self.names[node] for node in self.nodes], values)


@dataclass(frozen=True)
class Option:
    """Another way to go on from a step."""

    label: str
    choice: Any
    """What to give the walk's `choose`."""


@dataclass(frozen=True)
class Note:
    """A small box of values on a node of a tree, or on the branch above it."""

    node: int
    cells: tuple[Quantity, ...]
    headings: tuple[str, ...] = ()
    """Small text above the cells."""
    on_branch: bool = False
    option: Option | None = None
    """What clicking it offers."""
    is_stacked: bool = False
    """Whether its cells stand one above another, each after its heading."""
    pie: tuple[tuple[str, float], ...] = ()
    """Letters with their shares, to be drawn in place of its one cell."""


@dataclass(frozen=True)
class Target:
    """A part of a tree that can be clicked, to give its name as the answer to a question."""

    name: str
    node: int
    part: Literal["node", "branch", "drawing"] = "node"
    """A branch is clicked by its note."""


@dataclass(frozen=True)
class TreePanel(Panel):
    tree: Tree
    """The finished tree. It is laid out once, so that its tips stay put while it grows."""
    names: Sequence[str]
    """The name of every node; empty for those that have none."""
    title: str = ""
    loose: Sequence[int] = ()
    """Nodes still without a parent. If there are any, only they and what is below are drawn."""
    star: bool = False
    """Whether loose nodes hang from a common centre."""
    fresh: Sequence[int] = ()
    """Branches that this step adds or points out, each named by the node below it."""
    branch: Callable[[int], Quantity | None] | None = None
    """The number to write on a branch."""
    numbers_matter: bool = False
    """Whether those numbers are the point of the picture, and so must be written however many."""
    unknown: Sequence[int] = ()
    """Branches whose lengths in `tree` only say how long to draw them."""
    layout: str | None = None
    """The one to start in, if not the one that suits the tree."""
    height_axis: str = ""
    """The title of an axis that measures height above the tips, for a tree that has a clock."""
    notes: Sequence[Note] = ()
    """The most important first, since a large tree hides those that find no room."""
    boxes_to_come: Sequence[Note] = ()
    """Blank notes to keep room for: as large as later steps will put on a tip, and on a fork."""
    shape_only: Literal["unrooted", "cladogram"] | None = None
    """The one layout to use, for a tree whose branches have no lengths."""
    bold_names: bool = False
    """Whether inner nodes' names matter as much as the tips'."""
    shortest: float = 0
    """If above 0, branches of length 0 are drawn this long, and dotted."""
    rows: Sequence[int] = ()
    """For a cladogram, its tips from the top down, if not in their usual order."""
    targets: Sequence[Target] = ()
    has_tall_rows: bool = False
    """Whether a few tips may spread over the whole height, for the sake of stacked notes."""
    grips: Mapping[int, str] = field(default_factory=dict)
    """The branches that can be dragged, each with the setting that is its length."""
    reach: float = 0
    """A depth to leave room for, so that the scale stays as branches are dragged."""


@dataclass(frozen=True)
class SiteKind:
    """Something true of certain sites, shown by a colour and by a sign beneath them."""

    meaning: str
    sign: str
    mark: Mark | None
    """None greys the sites out."""
    sites: NDArray[np.bool_]
    count: Quantity | None = None
    """The number that counts them; they light up with it."""


@dataclass(frozen=True)
class AlignmentPanel(Panel):
    """If it is long, a window on it beneath a strip that shows where the marked sites are."""

    title: str
    alignment: Alignment
    rows: Sequence[int]
    """The taxa to show; past `most_rows`, the rest are left out."""
    kinds: tuple[SiteKind, ...] = ()
    """A site takes the first that is true of it."""
    marked_rows: Sequence[int] = ()
    """The rows that the kinds are about, if not all."""
    margins: tuple[Margin, ...] = ()
    site_numbers: Indices | None = None
    """The site that each column shows, if not all in order. `characters` goes by these."""
    most_rows: int = 12
    focus: int = 0
    """A site to keep in the window."""
    most_sites: int = 24
    corner: str = ""
    """What the columns' numbers are, if the columns are not single sites."""
    new_row: int | None = None
    """A taxon to point out that the tree does not have yet."""
    counted_by: Callable[[int, int], Quantity | None] | None = None
    """For a row and a site: the number that counts that letter, if any. Such letters are marked."""
    step_of: Callable[[int], int] | None = None
    """The position that clicking a site's number goes to."""
    second_group: Sequence[int] = ()
    """Rows that are set apart from the rest by a line."""
    has_overview: bool = False
    """Whether the strip is a picture of all the rows, showing where each has letters."""
    bars: Margin | None = None
    """A number for each site, drawn as a bar."""
    tallest_bar: float = 1

    def moved_to(self, row: int, column: int) -> Self:
        return replace(self, focus=column)
