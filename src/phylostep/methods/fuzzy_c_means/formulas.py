"""The formulas of fuzzy c-means (Bezdek 1981), with the usual fuzziness m = 2."""

from phylostep.calculation.expression import Term


def closeness(distance_to_centre: Term) -> Term:
    return 1 / distance_to_centre**2


def membership(closeness_to_this: Term, closeness_to_all: Term) -> Term:
    return closeness_to_this / closeness_to_all


def pull(membership: Term) -> Term:
    """How much a sample counts towards the position of a centre."""
    return membership**2


def centre(sum_of_pull_times_position: Term, sum_of_pulls: Term) -> Term:
    return sum_of_pull_times_position / sum_of_pulls


def partition_coefficient(sum_of_squared_memberships: Term, samples: Term) -> Term:
    """1 if each sample is wholly in one cluster, and 1/c if each is shared evenly."""
    return sum_of_squared_memberships / samples


def normalised(coefficient: Term, c: Term) -> Term:
    """The partition coefficient stretched to run from 0 to 1, whatever c is."""
    return (c * coefficient - 1) / (c - 1)
