"""How well characters fit a tree (Kluge and Farris 1969, Farris 1989).

`fewest` and `most` are the scores if each character could have its own best tree, or its worst.
"""

from phylostep.calculation.expression import Term


def consistency_index(score: Term, fewest: Term) -> Term:
    return fewest / score


def retention_index(score: Term, fewest: Term, most: Term) -> Term:
    return (most - score) / (most - fewest)
