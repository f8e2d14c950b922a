"""What students get wrong with distances, as other arithmetic on the same numbers."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction

import numpy as np

from phylostep.calculation.expression import Quantity, evaluated
from phylostep.data.exact import Number
from phylostep.methods.distances.counts import Detail
from phylostep.methods.distances.lesson import DistancesWalk
from phylostep.teaching.questions import Mistake


def _had(quantity: Quantity, values: Mapping[str, Number]) -> Number:
    """If some operands, by name, had been these."""
    assert quantity.derive
    return evaluated(quantity.derive(), lambda each: values.get(each.name, each.value))


def miscounts(walk: DistancesWalk, a: int, b: int, quantity: Quantity) -> Iterator[Mistake]:
    alignment, nouns = walk.alignment, walk.alignment.nouns
    count = {each.name: each.value for each in walk.numbers.tally(a, b)[2:] if each}
    matches = _had(quantity, {"differences": count["compared"] - count["differences"]})
    remedy = f"Count the {nouns.site}s at which the two {nouns.letter}s are not the same."
    yield Mistake("counts matches", [matches], "counted the matches", remedy)
    # Taking a gap for a letter makes these sites differ too.
    unequal = int((alignment.codes[a] != alignment.codes[b]).sum()) - count["differences"]
    more = {name: count.get(name, 0) + unequal for name in ("differences", "transversions")}
    longer = {"compared": Fraction(alignment.n_sites)}
    yield Mistake(
        "counts gaps",
        [_had(quantity, each) for each in (more, longer, more | longer)],
        f"counted a {nouns.site} with a gap",
        f"Leave such {nouns.site}s out altogether, both of the differences and of the"
        f" {nouns.site}s compared.",
    )
    undivided = _had(quantity, {"compared": Fraction(1)})
    remedy = f"Divide by the number of {nouns.site}s compared."
    yield Mistake("forgets to divide", [undivided], "forgot to divide", remedy)
    if walk.model.detail >= Detail.TRANSVERSIONS:
        swapped = {"transitions": count["transversions"], "transversions": count["transitions"]}
        remedy = "Transitions are A with G, and C with T; all other differences are transversions."
        cause = "swapped transitions and transversions"
        yield Mistake("swaps kinds", [_had(quantity, swapped)], cause, remedy)
    if walk.model.detail == Detail.BOTH_TRANSITIONS:
        both = dict.fromkeys(("A↔G", "C↔T"), count["transitions"])
        remedy = "P1 counts only A with G, and P2 only C with T."
        cause = "counted both kinds of transition"
        yield Mistake("all transitions", [_had(quantity, both)], cause, remedy)
        other = _had(quantity, {"A↔G": count["C↔T"], "C↔T": count["A↔G"]})
        yield Mistake("other transition", [other], "counted the other kind of transition", remedy)


def with_bases(walk: DistancesWalk, quantity: Quantity, is_share: bool) -> Iterator[Mistake]:
    remedy = "This model uses the shares that the bases really have in the alignment."
    if is_share:
        equal = Fraction(1, 4)
        cells = _had(quantity, {"bases": Fraction(walk.alignment.codes.size)})
        advice = "Divide by the number of definite bases, without gaps or unknowns."
        yield Mistake("counts gaps", [cells], "counted the gaps among the bases", advice)
        count = _had(quantity, {"bases": Fraction(1)})
        yield Mistake("forgets to divide", [count], "forgot to divide", advice)
    else:
        shares = {f"π{base}": Fraction(1, 4) for base in walk.alignment.states}
        halves = dict.fromkeys(("πR", "πY"), Fraction(1, 2))
        quarters = dict.fromkeys(("k1", "k2"), Fraction(1, 4))
        equal = Fraction(_had(quantity, shares | halves | quarters))
    yield Mistake("equal bases", [equal], "took the four bases to be equally common", remedy)


def with_rates(walk: DistancesWalk, stand_in: Quantity) -> Iterator[Mistake]:
    """For an L, where x is what the logarithm would have been taken of."""
    alpha, right = float(walk.numbers.alpha.value), stand_in.value
    x = float(1 - right / alpha) ** -alpha
    remedy = "With gamma rates there is no logarithm; the first hint shows what takes its place."
    yield Mistake("one rate", [math.log(x)], "took the logarithm", remedy)
    with np.errstate(over="ignore"):
        powers = [alpha * (1 - np.float_power(x, p)) for p in (1 / alpha, -alpha, alpha)]
    remedy = f"The power is −1 / α, which is −{1 / alpha:.4g}."
    yield Mistake("wrong power", list(map(float, powers)), "used another power", remedy)
    remedy = "Multiply what is in the brackets by α."
    yield Mistake("forgets alpha", [right / alpha], "left out the α in front", remedy)


def uncorrected(walk: DistancesWalk, a: int, b: int) -> Iterator[Mistake]:
    tally, distance = walk.numbers.tally(a, b), walk.working(a, b)[-1].value
    share = (tally.differences / tally.compared).value
    remedy = "Put it into the model's formula; the first hint shows that."
    yield Mistake("uncorrected", [share], "gave the share of sites that differ", remedy)
    if not walk.model.alpha:
        remedy = "The formula needs the natural logarithm: the ln key, not log."
        yield Mistake("base 10", [distance / math.log(10)], "took logarithms to base 10", remedy)
