"""Distances from sequences by hand."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any, ClassVar

from phylostep.calculation.expression import Quantity
from phylostep.calculation.formula_text import in_symbols
from phylostep.calculation.worked_line import WorkedLine
from phylostep.data.wording import listed
from phylostep.methods.distances import mistakes
from phylostep.methods.distances.counts import Detail
from phylostep.methods.distances.lesson import DistancesWalk
from phylostep.stepping.panels import AlignmentPanel
from phylostep.stepping.step import Step
from phylostep.teaching.exercise import Exercise, check_by_hand
from phylostep.teaching.questions import OPERANDS, MistakesOnDemand, NumberQuestion
from phylostep.teaching.sheet import Blank, Part, Section, SheetCell, SheetTable
from phylostep.teaching.sheet_parts import about_characters, alignment_table
from phylostep.teaching.ties import QuizAnswers

MOST_SITES = 40
ASKING = {
    "p": "the share of the compared {site}s at which they differ",
    "P": "the share of the compared {site}s with a transition (A with G, or C with T)",
    "P1": "the share of the compared {site}s that have A with G",
    "P2": "the share of the compared {site}s that have C with T",
    "Q": "the share of the compared {site}s with a transversion (any other difference)",
}


class DistancesExercise(Exercise):
    walk: DistancesWalk
    kinds: ClassVar = {
        "share": "Shares of sites",
        "term": "Parts of the formula",
        "distance": "Distances",
    }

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

    def _bases_screen(self, _hints: int) -> Step:
        step = self.walk[0]
        sequences, table, *_ = step.panels
        assert isinstance(sequences, AlignmentPanel)
        return replace(step, panels=(replace(sequences, most_sites=MOST_SITES), table))

    @property
    def task(self) -> str:
        walk, nouns = self.walk, self.walk.alignment.nouns
        task = (
            f"Work out the {walk.model.full_title}, d, for each pair of {nouns.sequences}."
            f" {walk.about_model} Compare only the {nouns.site}s at which both have a definite"
            f" {nouns.letter}."
        )
        states = f"There are {walk.counts.states} states."
        return f"{task} {states}" if walk.model.name.startswith("jc69") else task

    @property
    def formulas(self) -> Mapping[str, str]:
        shared, (*steps, last) = self.walk.numbers.working(0, 1)
        named = [*((each.name, each) for each in (*shared, *steps)), ("d", last)]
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
        tally = self.walk.numbers.tally(a, b)
        return {
            Detail.ANY_DIFFERENCE: [tally.compared, tally.differences],
            Detail.TRANSVERSIONS: [tally.compared, tally.transitions, tally.transversions],
            Detail.BOTH_TRANSITIONS: [
                tally.compared,
                tally.a_with_g,
                tally.c_with_t,
                tally.transversions,
            ],
        }[self.walk.model.detail]

    def _asking(self, symbol: str) -> str:
        return ASKING[symbol].format(site=self.walk.alignment.noun)

    def ask(self) -> Iterator[Section]:
        walk, pairs = self.walk, combinations(range(len(self.walk.alignment)), 2)
        if walk.model.weighs_bases:
            yield self._bases()
        steps = [each.name for each in (*self._counts(0, 1), *walk.working(0, 1)[:-1])]
        rows = [list(self._row(position, *pair)) for position, pair in enumerate(pairs, 1)]
        meanings = [f"{name} is {self._asking(name)}." for name in steps if name in ASKING]
        note = " ".join([*meanings, f"d is the {walk.model.full_title}."])
        table = SheetTable("Distances", [["pair", *steps, "d"], *rows], note)
        yield Section("Each pair", [table])

    def _known(self, quantity: Quantity) -> str:
        assert quantity.derive
        operands = WorkedLine.of(quantity.derive()).operands
        return listed([f"{each.name} = {each.written(self.walk.style)}" for each in operands], 12)

    def _bases(self) -> Section:
        walk, (_, *shared) = self.walk, self.walk.numbers.working(0, 1).shared
        counts = tuple(each.key for each in walk.numbers.bases)
        row: list[SheetCell] = ["value"]
        for at, quantity in enumerate(shared):
            is_counting = at < len(counts)
            how = "Count over all the sequences" if is_counting else f"Use {self._known(quantity)}"
            question = NumberQuestion(
                name=quantity.name,
                kind="share" if is_counting else "term",
                prompt=f"Work out {quantity.name}, {quantity.meaning}. {how}.",
                screen=self._bases_screen,
                quantity=quantity,
                secrets=counts[at : at + 1],
                style=walk.style,
                mistakes=MistakesOnDemand(mistakes.with_bases(walk, quantity, is_counting)),
            )
            row.append(Blank.of(question, [quantity.name]))
        note = "π is a share of all the definite bases. R stands for A or G, and Y for the others."
        table = SheetTable("Shares and weights", [["", *(each.name for each in shared)], row], note)
        return Section("The bases", [table])

    def _row(self, position: int, a: int, b: int) -> Iterator[SheetCell]:
        walk, labels = self.walk, self.walk.alignment.labels
        working, both = walk.working(a, b), f"{labels[a]} and {labels[b]}"
        counts = tuple(each.key for each in walk.numbers.tally(a, b)[2:] if each)
        yield both
        yield from (Blank(each.written(walk.style)) for each in self._counts(a, b))
        for quantity in working:
            if quantity.name == "b":
                yield Blank(quantity)
                continue
            is_distance, is_share = quantity is working[-1], quantity.name in ASKING
            is_counting = is_share or len(working) == 1
            if is_distance:
                what, kind = f"their {walk.model.title}", "distance"
                slips = mistakes.uncorrected(walk, a, b)
            else:
                what, kind = quantity.meaning, "term"
                slips = mistakes.with_rates(walk, quantity)
            if is_share:
                what, kind = self._asking(quantity.name), "share"
            if is_counting:
                slips = mistakes.miscounts(walk, a, b, quantity)
            else:
                what += f", from {self._known(quantity)}"
            question = NumberQuestion(
                name=f"{both}, {'distance' if is_distance else quantity.name}",
                kind=kind,
                prompt=f"Compare {both}. Work out {quantity.name}, {what}.",
                screen=partial(self._screen, position),
                quantity=quantity,
                secrets=counts if is_counting else (),
                style=walk.style,
                advice=" ".join(
                    f"{each.name} is {each.meaning}."
                    for each in working[:-1]
                    if is_distance and not walk.model.alpha
                ),
                mistakes=MistakesOnDemand(slips),
            )
            yield Blank.of(question, [f"{'d' if is_distance else quantity.name} of {both}"])

    def tie_safe(self) -> QuizAnswers:
        asked = (each.quantity for each in self.questions if each.kind == "distance")
        answers = {each.name: each.value for each in asked if each}
        return answers | {"The largest of the distances": max(answers.values())}
