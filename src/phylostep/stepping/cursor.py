"""The one thing about a run that changes: which step of which walk is being looked at."""

from collections.abc import Callable
from operator import index
from typing import Generic, TypeVar

from phylostep.stepping.walk import Walk

WalkT = TypeVar("WalkT", bound=Walk)


def _within(walk: Walk, position: int) -> int:
    return min(max(index(position), 0), len(walk) - 1)


class Cursor(Generic[WalkT]):
    def __init__(self, walk: WalkT, position: int = 0) -> None:
        self.walk = walk
        self.position = self.nearest(position)
        self.listeners: list[Callable[[], None]] = []

    def nearest(self, position: int) -> int:
        return _within(self.walk, position)

    def go_to(self, position: int) -> None:
        self.switch(self.walk, position)

    def change(self, walk: WalkT) -> None:
        """To the same walk with other settings, keeping the user's place in it."""
        self.switch(walk, walk.same_place(self.walk, self.position))

    def switch(self, walk: WalkT, position: int) -> None:
        # A walk may do its work when its length is asked for, and that can be interrupted.
        position = _within(walk, position)
        if walk is not self.walk or position != self.position:
            self.walk, self.position = walk, position
            for listener in self.listeners:
                listener()
