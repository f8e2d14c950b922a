"""What an exercise looks like when it is written out, as plain data.

Paper, quizzes, homework forms and feedback all draw this one description. It holds the answers,
and each drawing leaves out what its reader must not see. Its shape must not depend on them.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from phylostep.calculation.expression import Quantity
from phylostep.data.tree import Tree
from phylostep.stepping.panels import Mark
from phylostep.teaching.questions import Question

TREE = "tree"
"""The place of the finished tree."""


class Slot(NamedTuple):
    """Stands for a node whose name depends on earlier picks. See `Merges`."""

    lineup: int
    at: int


Text = Sequence[str | Slot]


class Given(NamedTuple):
    value: Quantity | str
    between: tuple[Slot, Slot] | None = None
    """For a distance between slots. After a pick a form fills it in, and on paper the student."""


class Blank(NamedTuple):
    answer: Quantity | str = ""
    """What the key has in it. A quantity brings its worked line."""
    name: Text = ()
    """What it is called where its headings cannot be seen, as by a screen reader."""
    holds_name: bool = False
    question: Question | None = None
    """Without one, it is on paper only."""
    place: str = ""
    """Unique in the sheet. Answer files refer to it, so it must not be reworded."""
    among: Sequence[Slot] = ()
    """For the pick of a pair to merge, the nodes to pick from."""

    @classmethod
    def of(cls, question: Question, name: Text = (), place: str = "") -> Blank:
        return cls(question.solution, name, question=question, place=place or question.name)

    @classmethod
    def for_name(cls, answer: str, question: Question | None = None, name: Text = ()) -> Blank:
        return cls(answer, name, True, question, question.name if question else "")


# Words and slots are headings, and None is a place where nothing goes.
SheetCell = str | Slot | Given | Blank | None


@dataclass(frozen=True)
class SheetTable:
    caption: str
    rows: Sequence[Sequence[SheetCell]]
    """The headings come first."""
    note: str = ""
    """A reminder of the task, for a screen, where that may be out of sight."""
    marks: Mapping[str, Mark] = field(default_factory=dict)
    """The numbers that the key points out, by their keys."""
    goes_down: bool = False
    """Whether it is filled in by columns."""
    is_roomy: bool = False
    """Whether to leave room for long names."""
    is_alignment: bool = False
    worksheet_rows: Sequence[Sequence[SheetCell]] = ()
    """In place of `rows`, where their number is an answer."""


class Sentence(NamedTuple):
    pieces: Sequence[str | Blank]
    """If there are no words, paper leaves it out: a later table has room for these blanks."""
    caption: str = ""
    """With one, it is a clause: on paper those run on, and a form heads the blanks by name."""
    note: str = ""


class Picture(NamedTuple):
    tree: Tree
    names: Sequence[str] = ()
    """Of its inner nodes too."""
    on_branches: Sequence[Quantity] = ()
    caption: str = ""
    width: float = 45
    """In millimetres."""
    thick: Sequence[int] = ()
    has_elbows: bool = False
    tags: Mapping[int, str] = {}
    """Words on some of its branches."""


class TreeToDraw(NamedTuple):
    answer: Picture
    instruction: str
    height: int
    """Of the room for it, in millimetres."""
    is_marked: bool = False
    """Whether it is the finished tree, which a form asks for in brackets."""


Part = str | Sentence | SheetTable | Picture | TreeToDraw


def blanks_in(parts: Sequence[Part]) -> Iterator[Blank]:
    """In the order in which they are filled in."""
    for part in parts:
        if isinstance(part, Sentence):
            yield from (each for each in part.pieces if isinstance(each, Blank))
        elif isinstance(part, SheetTable):
            lines = zip(*part.rows, strict=True) if part.goes_down else part.rows
            yield from (each for line in lines for each in line if isinstance(each, Blank))


class Section(NamedTuple):
    title: str
    parts: Sequence[Part]
    explained: Sequence[Blank] | None = None
    """The blanks whose worked lines and ties follow it in the key, if not just its own."""
    is_key_only: bool = False


class Merge(NamedTuple):
    pair: str
    """The place of its pick; empty where only two are left."""
    distances: list[str]
    """The places of the distances from its new node to the others."""


class Merges(NamedTuple):
    """For a sheet on which each round merges a pair of nodes: all that its slots need."""

    names: Sequence[str] = ()
    """Of the taxa, and then of the node that each round makes."""
    given: Sequence[Sequence[str]] = ()
    """The distances between the taxa, as they are shown."""
    rounds: Sequence[Merge] = ()
    lineups: Sequence[Sequence[int]] = ()
    """The node in each slot. All but the first lineup are answers.

    Lineup 2r is the nodes of round r in reading order; 2r + 1 is its pair, and then the others.
    """

    def node(self, slot: Slot) -> int:
        return self.lineups[slot.lineup][slot.at]

    def words(self, text: Text) -> str:
        return "".join(s if isinstance(s, str) else self.names[self.node(s)] for s in text)
