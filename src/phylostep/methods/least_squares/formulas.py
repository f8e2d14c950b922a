"""The misfit that least squares makes as small as it can. See also `fitting.formulas`."""

from phylostep.calculation.expression import Term


def ordinary(amount: Term, _distance: Term) -> Term:
    """Every pair counts alike (Cavalli-Sforza and Edwards 1967)."""
    return amount


def fitch_margoliash(amount: Term, distance: Term) -> Term:
    """Long distances are less sure, and count less (Fitch and Margoliash 1967)."""
    return amount / distance**2


def square(residual: Term) -> Term:
    return residual**2


def left_over(distance: Term, rest_of_path: Term) -> Term:
    """The length that would suit one pair, if the other branches on its path stayed as they are."""
    return distance - rest_of_path


def changed_length(best: Term, change: Term) -> Term:
    return best + change


def sum_after(least: Term, change: Term, weight_across: Term) -> Term:
    """With one branch changed from its best length, the sum of squares follows a parabola."""
    return least + weight_across * change**2
