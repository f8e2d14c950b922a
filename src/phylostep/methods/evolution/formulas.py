"""Felsenstein's (1981) pruning.

A node's partial gives, for each state, the probability of the tips below it if it has that state.
The engine gives these formulas arrays with an axis for rate classes and one for site patterns. A
lesson gives them one site's arrays of Quantities, with `dtype=object`, and gets worked lines.
"""

from phylostep.calculation.expression import Term


def along_branch(changes: Term, partial: Term) -> Term:
    """For a state at the top of a branch: each state at its foot, by the chance of ending there"""
    return changes @ partial


def at_node(left: Term, right: Term) -> Term:
    """What happens down one branch does not affect the other, so their chances multiply"""
    return left * right


def at_root(frequencies: Term, partial: Term) -> Term:
    """A site's likelihood: each state at the root, by how common it is"""
    return frequencies @ partial


def over_classes(shares: Term, likelihoods: Term) -> Term:
    """A site's rate is unknown: each class of rates, by its share of the sites"""
    return shares @ likelihoods
