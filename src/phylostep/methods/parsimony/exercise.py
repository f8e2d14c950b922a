"""Stepwise addition and NNI by hand: score each alternative, and take the best."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import ClassVar, Self

from phylostep.calculation.expression import Quantity
from phylostep.data.errors import InputError
from phylostep.methods.fitch.exercise import counts_states
from phylostep.methods.parsimony.lesson import SearchWalk
from phylostep.methods.parsimony.scored_tree import ScoredTree
from phylostep.methods.scoring.columns import MOST_SITES_ONE_BY_ONE, on_order_and_weights
from phylostep.stepping.panels import Note, Option, Panel
from phylostep.stepping.step import Choice, Step
from phylostep.teaching.arithmetic import Unreadable
from phylostep.teaching.exercise import Exercise, check_by_hand
from phylostep.teaching.questions import (
    OPERANDS,
    WORKED,
    ChoiceQuestion,
    Mistake,
    NumberQuestion,
    Question,
    names_in,
)
from phylostep.trees.stepwise import KEEP, Placement, Swap
from phylostep.trees.topology import branches

RULE = "Parsimony prefers the tree that needs the fewest changes, so take the lowest score."


def _options(labels: Sequence[str]) -> list[Option]:
    return [Option(label, label) for label in labels]


class SearchExercise(Exercise):
    walk: SearchWalk
    kinds: ClassVar = {"score": "Scoring trees", "placement": "Placing a taxon", "swap": "Swaps"}

    most_taxa = 8

    def __init__(self, walk: SearchWalk) -> None:
        alignment = walk.columns.alignment
        check_by_hand(alignment.n_sites, f"{alignment.noun}s", 1, MOST_SITES_ONE_BY_ONE)
        self.walk = walk
        self.steps = self.walk.decisions
        # By hand, NNI stops where no swap helps, though a way round through ties may go on.
        decisions = walk.search.stepwise.decisions
        detours = [
            at for at, each in enumerate(decisions) if isinstance(each, Swap) and each.detour
        ]
        self.decisions = decisions[: min(detours, default=len(decisions))]

    def after(self, question: Question, choice: Choice) -> Self:
        if question.kind == "score":
            return self
        assert isinstance(question.group, int)
        return type(self)(replace(self.walk, search=self.walk.search.fork(question.group, choice)))

    def _step(self, title: str, stage: str, scored: ScoredTree, hints: int, *trees: Panel) -> Step:
        sequences = self.steps.alignment_panel(scored, len(scored.tree.labels) - 1)
        shown = sequences if hints >= OPERANDS else replace(sequences, margins=())
        return Step(title, stage, (), (shown, *trees), self.walk.style)

    def _score(
        self, index: int, name: str, prompt: str, scored: ScoredTree, sheet: Callable[[int], Step]
    ) -> Question:
        columns, alignment = self.walk.columns, self.walk.columns.alignment
        advice = (
            f"A {alignment.noun} needs one change if a single branch parts its two "
            f"{alignment.nouns.letter}s, and more if none does. Fitch's method counts"
            " them."
        )
        times = ", each times its weight" if alignment.n_weighted else ""
        return NumberQuestion(
            name=f"decision {index + 1}, {name}",
            kind="score",
            prompt=f"{prompt} Add up the {columns.unit}s over all {alignment.noun}s{times}.",
            sheet=sheet,
            group=index,
            quantity=scored.score(name),
            style=self.walk.style,
            advice=" ".join([advice, *on_order_and_weights(alignment)]),
            mistakes=[counts_states(columns, range(len(columns)), len(scored.tree.labels))],
        )

    def ask(self) -> Iterator[Question]:
        first = self.steps.tree_before(0)
        yield self._score(
            -1,
            "score",
            "The first three taxa can be joined in just one way. What is its score?",
            first,
            lambda hints: self._step("The first tree", "Start", first, hints, first.panel("")),
        )
        for index, decision in enumerate(self.decisions):
            if isinstance(decision, Placement):
                yield from self._placing(index, decision)
            elif isinstance(decision, Swap):
                yield from self._swapping(index, decision)

    def _placing(self, index: int, placement: Placement) -> Iterator[Question]:
        steps, before = self.steps, self.steps.tree_before(index)
        taxon, places = steps.group_name(1 << placement.taxon), steps.place_names(placement, before)
        trees = [steps.outcome(index, option) for option in range(len(places))]
        names = [f"score(next to {place})" for place in places]
        scores = [tree.score(name) for tree, name in zip(trees, names, strict=True)]
        options = _options([f"Next to {place}" for place in places])
        ends = [before.branch_to(before.sides[end]) for end in branches(placement.before).tolist()]
        notes = [
            Note(end, (score,), (), True, o)
            for end, score, o in zip(ends, scores, options, strict=True)
        ]
        title, stage = f"Try {taxon} on every branch", f"Taxon {placement.taxon + 1}"

        def sheet(option: int | None) -> Callable[[int], Step]:
            if option is None:
                return lambda _: self._step(
                    title, stage, trees[0], 0, before.panel("", notes=notes)
                )
            tried = trees[option].panel(f"With {taxon} there", [placement.taxon])
            so_far = before.panel(f"Without {taxon}", [ends[option]], notes)
            return lambda hints: self._step(title, stage, trees[option], hints, so_far, tried)

        for option, place in enumerate(places):
            prompt = f"What is the score with {taxon} next to {place}?"
            yield self._score(index, names[option], prompt, trees[option], sheet(option))
        yield self._choice(
            index, "placement", f"Where does {taxon} go?", options, scores, sheet(None)
        )

    def _swapping(self, index: int, swap: Swap) -> Iterator[Question]:
        steps = self.steps
        mover, sister, partners = steps.swap_groups(swap)
        swaps = [
            f"Swap {steps.group_name(mover)} with {steps.group_name(each)}" for each in partners
        ]
        options = _options(["Keep the tree", *swaps])
        trees = [steps.outcome(index, option) for option in range(3)]
        names = ["score(as it is)", "score(first swap)", "score(second swap)"]
        scores = [tree.score(name) for tree, name in zip(trees, names, strict=True)]
        panels = []
        for tree, moved, score, offer in zip(
            trees, [mover, *partners], scores, options, strict=True
        ):
            branch = tree.branch_to(sister | moved)
            panels.append(
                tree.panel(offer.label, [branch], [Note(branch, (score,), (), True, offer)])
            )
        title, stage = "Try both swaps", "Nearest-neighbor interchange"

        def sheet(option: int) -> Callable[[int], Step]:
            return lambda hints: self._step(
                title, stage, trees[option], hints, panels[KEEP], panels[option]
            )

        for option in (1, 2):
            prompt = f"{options[option].label}, across the thick branch. What is the score now?"
            yield self._score(index, names[option], prompt, trees[option], sheet(option))
        all_three = Step(title, stage, (), tuple(panels), self.walk.style)
        yield self._choice(
            index, "swap", "Which tree do we go on with?", options, scores, lambda _: all_three
        )

    def _choice(
        self,
        index: int,
        kind: str,
        prompt: str,
        options: Sequence[Option],
        scores: Sequence[Quantity],
        sheet: Callable[[int], Step],
    ) -> Question:
        labels, values = self.walk.columns.alignment.labels, self.decisions[index].scores
        how = "Choose one of: " + "; ".join(option.label for option in options) + "."

        def read(answer: object) -> int:
            for at, option in enumerate(options):
                if str(answer).strip().casefold() == option.label.casefold():
                    return at
            try:
                if str(answer).strip().casefold() == "keep":
                    return self.steps.option_named(index, [])
                return self.steps.option_named(
                    index, [labels[at] for at in names_in(answer, labels, how)]
                )
            except InputError:
                raise Unreadable(how) from None

        best = (values == values.min()).nonzero()[0].tolist()
        worst = (values == values.max()).nonzero()[0].tolist()
        return ChoiceQuestion(
            name=f"decision {index + 1}, {kind}",
            kind=kind,
            prompt=prompt,
            sheet=sheet,
            group=index,
            read=read,
            right=best,
            say=lambda option: options[option].label[0].lower() + options[option].label[1:],
            rule=RULE,
            pointer="The scores to compare are marked.",
            lit={
                OPERANDS: [score.key for score in scores],
                WORKED: [scores[at].key for at in best],
            },
            options=tuple(options),
            mistakes=[Mistake("highest score", worst, "picked the highest score", RULE)],
        )

    def finish(self) -> Step:
        last = self.steps.tree_before(len(self.decisions))
        prose = "No swap improves on ", last.score(), ", so the search stops here."
        step = self._step(
            "No swap helps", "Finish", last, OPERANDS, last.panel(f"Score {last.value}")
        )
        return replace(step, prose=prose, featured=(last.score(),))
