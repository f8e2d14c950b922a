"""The steps of neighbor joining: what each one shows and says."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Self

from phylostep.calculation.expression import Quantity
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.tree import Tree
from phylostep.data.wording import listed
from phylostep.methods.joining.fit import fit_step
from phylostep.methods.joining.history import History
from phylostep.methods.joining.rounds import RoundTables
from phylostep.methods.joining.stack import joined_trees
from phylostep.methods.neighbor_joining.notation import NeighborJoiningSettings
from phylostep.methods.neighbor_joining.numbers import NeighborJoiningNumbers
from phylostep.methods.neighbor_joining.rule import NeighborJoining
from phylostep.stepping.panels import Margin, Mark, MatrixPanel, Panel, TreePanel
from phylostep.stepping.resamples import Resamples
from phylostep.stepping.step import Prose, Step


class NeighborJoiningWalk(NeighborJoiningNumbers):
    title = "Neighbor joining"
    rule = NeighborJoining()

    @classmethod
    def start(cls, matrix: DistanceMatrix, settings: NeighborJoiningSettings) -> Self:
        return cls(History(matrix, cls.rule), settings)

    @classmethod
    def resampled_trees(
        cls, resamples: Resamples, settings: NeighborJoiningSettings
    ) -> list[Tree] | None:
        return None if settings.clamp_negative else joined_trees(cls.rule, resamples)

    @property
    def round_steps(self) -> Sequence[Callable[[int], Step]]:
        return self.divergences, self.adjusted_distances, self.pick, self.branches, self.reduce

    @property
    def closing_steps(self) -> Sequence[Callable[[], Step]]:
        return (self.last_edge, self.check, self.ending) if self.history.taxa > 1 else ()

    def with_setting(self, name: str, value: Any) -> Self:
        if name != "notation":
            return super().with_setting(name, value)
        return replace(self, settings=replace(self.settings, notation=value))

    def tree_panel(self, round_: int | None, fresh: Sequence[int] = ()) -> TreePanel:
        return replace(super().tree_panel(round_, fresh), star=True)

    def margins(self, round_: int, filled: bool = True) -> tuple[Margin, ...]:
        return (Margin(self.margin_symbol, partial(self.margin, round_) if filled else None),)

    def criterion_panel(self, round_: int, filled: bool = True) -> MatrixPanel:
        return replace(
            self.distance_panel(round_, title="Adjusted distances"),
            symbol=self.criterion_symbol,
            cell=partial(self.criterion, round_) if filled else None,
            values=partial(self.criteria, round_),
            upper_only=True,
        )

    def matrices(self, round_: int, criteria: bool = True) -> tuple[MatrixPanel, MatrixPanel]:
        distances = self.distance_panel(round_, margins=self.margins(round_))
        return distances, self.criterion_panel(round_, criteria)

    def round_tables(self, round_: int) -> RoundTables:
        if round_ == self.history.rounds:
            distances, between = self.distance_panel(round_), self.distance(*self.last_pair)
            edge = Quantity.worked("last edge", "the last edge", self.clamped(between))
            return RoundTables([distances], distances, {"edge": [edge]})
        distances, criteria = self.matrices(round_)
        branches = [self.branch_as_operand(node) for node in self.pair(round_)]
        results = {"branch to k": branches}
        if self.clamp:
            results["not below 0"] = [
                Quantity.worked(f"clamped {each.key}", each.name, self.clamped(each))
                for each in branches
            ]
        return RoundTables([distances], criteria, results, self.active_count(round_))

    def opening(self) -> Step:
        taxa = self.history.taxa
        leaves = listed(self.names[:taxa], most=8)
        distances = self.distance_panel(0)
        tables: tuple[Panel, ...] = (distances,)
        prose: Prose
        if taxa == 1:
            prose = (f"{leaves} is the only leaf, so there is nothing to join: it is the tree.",)
        elif taxa == 2:
            prose = (f"With only two leaves, {leaves}, there are no rounds: one edge joins them.",)
        else:
            tables = (
                replace(distances, margins=self.margins(0, filled=False)),
                self.criterion_panel(0, filled=False),
            )
            prose = (
                f"The leaves are {leaves}, so {self.symbols['L']} = ",
                self.active_count(0),
                ". We do not know yet which are neighbors, so they start as a star.",
            )
        prose += (self.identical_taxa_remark(),)
        panels = (*tables, self.tree_panel(0))
        return Step("The leaves", "Start", prose, panels, self.style, distances=distances)

    def divergences(self, round_: int) -> Step:
        distances, criteria = self.matrices(round_, criteria=False)
        example = distances.focus[0] if distances.windowed else int(distances.nodes[0])
        title = self.notation.margin_title
        prose = (self.notation.about_margin.format_map(self.symbols),)
        panels = distances, criteria, self.tree_panel(round_)
        return self.round_step(round_, title, prose, panels, self.margin(round_, example))

    def adjusted_distances(self, round_: int) -> Step:
        distances, criteria = self.matrices(round_)
        a, b = distances.focus if distances.windowed else distances.nodes[:2].tolist()
        prose = (self.notation.about_criterion.format_map(self.symbols),)
        panels = distances, criteria, self.tree_panel(round_)
        example = self.criterion(round_, a, b)
        return self.round_step(round_, "Adjusted distances", prose, panels, example)

    def pick(self, round_: int) -> Step:
        def about_ties(ties: list[tuple[int, int]]) -> str:
            active = self.history.taxa - round_
            if active == 3:
                return "With three nodes all pairs tie, and each gives the same tree."
            if active == 4 and len(ties) == 2:
                return "With four nodes opposite pairs always tie, and give the same shape of tree."
            return "Another choice may give a different tree."

        distances, criteria = self.matrices(round_)
        criteria = replace(criteria, pickable=True, is_searched=True)
        panels = distances, criteria, self.tree_panel(round_)
        score = partial(self.criterion, round_)
        return self.picking(round_, panels, self.criterion_symbol, score, about_ties)

    def branches(self, round_: int) -> Step:
        pair, new = self.pair(round_), self.history.taxa + round_
        shorter, longer = sorted(pair, key=lambda node: self.unclamped_branch(node).value)
        gap = self.unclamped_branch(longer).value - self.unclamped_branch(shorter).value
        share = (
            f"{self.names[longer]} lies farther from the rest, so it takes the larger share."
            if self.style.sign(gap)
            else "they lie equally far from the rest, so they take half each."
        )
        prose = (
            f"{listed(self.names_of(pair))} get a new parent, {self.names[new]},"
            " and their two branches share the distance of ",
            self.distance(*pair),
            f"; {share}{self.negative_remark(shorter)}",
        )
        panels = *self.matrices(round_), self.tree_panel(round_ + 1, fresh=pair)
        step = self.joining_step(round_, "Branch lengths", prose, panels, *map(self.branch, pair))
        chosen = self.criterion(round_, *pair)
        return replace(step, marks={chosen.key: "chosen", **self.negative_marks(pair)})

    def negative_marks(self, nodes: Sequence[int]) -> dict[str, Mark]:
        branches = map(self.unclamped_branch, nodes)
        return {each.key: "notable" for each in branches if self.style.sign(each.value) < 0}

    def negative_remark(self, node: int) -> str:
        if not self.negative_marks([node]):
            return ""
        treatment = "As you asked, it is set to 0" if self.clamp else "We keep it, drawn dotted"
        return (
            f" The branch to {self.names[node]} comes out negative. That is no slip: it happens"
            f" when the distances do not fit this tree. {treatment}."
        )

    def reduce(self, round_: int) -> Step:
        left, right = self.names_of(self.pair(round_))
        prose = (
            f"{self.names[self.history.taxa + round_]} replaces {left} and {right}, so it needs its"
            f" own distance to each other node. The rest stay as they were, and"
            f" {self.symbols['L']} drops to ",
            self.active_count(round_ + 1),
            ".",
        )
        return self.new_matrix(round_, prose, self.margins(round_))

    def last_edge(self) -> Step:
        pair, rounds = self.last_pair, self.history.rounds
        distances, edge = self.distance_panel(rounds), self.distance(*pair)
        fresh = pair[:1] if rounds else pair
        prose = (
            f"Only {listed(self.names_of(distances.nodes))} remain, so one last"
            " edge joins them. Its length is the distance between them, ",
            edge,
            ". The tree is unrooted: it does not say where the common ancestor lies."
            + self.negative_remark(pair[0]),
        )
        panels = distances, self.tree_panel(None, fresh)
        return replace(
            self.round_step(rounds, "The last edge", prose, panels, *map(self.branch, fresh)),
            marks={edge.key: "chosen", **self.negative_marks(fresh)},
            node_marks=dict.fromkeys(pair, "chosen"),
        )

    def check(self) -> Step:
        if_exact = "Distances that fit a tree so well are called additive."
        if min(length or 0 for length in self.tree.lengths) < 0:
            if_exact = "But that takes a negative branch, which no real tree has."
        return fit_step(self, if_exact, if_not="Real data rarely fit any tree exactly.")
