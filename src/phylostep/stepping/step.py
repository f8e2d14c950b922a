"""One immutable step of a method."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from phylostep.calculation.expression import Quantity
from phylostep.calculation.number_style import NumberStyle
from phylostep.calculation.worked_line import as_text
from phylostep.data.errors import InputError
from phylostep.data.names import fitting, place_of
from phylostep.stepping.panels import Mark, MatrixPanel, Option, Panel, TreePanel

if TYPE_CHECKING:
    import pandas as pd

# Words, with numbers left as quantities so that they can be pointed at.
Prose = tuple[str | Quantity, ...]
# Plain JSON values, so that a choice can come from the browser or from a saved run.
Choice = Any


class Tip(str):
    """Words on how to use the figure, which a slide leaves out."""


class Invitation(Tip):
    """A tip for something that needs a kernel, which a saved page leaves out too."""


@dataclass(frozen=True, repr=False)
class Step:
    title: str
    stage: str
    """Where it stands in the run, such as "Round 1 of 2"."""
    prose: Prose
    panels: tuple[Panel, ...]
    style: NumberStyle
    featured: tuple[Quantity, ...] = ()
    """Numbers whose worked lines are shown until the user points at another."""
    marks: Mapping[str, Mark] = field(default_factory=dict)
    """By the key of a quantity."""
    node_marks: Mapping[int, Mark] = field(default_factory=dict)
    options: tuple[Option, ...] = ()
    distances: MatrixPanel | None = None

    @property
    def sentence(self) -> str:
        return "".join(p if isinstance(p, str) else p.written(self.style) for p in self.prose)

    def without(self, words: type[Tip]) -> Step:
        return replace(self, prose=tuple(p for p in self.prose if not isinstance(p, words)))

    @property
    def matrix(self) -> pd.DataFrame | None:
        """The distances between the nodes that are active once this step is done."""
        return self.distances.to_pandas() if self.distances else None

    def number(self, symbol: str, *names: str) -> Quantity:
        """A number in this step's tables, such as `number("D", "A", "B")` or `number("r", "A")`."""
        wanted = [str(name) for name in names]
        for panel in self.panels:
            if isinstance(panel, MatrixPanel) and (found := _look_up(panel, symbol, wanted)):
                return found
        trees = [panel for panel in self.panels if isinstance(panel, TreePanel)]
        noted = [cell for tree in trees for note in tree.notes for cell in note.cells]
        by_name = {quantity.name: quantity for quantity in reversed((*self.featured, *noted))}
        name = f"{symbol}({','.join(wanted)})"
        if name not in by_name:
            name = f"{symbol}({','.join(self._in_full(wanted))})"
        if name in by_name:
            return by_name[name]
        raise InputError(f'The step "{self.title}" shows no {name}. Go to a step that does.')

    def _in_full(self, names: list[str]) -> list[str]:
        """Each name as this step's panels spell it, if they have it."""
        panels = [panel for panel in self.panels if isinstance(panel, MatrixPanel | TreePanel)]
        labels = list(dict.fromkeys(name for panel in panels for name in panel.names))
        fits = fitting(names, labels)
        return [labels[place_of(n, labels, "This step", "node")] if fits[n] else n for n in names]

    def explain(self, symbol: str, *names: str) -> str:
        """The worked line of `number(symbol, *names)`."""
        return as_text(self.number(symbol, *names), self.style)

    def __repr__(self) -> str:
        lines = [as_text(quantity, self.style) for quantity in self.featured]
        return "\n".join([f"{self.stage} · {self.title}", self.sentence, *lines])


def _look_up(panel: MatrixPanel, symbol: str, names: list[str]) -> Quantity | None:
    shown = panel.nodes.tolist()
    by_name = {panel.names[node]: node for node in shown}
    # Nodes that are not shown count too, or their names could pass for parts of others.
    labels = list(dict.fromkeys(panel.names))
    if not all(fitting(names, labels).values()):
        return None
    meant = [labels[place_of(name, labels, "This run", "node")] for name in names]
    if not all(name in by_name for name in meant):
        return None
    nodes = [by_name[name] for name in meant]
    if len(nodes) == 2 and panel.symbol == symbol and panel.cell:
        return panel.cell(*sorted(nodes, key=shown.index))
    for margin in panel.margins:
        if len(nodes) == 1 and margin.symbol == symbol and margin.cell:
            return margin.cell(nodes[0])
    return None
