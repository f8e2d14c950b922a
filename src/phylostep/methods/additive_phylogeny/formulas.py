"""Taking a taxon off and putting it back. Its limb length is in `fitting.formulas`."""

from phylostep.calculation.expression import Term


def bald_distance(d_ij: Term, limb: Term) -> Term:
    """From i to the point where j's limb is attached."""
    return d_ij - limb


def past_last_node(x: Term, walked: Term) -> Term:
    return x - walked


def rest_of_branch(branch: Term, past: Term) -> Term:
    return branch - past
