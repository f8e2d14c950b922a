"""A method applied to one input, with its settings and choices: a sequence of lazy steps."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self, overload

from phylostep.calculation.number_style import NumberStyle
from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.tree import Tree
from phylostep.data.trees import Trees
from phylostep.stepping.controls import Control
from phylostep.stepping.discovery import method_named
from phylostep.stepping.grouping import Grouping
from phylostep.stepping.method import Recipe
from phylostep.stepping.panels import MatrixPanel
from phylostep.stepping.settings import Settings
from phylostep.stepping.step import Choice, Step


@dataclass(frozen=True)
class Switch:
    """A menu above the figure, for a setting that the user can change while stepping."""

    name: str
    label: str
    value: str
    options: tuple[str, ...]


class PagePlan(NamedTuple):
    """What a saved page must know about a walk, to work out its variants beforehand."""

    needed: Mapping[str, Sequence[Any]] = {}
    """Settings without which the page would be incomplete, each with all its values."""
    first: str = ""
    """The setting to find room for before any other."""
    too_slow: Collection[tuple[str, Any]] = ()
    """Settings with values that take too long to offer."""
    takes_ties: bool = True
    smaller: str = "a smaller run"
    """What to save instead, if it is too large."""


class Walk(Sequence[Step]):
    """Immutable: another choice or setting gives another walk."""

    title: str
    style: NumberStyle
    notes: tuple[str, ...] = ()
    settings: Settings = Settings()
    has_counts_for_lengths = False
    """Whether its trees' branches count changes, where others' measure changes per site."""

    @property
    def recipe(self) -> Recipe:
        """All that it takes to make this walk again. One that is only part of another has none."""
        raise NotImplementedError(f"{self.title} has no recipe.")

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def explain(self, position: int) -> Step: ...

    @property
    def landmarks(self) -> Sequence[int]:
        """The positions at which rounds begin."""
        return ()

    @property
    @abstractmethod
    def is_small(self) -> bool:
        """Whether every step can be sent to the browser at once."""

    @property
    def table(self) -> MatrixPanel | None:
        """The matrix that stands for the run where it cannot be stepped."""
        return self[0].distances

    @property
    def labels_of_inputs(self) -> Iterable[Sequence[str]]:
        return [each.labels for each in self.recipe.inputs.values() if hasattr(each, "labels")]

    @property
    def trees(self) -> Sequence[Tree]:
        """The finished trees, if the method builds any."""
        return ()

    @property
    def why_no_result(self) -> str:
        """If it should give a tree and has none that can be believed: why, and what to do."""
        return ""

    @property
    def sample_of_trees(self) -> Sequence[Tree]:
        """Those that a consensus of the run sums up."""
        return self.trees

    @property
    def tree_titles(self) -> Sequence[str]:
        """What to call them in a figure of several, if not "Tree 1" and so on."""
        return ()

    @property
    def switches(self) -> tuple[Switch, ...]:
        return tuple(
            Switch(name, each.label, getattr(self.settings, name), each.options)
            for name, each in self.settings.described().items()
            if each.label
        )

    @property
    def controls(self) -> tuple[Control, ...]:
        return ()

    @property
    def chapters(self) -> Mapping[str, int]:
        """For a walk of several parts, where each begins."""
        return {}

    @property
    def grouping(self) -> Grouping | None:
        return None

    @property
    def result_rows(self) -> Iterable[Sequence[str | float]]:
        """Headings and then rows, if the method's result is a table."""
        return ()

    @property
    def result_alignment(self) -> Alignment | None:
        """If the method's result is an alignment."""
        return None

    @property
    def why_no_alignment(self) -> str:
        """If the method is to give one, but has none."""
        return ""

    @property
    def summary(self) -> str:
        """What the command says of the result, beside the trees or the table that it prints."""
        return ""

    @property
    def page_plan(self) -> PagePlan:
        return PagePlan()

    def may_start_from(self, newick: bytes) -> bool:
        """Whether a file with this content may be its input, and so must not be saved over."""
        return any(isinstance(each, Tree | Trees) for each in self.recipe.inputs.values())

    def same_place(self, before: Walk, position: int) -> int:
        """Where to stand after a change of setting turned `before` into this walk."""
        return position

    @property
    def stored_order(self) -> Sequence[int]:
        """The positions in the order that a saved run numbers them.

        Steps that a release adds in the middle go last here, so that saved runs keep their places.
        """
        return range(len(self))

    def likeness(self, position: int) -> Hashable:
        """Among the walks that settings and choices lead to, equal only for the same step."""
        return id(self), position

    def with_setting(self, name: str, value: Any) -> Self:
        """By default, using a switch starts again, without the choices made so far."""
        if name not in (switch.name for switch in self.switches):
            raise InputError(f'{self.title} has no setting "{name}".')
        method = method_named(self.recipe.method)
        assert method
        settings = replace(self.settings, **{name: value})
        afresh = self.recipe._replace(settings=settings, choices=method.choices())
        walk: Self = method.replay(afresh)
        return walk

    def with_choices(self, choices: Any) -> Self:
        """From the start, the walk that has made the `choices` of a recipe."""
        return self

    def choose(self, position: int, choice: Choice) -> Self:
        """The walk that is the same up to `position`, and takes `choice` there."""
        raise InputError(f"{self.title} has nothing to choose at this step.")

    def position_after(self, position: int, choice: Choice) -> int:
        """Where to stand in the walk that `choose` gives."""
        return position

    def as_of(self, position: int) -> Self:
        """The walk whose trees are the ones to save, while this position is on show."""
        return self

    def edit(self, key: str, value: float) -> Self:
        """The walk on the same input but for one editable quantity."""
        raise InputError(f"The input of {self.title} cannot be changed here.")

    def workbook(self) -> bytes:
        """An .xlsx file in which live formulas work the method."""
        raise InputError(f"{self.title} has no workbook. The methods that join pairs have one.")

    @overload
    def __getitem__(self, position: int) -> Step: ...
    @overload
    def __getitem__(self, position: slice) -> list[Step]: ...
    def __getitem__(self, position: int | slice) -> Step | list[Step]:
        positions = range(len(self))
        if isinstance(position, slice):
            return [self.explain(each) for each in positions[position]]
        return self.explain(positions[position])

    def __repr__(self) -> str:
        return f"<{self.title}: {len(self)} steps>"


class FixedWalk(Walk):
    """A walk of so few steps that they are simply listed."""

    steps: Sequence[Step]

    def __len__(self) -> int:
        return len(self.steps)

    def explain(self, position: int) -> Step:
        return self.steps[position]

    @property
    def is_small(self) -> bool:
        return True
