"""A run: a method on one input, to be stepped through from Python or in a widget."""

from __future__ import annotations

from collections.abc import Collection
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Self

from phylostep.stepping.cursor import Cursor, WalkT
from phylostep.stepping.step import Choice, Step

if TYPE_CHECKING:
    from phylostep.api.practice import Practice
    from phylostep.conversation.stepper import StepperConversation
    from phylostep.widget.widgets import Stepper


class Run(Generic[WalkT]):
    """Shows as a widget when it is last in a cell. Every view of it follows its position."""

    def __init__(self, walk: WalkT, position: int = 0) -> None:
        self._cursor = Cursor(walk, position)
        self._widget: Stepper | None = None
        self._saved: set[bytes] = set()

    @property
    def _walk(self) -> WalkT:
        return self._cursor.walk

    @property
    def steps(self) -> WalkT:
        """All the steps; each is made when it is asked for."""
        return self._walk

    @property
    def position(self) -> int:
        """The current step's number, from 0."""
        return self._cursor.position

    @property
    def step(self) -> Step:
        return self._walk[self.position]

    def go_to(self, position: int) -> None:
        """Jump to a step: 0 is the first, and -1 the last. Stepping stops at either end."""
        self._cursor.go_to(position + len(self._walk) if position < 0 else position)

    def step_forward(self) -> None:
        self._cursor.go_to(self.position + 1)

    def step_back(self) -> None:
        self._cursor.go_to(self.position - 1)

    def _fork(self, choice: Choice) -> Self:
        return type(self)(self._walk.choose(self.position, choice), self.position)

    def with_choices(self, **choices: Any) -> Self:
        """A new run that has made these choices, written as in a saved run or the app's Python."""
        from phylostep.exports.runs import with_choices

        return type(self)(with_choices(self._walk, choices))

    def _set(self, setting: str, value: object) -> None:
        self._cursor.change(self._walk.with_setting(setting, value))

    def practice(self, ask: Collection[str] | None = None) -> Practice:
        """This run's input as an exercise, with a tutor. `ask` limits the kinds of question."""
        from phylostep.api.practice import Practice
        from phylostep.teaching.subjects import problem_in

        return Practice(problem_in(self._walk), ask)

    def save(
        self, path: str | PathLike[str], *, worksheet: bool = False, replace: bool = False
    ) -> None:
        """Save by suffix.

        .nwk and .nex are the finished trees, and .png a figure of them; `tree.save` has more.
        .html is the whole stepper in one offline page, .svg the current step as a slide, and .json
        the run itself, for `load`. .pdf is the worked key, or with `worksheet` the same problem
        left blank. .xlsx is a joining method as live formulas, and .csv distances or clusters.
        A file that holds other work stays, unless `replace` is set.
        """
        from phylostep.exports.save import save

        checksum = save(
            self._walk,
            Path(path),
            self.position,
            worksheet=worksheet,
            replace=replace,
            own=self._saved,
        )
        self._saved.add(checksum)

    def conversation(self) -> StepperConversation:
        """A new conversation with a page, for a widget or another host to carry."""
        from phylostep.conversation.stepper import StepperConversation

        return StepperConversation(self._cursor)

    def widget(self) -> Stepper:
        """The run's ipywidgets widget, whose `position` can be linked and observed."""
        from phylostep.widget.widgets import Stepper

        if self._widget is None or not self._widget.can_be_shown_again:
            self._widget = Stepper(self.conversation())
        return self._widget

    def __repr__(self) -> str:
        return f"<{self._walk.title}: step {self.position + 1:,} of {len(self._walk):,}>"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from phylostep.views.static import walk_html

        data, metadata = self.widget().as_output(**options)
        return data | {"text/plain": repr(self), "text/html": walk_html(self._walk)}, metadata
