"""What students get wrong in a likelihood, as other arithmetic on the same numbers."""

import math
from collections.abc import Iterator, Sequence

from phylostep.methods.likelihood import formulas
from phylostep.methods.likelihood.chances import is_even
from phylostep.methods.likelihood.numbers import SiteNumbers
from phylostep.teaching.questions import Mistake

WHICH_CHANCE = "Use P(same) where a branch’s two ends agree, and P(change) where they differ."
ONE_OTHER = "P(change) is the chance of one particular other state."
ANY_WILL_DO = "Any state will do, so every one of them counts: add them all."
NATURAL = "Use the natural logarithm: the key marked ln, not log."


def in_chance(length: float, states: int, stays: bool) -> Iterator[Mistake]:
    same, change = formulas.same(length, states), formulas.change(length, states)
    cause = "worked out the other chance"
    yield Mistake("the other chance", [change if stays else same], cause, WHICH_CHANCE)
    cause = "took the length itself for the chance of a change"
    remedy = "A length counts changes, and later ones can undo earlier ones. Use the formula."
    plain = [1 - length] if stays else [length, length / (states - 1)]
    yield Mistake("length as chance", plain, cause, remedy)
    if not stays:
        yield Mistake("any change", [1 - same], "found the chance of any change at all", ONE_OTHER)
    flipped = (formulas.same if stays else formulas.change)(-length, states)
    cause, remedy = "dropped the minus inside exp", "The number inside exp(…) is below zero."
    yield Mistake("sign in exp", [flipped], cause, remedy)


def at_node(numbers: SiteNumbers, node: int, state: int) -> Iterator[Mistake]:
    children = numbers.tree.children[node]
    downs = [float(numbers.down(child, state).value) for child in children]
    remedy = "All the branches must give what we see, so multiply their chances."
    yield Mistake("adds the branches", [sum(downs)], "added the branches’ chances", remedy)
    yield Mistake("one branch", downs, "counted only one branch", remedy)
    leaves = [(at, tip) for at, tip in enumerate(children) if tip < numbers.tips]
    if not is_even(numbers.model):
        return
    count, swapped, any_change = len(numbers.states), [], list(downs)
    for at, tip in leaves:
        length, stays = numbers.pruned.lengths[tip], state in numbers.allowed(tip)
        other = (formulas.change if stays else formulas.same)(length, count)
        swapped.append(math.prod([*downs[:at], other, *downs[at + 1 :]]))
        any_change[at] *= 1 if stays else count - 1
    yield Mistake("the other chance", swapped, "took the wrong chance for a leaf", WHICH_CHANCE)
    if any_change != downs:
        cause = "used the chance of any change at all"
        yield Mistake("any change", [math.prod(any_change)], cause, ONE_OTHER)


def _in_sum(weights: Sequence[float], partials: Sequence[float]) -> Iterator[Mistake]:
    terms = [weight * partial for weight, partial in zip(weights, partials, strict=True)]
    yield Mistake("best state only", [max(terms)], "kept only the best state", ANY_WILL_DO)
    yield Mistake("multiplies states", [math.prod(terms)], "multiplied the terms", ANY_WILL_DO)


def _partials(numbers: SiteNumbers, node: int) -> list[float]:
    return [float(numbers.partial(node, state).value) for state in numbers.states]


def along_branch(numbers: SiteNumbers, node: int, start: int) -> Iterator[Mistake]:
    partials = _partials(numbers, node)
    chances = [float(numbers.chance(node, start, end).value) for end in numbers.states]
    yield from _in_sum(chances, partials)
    cause = "let the branch end only as it began"
    yield Mistake("no change", [chances[start] * partials[start]], cause, ANY_WILL_DO)
    cause, remedy = "left out the branch", "Multiply each L by the chance P of ending in its state."
    yield Mistake("forgets the branch", [sum(partials), partials[start]], cause, remedy)


def at_root(numbers: SiteNumbers) -> Iterator[Mistake]:
    partials = _partials(numbers, numbers.tree.root)
    cause, remedy = "left out the root’s frequencies", "Multiply each L by its π before you add."
    yield Mistake("forgets the frequencies", [sum(partials)], cause, remedy)
    yield from _in_sum(numbers.model.frequencies.tolist(), partials)


def in_logarithm(log: float) -> Iterator[Mistake]:
    bases = [log / math.log(10), log / math.log(2)]
    yield Mistake("log base", bases, "took a logarithm to another base", NATURAL)
    yield Mistake("no logarithm", [math.exp(log)], "did not take the logarithm", NATURAL)


def in_total(logs: Sequence[float], weights: Sequence[int]) -> Iterator[Mistake]:
    added = sum(weight * math.exp(log) for log, weight in zip(logs, weights, strict=True))
    remedy = "All the sites must happen, so their likelihoods multiply, and their logarithms add."
    cause = "added the sites’ likelihoods"
    yield Mistake("adds likelihoods", [added, math.log(added or 1)], cause, remedy)
    yield Mistake("multiplies logarithms", [math.prod(logs)], "multiplied the logarithms", remedy)
    yield from in_logarithm(sum(weight * log for log, weight in zip(logs, weights, strict=True)))
