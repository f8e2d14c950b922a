"""Panels for a plain table, whose rows and columns are not nodes, and for lines of text."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from phylostep.calculation.expression import Quantity
from phylostep.stepping.panels import Panel


@dataclass(frozen=True)
class Row:
    name: str
    cells: Sequence[Quantity | str]
    node: int | None = None
    """The sample that it is about."""
    group: int | None = None
    """Its colour and shape on the map."""
    opens: tuple[str, str] | None = None
    """A setting and its value, which make the row's name a button."""
    bar: float | None = None
    """The length of a bar at its end, from 0 to 1."""


@dataclass(frozen=True)
class TablePanel(Panel):
    title: str
    headings: Sequence[str]
    rows: Sequence[Row]
    aside: str = ""
    left_out: Mapping[str, Callable[[], Row]] = field(default_factory=dict)
    """The samples that there is no room for, by name, in case one is sought."""
    lists_names: bool = False
    """Whether each row's name is a list of taxa, which is shown whole by their short keys."""


@dataclass(frozen=True)
class LinesPanel(Panel):
    """A few lines to be read closely, such as Newick."""

    title: str
    lines: Sequence[str]
    names: Sequence[str] = ()
    """One for each line, or none."""
    is_clickable: bool = False
    """Whether a click on a named line gives its name as the answer to a question."""

    @property
    def numbered(self) -> Sequence[str]:
        named = zip(self.names, self.lines, strict=False)
        return [f"{name}. {line}" for name, line in named] or self.lines
