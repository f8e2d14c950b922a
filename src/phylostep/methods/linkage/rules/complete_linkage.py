"""Complete linkage: clusters are as far apart as their farthest leaves."""

import numpy as np

from phylostep.calculation.expression import Term
from phylostep.methods.linkage.rule import Linkage


def farther(d_im: Term, d_jm: Term) -> Term:
    return np.maximum(d_im, d_jm)


RULE = Linkage(
    "complete_linkage",
    "Complete linkage",
    farther,
    in_words="the larger of the pair's two distances",
    as_a_slip="took the larger distance",
    has_tidy_problems=True,
    place_in_menus=4,
)
