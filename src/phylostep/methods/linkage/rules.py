"""The linkages. One listed here gets its steps, its command and its place in the app."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from phylostep.calculation.expression import Term
from phylostep.data.exact import Numbers
from phylostep.methods.joining.rule import Pair, Rounds, Rule
from phylostep.methods.linkage import formulas


@dataclass
class Linkage(Rule):
    name: str
    title: str
    new_distance: Callable[[Term, Term, Term, Term], Term]
    in_words: str
    as_a_slip: str
    """What a student did who used this rule in place of another."""

    nodes_left = 1

    def new_rows(self, pair: Pair) -> list[Numbers]:
        return [self.new_distance(pair.left[0], pair.right[0], *pair.leaves)]

    def branches(self, rounds: Rounds, taxa: int) -> Numbers:
        made = formulas.height(rounds.between)
        heights = np.concatenate([np.zeros(taxa, dtype=made.dtype), made])
        lengths: Numbers = formulas.branch_length(made[:, None], heights[rounds.pairs])
        return lengths


UPGMA = Linkage(
    "upgma",
    "UPGMA",
    formulas.mean_over_leaves,
    "the mean of the pair's two distances, each counted once for every leaf in its cluster",
    "weighted the distances by leaf counts",
)
LINKAGES = (
    UPGMA,
    Linkage(
        "wpgma",
        "WPGMA",
        formulas.plain_mean,
        "the plain mean of the pair's two distances, however many leaves each cluster holds",
        "averaged without the leaf counts",
    ),
    Linkage(
        "single_linkage",
        "Single linkage",
        formulas.nearer,
        "the smaller of the pair's two distances",
        "took the smaller distance",
    ),
    Linkage(
        "complete_linkage",
        "Complete linkage",
        formulas.farther,
        "the larger of the pair's two distances",
        "took the larger distance",
    ),
)
