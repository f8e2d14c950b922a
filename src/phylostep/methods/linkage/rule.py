"""What makes a linkage, such as UPGMA: one formula, and some words for it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from inspect import signature
from typing import NamedTuple

import numpy as np

from phylostep.calculation.expression import Term
from phylostep.data.exact import Numbers
from phylostep.methods.joining.rule import Pair, Rounds, Rule
from phylostep.methods.linkage import formulas


class Operands(NamedTuple):
    """Clusters i and j are the pair, and m is any other; each n counts a cluster's leaves."""

    d_im: Term
    d_jm: Term
    d_ij: Term
    n_i: Term
    n_j: Term
    n_m: Term


@dataclass
class Linkage(Rule):
    name: str
    title: str
    formula: Callable[..., Term]
    """d(m,k), for the pair's parent k. Its parameters are named as any of the `Operands`."""
    in_words: str
    as_a_slip: str
    """What a student did who used this rule in place of another."""
    has_tidy_problems: bool = False
    place_in_menus: int = 100

    nodes_left = 1

    @cached_property
    def uses(self) -> tuple[str, ...]:
        return tuple(signature(self.formula).parameters)

    def new_distance(self, operands: Operands) -> Term:
        return self.formula(*[getattr(operands, name) for name in self.uses])

    def new_rows(self, pair: Pair) -> list[Numbers]:
        distances = pair.left[0], pair.right[0], pair.between[0]
        return [self.new_distance(Operands(*distances, *pair.leaves, pair.all_leaves))]

    def branches(self, rounds: Rounds, taxa: int) -> Numbers:
        made = formulas.height(rounds.between)
        heights = np.concatenate([np.zeros(taxa, dtype=made.dtype), made])
        lengths: Numbers = formulas.branch_length(made[:, None], heights[rounds.pairs])
        return lengths
