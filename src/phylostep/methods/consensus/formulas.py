"""The rules of consensus. A group is a set of taxa, held as the bits of an integer."""

from phylostep.calculation.expression import Term


def per_cent(found: Term, trees: Term) -> Term:
    return 100 * found / trees


def is_in_all(found: Term, trees: Term) -> Term:
    return found == trees


def is_in_most(found: Term, trees: Term) -> Term:
    """Exactly half is not enough: a group that conflicts with it could have the other half."""
    return 2 * found > trees


def are_compatible(one: int, other: int) -> bool:
    """Whether one tree can have both: they share no taxon, or one lies within the other."""
    return one & other in (0, one, other)
