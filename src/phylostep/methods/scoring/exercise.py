"""Fitch's and Sankoff's methods by hand: up the tree, the site's score, and down again."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

from phylostep.calculation.expression import Quantity
from phylostep.methods.scoring.columns import MOST_SITES_ONE_BY_ONE
from phylostep.methods.scoring.walk import ScoringWalk
from phylostep.stepping.panels import AlignmentPanel, Note, Option, TreePanel
from phylostep.stepping.step import Choice, Step
from phylostep.teaching.arithmetic import Unreadable
from phylostep.teaching.exercise import Exercise, check_by_hand
from phylostep.teaching.questions import ChoiceQuestion, Mistake, NumberQuestion, Question, names_in

MOST_TIPS = 8
RISING = "Up to the root"


class ScoringExercise(Exercise):
    walk: ScoringWalk

    def __init__(self, walk: Any, chosen: Mapping[tuple[int, int], int] | None = None) -> None:
        """`chosen` has the states that the student gave, by site and node."""
        self.noun = walk.columns.alignment.noun
        check_by_hand(walk.tips, "taxa", 3, MOST_TIPS)
        check_by_hand(walk.columns.alignment.n_sites, f"{self.noun}s", 1, MOST_SITES_ONE_BY_ONE)
        self.walk, self.tree, self.names, self.chosen = walk, walk.tree, walk.names, chosen or {}
        self.up = list(range(walk.tips, len(walk.tree.parents)))
        self.down = [node for node in walk.tree.preorder() if node >= walk.tips]

    @abstractmethod
    def rising(self, site: int, node: int) -> Iterator[Question]: ...

    @abstractmethod
    def risen(self, site: int, node: int) -> Note: ...

    @abstractmethod
    def score_mistakes(self, site: int) -> Iterator[Mistake]: ...

    @abstractmethod
    def right_states(self, site: int, node: int, above: int | None) -> list[int]:
        """Given the parent's state, or None at the root."""

    @abstractmethod
    def state_rule(self, is_root: bool, is_ordered: bool = False) -> str: ...

    def after(self, question: Question, choice: Choice) -> Self:
        if question.kind != "state":
            return self
        assert isinstance(question.group, tuple)
        return type(self)(self.walk, {**self.chosen, question.group: choice})

    def states(self, site: int) -> dict[int, int]:
        """The student's so far, and from there on the first that is right."""
        states: dict[int, int] = {}
        for node in self.tree.preorder():
            right = self.right_states(site, node, states.get(self.tree.parents[node]))
            states[node] = self.chosen.get((site, node), right[0])
        return states

    def _state(self, site: int, node: int) -> Quantity:
        state = self.states(site)[node]
        name, letter = f"state({self.names[node]})", self.walk.states_at(site)[state]
        return Quantity(f"own state:{site}:{node}", name, state, text=letter)

    def _changes(self, site: int, settled: Sequence[int]) -> list[Note]:
        states, letters, notes = self.states(site), self.walk.states_at(site), []
        for node, parent in enumerate(self.tree.parents[:-1]):
            is_known = parent in settled and (node in settled or node < self.walk.tips)
            if is_known and states[node] != states[parent]:
                arrow = f"{letters[states[parent]]}→{letters[states[node]]}"
                change = Quantity(
                    f"own change:{site}:{node}", "change", 1, branches=(node,), text=arrow
                )
                notes.append(Note(node, (change,), on_branch=True))
        return notes

    def picture(
        self,
        site: int,
        title: str,
        risen: Sequence[int],
        settled: Sequence[int] = (),
        at: int | None = None,
    ) -> Step:
        walk, is_scored = self.walk, title != RISING
        step = walk.site_step(site, title, (), is_scored=is_scored)
        sequences, *tables, tree = step.panels
        assert isinstance(sequences, AlignmentPanel)
        assert isinstance(tree, TreePanel)
        notes = {node: self.risen(site, node) for node in risen}
        for node in settled:
            notes[node] = Note(node, (self._state(site, node),))
        changes = self._changes(site, settled)
        order = sorted(notes, key=lambda node: node != at)
        tree = replace(
            tree,
            title="",
            notes=[*tree.notes, *(notes[node] for node in order), *changes],
            fresh=[change.node for change in changes],
        )
        return replace(
            step,
            panels=(replace(sequences, step_of=None), *tables, tree),
            marks={change.cells[0].key: "notable" for change in changes},
            node_marks={} if at is None else {at: "chosen"},
        )

    def rising_sheet(self, site: int, node: int) -> Callable[[int], Step]:
        return lambda _: self.picture(site, RISING, self.up[: self.up.index(node) + 1], at=node)

    def ask(self) -> Iterator[Question]:
        walk, columns = self.walk, self.walk.columns
        for site in range(len(columns)):
            varies = columns.patterns.star_changes[columns.pattern_of[site]] > 0
            for node in self.up if varies else ():
                yield from self.rising(site, node)
            yield self._site_score(site)
            for node in self.down if varies else ():
                yield self._falling(site, node)
        if len(columns) > 1 or columns.alignment.n_weighted:
            times = ", each times its weight" if columns.alignment.n_weighted else ""
            yield NumberQuestion(
                name="score",
                kind="score",
                prompt=f"What is the tree's score? Add up the {walk.site_score_name} row{times}.",
                sheet=lambda _: self._last_picture("The score"),
                group=None,
                quantity=walk[-1].featured[0],
                style=walk.style,
            )

    def _site_score(self, site: int) -> Question:
        columns, name = self.walk.columns, self.walk.site_score_name
        what = "lowest cost" if name == "cost" else f"fewest {name}"
        where = columns.spoken(site) + (", before its weight" if columns.weights[site] != 1 else "")
        return NumberQuestion(
            name=f"site {site + 1}, score",
            kind="score",
            prompt=f"Work out the {what} that this tree needs at {where}.",
            sheet=lambda _: self.picture(site, f"The {self.noun}'s score", self.up),
            group=site,
            quantity=self.walk.site_score(site),
            style=self.walk.style,
            mistakes=tuple(self.score_mistakes(site)),
        )

    def _falling(self, site: int, node: int) -> Question:
        letters, name, parent = self.walk.states_at(site), self.names[node], self.tree.parents[node]
        above, how = self.states(site).get(parent), f"Give one of the states {', '.join(letters)}."
        rule = self.state_rule(above is None, self.walk.columns.steps(site) is not None)

        def read(answer: object) -> int:
            states = names_in(answer, letters, how)
            if len(states) != 1:
                raise Unreadable(f"Just one state is wanted now. {how}")
            return states[0]

        own = self.right_states(site, node, None)
        mistakes = [
            Mistake("another state", range(len(letters)), f"did not go by the box at {name}", rule)
        ]
        if above is not None:
            ignoring = f"chose without regard to the parent, {self.names[parent]}"
            mistakes = [
                Mistake("ignores the parent", own, ignoring, rule),
                Mistake("copies the parent", [above], "copied the parent's state", rule),
            ]
        shown = ", ".join(cell.written(self.walk.style) for cell in self.risen(site, node).cells)
        told = (
            "" if above is None else f", and its parent {self.names[parent]} has {letters[above]}"
        )
        settled = self.down[: self.down.index(node)]
        return ChoiceQuestion(
            name=f"site {site + 1}, state, {name}",
            kind="state",
            prompt=f"Now go down the tree. Which state does {name} take?",
            sheet=lambda _: self.picture(site, "Down to the leaves", self.up, settled, node),
            group=(site, node),
            read=read,
            names=letters,
            right=self.right_states(site, node, above),
            say=lambda state: f"{letters[state]} for {name}",
            rule=rule,
            pointer=f"{name} has {shown}{told}.",
            options=tuple(Option(letter, [letter]) for letter in letters if len(letters) <= 6),
            mistakes=mistakes,
        )

    def _last_picture(self, title: str) -> Step:
        step = self.picture(len(self.walk.columns) - 1, title, self.up, self.down)
        return replace(step, stage="Finish")

    def finish(self) -> Step:
        score = self.walk[-1].featured[0]
        prose = (
            "This tree's score is ",
            score,
            f". The last {self.noun} is shown with your ancestors.",
        )
        return replace(self._last_picture("The score"), prose=prose, featured=(score,))
