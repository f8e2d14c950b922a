"""What students get wrong in Bayes' rule, and in accepting or rejecting."""

import math
from collections.abc import Sequence

from phylostep.data.exact import Number
from phylostep.methods.bayesian import formulas
from phylostep.teaching.questions import Mistake

MULTIPLY = "Multiply the prior by the likelihood."
DIVIDE = "Divide the tree’s prior × likelihood by the total of all three."
RATIO = "Take ln L now from ln L proposed, and then undo the logarithm with exp."
ALL_THREE = "Multiply all three ratios."
RULE = "Accept if the draw is below R. Otherwise reject."


def in_weight(prior: Number, likelihood: Number) -> list[Mistake]:
    return [
        Mistake("added", [prior + likelihood], "added the two", MULTIPLY),
        Mistake("no prior", [likelihood], "left out the prior", MULTIPLY),
    ]


def in_total(likelihoods: Sequence[Number]) -> list[Mistake]:
    remedy = "Add up the column of prior × likelihood."
    return [
        Mistake("no prior", [sum(likelihoods)], "added up the likelihoods", remedy),
        Mistake("total of priors", [1], "added up the priors", remedy),
    ]


def in_posterior(
    weight: Number, total: Number, likelihood: Number, likelihoods: Sequence[Number]
) -> list[Mistake]:
    without = formulas.posterior(likelihood, sum(likelihoods))
    odds = [weight / (total - weight)] if total > weight else []
    return [
        Mistake("not divided", [weight], "stopped before dividing by the total", DIVIDE),
        Mistake("no prior", [without, likelihood / total], "left out the prior", DIVIDE),
        Mistake("odds", odds, "divided by the other two trees only", DIVIDE),
    ]


def in_likelihood_ratio(proposed: Number, now: Number) -> list[Mistake]:
    backwards = float(formulas.likelihood_ratio(float(now), float(proposed)))
    divided = [proposed / now, math.exp(proposed / now)] if now else []
    return [
        Mistake("upside down", [backwards], "took the two the wrong way round", RATIO),
        Mistake("still a logarithm", [proposed - now], "stopped before exp", RATIO),
        Mistake("divided logarithms", divided, "divided one logarithm by the other", RATIO),
        Mistake("base ten", [10 ** float(proposed - now)], "used 10 in place of e", RATIO),
    ]


def in_ratio(likelihood: Number, prior: Number, hastings: Number) -> list[Mistake]:
    return [
        Mistake("no Hastings", [likelihood * prior], "left out the Hastings ratio", ALL_THREE),
        Mistake("no prior", [likelihood * hastings], "left out the prior ratio", ALL_THREE),
        Mistake("likelihood alone", [likelihood], "used the likelihood ratio alone", ALL_THREE),
        Mistake("added", [likelihood + prior + hastings], "added the ratios", ALL_THREE),
    ]


def in_verdict(draw: Number, ratio: Number) -> Mistake:
    if ratio >= 1:
        remedy = "A draw is never above 1, so with R of 1 or more the proposal is always accepted."
        return Mistake("rule reversed", ["reject"], "wanted the draw to be above R", remedy)
    if draw < ratio:
        remedy = f"The chain must go downhill at times, or it would only find the peak. {RULE}"
        return Mistake("only uphill", ["reject"], "rejected it because R is below 1", remedy)
    return Mistake("rule reversed", ["accept"], "wanted the draw to be above R", RULE)
