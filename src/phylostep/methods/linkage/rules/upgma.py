"""UPGMA: every leaf counts equally."""

from phylostep.calculation.expression import Term
from phylostep.methods.linkage.formulas import cluster_size
from phylostep.methods.linkage.rule import Linkage


def mean_over_leaves(d_im: Term, d_jm: Term, n_i: Term, n_j: Term) -> Term:
    return (n_i * d_im + n_j * d_jm) / cluster_size(n_i, n_j)


RULE = Linkage(
    "upgma",
    "UPGMA",
    mean_over_leaves,
    in_words=(
        "the mean of the pair's two distances, each counted once for every leaf in its cluster"
    ),
    as_a_slip="weighted the distances by leaf counts",
    has_tidy_problems=True,
    place_in_menus=1,
)
