"""The steps of BIONJ: those of neighbor joining, and one that weighs the pair."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from phylostep.calculation.expression import Quantity, Sum, Term
from phylostep.calculation.formula_text import formula_text
from phylostep.methods.bionj import formulas
from phylostep.methods.bionj.rule import VARIANCES, Bionj
from phylostep.methods.joining.rounds import PairWeight, RoundTables, row_key
from phylostep.methods.neighbor_joining.lesson import NeighborJoiningWalk
from phylostep.stepping.panels import MatrixPanel
from phylostep.stepping.step import Step


class BionjWalk(NeighborJoiningWalk):
    title = "BIONJ"
    rule = Bionj()

    @property
    def round_steps(self) -> Sequence[Callable[[int], Step]]:
        *before, reduce = super().round_steps
        return *before, self.weigh, reduce

    def variance(self, a: int, b: int) -> Quantity:
        history = self.history
        a, b = sorted((a, b), key=history.places.__getitem__)
        key, name, round_ = f"v:{a}:{b}", self.named("v", a, b), max(a, b) - history.taxa
        if a == b or round_ < 0:
            value = self.distance(a, b).value
            return Quantity(key, name, value, meaning="starts equal to the distance", nodes=(a, b))
        derive = partial(self._new_variance, round_, min(a, b))
        return Quantity(key, name, history.entry(a, b, VARIANCES), derive, nodes=(a, b))

    def _new_variance(self, round_: int, other: int) -> Term:
        variances = self.triangle(self.variance, round_, other)
        return formulas.variance_to_parent(*variances, self.weight(round_))

    def _variance_sum(self, round_: int, node: int) -> Sum:
        others, words = self.history.others(round_), f"v from {self.names[node]} to the rest"
        total = self.history.block(np.array([node]), others, VARIANCES).sum()
        return Sum.over(words, others, partial(self.variance, node), total, row_key("v", node))

    def _weight_operands(self, round_: int) -> tuple[Sum, Sum, Quantity, Quantity]:
        i, j = self.pair(round_)
        sums = self._variance_sum(round_, j), self._variance_sum(round_, i)
        return *sums, self.variance(i, j), self.active_count(round_)

    def weight(self, round_: int) -> Quantity:
        key, operands = f"weight:{round_}", self._weight_operands(round_)
        value = formulas.held_weight(*(operand.value for operand in operands))
        if self.variance(*self.pair(round_)).value == 0:
            return Quantity(key, "λ", value, meaning="the pair are identical, so count equally")
        free = formulas.weight(*operands)
        shown = free if 0 <= free.value <= 1 else formulas.held(free)
        return Quantity(key, "λ", value, lambda: shown)

    def new_distance(self, round_: int, other: int) -> Term:
        d_im, d_jm, _ = self.triangle(self.distance, round_, other)
        d_ik, d_jk = map(self.branch_as_operand, self.pair(round_))
        return formulas.distance_to_parent(d_im, d_jm, d_ik, d_jk, self.weight(round_))

    def variance_panel(self, round_: int) -> MatrixPanel:
        return replace(
            self.distance_panel(round_, title="Variances"),
            symbol="v",
            cell=self.variance,
            values=partial(self.history.block, table=VARIANCES),
        )

    def round_tables(self, round_: int) -> RoundTables:
        plain = super().round_tables(round_)
        if round_ == self.history.rounds:
            return plain
        formula = formulas.held(formulas.weight(*self._weight_operands(round_)))
        v_ij = self.variance(*self.pair(round_))
        return plain._replace(
            tables=[*plain.tables, self.variance_panel(round_)],
            weight=PairWeight(self.weight(round_), formula, v_ij, formulas.EQUAL_WEIGHT),
        )

    @property
    def formulas(self) -> Mapping[str, str]:
        d, plain = self.distance_symbol, dict(super().formulas)
        free = formula_text("λ", formulas.weight, "Σv(j,m)", "Σv(i,m)", "v(i,j)", self.symbols["L"])
        variances = "v(i,m)", "v(j,m)", "v(i,j)"
        distances = f"{d}(i,m)", f"{d}(j,m)", f"{d}(i,k)", f"{d}(j,k)"
        del plain["distance"]
        return plain | {
            "weight": f"{free}, held within 0 to 1",
            "distance": formula_text(f"{d}(k,m)", formulas.distance_to_parent, *distances, "λ"),
            "variance": formula_text("v(k,m)", formulas.variance_to_parent, *variances, "λ"),
            "first variances": f"v starts equal to {d}",
        }

    def weigh(self, round_: int) -> Step:
        i, j = self.pair(round_)
        new, other = self.history.taxa + round_, self.history.others(round_).item(0)
        prose = (
            "A variance, v, says how uncertain a distance is. BIONJ trusts the more certain of the"
            f" pair more: {self.names[i]} gets the weight λ = ",
            self.weight(round_),
            f", and {self.names[j]} the rest. Plain neighbor joining always gives each a half.",
        )
        distances = self.distance_panel(round_, margins=self.margins(round_))
        panels = distances, self.variance_panel(round_), self.tree_panel(round_ + 1)
        featured = self.weight(round_), self.variance(new, other)
        return self.joining_step(round_, "Weigh the pair", prose, panels, *featured)
