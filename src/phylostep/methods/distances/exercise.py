"""Distances from sequences by hand."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import combinations
from typing import Any, ClassVar

from phylostep.calculation.expression import Quantity, evaluated
from phylostep.calculation.formula_text import in_symbols
from phylostep.data.exact import Number
from phylostep.data.wording import listed
from phylostep.methods.distances.counts import Tally
from phylostep.methods.distances.lesson import DistancesWalk
from phylostep.stepping.panels import AlignmentPanel
from phylostep.stepping.step import Step
from phylostep.teaching.exercise import Exercise, check_by_hand
from phylostep.teaching.questions import OPERANDS, Mistake, MistakesOnDemand, NumberQuestion
from phylostep.teaching.sheet import Blank, Part, Section, SheetCell, SheetTable
from phylostep.teaching.sheet_parts import about_characters, alignment_table
from phylostep.teaching.ties import QuizAnswers

MOST_SITES = 40
ASKING = {
    "p": "the share of the compared {site}s at which they differ",
    "P": "the share of the compared {site}s with a transition (A with G, or C with T)",
    "Q": "the share of the compared {site}s with a transversion (any other difference)",
}


class DistancesExercise(Exercise):
    walk: DistancesWalk
    kinds: ClassVar = {"share": "Shares of sites", "distance": "Distances"}

    def __init__(self, walk: Any) -> None:
        check_by_hand(len(walk.alignment), "sequences", fewest=2)
        check_by_hand(walk.alignment.n_sites, f"{walk.alignment.noun}s", 1, MOST_SITES)
        self.walk = walk

    def _screen(self, position: int, hints: int) -> Step:
        step = self.walk[position]
        sequences, table = step.panels
        assert isinstance(sequences, AlignmentPanel)
        kinds = sequences.kinds if hints >= OPERANDS else ()
        shown = replace(sequences, kinds=kinds, focus=0, most_sites=MOST_SITES)
        return replace(step, panels=(shown, table), marks={})

    @property
    def task(self) -> str:
        walk, nouns = self.walk, self.walk.alignment.nouns
        task = (
            f"Work out the {walk.model.title}, d, for each pair of {nouns.sequences}."
            f" {walk.about_model} Compare only the {nouns.site}s at which both have a definite"
            f" {nouns.letter}."
        )
        states = f"There are {walk.tally(0, 1).states.value} states."
        return f"{task} {states}" if walk.model.name == "jc69" else task

    @property
    def formulas(self) -> Mapping[str, str]:
        *steps, last = self.walk.working(0, 1)
        named = [*((each.name, each) for each in steps), ("d", last)]
        return {name: in_symbols(name, each.derive()) for name, each in named if each.derive}

    def data(self) -> Iterator[Part]:
        alignment, nouns = self.walk.alignment, self.walk.alignment.nouns
        yield alignment_table(
            alignment,
            f"For each pair, leave out the {nouns.site}s where either has a gap or an unsure"
            f" {nouns.letter}.",
        )
        yield from about_characters(alignment, with_order_and_weight=False)

    def _counts(self, a: int, b: int) -> list[Quantity]:
        tally = self.walk.tally(a, b)
        if self.walk.model.counts_transversions:
            return [tally.compared, tally.transitions, tally.transversions]
        return [tally.compared, tally.differences]

    def _asking(self, symbol: str) -> str:
        return ASKING[symbol].format(site=self.walk.alignment.noun)

    def ask(self) -> Iterator[Section]:
        walk, pairs = self.walk, combinations(range(len(self.walk.alignment)), 2)
        steps = [each.name for each in (*self._counts(0, 1), *walk.working(0, 1)[:-1])]
        rows = [list(self._row(position, *pair)) for position, pair in enumerate(pairs, 1)]
        meanings = [f"{name} is {self._asking(name)}." for name in steps if name in ASKING]
        note = " ".join([*meanings, f"d is the {walk.model.title}."])
        table = SheetTable("Distances", [["pair", *steps, "d"], *rows], note)
        yield Section("Each pair", [table])

    def _row(self, position: int, a: int, b: int) -> Iterator[SheetCell]:
        walk, labels = self.walk, self.walk.alignment.labels
        working, both = walk.working(a, b), f"{labels[a]} and {labels[b]}"
        yield both
        yield from (Blank(each.written(walk.style)) for each in self._counts(a, b))
        for quantity in working:
            is_distance = quantity is working[-1]
            if not is_distance and quantity.name not in ASKING:
                yield Blank(quantity)
                continue
            what = f"their {walk.model.title}" if is_distance else self._asking(quantity.name)
            is_counting = not is_distance or len(working) == 1
            if not is_counting:
                known = [f"{each.name} = {each.written(walk.style)}" for each in working[:-1]]
                what += f", from {listed(known)}"
            mistakes = self._miscounts(a, b, quantity) if is_counting else self._uncorrected(a, b)
            question = NumberQuestion(
                name=f"{both}, {'distance' if is_distance else quantity.name}",
                kind="distance" if is_distance else "share",
                prompt=f"Compare {both}. Work out {quantity.name}, {what}.",
                screen=partial(self._screen, position),
                quantity=quantity,
                secrets=tuple(each.key for each in walk.tally(a, b)[:4] if is_counting),
                style=walk.style,
                advice=" ".join(
                    f"{each.name} is {each.meaning}." for each in working[:-1] if is_distance
                ),
                mistakes=MistakesOnDemand(mistakes),
            )
            yield Blank.of(question, [f"{'d' if is_distance else quantity.name} of {both}"])

    def tie_safe(self) -> QuizAnswers:
        asked = (each.quantity for each in self.questions if each.kind == "distance")
        answers = {each.name: each.value for each in asked if each}
        return answers | {"The largest of the distances": max(answers.values())}

    def _miscounts(self, a: int, b: int, quantity: Quantity) -> Iterator[Mistake]:
        alignment, nouns = self.walk.alignment, self.walk.alignment.nouns
        tally = Tally(*(each.value for each in self.walk.tally(a, b)))

        def had(**counts: Number) -> Number:
            assert quantity.derive
            return evaluated(quantity.derive(), lambda each: counts.get(each.name, each.value))

        matches = tally.compared - tally.differences
        remedy = f"Count the {nouns.site}s at which the two {nouns.letter}s are not the same."
        yield Mistake("counts matches", [had(differences=matches)], "counted the matches", remedy)
        # Taking a gap for a letter makes these sites differ too.
        unequal = int((alignment.codes[a] != alignment.codes[b]).sum()) - tally.differences
        sites = Fraction(alignment.n_sites)
        more = {
            "differences": tally.differences + unequal,
            "transversions": tally.transversions + unequal,
        }
        yield Mistake(
            "counts gaps",
            [had(**more), had(compared=sites), had(compared=sites, **more)],
            f"counted a {nouns.site} with a gap",
            f"Leave such {nouns.site}s out altogether, both of the differences and of the"
            f" {nouns.site}s compared.",
        )
        remedy = f"Divide by the number of {nouns.site}s compared."
        yield Mistake("forgets to divide", [had(compared=Fraction(1))], "forgot to divide", remedy)
        if self.walk.model.counts_transversions:
            swapped = had(transitions=tally.transversions, transversions=tally.transitions)
            remedy = (
                "Transitions are A with G, and C with T; all other differences are transversions."
            )
            yield Mistake("swaps kinds", [swapped], "swapped transitions and transversions", remedy)

    def _uncorrected(self, a: int, b: int) -> Iterator[Mistake]:
        tally, distance = self.walk.tally(a, b), self.walk.working(a, b)[-1].value
        share = (tally.differences / tally.compared).value
        remedy = "Put it into the model's formula; the first hint shows that."
        yield Mistake("uncorrected", [share], "gave the share of sites that differ", remedy)
        remedy = "The formula needs the natural logarithm: the ln key, not log."
        yield Mistake("base 10", [distance / math.log(10)], "took logarithms to base 10", remedy)
