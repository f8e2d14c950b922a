"""Counting trees by hand."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import ClassVar

from phylostep.calculation.expression import Quantity
from phylostep.data.exact import Number
from phylostep.data.taxa_alone import TaxaAlone
from phylostep.methods.count_trees.lesson import CountingWalk
from phylostep.stepping.step import Step
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.order import Order
from phylostep.teaching.questions import Mistake, NumberQuestion
from phylostep.teaching.simulated import animal_names
from phylostep.teaching.subjects import Data, Problem, Subject

MULTIPLY = "Each tree so far has that many places, so multiply."
MISTAKES = {
    "tips only": ("counted only the branches that end in a tip", "Inner branches are places too."),
    "one late": ("counted the new branches too", "Count those of the tree before the taxon joins."),
    "one early": ("left out the last taxon’s branches", "Count those of the finished tree."),
    "adds": ("added the places to the trees", MULTIPLY),
    "one tree": ("counted from one tree only", MULTIPLY),
}


class CountingExercise(Exercise):
    walk: CountingWalk
    kinds: ClassVar = {"places": "Places", "trees": "Numbers of trees"}
    task = (
        "Three taxa have one unrooted tree. Add the others one by one, and count the trees. Every"
        " fork has three branches."
    )

    def _question(
        self, number: Quantity, prompt: str, n: int, slips: Mapping[str, Number]
    ) -> NumberQuestion:
        """About the nth taxon, or about the root if that is one more than there are."""
        walk = self.walk
        table = walk.table_of(range(3, min(n, walk.n) + 1), n, with_roots=False)
        panels = table, walk.drawn(n - 1, f"One tree of {n - 1} taxa")
        return NumberQuestion(
            name=number.key,
            kind="places" if number is walk.places(n) else "trees",
            prompt=prompt,
            quantity=number,
            style=walk.style,
            screen=lambda _: Step("Count the trees", "", (), panels, walk.style),
            mistakes=[
                Mistake(name, [value], *MISTAKES[name])
                for name, value in slips.items()
                if value != number.value
            ],
        )

    def ask(self) -> Iterator[NumberQuestion]:
        walk = self.walk
        for n in range(4, walk.n + 1):
            places, before = walk.places(n).value, walk.unrooted(n - 1).value
            prompt = f"A tree has {n - 1} taxa. How many places has it for one more?"
            slips = {"tips only": n - 1, "one late": walk.places(n + 1).value}
            yield self._question(walk.places(n), prompt, n, slips)
            prompt = f"How many unrooted trees of {n} taxa are there?"
            slips = {"adds": before + places, "one tree": places}
            yield self._question(walk.unrooted(n), prompt, n, slips)
        n, count = walk.n, walk.unrooted(walk.n).value
        prompt = f"How many rooted trees of {n} taxa are there?"
        slips = {"tips only": count * n, "one early": count * walk.places(n).value}
        yield self._question(walk.rooted(n), prompt, n + 1, slips)


class CountingSubject(Subject):
    exercise = CountingExercise
    taxa = (3, 8)
    has_homework = False

    def make(self, order: Order, model: Problem) -> Data:
        names = Random(order.seed).sample(animal_names(order), order.taxa)
        return {"taxa": TaxaAlone(tuple(names))}


SUBJECT = CountingSubject()
