"""The alignment of two sequences: its table, the way back that is taken, and its steps."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Self

from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.unaligned import Unaligned
from phylostep.methods.align import pair_controls
from phylostep.methods.align.circles import with_one_start
from phylostep.methods.align.pair_lesson import PairLesson
from phylostep.methods.align.pair_panels import PairPanels
from phylostep.methods.align.paths import WaysBack
from phylostep.methods.align.scores import Scores, filled_in
from phylostep.methods.align.settings import AlignSettings
from phylostep.methods.align.strands import on_one_strand
from phylostep.methods.align.substitution import BLOSUM62, MOST_SCORE
from phylostep.methods.align.table import Table, check_size
from phylostep.methods.align.walk import AlignWalk
from phylostep.stepping.controls import Control
from phylostep.stepping.method import Choices, Recipe, option_at
from phylostep.stepping.outline import Outline, OutlinedWalk
from phylostep.stepping.settings import number_within
from phylostep.stepping.step import Choice
from phylostep.stepping.walk import PagePlan, Switch, Walk

MOST_CELLS_SENT_AT_ONCE = 100
MOST_CELLS_OF_A_SHORT_PAGE = 50
ON_A_SHORT_PAGE: dict[str, Sequence[Any]] = {"mode": [*pair_controls.MODES], "gap": [-2, -1, 0]}


@dataclass(frozen=True)
class TiesTaken(Choices):
    start: int = 0
    """Which of the cells with the best score the way back starts from."""
    turns: tuple[tuple[int, str], ...] = ()
    """Each move that is not the first of a tie, after how many moves."""
    set_aside: str = ""
    """The user's own table, while other scores are being tried."""

    only_for_show: ClassVar = ("set_aside",)


def _filled(sequences: Unaligned, settings: AlignSettings) -> PairPanels:
    first, second = sequences.letters
    table = Table(first, second, Scores.chosen(settings, sequences.letters, sequences.kind))
    return PairPanels(WaysBack(table), sequences.labels)


class PairWalk(AlignWalk, OutlinedWalk):
    def __init__(
        self,
        sequences: Unaligned,
        settings: AlignSettings,
        choices: TiesTaken | None = None,
        like: PairWalk | None = None,
    ) -> None:
        """`like` is a walk with the same scores, whose table need not be made again."""
        check_size(*sequences.letters)
        self.sequences, self.settings, self.choices = sequences, settings, choices or TiesTaken()
        self.ready: Unaligned = (
            like.ready if like is not None else with_one_start(on_one_strand(sequences))
        )
        self.panels: PairPanels = like.panels if like is not None else _filled(self.ready, settings)
        self.ways, self.scores = self.panels.ways, self.panels.table.scores
        option_at(self.ways.starts, self.choices.start)
        self.path = self.ways.follow(self.choices.start, dict(self.choices.turns))
        self.title = "Local alignment" if self.scores.local else "Global alignment"
        self.style = self.scores.style
        self.notes = (*self.ready.notes, *self.scores.notes)
        self.lesson = PairLesson(self.panels, self.path, settings)

    @property
    def recipe(self) -> Recipe:
        return Recipe("align", {"sequences": self.sequences}, self.settings, self.choices)

    @cached_property
    def rows(self) -> tuple[str, str]:
        return self.ways.rows(self.path)

    @property
    def score(self) -> Fraction:
        return self.scores.number(self.ways.table.score)

    def as_alignment(self, rows: Sequence[str]) -> Alignment:
        if not rows[0]:
            raise InputError(self.why_no_alignment)
        return super().as_alignment(rows)

    @property
    def why_no_alignment(self) -> str:
        if self.rows[0]:
            return ""
        return (
            "No part of these sequences scores above 0, so their local alignment is empty."
            " Align them globally, or with other scores."
        )

    @property
    def result_alignment(self) -> Alignment | None:
        return self.alignment if self.rows[0] else None

    @property
    def summary(self) -> str:
        return f"{super().summary} {self.scores.described}"

    def outline(self) -> Outline:
        outline = self.lesson.outline()
        if self.rows[0] and (self.settings.trim != "nothing" or not self.panels.is_whole):
            outline |= {"cut": self.cut_step} if self.settings.trim != "nothing" else {}
            outline["result"] = lambda: self.result_step(
                (" The score is ", self.lesson.score(), ".")
            )
        return outline

    @property
    def landmarks(self) -> Sequence[int]:
        return [self.positions[name] for name in self.lesson.landmarks]

    @property
    def is_small(self) -> bool:
        rows, columns = self.ways.table.corner
        return self.panels.is_whole and rows * columns <= MOST_CELLS_SENT_AT_ONCE

    @property
    def switches(self) -> tuple[Switch, ...]:
        return ()

    @property
    def controls(self) -> tuple[Control, ...]:
        own = pair_controls.controls(self.scores, self.sequences.kind == "protein")
        result = self.positions.get("cut", self.positions.get("result"))
        return own if result is None else (*own, *self.trim_controls(result))

    @property
    def page_plan(self) -> PagePlan:
        """A short pair's page holds a table for each of a few gap scores, and a long pair's one."""
        if self.panels.is_whole:
            rows, columns = self.ways.table.corner
            needed = ON_A_SHORT_PAGE if rows * columns <= MOST_CELLS_OF_A_SHORT_PAGE else {}
            # A page cannot be typed in, so it has no use for a new table of the user's own.
            has_own = self.settings.matrix not in (None, BLOSUM62) or self.choices.set_aside
            left_out = [] if has_own else [("letters", pair_controls.OWN)]
            return PagePlan(needed, "mode", left_out, smaller="shorter sequences")
        others = [(c.name, each) for c in self.controls for each in c.options if each != c.value]
        return PagePlan(too_slow=others, takes_ties=False, smaller="shorter sequences")

    def likeness(self, position: int) -> Hashable:
        return id(self.panels if position < self.positions["start"] else self), position

    def same_place(self, before: Walk, position: int) -> int:
        """On another way back, as many moves along it."""
        assert isinstance(before, PairWalk)
        match before.name_at(position):
            case ("move", int(moves)) if self.path.moves:
                return self.positions["move", max(at for at in self.lesson.legs if at <= moves)]
        return super().same_place(before, position)

    def with_setting(self, name: str, value: Any) -> Self:
        matrix = self.settings.matrix
        own = matrix if matrix and matrix != BLOSUM62 else self.choices.set_aside
        wanted = pair_controls.changes(name, value, self.scores, own)
        settings = pair_controls.changed(self.settings, self.sequences, wanted)
        full = filled_in(settings, self.sequences.letters, self.sequences.kind)
        if full == replace(self.scores.settings, trim=full.trim, most_gaps=full.most_gaps):
            return type(self)(self.sequences, settings, self.choices, self)
        set_aside = own if settings.matrix in (None, BLOSUM62) else ""
        return type(self)(self.sequences, settings, TiesTaken(set_aside=set_aside))

    def edit(self, key: str, value: float) -> Self:
        """One pair's score, which makes the scores a table of the user's own."""
        _, a, b = key.split(":")
        score = number_within(f"s({a},{b})", value, -MOST_SCORE, MOST_SCORE)
        return self.with_setting("matrix", pair_controls.with_pair_score(self.scores, a, b, score))

    def with_choices(self, choices: TiesTaken) -> Self:
        if choices == self.choices:
            return self
        return type(self)(self.sequences, self.settings, choices, self)

    def choose(self, position: int, choice: Choice) -> Self:
        """The number of another cell to start from, or another move."""
        match self.name_at(position):
            case "start" if isinstance(choice, int):
                return self.with_choices(replace(self.choices, start=choice, turns=()))
            case ("move", int(moves)):
                return self.turning(moves, choice)
        raise InputError("There is no such tie at this step. Go to one on the way back.")

    def turning(self, moves: int, move: str) -> Self:
        """The walk that makes this move, after so many of the same."""
        usual, *others = self.ways.onward(self.path.places[moves])
        if move not in (usual, *others):
            allowed = " or ".join(f'"{each}"' for each in (usual, *others))
            raise InputError(
                f'No best alignment goes "{move}" from this cell. It can go {allowed}.'
            )
        turns = tuple(turn for turn in self.choices.turns if turn[0] < moves)
        turns += () if move == usual else ((moves, move),)
        return self.with_choices(replace(self.choices, turns=turns))
