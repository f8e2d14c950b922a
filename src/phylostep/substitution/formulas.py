"""From a model's parameters to its rates of change."""

from phylostep.calculation.expression import Term


def rate(exchange: Term, frequency: Term, mean_rate: Term) -> Term:
    """Q: how fast one state becomes another, of this frequency, for one change per site in all"""
    return exchange * frequency / mean_rate
