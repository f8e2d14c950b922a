"""Every number of a neighbor-joining run, each with its arithmetic."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from phylostep.calculation.expression import Quantity, Sum, Term
from phylostep.calculation.formula_text import formula_text
from phylostep.calculation.memory import remembered
from phylostep.data.exact import Indices
from phylostep.data.tree import Tree
from phylostep.methods.joining.rounds import row_key
from phylostep.methods.joining.walk import JoiningWalk
from phylostep.methods.neighbor_joining.formulas import distance_to_parent
from phylostep.methods.neighbor_joining.notation import NOTATIONS, NeighborJoiningSettings


class NeighborJoiningNumbers(JoiningWalk):
    settings: NeighborJoiningSettings

    def __post_init__(self) -> None:
        super().__post_init__()
        self.clamp, self.symbols = self.settings.clamp_negative, dict(self.settings.symbols or {})
        self.notation = notation = NOTATIONS[self.settings.notation]
        self.distance_symbol = self.symbols["d"]
        self.margin_symbol = self.symbols[notation.margin_symbol]
        self.criterion_symbol = self.symbols[notation.criterion_symbol]

    @property
    def formulas(self) -> Mapping[str, str]:
        notation, d, r = self.notation, self.distance_symbol, self.margin_symbol
        d_ij, r_i, r_j, L = f"{d}(i,j)", f"{r}(i)", f"{r}(j)", self.symbols["L"]
        D_ij, to_m = f"{self.criterion_symbol}(i,j)", (f"{d}(i,m)", f"{d}(j,m)")
        return {
            "divergence": formula_text(r_i, notation.margin, "(sum of row i)", L),
            "adjusted": formula_text(D_ij, notation.criterion, d_ij, r_i, r_j, L),
            "branch": formula_text(f"{d}(i,k)", notation.branch, d_ij, r_i, r_j, L),
            "distance": formula_text(f"{d}(k,m)", distance_to_parent, *to_m, d_ij),
        }

    def active_count(self, round_: int) -> Quantity:
        active, meaning = self.history.taxa - round_, "nodes still to be joined"
        return Quantity(f"L:{round_}", self.symbols["L"], active, meaning=meaning)

    @remembered
    def margin(self, round_: int, node: int) -> Quantity:
        """r or R, as the notation has it."""

        def derive() -> Term:
            active, total = self.history.active(round_), self.history.row_sums(round_, node)
            words, key = f"sum of row {self.names[node]}", row_key(self.distance_symbol, node)
            row = Sum.over(words, active[active != node], partial(self.distance, node), total, key)
            return self.notation.margin(row, self.active_count(round_))

        name, value = self.named(self.margin_symbol, node), self._margins(round_, node)
        return Quantity(f"r:{round_}:{node}", name, value, derive, nodes=(node,))

    def _margins(self, round_: int, nodes: Indices | int) -> Term:
        history = self.history
        return self.notation.margin(history.row_sums(round_, nodes), history.taxa - round_)

    def _pair_operands(self, round_: int, a: int, b: int) -> tuple[Quantity, ...]:
        margins = self.margin(round_, a), self.margin(round_, b)
        return self.distance(a, b), *margins, self.active_count(round_)

    @remembered
    def criterion(self, round_: int, a: int, b: int) -> Quantity:
        """D or Q, as the notation has it."""
        expression = self.notation.criterion(*self._pair_operands(round_, a, b))
        name = self.named(self.criterion_symbol, a, b)
        return Quantity.worked(f"D:{round_}:{a}:{b}", name, expression, nodes=(a, b))

    def criteria(self, round_: int, rows: Indices, columns: Indices) -> Term:
        margins = self._margins(round_, rows)[:, None], self._margins(round_, columns)
        distances, active = self.history.block(rows, columns), self.history.taxa - round_
        return self.notation.criterion(distances, *margins, active)

    def new_distance(self, round_: int, other: int) -> Term:
        return distance_to_parent(*self.triangle(self.distance, round_, other))

    @property
    def last_pair(self) -> tuple[int, int]:
        """The two nodes that remain, the older first."""
        older, younger = sorted(self.history.active(self.history.rounds).tolist())
        return older, younger

    @remembered
    def unclamped_branch(self, node: int) -> Quantity:
        history, key = self.history, f"branch:{node}"
        if (round_ := int(history.last_round[node])) < history.rounds:
            sibling = self.sibling(round_, node)
            expression = self.notation.branch(*self._pair_operands(round_, node, sibling))
            name = self.named(self.distance_symbol, node, history.taxa + round_)
            return Quantity.worked(key, name, expression, branches=(node,))
        last_edge = self.distance(*self.last_pair)
        if history.rounds:
            return replace(last_edge, key=key, nodes=(), branches=(node,))
        return Quantity.worked(key, f"{self.names[node]}'s half", last_edge / 2, branches=(node,))

    def branch(self, node: int) -> Quantity:
        branch = self.unclamped_branch(node)
        if not self.clamp or branch.value >= 0:
            return branch
        clamped = self.clamped(branch.derive() if branch.derive else branch)
        return Quantity.worked(branch.key, branch.name, clamped, branches=(node,))

    def branch_as_operand(self, node: int) -> Quantity:
        """Unclamped, and so under a key of its own if the branch on show may be clamped."""
        branch = self.unclamped_branch(node)
        return replace(branch, key=f"unclamped {branch.key}") if self.clamp else branch

    def clamped(self, length: Term) -> Term:
        return np.maximum(length, 0) if self.clamp else length

    @cached_property
    def tree(self) -> Tree:
        tree = self.history.tree(self.notation.branches)
        lengths = (
            self.clamped(length) if length and length < 0 else length for length in tree.lengths
        )
        return replace(tree, lengths=tuple(lengths))
