"""Bayes' rule, the rule of Metropolis and Hastings, and the checks on a chain."""

import numpy as np

from phylostep.calculation.expression import Term


def weight(prior: Term, likelihood: Term) -> Term:
    return prior * likelihood


def posterior(weight: Term, total: Term) -> Term:
    """The weights of all the trees, rescaled to add up to 1"""
    return weight / total


def likelihood_ratio(log_likelihood: Term, other: Term) -> Term:
    """How many times as likely one tree makes the data as the other"""
    return np.exp(log_likelihood - other)


def exponential_prior_ratio(old: Term, new: Term, mean: Term) -> Term:
    """The density is exp(−x / mean) / mean, so the smaller value is the more probable"""
    return np.exp((old - new) / mean)


def kappa_prior_ratio(old: Term, new: Term) -> Term:
    """Where κ / (1 + κ) is anywhere from 0 to 1 alike, the density of κ is 1 / (1 + κ)²"""
    return ((1 + old) / (1 + new)) ** 2


def hastings_of_factor(old: Term, new: Term) -> Term:
    """Proposals from a larger value are spread more thinly, by the same factor"""
    return new / old


def hastings_of_factors(old: Term, new: Term, count: Term) -> Term:
    """The same for each of several values that are multiplied together"""
    return hastings_of_factor(old, new) ** count


def hastings_of_root(old: Term, new: Term) -> Term:
    """A step that is added to a value's square root spreads proposals by that root"""
    return np.sqrt(new / old)


def acceptance_ratio(likelihood_ratio: Term, prior_ratio: Term, hastings_ratio: Term) -> Term:
    """The total weight of all trees would divide both posteriors, and so is never needed"""
    return likelihood_ratio * prior_ratio * hastings_ratio


def is_accepted(draw: float, ratio: float) -> bool:
    """The draw is from 0 to 1, so a ratio of 1 or more is always accepted"""
    return draw < ratio


def gap(one: Term, other: Term) -> Term:
    return abs(one - other)


def effective_size(samples: Term, lag: Term) -> Term:
    """`lag` is how many samples in a row tell as much as one independent sample"""
    return samples / lag
