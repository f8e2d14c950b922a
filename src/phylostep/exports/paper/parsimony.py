"""Scoring a tree, and searching for one, on paper."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from phylostep.calculation.expression import Quantity
from phylostep.data.alignment import Alignment
from phylostep.data.wording import listed
from phylostep.exports.paper.blocks import (
    Block,
    Cell,
    Layout,
    about_characters,
    beside,
    heads,
    section,
    sentence,
    sequences,
    site_name,
    table,
    text,
)
from phylostep.exports.paper.drawing import drawing
from phylostep.methods.fitch.exercise import (
    MANY_ORDERED_RULE,
    ORDERED_RULE,
    SET_RULE,
    FitchExercise,
)
from phylostep.methods.parsimony.exercise import SearchExercise
from phylostep.methods.sankoff.exercise import SankoffExercise
from phylostep.methods.scoring.exercise import ScoringExercise
from phylostep.stepping.panels import MatrixPanel
from phylostep.teaching.questions import ChoiceQuestion
from phylostep.trees.stepwise import Placement, Swap

ScoringT = TypeVar("ScoringT", bound=ScoringExercise)


class ScoringLayout(Layout[ScoringT]):
    @property
    def alignment(self) -> Alignment:
        return self.exercise.walk.columns.alignment

    def row_head(self, site: int) -> list[Cell]:
        return heads(site_name(self.alignment, site))

    def site_title(self, site: int) -> str:
        spoken = self.alignment.spoken(site)
        return spoken[0].upper() + spoken[1:]

    def going_down(self) -> Block:
        rule = self.exercise.state_rule
        rules = f"{rule(is_root=True)} {rule(is_root=False)}"
        if self.alignment.n_ordered and rule(False, is_ordered=True) != rule(False):
            rules += " In an ordered character, it takes the nearest."
        return text(f"Then go down the tree, and give each ancestor one state. {rules}")

    def data(self) -> Iterator[Block]:
        walk = self.exercise.walk
        yield beside(
            *sequences(walk.columns.alignment),
            *self.costs(),
            drawing(walk.tree, walk.names, width=12 * len(self.exercise.up), elbows=True),
        )
        yield from about_characters(self.alignment)

    def costs(self) -> Iterable[Block]:
        return ()

    def explained(self, site: int, numbers: Sequence[Quantity]) -> Iterator[Block]:
        exercise, walk = self.exercise, self.exercise.walk
        states, parents = exercise.states(site), walk.tree.parents
        changed = [
            node for node, parent in enumerate(parents[:-1]) if states[node] != states[parent]
        ]
        if not self.solved or not changed:
            return
        words = walk.states_at(site)
        names = [f"{name}: {words[states[node]]}" for node, name in enumerate(walk.names)]
        caption = "Thick branches have a change."
        picture = drawing(walk.tree, names, (), caption, 16 * len(exercise.up), changed, True)
        yield section(self.site_title(site), beside(picture))
        yield from self.working([*numbers, walk.site_score(site)])
        for node in exercise.down:
            right = exercise.right_states(site, node, states.get(parents[node]))
            letters = [words[state] for state in right]
            yield from self.tie(words[states[node]], letters, f" at {walk.names[node]}")

    def total(self) -> Block:
        weighted = ", with each score times its weight," if self.alignment.n_weighted else ""
        return sentence(
            f"The tree’s score{weighted} is", self.answer(self.exercise.walk[-1].featured[0])
        )


class FitchLayout(ScoringLayout[FitchExercise]):
    def task(self) -> Iterator[Block]:
        is_binary = all(len(each) <= 2 for each in self.exercise.tree.children)
        yield text(
            f"Find the fewest {self.exercise.walk.site_score_name} that this tree needs. At each"
            f" {self.alignment.noun}, go up the tree and give each ancestor a set of states."
            f" {SET_RULE} That counts as one change."
            + " Where there are more than two children, take the states that most of them allow,"
            " and count a change for each child left out." * (not is_binary)
        )
        if self.alignment.n_ordered:
            many = "" if is_binary else f" With more children: {MANY_ORDERED_RULE}"
            yield text(ORDERED_RULE + many)

    def work(self) -> Iterator[Block]:
        exercise, walk = self.exercise, self.exercise.walk
        sites = range(len(walk.columns))
        sets = [[walk.state_set(site, node) for node in exercise.up] for site in sites]
        rising = [
            [*self.row_head(site), *map(self.answer, [*sets[site], walk.site_score(site)])]
            for site in sites
        ]
        header = heads(exercise.noun, *(each.name for each in sets[0]), walk.site_score_name)
        yield section("Up to the root", beside(*table("", header, rising)), self.total())
        falling = [
            [
                *self.row_head(site),
                *(self.answer(walk.states_at(site)[states[n]]) for n in exercise.down),
            ]
            for site, states in enumerate(map(exercise.states, sites))
        ]
        header = heads(exercise.noun, *(walk.names[node] for node in exercise.down))
        yield section("Down to the leaves", self.going_down(), beside(*table("", header, falling)))
        for site in sites:
            yield from self.explained(site, sets[site])


class SankoffLayout(ScoringLayout[SankoffExercise]):
    def task(self) -> Iterator[Block]:
        noun = self.alignment.noun
        yield text(
            "Find the lowest cost of this tree; c is the cost of a change from a row’s state to a"
            f" column’s. At each {noun}, a leaf costs 0 for its own state and ∞ for any other."
            " Going up the tree, an ancestor’s cost S for a state is the sum of the cheapest ways"
            " to its children, each way being a change plus the child’s own cost."
            f" The {noun} costs the least of the root’s costs."
        )

    def costs(self) -> Iterator[Block]:
        """One table for all the characters that have the same states and order."""
        walk = self.exercise.walk
        alike: dict[object, list[int]] = {}
        for site in range(len(walk.columns)):
            kind = walk.states_at(site), self.alignment.character(site).ranks
            alike.setdefault(kind, []).append(site)
        for sites in alike.values():
            (panel,) = walk.tables(sites[0])
            assert isinstance(panel, MatrixPanel)
            numbers = listed([str(self.alignment.number(site)) for site in sites], len(sites))
            title = f"Costs for {numbers}" if len(alike) > 1 else "Costs"
            yield from self.matrix(replace(panel, title=title), self.given)

    def work(self) -> Iterator[Block]:
        exercise, walk = self.exercise, self.exercise.walk
        tables, explanations = [], []
        for site in range(len(walk.columns)):
            states, rows, finite = exercise.states(site), [], []
            words = walk.states_at(site)
            for node in exercise.up:
                costs = [walk.cost(site, node, state) for state in range(len(words))]
                answers = *map(self.answer, costs), self.answer(words[states[node]])
                rows.append([*heads(walk.names[node]), *answers])
                finite += [cost for cost in costs if math.isfinite(cost.value)]
            tables += table(self.site_title(site), heads("S", *words, "state"), rows)
            explanations.append(self.explained(site, finite))
        yield section("Costs and states", self.going_down(), beside(*tables))
        sites = range(len(walk.columns))
        rows = [[*self.row_head(site), self.answer(walk.site_score(site))] for site in sites]
        yield section(
            "The score", beside(*table("", heads(exercise.noun, "cost"), rows)), self.total()
        )
        for blocks in explanations:
            yield from blocks


class SearchLayout(Layout[SearchExercise]):
    @property
    def title(self) -> str:
        return "Searching by parsimony"

    def task(self) -> Iterator[Block]:
        columns = self.exercise.walk.columns
        yield text(
            f"A tree’s score is the fewest {columns.unit}s that it needs, over all"
            f" {columns.alignment.noun}s. Start with the"
            " unrooted tree of the first three taxa. Add the others in order, each on the branch"
            " that gives the lowest score. If branches tie, take any of them."
        )

    def data(self) -> Iterator[Block]:
        yield beside(*sequences(self.exercise.walk.columns.alignment))
        yield from about_characters(self.exercise.walk.columns.alignment)

    def _working(self, index: int, prefix: str = "") -> Iterator[Block]:
        asked = [each for each in self.exercise.questions if each.group == index]
        scores = [each.quantity for each in asked if each.quantity]
        yield from self.working(replace(each, name=prefix + each.name) for each in scores)
        if isinstance(choice := asked[-1], ChoiceQuestion):
            taken, *right = (
                f"“{choice.say(option)}”"
                for option in (self.exercise.decisions[index].taken, *choice.right)
            )
            yield from self.tie(taken, right)

    def _tree(self, index: int) -> Block:
        def draw() -> Block:
            return beside(drawing(self.exercise.steps.tree_before(index).tree, width=60))

        return self.picture(draw, "Draw the tree that you now have.", 30)

    def work(self) -> Iterator[Block]:
        steps = self.exercise.steps
        first = steps.tree_before(0)
        words = f"The tree of {listed(first.tree.labels)} has the score"
        yield section("The first tree", sentence(words, self.answer(first.score())))
        yield from self._working(-1)
        for index, decision in enumerate(self.exercise.decisions):
            if isinstance(decision, Placement):
                yield from self._placing(index, decision)
        yield from self._swapping()

    def _placing(self, index: int, placement: Placement) -> Iterator[Block]:
        steps = self.exercise.steps
        places = steps.place_names(placement, steps.tree_before(index))
        taxon = steps.group_name(1 << placement.taxon)
        header = [*heads("next to"), *(self.answer(place, "label") for place in places)]
        scores = [
            self.answer(str(score), "chosen" if option == placement.taken else "answer")
            for option, score in enumerate(placement.scores.tolist())
        ]
        yield section(
            f"Add {taxon}",
            beside(*table("", header, [[*heads("score"), *scores]], len(places) <= 7)),
            sentence("It goes next to", self.answer(places[placement.taken], "label")),
            self._tree(index + 1),
        )
        yield from self._working(index)

    def _swapping(self) -> Iterator[Block]:
        steps, decisions = self.exercise.steps, self.exercise.decisions
        swaps = {at: each for at, each in enumerate(decisions) if isinstance(each, Swap)}
        rows = []
        for swap in swaps.values():
            mover, _, partners = steps.swap_groups(swap)
            scores = [
                self.answer(str(score), "chosen" if option == swap.taken else "answer")
                for option, score in enumerate(swap.scores.tolist())
            ]
            one, two, three = (
                self.answer(steps.group_name(g), "label") for g in (mover, *partners)
            )
            rows.append([scores[0], one, two, scores[1], three, scores[2]])
        if not self.solved:
            # How many swaps there are is an answer, so there are rows for going round twice.
            rows = rows[:1] * 2 * (len(steps.labels) - 3)
        header = heads("try", "score now", "swap", "with", "score", "or with", "score")
        yield section(
            "Nearest-neighbor interchange",
            text(
                "At each inner branch, try both swaps of a subtree across it, and go on with the"
                " best of the three trees. Stop when no swap helps. You may need fewer rows, or"
                " more; the order of the branches is yours."
            ),
            beside(*table("", header, [[*heads(n), *row] for n, row in enumerate(rows, 1)], True)),
        )
        for number, index in enumerate(swaps, 1):
            yield from self._working(index, f"Try {number}: ")
        last = steps.tree_before(len(decisions))
        score = sentence("Its score is", self.answer(last.score()))
        yield section("The last tree", self._tree(len(decisions)), score)
