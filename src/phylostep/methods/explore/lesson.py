"""The steps of exploring a tree are the moves made so far, so stepping back is undoing."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import Any, Self

from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.tree import Tree
from phylostep.formats.newick import to_newick
from phylostep.methods.explore.fit import Characters, Fit
from phylostep.methods.explore.groups import RING, RULE, judged
from phylostep.methods.explore.likelihood import SAME, Evidence, LikelihoodFit
from phylostep.methods.explore.moves import Move, Outcome, made, tips_named
from phylostep.methods.scoring.columns import WHOLE_NUMBERS
from phylostep.methods.scoring.given_tree import columns_for
from phylostep.stepping.controls import Control
from phylostep.stepping.method import Choices, Recipe
from phylostep.stepping.sketches import Scoring, SketchPanel
from phylostep.stepping.step import Choice, Invitation, Prose, Step
from phylostep.stepping.walk import PagePlan, Walk
from phylostep.substitution.families import models_for, title_of
from phylostep.substitution.settings import ModelSettings
from phylostep.trees.handling import Handled

MOST_TIPS, MOST_CELLS = 100, 200_000
# Each move sends the page all the steps of a small walk again.
MOST_TIPS_SENT_AT_ONCE = 60
PARSIMONY = "parsimony"


@dataclass(frozen=True)
class MovesMade(Choices):
    moves: tuple[Move, ...] = ()
    notes: tuple[str, ...] = ()
    """What the run that made the tree says of its data, which the tree alone does not keep."""

    only_for_show = ("notes",)


@dataclass(frozen=True, eq=False)
class Stop:
    """How things stand after a move. Walks share the stops before they part."""

    position: int
    move: Move | None
    outcome: Outcome
    picked: int
    characters: Characters | None
    evidence: Evidence | None = None
    earlier: tuple[Tree, ...] = ()
    """The trees of the stops before it."""

    @cached_property
    def likelihood(self) -> LikelihoodFit | None:
        if not (evidence := self.evidence):
            return None
        record = max((evidence.fitted(tree).log_likelihood for tree in self.earlier), default=-inf)
        return LikelihoodFit(evidence, self.outcome.handled, f"{self.position}:", record)

    @property
    def scored(self) -> Fit | LikelihoodFit | None:
        """What is on show."""
        return self.likelihood or self.fit

    @property
    def shown(self) -> Tree:
        handled = self.outcome.handled
        return (
            replace(handled, tree=self.likelihood.tree).shown if self.likelihood else handled.shown
        )

    @cached_property
    def fit(self) -> Fit | None:
        characters, handled = self.characters, self.outcome.handled
        return Fit(characters, handled, f"{self.position}:") if characters else None

    @property
    def is_pick(self) -> bool:
        return self.move is not None and self.move.kind == "pick"

    def then(self, move: Move) -> Stop:
        handled, picked = self.outcome.handled, self.picked
        if move.kind == "pick":
            words = f"{RING} {RULE}" if handled.tree.rooted else RULE
            picked, outcome = tips_named(handled, move.tips), Outcome(handled, "Pick tips", words)
        else:
            outcome = made(handled, move)
            lost = outcome.handled.tree.notes
            outcome = outcome._replace(sentence=" ".join([outcome.sentence, *lost]))
        earlier = (*self.earlier, handled.tree)
        return Stop(
            self.position + 1, move, outcome, picked, self.characters, self.evidence, earlier
        )


def _opening(tree: Tree, has_characters: bool, model: str | None) -> str:
    if model:
        return (
            f"The log likelihood says how well this tree explains the data under {title_of(model)}."
            " After each move, every branch is given its best length again."
        )
    if not tree.rooted:
        return "This tree has no root: it says how the tips are connected, but not who came first."
    if has_characters:
        return "Each change is written on its branch, and the score counts them."
    return "Time runs from the root, at the left, to the tips. Each fork is a common ancestor."


def _check(tree: Tree, alignment: Alignment | None) -> None:
    tips = len(tree.labels)
    if not 2 <= tips <= MOST_TIPS:
        raise InputError(
            f"A tree to explore has from 2 to {MOST_TIPS} tips, and this has {tips:,}."
            + (" Leave some out with tree.without(…)." if tips > MOST_TIPS else "")
        )
    if twice := [label for label in tree.labels if tree.labels.count(label) > 1]:
        raise InputError(f'Two tips of this tree are called "{twice[0]}". Give each its own name.')
    if alignment is not None and tips * alignment.n_sites > MOST_CELLS:
        raise InputError(
            f"A tree of {tips} tips can be explored with up to {MOST_CELLS // tips:,}"
            f" {alignment.noun}s, and there are {alignment.n_sites:,}. Take a part with"
            " .sites(first, last), or score the tree with ps.fitch."
        )


def _check_model(settings: ModelSettings, alignment: Alignment | None) -> None:
    if settings.model and alignment is None:
        raise InputError("A model needs data to explain. Give the alignment after the tree.")
    if settings.given and not settings.model:
        raise InputError(
            f"Parsimony takes no {min(settings.given)}. Give the model that it is for."
        )


class ExploringWalk(Walk):
    title = "Explore a tree"
    style = WHOLE_NUMBERS
    settings: ModelSettings

    def __init__(self, tree: Tree, alignment: Alignment | None, settings: ModelSettings) -> None:
        _check(tree, alignment)
        _check_model(settings, alignment)
        self.given, self.alignment, self.settings = tree, alignment, settings
        handled, characters, evidence, notes = Handled.of(tree), None, None, tree.notes
        if alignment is not None:
            characters = Characters(columns_for(tree, alignment))
            notes = characters.columns.notes
            if settings.model:
                evidence = Evidence(characters.columns, settings)
                shape = replace(handled.tree, lengths=(None,) * len(handled.ids))
                handled = replace(handled, tree=shape)
        self._credits = tuple(dict.fromkeys(notes + handled.tree.notes))
        self._on_the_model = evidence.notes if evidence else ()
        if evidence and any(tree.lengths):
            self._on_the_model += ("Fitted branch lengths take the place of the tree's own.",)
        self.notes = self._credits + self._on_the_model
        start = Outcome(handled, "The tree", _opening(tree, alignment is not None, settings.model))
        self.stops = [Stop(0, None, start, 0, characters, evidence)]

    def __len__(self) -> int:
        return len(self.stops)

    @property
    def is_small(self) -> bool:
        return len(self) == 1 or len(self) * len(self.given.labels) <= MOST_TIPS_SENT_AT_ONCE

    @property
    def controls(self) -> tuple[Control, ...]:
        if self.alignment is None or len(self.alignment.states) < 2:
            return ()
        now = title_of(self.settings.model) if self.settings.model else PARSIMONY
        options = dict.fromkeys([PARSIMONY, *models_for(self.alignment.kind).values(), now])
        return (Control("menu", "model", "Score by", now, tuple(options)),)

    @property
    def page_plan(self) -> PagePlan:
        """Each model would need its own search, and a fit of every tree."""
        others = [(s.name, each) for s in self.controls for each in s.options if each != s.value]
        return PagePlan(too_slow=others)

    def with_setting(self, name: str, value: Any) -> Self:
        """The moves are kept, and scored anew."""
        if name != "model":
            return super().with_setting(name, value)
        settings = ModelSettings() if value == PARSIMONY else self.settings.with_model(value)
        if settings == self.settings:
            return self
        moves = MovesMade(self._moves_after(0), self._credits)
        return type(self)(self.given, self.alignment, settings).with_choices(moves)

    def _on_the_likelihood(self, position: int, fit: LikelihoodFit) -> Prose:
        if not (position and (before := self.stops[position - 1].likelihood)):
            aim = " Can you move branches to raise it, towards 0?"
            return () if fit.is_best else (Invitation(aim),)
        if self.stops[position].is_pick:
            return ()
        gain = fit.fitted.log_likelihood - before.fitted.log_likelihood
        if abs(gain) < SAME:
            return " The log likelihood stays at ", fit.score, "."
        way = "rises" if gain > 0 else "falls"
        return f" The log likelihood {way} by {abs(gain):,.2f}, to ", fit.score, f". {fit.standing}"

    def _on_the_score(self, position: int, fit: Fit | LikelihoodFit) -> Prose:
        if isinstance(fit, LikelihoodFit):
            return self._on_the_likelihood(position, fit)
        stop, before = self.stops[position], self.stops[position - 1].fit
        if not (position and before):
            aim = "Can you move branches to lower it?"
            return (Invitation(f" {aim}"),) if not fit.scoring.is_best else ()
        if stop.is_pick:
            return ()
        if before.score.value == fit.score.value:
            return " The score stays at ", fit.score, "."
        way = "falls" if fit.score.value < before.score.value else "rises"
        return f" The score {way} from {before.score.value:,} to ", fit.score, f". {fit.standing}"

    def explain(self, position: int) -> Step:
        stop = self.stops[position]
        (handled, title, sentence, fresh), fit = stop.outcome, stop.scored
        panel = SketchPanel(
            stop.shown,
            (*handled.order, *handled.ids[len(handled.order) :]),
            lambda tips: judged(handled, tips)[1],
            stop.picked,
            fresh,
            fit.scoring if fit else Scoring(),
        )
        stage = f"Move {position}" if position else "Start"
        prose = (sentence, *(self._on_the_score(position, fit) if fit else ()))
        return Step(title, stage, prose, (panel,), self.style, (fit.score,) if fit else ())

    @property
    def trees(self) -> Sequence[Tree]:
        return (self.stops[-1].shown,)

    def as_of(self, position: int) -> Self:
        return self._after(position, ())

    @property
    def summary(self) -> str:
        if not (fit := self.stops[-1].scored):
            return ""
        figures = (f"{each.name} {each.written(self.style)}" for each in fit.scoring.figures)
        return f"{', '.join(figures)}. {fit.standing}"

    @property
    def recipe(self) -> Recipe:
        inputs: dict[str, Any] = {"tree": self.given}
        if self.alignment is not None:
            inputs["alignment"] = self.alignment
        return Recipe(
            "explore", inputs, self.settings, MovesMade(self._moves_after(0), self._credits)
        )

    def may_start_from(self, newick: bytes) -> bool:
        return to_newick(self.given).encode() in newick

    def _moves_after(self, position: int) -> tuple[Move, ...]:
        return tuple(stop.move for stop in self.stops[position + 1 :] if stop.move)

    def _after(self, position: int, moves: Iterable[Move]) -> Self:
        walk = copy(self)
        walk.stops = self.stops[: position + 1]
        for move in moves:
            walk.stops.append(walk.stops[-1].then(move))
        return walk

    def with_choices(self, choices: MovesMade) -> Self:
        walk = self._after(0, choices.moves)
        walk._credits = choices.notes or self._credits
        walk.notes = walk._credits + self._on_the_model
        return walk

    def then(self, position: int, move: Move) -> Self:
        """With this as the next move, in place of any that came after."""
        return self._after(position, [move])

    def choose(self, position: int, choice: Choice) -> Self:
        """Tips are picked a click at a time, which makes one step and loses no later moves."""
        move = Move(choice["kind"], tuple(choice["tips"]), tuple(choice.get("onto", ())))
        if move.kind != "pick":
            return self.then(position, move)
        place = self.position_after(position, choice)
        return self._after(place - 1, [move, *self._moves_after(position)])

    def position_after(self, position: int, choice: Choice) -> int:
        is_same_pick = choice["kind"] == "pick" and self.stops[position].is_pick
        return position if is_same_pick else position + 1
