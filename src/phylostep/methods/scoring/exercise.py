"""Fitch's and Sankoff's methods by hand: up the tree, the site's score, and down again."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple, Self, cast

import numpy as np

from phylostep.calculation.expression import Quantity
from phylostep.calculation.memory import remembered
from phylostep.data.alignment import Alignment
from phylostep.data.exact import Indices
from phylostep.methods.scoring.columns import MOST_SITES_ONE_BY_ONE
from phylostep.methods.scoring.walk import ScoringWalk, notable
from phylostep.stepping.panels import Note, Option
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

MOST_TIPS = 10
MOST_TIPS_SPREAD_OUT = 8
"""On paper, a larger tree is drawn narrow, to stand beside its data."""


class SiteBlanks(NamedTuple):
    rising: list[list[Blank]]
    """For each ancestor, going up."""
    score: Blank
    falling: list[Blank]
    """For each ancestor, going down."""


class ScoringExercise(Exercise):
    walk: ScoringWalk
    alignment: Alignment
    root_rule: str
    state_rule: str
    ordered_state_rule = ""
    """If an ordered character has a rule of its own."""

    def __init__(self, walk: Any, chosen: Mapping[tuple[int, int], int] | None = None) -> None:
        """`chosen` has the states that the student gave, by site and node."""
        self.walk, self.chosen = walk, chosen or {}
        self.alignment, self.columns = self.walk.alignment, self.walk.columns
        self.tree, self.names, self.noun = self.walk.tree, self.walk.names, self.alignment.noun
        self.up, self.down, self.sites = self.walk.up, self.walk.down, range(len(self.columns))
        check_by_hand(walk.tips, "taxa", 3, MOST_TIPS)
        check_by_hand(self.alignment.n_sites, f"{self.noun}s", 1, MOST_SITES_ONE_BY_ONE)

    @abstractmethod
    def check_site(self, site: int) -> None:
        """Refuses one that can be printed, but not asked."""

    @cached_property
    def questions(self) -> list[Question]:
        for site in self.sites:
            self.check_site(site)
        return super().questions

    @abstractmethod
    def rising(self, site: int, node: int) -> list[Blank]: ...

    @abstractmethod
    def tables(self, sites: Sequence[SiteBlanks]) -> Iterator[Part]: ...

    def risen(self, site: int, node: int) -> Note:
        return self.walk.risen(site, node)

    @abstractmethod
    def score_mistakes(self, site: int) -> Iterator[Mistake]: ...

    @abstractmethod
    def right_states(self, site: int, node: int, above: int | None) -> list[int]:
        """Given the parent's state, or None at the root."""

    def after(self, question: Question, choice: Choice) -> Self:
        if question.kind != "state":
            return self
        site, node = cast(tuple[int, int], question.group)
        if choice == self.states(site)[node]:
            return self
        return type(self)(self.walk, {**self.chosen, (site, node): choice})

    @remembered
    def states(self, site: int) -> Indices:
        """The student's so far, and from there on the first that is right."""
        states = np.zeros(len(self.names), dtype=np.intp)
        for node in self.tree.preorder():
            above = None if node == self.tree.root else states.item(self.tree.parents[node])
            states[node] = self.chosen.get((site, node), self.right_states(site, node, above)[0])
        return states

    def letter(self, site: int, node: int) -> str:
        return self.walk.states_at(site)[int(self.states(site)[node])]

    def _state(self, site: int, node: int) -> Note:
        key, name = f"own state:{site}:{node}", f"state({self.names[node]})"
        state = Quantity(key, name, self.states(site).item(node), text=self.letter(site, node))
        return Note(node, (state,))

    def _changed(self, site: int, settled: Sequence[int]) -> list[int]:
        return sorted(self.walk.changed(self.states(site), settled))

    def _change(self, site: int, node: int) -> Note:
        arrow = f"{self.letter(site, self.tree.parents[node])}→{self.letter(site, node)}"
        change = Quantity(f"own change:{site}:{node}", "change", 1, branches=(node,), text=arrow)
        return Note(node, (change,), on_branch=True)

    def picture(
        self,
        site: int,
        title: str,
        settled: Sequence[int] = (),
        at: int | None = None,
        is_rising: bool = False,
    ) -> Step:
        """`at` is the ancestor in question. While rising, those after it are still bare."""
        walk, current = self.walk, [] if at is None else [at]
        on_nodes = walk.on_leaves(site)
        risen = self.up[: self.up.index(at)] if is_rising and at else self.up
        for node in (*current, *risen):
            on_nodes[node] = self._state(site, node) if node in settled else self.risen(site, node)
        changes = [self._change(site, node) for node in self._changed(site, settled)]
        scored = site if is_rising else site + 1
        panels = walk.panels(site, scored, [*on_nodes.values(), *changes], "", jumps=False)
        stage, marks = self.columns.stage(site), notable(changes)
        return Step(
            title, stage, (), panels, walk.style, (), marks, dict.fromkeys(current, "chosen")
        )

    def rising_screen(self, site: int, node: int) -> Screen:
        return lambda _: self.picture(site, "Up to the root", at=node, is_rising=True)

    def data(self) -> Iterator[Part]:
        yield alignment_table(self.alignment)
        yield from self.costs()
        width = (12 if self.walk.tips <= MOST_TIPS_SPREAD_OUT else 6) * len(self.up)
        yield Picture(self.tree, self.names, width=width, has_elbows=True)
        yield from about_characters(self.alignment)

    def costs(self) -> Iterable[SheetTable]:
        return ()

    def site_title(self, site: int) -> str:
        spoken = self.alignment.spoken(site)
        return spoken[0].upper() + spoken[1:]

    def ask(self) -> Iterator[Section]:
        sites = list(map(self._blanks, self.sites))
        going_down = (
            "Then go down the tree, and give each ancestor one state."
            f" {self.root_rule} {self.state_rule}"
        )
        if self.alignment.n_ordered and self.ordered_state_rule:
            going_down += " In an ordered character, it takes the nearest."
        parts: list[Part] = [going_down, *self.tables(sites), self._total()]
        yield Section("Up to the root, and down again", parts, explained=())
        for site, blanks in enumerate(sites):
            yield from self._explained(site, blanks)

    def _blanks(self, site: int) -> SiteBlanks:
        """The tutor asks only for the score of a site that does not vary."""
        rising = [self.rising(site, node) for node in self.up]
        falling = [
            Blank.of(self._falling(site, node))._replace(answer=self.letter(site, node))
            for node in self.down
        ]
        if not self.columns.varies[site]:
            rising = [[Blank(each.answer) for each in blanks] for blanks in rising]
            falling = [Blank(each.answer) for each in falling]
        return SiteBlanks(rising, Blank.of(self._site_score(site)), falling)

    def _total(self) -> Sentence:
        walk, score, is_weighted = self.walk, self.walk.total_score(), self.alignment.n_weighted
        times = ", each times its weight" if is_weighted else ""
        question = NumberQuestion(
            name="score",
            kind="score",
            prompt=f"What is the tree's score? Add up the {walk.site_score_name} row{times}.",
            screen=lambda _: self._last_picture(),
            quantity=score,
            style=walk.style,
        )
        blank = Blank.of(question) if len(self.sites) > 1 or is_weighted else Blank(score)
        weighted = ", with each score times its weight," if is_weighted else ""
        return Sentence([f"The tree’s score{weighted} is", blank])

    def _explained(self, site: int, blanks: SiteBlanks) -> Iterator[Section]:
        if changed := self._changed(site, self.down):
            names = [f"{name}: {self.letter(site, node)}" for node, name in enumerate(self.names)]
            caption, width = "Thick branches have a change.", 16 * len(self.up)
            picture = Picture(self.tree, names, (), caption, width, changed, has_elbows=True)
            explained = [*chain(*blanks.rising), blanks.score, *blanks.falling]
            yield Section(self.site_title(site), [picture], explained, is_key_only=True)

    def _site_score(self, site: int) -> Question:
        columns, name = self.columns, self.walk.site_score_name
        what = "lowest cost" if name == "cost" else f"fewest {name}"
        where = columns.spoken(site) + (", before its weight" if columns.weights[site] != 1 else "")
        return NumberQuestion(
            name=f"site {site + 1}, score",
            kind="score",
            prompt=f"Work out the {what} that this tree needs at {where}.",
            screen=lambda _: self.picture(site, f"The {self.noun}'s score"),
            group=site,
            quantity=self.walk.site_score(site),
            style=self.walk.style,
            mistakes=tuple(self.score_mistakes(site)),
        )

    def _falling(self, site: int, node: int) -> Question:
        letters, name, parent = self.walk.states_at(site), self.names[node], self.tree.parents[node]
        how = f"Give one of the states {', '.join(letters)}."

        def read(answer: object) -> int:
            states = names_in(answer, letters, how)
            if len(states) != 1:
                raise Unreadable(f"Just one state is wanted now. {how}")
            return states[0]

        shown = ", ".join(cell.written(self.walk.style) for cell in self.risen(site, node).cells)
        right = self.right_states(site, node, None)
        if node == self.tree.root:
            rule, cause = self.root_rule, f"did not go by the box at {name}"
            mistakes = [Mistake("another state", range(len(letters)), cause, rule)]
        else:
            above, rule = self.states(site).item(parent), self.state_rule
            if self.columns.is_ordered(site):
                rule = self.ordered_state_rule or rule
            ignoring = f"chose without regard to the parent, {self.names[parent]}"
            mistakes = [
                Mistake("ignores the parent", right, ignoring, rule),
                Mistake("copies the parent", [above], "copied the parent's state", rule),
            ]
            right = self.right_states(site, node, above)
            shown += f", and its parent {self.names[parent]} has {letters[above]}"
        settled = self.down[: self.down.index(node)]
        return ChoiceQuestion(
            name=f"site {site + 1}, state, {name}",
            kind="state",
            prompt=f"Now go down the tree. Which state does {name} take?",
            screen=lambda _: self.picture(site, "Down to the leaves", settled, node),
            group=(site, node),
            read=read,
            names=letters,
            right=right,
            taken=self.chosen.get((site, node)),
            say=lambda state: f"{letters[state]} for {name}",
            rule=rule,
            pointer=f"{name} has {shown}.",
            options=tuple(Option(letter, [letter]) for letter in letters if len(letters) <= 6),
            mistakes=mistakes,
        )

    def _last_picture(self) -> Step:
        step = self.picture(self.sites[-1], "The score", self.down)
        return replace(step, stage="Finish")

    def finish(self) -> Step:
        score, last = self.walk.total_score(), f"The last {self.noun} is shown with your ancestors."
        prose = "This tree's score is ", score, f". {last}"
        return replace(self._last_picture(), prose=prose, featured=(score,))
