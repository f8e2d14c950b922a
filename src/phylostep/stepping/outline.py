"""A walk whose steps have names, so that the user keeps their place when a setting changes."""

from abc import abstractmethod
from collections.abc import Callable, Hashable
from functools import cached_property

from phylostep.stepping.step import Step
from phylostep.stepping.walk import Walk

Outline = dict[Hashable, Callable[[], Step]]


class OutlinedWalk(Walk):
    @abstractmethod
    def outline(self) -> Outline: ...

    @cached_property
    def _steps(self) -> list[tuple[Hashable, Callable[[], Step]]]:
        return list(self.outline().items())

    @cached_property
    def positions(self) -> dict[Hashable, int]:
        return {name: position for position, (name, _) in enumerate(self._steps)}

    def name_at(self, position: int) -> Hashable:
        return self._steps[position][0]

    def __len__(self) -> int:
        return len(self._steps)

    def explain(self, position: int) -> Step:
        return self._steps[position][1]()

    def same_place(self, before: Walk, position: int) -> int:
        """The step of the same name, or if there is none any more, the last."""
        assert isinstance(before, OutlinedWalk)
        return self.positions.get(before.name_at(position), len(self) - 1)
