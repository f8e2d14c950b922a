"""One question on a tree: what is drawn, what is right, and where each misreading leads."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import NamedTuple

from phylostep.data.tree import Tree
from phylostep.data.wording import listed
from phylostep.formats.newick import to_newick
from phylostep.stepping.panels import Mark, Target
from phylostep.stepping.tables import LinesPanel, TablePanel

Answer = frozenset[str]
CLICK_SEVERAL = "Click each of them, then Check."
WRITE_SEVERAL = "Circle them on the tree, or write them here:"


class Misreading(Enum):
    """Each value follows "It looks as if you"."""

    ALONG_THE_TIPS = "read along the tips"
    COUNTING_NODES = "counted the nodes between tips"
    BY_LOOKS = "took looking alike for being related"
    LIVING_ANCESTOR = "took one living species for the ancestor of another"
    MAIN_LINE = "saw a main line of progress, with side branches"
    UNCHANGED = "took a lineage that does not branch to be older or unchanged"
    ROTATION = "took a rotated tree for a different one"
    UNROOTED = "read clades off an unrooted tree"


class Slip(Enum):
    """Lesser mistakes. One is named only for an answer that no misreading gives."""

    NOT_RECENT = "went too far back"
    NOT_SHARED = "picked an ancestor that is not shared"
    WITH_ITSELF = "put a tip in its own sister group"
    PART_OF_SISTER = "took only part of the sister group"
    OVERLOOKED_ROOT = "overlooked the root"
    LATEST_ONLY = "left out the traits that were inherited from further back"
    OTHER_BRANCH = "put the root between other groups"
    IN_WRITTEN_ORDER = "joined the names in the order in which they are written"
    BY_ABSENCE = "grouped tips by a trait that they lack"


@dataclass(frozen=True)
class Drawn:
    tree: Tree
    """Its tips are numbered from the top row down."""
    title: str = ""
    lit: Sequence[int] = ()
    tags: Mapping[int, str] = field(default_factory=dict)
    """Words on branches."""
    targets: Sequence[Target] = ()

    @property
    def caption(self) -> str:
        if self.tree.inner_labels:
            return self.title or "A rooted tree: the past is at the left"
        return self.title or ("A rooted tree" if self.tree.rooted else "An unrooted tree")


@dataclass(frozen=True)
class Board:
    drawings: Sequence[Drawn]
    marks: Mapping[int, Mark] = field(default_factory=dict)
    """By the nodes of the first drawing."""
    given: TablePanel | LinesPanel | None = None

    def showing(
        self, lit: Iterable[int] = (), nodes: Iterable[int] = (), beside: Drawn | None = None
    ) -> Board:
        """With these branches and nodes of the first drawing pointed out."""
        first, *others = self.drawings
        drawings = [replace(first, lit=sorted(set(lit))), *others, *([beside] if beside else [])]
        return Board(drawings, {**self.marks, **dict.fromkeys(nodes, "new")}, self.given)


class Trap(NamedTuple):
    cause: Misreading | Slip
    answers: Sequence[Answer | Tree]
    remedy: str
    shown: Board | None = None


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    prompt: str
    how: str
    """To answer on a screen."""
    on_paper: str = "Answer:"
    board: Board
    buttons: Sequence[str] = ()
    right: Answer | Tree
    takes_several: bool = False
    rule: str
    pointer: str
    """These two are the first hints."""
    why: str
    """It must make sense without the drawing, which has gone when the tutor says it."""
    solved: Board
    traps: Sequence[Trap] = ()

    @property
    def names(self) -> list[str]:
        """All that an answer can be made of."""
        targets = (each.name for drawn in self.board.drawings for each in drawn.targets)
        lines = self.board.given.names if isinstance(self.board.given, LinesPanel) else ()
        return [*targets, *lines, *self.buttons]

    @property
    def solution(self) -> str:
        if isinstance(self.right, Tree):
            return to_newick(self.right)
        return listed([name for name in self.names if name in self.right], most=20)

    @property
    def misreadings(self) -> set[Misreading]:
        return {trap.cause for trap in self.traps if isinstance(trap.cause, Misreading)}

    def told_apart(self) -> Puzzle | None:
        """With only the traps that give wrong answers; or None if two misreadings give the same."""
        taken: set[Answer | Tree] = set()
        traps = []
        for trap in sorted(self.traps, key=lambda trap: isinstance(trap.cause, Slip)):
            wrong = [each for each in trap.answers if each and each != self.right]
            if isinstance(trap.cause, Misreading) and taken.intersection(wrong):
                return None
            if own := [each for each in wrong if each not in taken]:
                traps.append(trap._replace(answers=own))
            taken.update(wrong)
        return replace(self, traps=traps)


def just(*names: str) -> Answer:
    return frozenset(names)


def named(tree: Tree, nodes: Iterable[int]) -> Answer:
    return frozenset(map(tree.label, nodes))


def in_words(tree: Tree, tips: Iterable[int]) -> str:
    return listed([tree.labels[tip] for tip in sorted(tips)], most=20)


def asking(tree: Tree, about: Iterable[int], clickable: Iterable[int]) -> Board:
    """One drawing, with the tips that the question is about marked."""
    targets = [Target(tree.label(node), node) for node in clickable]
    return Board([Drawn(tree, targets=targets)], dict.fromkeys(about, "chosen"))
