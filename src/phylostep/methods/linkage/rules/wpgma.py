"""WPGMA: the two clusters count equally."""

from phylostep.calculation.expression import Term
from phylostep.methods.linkage.rule import Linkage


def plain_mean(d_im: Term, d_jm: Term) -> Term:
    return (d_im + d_jm) / 2


RULE = Linkage(
    "wpgma",
    "WPGMA",
    plain_mean,
    in_words="the plain mean of the pair's two distances, however many leaves each cluster holds",
    as_a_slip="averaged without the leaf counts",
    has_tidy_problems=True,
    place_in_menus=2,
)
