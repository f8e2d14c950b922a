"""Counting the possible trees, by adding one taxon at a time."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from phylostep.calculation.expression import Quantity
from phylostep.calculation.memory import remembered
from phylostep.calculation.number_style import NumberStyle
from phylostep.data.errors import InputError
from phylostep.data.taxa_alone import TaxaAlone
from phylostep.data.tree import Tree
from phylostep.stepping.method import Recipe
from phylostep.stepping.panels import Mark, Panel, TreePanel
from phylostep.stepping.step import Prose, Step
from phylostep.stepping.tables import Row, TablePanel
from phylostep.stepping.walk import Walk
from phylostep.trees.showing import shape_panel
from phylostep.trees.topology import (
    ENDS,
    TOO_MANY_TO_WRITE,
    Topology,
    as_tree,
    branches,
    first_tree,
    in_powers_of_ten,
    places_on,
    unrooted_trees,
    with_taxon,
)

FEWEST_TAXA, MOST_TAXA = 3, 1_000
MOST_ADDED_IN_TURN = 10
MILESTONES = 20, 50, 100


def check_count(taxa: int) -> None:
    if not FEWEST_TAXA <= taxa <= MOST_TAXA:
        raise InputError(
            f"Trees are counted for {FEWEST_TAXA} to {MOST_TAXA:,} taxa, not {taxa:,}. Give a"
            " number in that range, as in count_trees(10)."
        )


def _written(count: int) -> str:
    """A shorter one is left as a student would type it, since a comma is taken for a point."""
    return in_powers_of_ten(count) if count >= TOO_MANY_TO_WRITE else ""


class CountingWalk(Walk):
    title = "Counting trees"
    style = NumberStyle(places=1, prefers_fractions=False, is_exact=False)

    def __init__(self, taxa: TaxaAlone, _settings: object = None) -> None:
        check_count(len(taxa.labels))
        self.taxa, self.n = taxa, len(taxa.labels)
        self.last_drawn = min(self.n, MOST_ADDED_IN_TURN)
        self._steps = [self._opening]
        for n in range(4, self.last_drawn + 1):
            self._steps += [partial(self._finding_places, n), partial(self._multiplying, n)]
        if self.n > self.last_drawn:
            self._steps.append(self._going_on)
        self._steps.append(self._rooting)

    @property
    def recipe(self) -> Recipe:
        return Recipe("count_trees", {"taxa": self.taxa})

    def __len__(self) -> int:
        return len(self._steps)

    def explain(self, position: int) -> Step:
        return self._steps[position]()

    @property
    def landmarks(self) -> Sequence[int]:
        return [*range(1, len(self) - 1, 2), len(self) - 1]

    @property
    def is_small(self) -> bool:
        return True

    @property
    def labels_of_inputs(self) -> list[Sequence[str]]:
        return [self.taxa.labels[:MOST_ADDED_IN_TURN]]

    @remembered
    def places(self, n: int) -> Quantity:
        """For the nth taxon."""
        before = Quantity(f"before:{n}", "taxa so far", n - 1)
        return Quantity.worked(f"places:{n}", f"places({n})", places_on(before))

    @remembered
    def unrooted(self, n: int) -> Quantity:
        value, meaning = unrooted_trees(n), f"unrooted, of {n:,} taxa"
        derive = (lambda: self.unrooted(n - 1) * self.places(n)) if n > FEWEST_TAXA else None
        text = _written(value)
        return Quantity(f"trees:{n}", f"trees({n})", value, derive, meaning, text=text)

    @remembered
    def rooted(self, n: int) -> Quantity:
        """The root has the places that one more taxon would have."""
        count = self.unrooted(n) * self.places(n + 1)
        text = _written(int(count.value))
        return Quantity.worked(f"rooted:{n}", f"rooted({n})", count, text=text)

    def _topology(self, n: int) -> Topology:
        """One tree of the first n taxa. Each joins another tip, so that it stays bushy."""
        topology = first_tree(self.last_drawn)
        for taxon in range(3, n):
            topology = with_taxon(topology, taxon, ENDS * (taxon - 3))
        return topology

    def shape(self, n: int) -> Tree:
        return as_tree(self._topology(n), self.taxa.labels)

    def drawn(self, n: int, title: str, fresh: Sequence[int] = ()) -> TreePanel:
        return replace(shape_panel(self.shape(n), title, fresh), shape_only="unrooted")

    def _numbered(self, n: int, title: str) -> TreePanel:
        panel = self.drawn(n, title)
        nodes = [node for node in panel.tree.preorder() if node != panel.tree.root]

        def number(node: int) -> Quantity:
            place = 1 + nodes.index(node)
            return Quantity(f"place:{n}:{place}", "place", place, branches=(node,))

        return replace(panel, branch=number, numbers_matter=True)

    def table_of(self, sizes: Sequence[int], counted: int, with_roots: bool = False) -> TablePanel:
        """The trees are filled in up to `counted` taxa."""
        rows = []
        for n in sizes:
            places = self.places(n) if n > FEWEST_TAXA else ""
            cells = [places, self.unrooted(n) if n <= counted else ""]
            rows.append(Row(f"{n:,} taxa", [*cells, self.rooted(n)] if with_roots else cells))
        return TablePanel("", ["places", "trees", "rooted"][: len(rows[0].cells)], rows)

    def _opening(self) -> Step:
        prose = (
            f"How many different trees could join {self.n:,} taxa? We count those with no root, in"
            " which every fork has three branches. For three taxa there is just ",
            self.unrooted(3),
            ".",
        )
        panels = self.table_of([3], 3), self.drawn(3, "The only tree of three taxa")
        return Step("Three taxa", "Start", prose, panels, self.style)

    def _finding_places(self, n: int) -> Step:
        name, places = self.taxa.labels[n - 1], self.places(n)
        why = "Three taxa have three branches"
        if n > 4:
            why = "The last taxon cut one branch in two and brought its own, which made two more"
        said = f"{name} can join the middle of any branch. {why}, so there are "
        prose = said, places, " places." if n == 4 else " places: for taxon number n, 2n − 5."
        panels = self.table_of(range(3, n + 1), n - 1), self._numbered(n - 1, f"Places for {name}")
        marks: dict[str, Mark] = {places.key: "new"}
        return Step("Count the places", f"Taxon {n}", prose, panels, self.style, (places,), marks)

    def _multiplying(self, n: int) -> Step:
        count, name = self.unrooted(n), self.taxa.labels[n - 1]
        if n == 4:
            three = self._topology(3)
            fours = (with_taxon(three, 3, end) for end in branches(three))
            trees = (as_tree(each, self.taxa.labels) for each in fours)
            panels: tuple[Panel, ...] = tuple(shape_panel(tree, "", [3]) for tree in trees)
            said = f"Each place gives {name} another neighbour, so four taxa have "
            prose: Prose = said, count, " trees."
        else:
            panels = self.table_of(range(3, n + 1), n), self.drawn(n, "One of them", [n - 1])
            prose = (
                "Each of the ",
                self.unrooted(n - 1),
                " trees so far has that many places, and every choice gives a different tree. So"
                " we multiply, and get ",
                count,
                ".",
            )
        marks: dict[str, Mark] = {count.key: "new"}
        return Step("Count the trees", f"Taxon {n}", prose, panels, self.style, (count,), marks)

    @property
    def _sizes(self) -> list[int]:
        further = (n for n in MILESTONES if n < self.n)
        return sorted({*range(3, self.last_drawn + 1), *further, self.n})

    def _going_on(self) -> Step:
        count = self.unrooted(self.n)
        about = " about" if count.text else ""
        prose = (
            "And so on, multiplying by the next odd number each time: taxon number n has 2n − 5"
            f" places. For {self.n:,} taxa there are{about} ",
            count,
            " trees. That is why methods search, and do not try every one.",
        )
        panels = (self.table_of(self._sizes, self.n),)
        marks: dict[str, Mark] = {count.key: "new"}
        return Step("And so on", f"Taxon {self.n:,}", prose, panels, self.style, (count,), marks)

    def _rooting(self) -> Step:
        n, rooted = self.n, self.rooted(self.n)
        prose = (
            f"A root can go on any branch, just as one more taxon could. For {n:,} taxa, the number"
            " of trees is ",
            self.unrooted(n),
            " without a root, and ",
            rooted,
            " with one.",
        )
        drawing = [self._numbered(n, "Places for the root")] if n == self.last_drawn else []
        panels = self.table_of(self._sizes, n, with_roots=True), *drawing
        marks: dict[str, Mark] = {rooted.key: "new"}
        return Step("Rooted trees", "Finish", prose, panels, self.style, (rooted,), marks)
