"""Fitch's and Sankoff's methods by hand: up the tree, the site's score, and down again."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple, Self

from phylostep.calculation.expression import Quantity
from phylostep.data.alignment import Alignment
from phylostep.methods.scoring.columns import MOST_SITES_ONE_BY_ONE
from phylostep.methods.scoring.walk import ScoringWalk
from phylostep.stepping.panels import AlignmentPanel, Note, Option, TreePanel
from phylostep.stepping.step import Choice, Step
from phylostep.teaching.arithmetic import Unreadable
from phylostep.teaching.exercise import Exercise, check_by_hand
from phylostep.teaching.questions import (
    ChoiceQuestion,
    Mistake,
    NumberQuestion,
    Question,
    Screen,
    names_in,
)
from phylostep.teaching.sheet import Blank, Part, Picture, Section, Sentence, SheetTable
from phylostep.teaching.sheet_parts import about_characters, alignment_table
from phylostep.teaching.ties import QuizAnswers

MOST_TIPS = 8
RISING = "Up to the root"


class SiteBlanks(NamedTuple):
    rising: list[list[Blank]]
    """For each ancestor, going up."""
    score: Blank
    falling: list[Blank]
    """For each ancestor, going down."""


class ScoringExercise(Exercise):
    walk: ScoringWalk
    alignment: Alignment

    def __init__(self, walk: Any, chosen: Mapping[tuple[int, int], int] | None = None) -> None:
        """`chosen` has the states that the student gave, by site and node."""
        self.alignment, self.noun = walk.columns.alignment, walk.columns.alignment.noun
        check_by_hand(walk.tips, "taxa", 3, MOST_TIPS)
        check_by_hand(self.alignment.n_sites, f"{self.noun}s", 1, MOST_SITES_ONE_BY_ONE)
        self.walk, self.tree, self.names, self.chosen = walk, walk.tree, walk.names, chosen or {}
        self.up = list(range(walk.tips, len(walk.tree.parents)))
        self.down = [node for node in walk.tree.preorder() if node >= walk.tips]

    @abstractmethod
    def rising(self, site: int, node: int) -> list[Blank]: ...

    @abstractmethod
    def tables(self, sites: Sequence[SiteBlanks]) -> Iterator[SheetTable]: ...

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

    def rising_screen(self, site: int, node: int) -> Screen:
        return lambda _: self.picture(site, RISING, self.up[: self.up.index(node) + 1], at=node)

    def data(self) -> Iterator[Part]:
        yield alignment_table(self.alignment)
        yield from self.costs()
        yield Picture(self.tree, self.names, width=12 * len(self.up), has_elbows=True)
        yield from about_characters(self.alignment)

    def costs(self) -> Iterable[SheetTable]:
        return ()

    def site_title(self, site: int) -> str:
        spoken = self.alignment.spoken(site)
        return spoken[0].upper() + spoken[1:]

    def ask(self) -> Iterator[Section]:
        rule, sites = self.state_rule, list(map(self._blanks, range(len(self.walk.columns))))
        going_down = (
            "Then go down the tree, and give each ancestor one state."
            f" {rule(is_root=True)} {rule(is_root=False)}"
        )
        if self.alignment.n_ordered and rule(False, is_ordered=True) != rule(False):
            going_down += " In an ordered character, it takes the nearest."
        parts: list[Part] = [going_down, *self.tables(sites), self._total()]
        yield Section("Up to the root, and down again", parts, explained=())
        for site, blanks in enumerate(sites):
            yield from self._explained(site, blanks)

    def _blanks(self, site: int) -> SiteBlanks:
        """The tutor asks only for the score of a site that does not vary."""
        columns, states, words = self.walk.columns, self.states(site), self.walk.states_at(site)
        rising = [self.rising(site, node) for node in self.up]
        falling = [
            Blank.of(self._falling(site, node))._replace(answer=words[states[node]])
            for node in self.down
        ]
        if not columns.patterns.star_changes[columns.pattern_of[site]] > 0:
            rising = [[Blank(each.answer) for each in blanks] for blanks in rising]
            falling = [Blank(each.answer) for each in falling]
        return SiteBlanks(rising, Blank.of(self._site_score(site)), falling)

    def _total(self) -> Sentence:
        walk, score, is_weighted = self.walk, self.walk[-1].featured[0], self.alignment.n_weighted
        times = ", each times its weight" if is_weighted else ""
        question = NumberQuestion(
            name="score",
            kind="score",
            prompt=f"What is the tree's score? Add up the {walk.site_score_name} row{times}.",
            screen=lambda _: self._last_picture("The score"),
            quantity=score,
            style=walk.style,
        )
        blank = Blank.of(question) if len(walk.columns) > 1 or is_weighted else Blank(score)
        weighted = ", with each score times its weight," if is_weighted else ""
        return Sentence([f"The tree’s score{weighted} is", blank])

    def _explained(self, site: int, blanks: SiteBlanks) -> Iterator[Section]:
        states, words = self.states(site), self.walk.states_at(site)
        parents = enumerate(self.tree.parents[:-1])
        if changed := [node for node, parent in parents if states[node] != states[parent]]:
            names = [f"{name}: {words[states[node]]}" for node, name in enumerate(self.names)]
            caption, width = "Thick branches have a change.", 16 * len(self.up)
            picture = Picture(self.tree, names, (), caption, width, changed, has_elbows=True)
            explained = [*chain(*blanks.rising), blanks.score, *blanks.falling]
            yield Section(self.site_title(site), [picture], explained, is_key_only=True)

    def tie_safe(self) -> QuizAnswers:
        walk = self.walk
        sites = range(len(walk.columns)) if len(walk.columns) > 1 else ()
        answers = {f"The score of site {site + 1}": walk.site_score(site).value for site in sites}
        return answers | {"The tree’s score, over all sites": walk.score}

    def _site_score(self, site: int) -> Question:
        columns, name = self.walk.columns, self.walk.site_score_name
        what = "lowest cost" if name == "cost" else f"fewest {name}"
        where = columns.spoken(site) + (", before its weight" if columns.weights[site] != 1 else "")
        return NumberQuestion(
            name=f"site {site + 1}, score",
            kind="score",
            prompt=f"Work out the {what} that this tree needs at {where}.",
            screen=lambda _: self.picture(site, f"The {self.noun}'s score", self.up),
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
            screen=lambda _: self.picture(site, "Down to the leaves", self.up, settled, node),
            group=(site, node),
            read=read,
            names=letters,
            right=self.right_states(site, node, above),
            taken=self.chosen.get((site, node)),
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
