"""The numbers and steps of UPGMA and its family."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import cast

from phylostep.calculation.expression import Quantity, Term
from phylostep.calculation.formula_text import formula_text
from phylostep.calculation.memory import remembered
from phylostep.data.wording import counted, listed
from phylostep.methods.joining.fit import fit_step
from phylostep.methods.joining.rounds import RoundTables
from phylostep.methods.joining.walk import JoiningWalk
from phylostep.methods.linkage import formulas
from phylostep.methods.linkage.rule import Linkage, Operands
from phylostep.stepping.panels import Margin, TreePanel
from phylostep.stepping.step import Prose, Step


class LinkageWalk(JoiningWalk):
    def __post_init__(self) -> None:
        super().__post_init__()
        self.rule = cast(Linkage, self.history.rule)
        self.title = self.rule.title
        self.margins = Margin("n", self.size), Margin("h", self.height)

    def size(self, node: int) -> Quantity:
        def derive() -> Term:
            return formulas.cluster_size(*map(self.size, self.pair(node - self.history.taxa)))

        leaves, is_leaf = int(self.history.leaves[node]), node < self.history.taxa
        name, meaning = self.named("n", node), "leaves in the cluster"
        return Quantity(f"n:{node}", name, leaves, None if is_leaf else derive, meaning, (node,))

    @remembered
    def height(self, node: int) -> Quantity:
        key, name = f"h:{node}", self.named("h", node)
        if node < self.history.taxa:
            return Quantity(key, name, 0, meaning="leaves stand at height 0", nodes=(node,))
        distance = self.distance(*self.pair(node - self.history.taxa))
        return Quantity.worked(key, name, formulas.height(distance), nodes=(node,))

    @remembered
    def branch(self, node: int) -> Quantity:
        parent = self.tree.parents[node]
        length = formulas.branch_length(self.height(parent), self.height(node))
        name = self.named("branch", node, parent)
        return Quantity.worked(f"branch:{node}", name, length, branches=(node,))

    def operands(self, round_: int, m: int) -> Operands:
        n_i, n_j = map(self.size, self.pair(round_))
        return Operands(*self.triangle(self.distance, round_, m), n_i, n_j, self.size(m))

    def new_distance(self, round_: int, other: int) -> Term:
        return self.rule.new_distance(self.operands(round_, other))

    def tree_panel(self, round_: int | None, fresh: Sequence[int] = ()) -> TreePanel:
        return replace(super().tree_panel(round_, fresh), height_axis="height h")

    def round_tables(self, round_: int) -> RoundTables:
        distances = self.distance_panel(round_, margins=self.margins)
        new = self.history.taxa + round_
        branches = [self.branch(node) for node in self.pair(round_)]
        results = {"n(k)": [self.size(new)], "h(k)": [self.height(new)], "branch to k": branches}
        return RoundTables([distances], distances, results, keeps_margins=True)

    @property
    def formulas(self) -> Mapping[str, str]:
        symbols = Operands("d(i,m)", "d(j,m)", "d(i,j)", "n(i)", "n(j)", "n(m)")
        used = (getattr(symbols, each) for each in self.rule.uses)
        return {
            "height": formula_text("h(k)", formulas.height, "d(i,j)"),
            "branch": formula_text("branch(i,k)", formulas.branch_length, "h(k)", "h(i)"),
            "size": formula_text("n(k)", formulas.cluster_size, "n(i)", "n(j)"),
            "distance": formula_text("d(k,m)", self.rule.formula, *used),
        }

    @property
    def round_steps(self) -> Sequence[Callable[[int], Step]]:
        return self.pick, self.branches, self.reduce

    @property
    def closing_steps(self) -> Sequence[Callable[[], Step]]:
        return (self.check, self.ending) if self.history.rounds else ()

    def opening(self) -> Step:
        taxa = self.history.taxa
        leaves = listed(self.names[:taxa], most=8)
        sentence = (
            f"{leaves} each start as a cluster of n = 1 leaf at height h = 0."
            " We will join the closest two clusters, again and again, until one is left."
            if taxa > 1
            else f"{leaves} is the only leaf, so there is nothing to join: it is the tree."
        )
        distances = self.distance_panel(0, margins=self.margins)
        prose, panels = (sentence + self.identical_taxa_remark(),), (distances, self.tree_panel(0))
        return Step("The leaves", "Start", prose, panels, self.style, distances=distances)

    def pick(self, round_: int) -> Step:
        def about_ties(ties: list[tuple[int, int]]) -> str:
            if len({node for pair in ties for node in pair}) == 2 * len(ties):
                return "These pairs share no cluster, so the others just wait their turn."
            return "Another choice may give a different tree."

        distances = self.distance_panel(round_, margins=self.margins, pickable=True)
        panels = replace(distances, is_searched=True), self.tree_panel(round_)
        return self.picking(round_, panels, "distance", self.distance, about_ties)

    def branches(self, round_: int) -> Step:
        pair, new = self.pair(round_), self.history.taxa + round_
        branches = [self.branch(node) for node in pair]
        ending = ". Each branch climbs from its cluster to that height."
        if any(self.style.sign(branch.value) < 0 for branch in branches):
            ending += " One comes out negative, because a pair was joined out of turn."
        prose = (
            f"{listed(self.names_of(pair))} meet at a new node, {self.names[new]},"
            " whose height is half their distance: ",
            self.height(new),
            ending,
        )
        distances = self.distance_panel(round_, margins=self.margins)
        panels = distances, self.tree_panel(round_ + 1, fresh=pair)
        featured = self.height(new), *branches
        return self.joining_step(round_, "Height and branches", prose, panels, *featured)

    def reduce(self, round_: int) -> Step:
        new = self.history.taxa + round_
        start = f"{self.names[new]} replaces {listed(self.names_of(self.pair(round_)))}"
        leaves = counted(int(self.history.leaves[new]), "leaf", "leaves")
        prose: Prose = (
            f"{start}, and holds {leaves}."
            f" Its distance to each other cluster is {self.rule.in_words}.",
        )
        if round_ + 1 == self.history.rounds:
            prose = (f"{start}. It holds all {leaves}, so it is the root and the tree is done.",)
        return self.new_matrix(round_, prose, self.margins)

    def check(self) -> Step:
        return fit_step(
            self,
            if_exact="Distances that fit a tree with a clock so well are called ultrametric.",
            if_not="This method assumes a clock: that every lineage changes at the same speed.",
        )
