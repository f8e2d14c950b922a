"""Branch and bound by hand: cut or go on, count what is spared, and keep the bound up to date."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from operator import mul
from typing import ClassVar

import numpy as np

from phylostep.calculation.expression import Quantity
from phylostep.data.errors import InputError
from phylostep.data.wording import listed
from phylostep.methods.parsimony import formulas
from phylostep.methods.parsimony.lesson import SearchWalk
from phylostep.methods.parsimony.pruning_steps import Moment
from phylostep.methods.scoring.columns import MOST_SITES_ONE_BY_ONE
from phylostep.stepping.panels import Option
from phylostep.stepping.step import Step
from phylostep.teaching.arithmetic import Unreadable
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.questions import OPERANDS, ChoiceQuestion, Mistake, NumberQuestion
from phylostep.teaching.sheet import Blank, Part, Section, Sentence, SheetCell, SheetTable
from phylostep.teaching.sheet_parts import about_characters, alignment_table
from phylostep.trees.topology import places_on

SIZES = (5, 6, 7)
MOST_PARTIAL_TREES = 30
CUT, GO_ON = "cut", "go on"
RULE = "Cut a partial tree only if every tree that grows from it must score more than the bound."
MULTIPLY = "Each later taxon can go on any branch, and adds two more, so multiply those numbers."


def _read(answer: object) -> str:
    if (typed := " ".join(str(answer).casefold().split())) not in (CUT, GO_ON):
        raise Unreadable(f'Answer "{CUT}" or "{GO_ON}".')
    return typed


def can_be_done_by_hand(walk: SearchWalk) -> bool:
    is_short = walk.taxa in SIZES and walk.alignment.n_sites <= MOST_SITES_ONE_BY_ONE
    return bool(is_short and walk.pruning and len(walk.pruning.visits) <= MOST_PARTIAL_TREES)


class PruningExercise(Exercise):
    walk: SearchWalk
    kinds: ClassVar = {"cut": "Cut or go on", "spared": "Trees spared", "bound": "The bound"}
    title = "Branch and bound"

    def __init__(self, walk: SearchWalk) -> None:
        if not (walk.pruning and can_be_done_by_hand(walk)):
            raise InputError(
                f"Practice in branch and bound takes {SIZES[0]} to {SIZES[-1]} taxa, up to"
                f" {MOST_SITES_ONE_BY_ONE} {walk.alignment.noun}s, and a search of up to"
                f" {MOST_PARTIAL_TREES} partial trees. Use other data, or let"
                ' ps.practice("parsimony", search="exact") make a problem.'
            )
        self.walk, self.steps = walk, walk.pruning
        self.numbers, self.pruning = self.steps.numbers, self.steps.pruning

    @property
    def task(self) -> str:
        labels, nouns, units = (
            self.numbers.labels,
            self.walk.alignment.nouns,
            self.walk.columns.units,
        )
        task = (
            f"A tree’s score is the fewest {units} that it needs. A quick search found a complete"
            f" tree of score {self.pruning.start}: that is the first bound. Start with the tree of"
            f" {listed(labels[:3])}, and add {listed(labels[3:])} in that order, each on every"
            " branch. Follow the lowest score first, as far as it leads. Cut a partial tree that"
            " must go over the bound, but keep a tie. A better complete tree lowers the bound."
        )
        if any(self.pruning.to_come[4:]):
            task += (
                f" A later taxon that brings a new {nouns.letter} to a {nouns.site} adds to the"
                f" score wherever it goes, so count those {units} to come as well."
            )
        return task

    def data(self) -> Iterator[Part]:
        yield alignment_table(self.walk.alignment)
        yield from about_characters(self.walk.alignment)

    def ask(self) -> Iterator[Section]:
        top = ["tree", "score", "at least", "cut or go on", "trees spared", "bound after"]
        rows = [list(self._row(turn)) for turn in range(1, len(self.pruning.visits))]
        # How many partial trees there are is an answer.
        places = map(places_on, range(3, self.walk.taxa - 1))
        spare: list[SheetCell] = [Blank(holds_name=True), *[Blank()] * (len(top) - 1)]
        most = min(MOST_PARTIAL_TREES, sum(accumulate(places, mul)))
        table = SheetTable("", [top, *rows], is_roomy=True, worksheet_rows=[top, *[spare] * most])
        about = "Take a row for each partial tree of four taxa or more. You may need fewer rows."
        yield Section("The partial trees", [about, table])
        yield Section("The count", [Sentence(["Complete trees spared in all:", self._in_all()])])

    def _row(self, turn: int) -> Iterator[SheetCell]:
        numbers, visit = self.numbers, self.pruning.visits[turn]
        trial, decision = visit.trial, self._decision(turn)
        yield Blank.for_name(numbers.name(trial))
        for given in numbers.score(trial), numbers.at_least(trial):
            yield Blank(given.written(self.walk.style))
        yield Blank.for_name(decision.right[0], decision)
        earlier = (each.trial for each in self.pruning.visits[:turn] if not each.trial.offspring)
        if trial.offspring:
            yield None
        elif any(each.taxa == trial.taxa for each in earlier):
            yield Blank(numbers.spared(trial).text)
        else:
            yield Blank.of(self._spared(turn))
        if trial.offspring and trial.taxa + 1 == self.walk.taxa:
            yield Blank.of(self._bound(turn))
        else:
            yield Blank(numbers.bound(visit.record).written(self.walk.style))

    def _screen(self, title: str, turn: int, is_decided: bool) -> Step:
        visit = self.pruning.visits[turn]
        moment = Moment(turn + is_decided, visit.record, visit.trial)
        return self.steps.step(title, moment, with_offspring=is_decided)

    def _wrong_decisions(self, turn: int) -> Iterator[Mistake]:
        numbers, visit = self.numbers, self.pruning.visits[turn]
        trial, bound = visit.trial, numbers.bound(visit.record).value
        least = numbers.at_least(trial).value
        if trial.offspring and least == bound:
            remedy = "It may still lead to an equally good tree, and we want all the best trees."
            yield Mistake("cuts a tie", [CUT], "cut a tree that only equals the bound", remedy)
        elif trial.offspring:
            remedy = "It is under the bound, so it may still lead to the best tree."
            assert trial.parent
            if trial.score > trial.parent.offspring[0].score:
                cause = "kept only the best place, as stepwise addition does"
                yield Mistake("best place only", [CUT], cause, remedy)
            else:
                yield Mistake("rule reversed", [CUT], "took a low score to be bad", remedy)
        elif not formulas.is_cut(trial.score, bound):
            cause = f"left out the {numbers.columns.units} to come"
            yield Mistake("forgets to come", [GO_ON], cause, "Add them to the score first.")
        elif not formulas.is_cut(least, self.pruning.start):
            remedy = "It has fallen since, as a better tree was found."
            yield Mistake("old bound", [GO_ON], "used the first bound", remedy)
        else:
            remedy = "Adding a taxon never lowers a score."
            yield Mistake("hopes to improve", [GO_ON], "hoped that the score could fall", remedy)

    def _decision(self, turn: int) -> ChoiceQuestion:
        numbers, visit = self.numbers, self.pruning.visits[turn]
        trial = visit.trial
        compared = [numbers.bound(visit.record).key, numbers.to_come(trial.taxa).key]
        return ChoiceQuestion(
            name=f"tree {trial.key}, decision",
            kind="cut",
            prompt=f"With {numbers.name(trial)}, the score is {trial.score}. Cut, or go on?",
            screen=lambda _: self._screen("Cut, or go on?", turn, is_decided=False),
            read=_read,
            right=[GO_ON if trial.offspring else CUT],
            rule=RULE,
            pointer="Add anything that is still to come to the score, and compare with the bound.",
            lit={OPERANDS: compared},
            options=(Option("Cut", CUT), Option("Go on", GO_ON)),
            mistakes=list(self._wrong_decisions(turn)),
        )

    def _spared(self, turn: int) -> NumberQuestion:
        trial, n_taxa = self.pruning.visits[turn].trial, self.walk.taxa
        later = places_on(np.arange(trial.taxa, n_taxa)).tolist()
        branches = "An unrooted tree of n taxa has 2 × n − 3 branches, the inner ones included."
        miscounts = [[each + off for each in later] for off in (2, -2)]
        return NumberQuestion(
            name=f"tree {trial.key}, spared",
            kind="spared",
            prompt="How many complete trees would have grown from this one?",
            screen=lambda _: self._screen("Cut", turn, is_decided=True),
            quantity=self.numbers.spared(trial),
            style=self.walk.style,
            advice=branches,
            mistakes=[
                Mistake("adds places", [sum(later)], "added the numbers of branches", MULTIPLY),
                Mistake("next taxon only", later[:1], "counted for the next taxon only", MULTIPLY),
                Mistake(
                    "miscounts branches",
                    [*map(math.prod, miscounts), math.prod(range(trial.taxa, n_taxa))],
                    "miscounted the branches",
                    branches,
                ),
            ],
        )

    def _bound(self, turn: int) -> NumberQuestion:
        numbers, visit = self.numbers, self.pruning.visits[turn]
        before, lowest = numbers.bound(visit.record), numbers.score(visit.trial.offspring[0])
        after = Quantity.worked(
            f"bound after:{turn}", "bound now", formulas.new_bound(before, lowest)
        )
        remedy = "The bound is the lowest score of any complete tree so far."
        return NumberQuestion(
            name=f"tree {visit.trial.key}, bound",
            kind="bound",
            prompt=f"Adding {numbers.taxon(visit.trial.taxa)} makes complete trees. What is the"
            " bound now?",
            screen=lambda _: self._screen("Complete trees", turn, is_decided=True),
            quantity=after,
            style=self.walk.style,
            mistakes=[
                Mistake("keeps the bound", [before.value], "kept the old bound", remedy),
                Mistake(
                    "raises the bound",
                    [each.score for each in visit.trial.offspring],
                    "took a score that is not the lowest so far",
                    remedy,
                ),
                Mistake(
                    "partial bound", [visit.trial.score], "took a partial tree’s score", remedy
                ),
            ],
        )

    def _in_all(self) -> Blank:
        counts, effort = self.numbers.counts, self.pruning.effort
        closing = self.steps.closing()
        remedy = "Take the complete trees that were scored from all that there are."
        cuts = sum(effort.scored[:-1]) - sum(effort.grown)
        question = NumberQuestion(
            name="trees spared in all",
            kind="spared",
            prompt=f"The search is over, and it scored {counts.complete.text} complete trees. How"
            f" many of all those of {self.walk.taxa} taxa was it spared?",
            screen=lambda _: replace(closing, panels=closing.panels[1:]),
            quantity=counts.spared,
            style=self.walk.style,
            mistakes=[
                Mistake(
                    "counts cuts", [cuts], "counted the cuts", "Each cut spares several trees."
                ),
                Mistake("all trees", [counts.possible.value], "counted all the trees", remedy),
            ],
        )
        return Blank.of(question)

    def finish(self) -> Step:
        return self.steps.closing()
