"""Single linkage: clusters are as close as their closest leaves."""

import numpy as np

from phylostep.calculation.expression import Term
from phylostep.methods.linkage.rule import Linkage


def nearer(d_im: Term, d_jm: Term) -> Term:
    return np.minimum(d_im, d_jm)


RULE = Linkage(
    "single_linkage",
    "Single linkage",
    nearer,
    in_words="the smaller of the pair's two distances",
    as_a_slip="took the smaller distance",
    has_tidy_problems=True,
    place_in_menus=3,
)
