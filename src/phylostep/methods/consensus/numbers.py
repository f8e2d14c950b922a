"""A consensus's numbers, each with its working, and the panels that show them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from phylostep.calculation.expression import Quantity, Sum
from phylostep.data.tree import Tree
from phylostep.data.wording import listed
from phylostep.methods.consensus.engine import GroupTable
from phylostep.methods.consensus.formulas import per_cent
from phylostep.stepping.panels import TreePanel
from phylostep.stepping.tables import Row, TablePanel
from phylostep.trees.showing import shape_panel
from phylostep.trees.splits import groups_by_branch, tree_of_groups

MOST_TAXA_BY_HAND = 10
MOST_NAMES_OF_A_GROUP = 5
MOST_TAXA_ON_BOTH_SIDES = 7
MOST_ROWS = 12


class GroupNumbers:
    def __init__(self, table: GroupTable) -> None:
        self.table, self.trees, self.labels = table, table.trees, table.labels
        self.noun = "clade" if table.rooted else "split"
        self.is_weighted = self.trees.is_weighted
        is_by_hand = len(self.labels) <= MOST_TAXA_BY_HAND
        self._most_names = len(self.labels) if is_by_hand else MOST_NAMES_OF_A_GROUP

    def spoken(self, group: int) -> str:
        """For a sentence: "A, B and C"."""
        return listed(self.table.names(self.table.side(group)), self._most_names)

    def name(self, group: int, rest: str = "the rest") -> str:
        """For a table: "A, B, C"; or "A, B | C, D, E" for a split of few taxa."""
        table, side = self.table, self.table.side(group)
        if side.bit_count() > self._most_names:
            return self.spoken(group)
        if table.rooted:
            return ", ".join(table.names(side))
        if len(self.labels) <= MOST_TAXA_ON_BOTH_SIDES:
            rest = ", ".join(table.names(side ^ table.everyone))
        return f"{', '.join(table.names(side))} | {rest}"

    def _vote(self, group: int, at: int) -> Quantity:
        has_it = group in self.table.groups_in(at)
        meaning = f"{'has' if has_it else 'lacks'} the {self.noun}"
        vote = self.trees.weights[at] if has_it else Fraction(0)
        return Quantity(f"vote:{group:x}:{at}", f"tree {at + 1:,}", vote, meaning=meaning, places=4)

    def found(self, group: int, so_far: int | None = None) -> Quantity:
        """In all the trees, or in the first few."""
        count = len(self.trees) if so_far is None else so_far
        value = self.table.found(group)
        if count < len(self.trees):
            value = Fraction(sum(self._vote(group, at).value for at in range(count)))
        words = f"sum over the trees that have the {self.noun}"
        votes = Sum(words, count, lambda at: self._vote(group, at), value)
        key, meaning = f"found:{group:x}:{count}", f"for {self.spoken(group)}"
        return Quantity.worked(key, "found", votes, meaning=meaning, places=4)

    def per_cent(self, group: int) -> Quantity:
        name = "total weight" if self.is_weighted else "trees"
        share = per_cent(self.found(group), Quantity("total", name, self.table.total, places=4))
        meaning = f"for {self.spoken(group)}"
        return Quantity.worked(f"per cent:{group:x}", "per cent", share, meaning=meaning)

    def table_panel(
        self,
        groups: Sequence[int],
        headings: Sequence[str],
        cells: Callable[[int], Sequence[Quantity | str]],
        around: int = 0,
        most: int | None = None,
    ) -> TablePanel:
        """A long table shows the page that has the row `around`. `cells` takes a row's number."""
        most = most or MOST_ROWS
        shown = range(len(groups))[around - around % most :][:most]
        rows = [Row(self.name(groups[row], "…"), cells(row)) for row in shown]
        aside = ""
        if len(shown) < len(groups):
            aside = f"{shown[0] + 1:,} to {shown[-1] + 1:,} of {len(groups):,}"
        return TablePanel(f"{self.noun.capitalize()}s", headings, rows, aside, lists_names=True)

    def given_tree(self, at: int) -> Tree:
        """Its shape, with the tips numbered as in the table."""
        tree = self.trees[at].with_tips(self.labels)
        return Tree(self.labels, tree.parents, (None,) * len(tree.parents), self.table.rooted)

    def given_panel(self, at: int, is_marked: bool = False) -> TreePanel:
        tree, title = self.given_tree(at), f"Tree {at + 1:,}"
        if self.is_weighted:
            title += f", weight {float(self.trees.weights[at]):.4g}"
        return shape_panel(tree, title, list(groups_by_branch(tree)) if is_marked else ())

    def tree_of(self, groups: Iterable[int]) -> Tree:
        return tree_of_groups(groups, self.labels, self.table.rooted)

    def labelled(self, tree: Tree) -> Tree:
        """With each group's percentage on its node."""
        labels = [""] * (len(tree.parents) - len(tree.labels))
        for node, group in groups_by_branch(tree).items():
            share = per_cent(self.table.found(group), self.table.total)
            labels[node - len(tree.labels)] = _label(share)
        return replace(tree, inner_labels=tuple(labels) if any(labels) else ())

    def grown_panel(
        self, groups: Iterable[int], order: tuple[str, ...], title: str, fresh: Sequence[int] = ()
    ) -> TreePanel:
        """The tree of these groups, with its tips in `order` so that they stay put as it grows."""
        tree = self.tree_of(groups)
        at = groups_by_branch(tree)

        def branch(node: int) -> Quantity | None:
            return self.per_cent(at[node]) if node in at else None

        thick = [node for node, group in at.items() if group in fresh]
        panel = shape_panel(tree.with_tips(order), title, thick)
        return replace(panel, branch=branch, numbers_matter=True)


def _label(share: Fraction) -> str:
    """Three digits, unless that would make a group seem to be in all the trees, or just half."""
    text = f"{float(share):.3g}"
    return f"{float(share):.8g}" if text in ("50", "100") else text
