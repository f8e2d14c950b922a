"""What a swap does to a tree's length (Desper and Gascuel 2002). See also `fitting.formulas`.

The four groups around an inner branch can be paired off in three ways: as they are now, as the
swap would have them, and a third way.
"""

from phylostep.calculation.expression import Term


def merged(left: Term, right: Term, n_left: Term, n_right: Term) -> Term:
    """A mean over a group, from the means over its two halves."""
    share = n_left / (n_left + n_right)
    return share * left + (1 - share) * right


def change(now: Term, new: Term, third: Term, weight_now: Term, weight_new: Term) -> Term:
    """Each of the first three is a pairing's sum. A weight is λ of the third way, in that tree."""
    return (weight_now * (new - third) - weight_new * (now - third)) / 2


def even_change(now: Term, new: Term) -> Term:
    """The same where both weights are a half: with four or five taxa, or balanced lengths."""
    return (new - now) / 4
