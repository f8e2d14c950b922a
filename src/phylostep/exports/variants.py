"""The other walks that a page holds ready: those that a setting, a slider or a tie leads to."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from phylostep.data.errors import InputError
from phylostep.exports.runs import as_bytes
from phylostep.stepping.step import Choice
from phylostep.stepping.walk import Walk

MOST_TIE_BRANCHES = 32
MOST_STOPS = 21


def identity(walk: Walk) -> bytes:
    return as_bytes(walk.recipe.decided)


def values_offered(walk: Walk) -> dict[str, Sequence[Any]]:
    """By setting. A slider keeps some of its stops, and a long menu is left out."""
    plan = walk.page_plan
    values: dict[str, Sequence[Any]] = {
        each.name: [option for option in each.options if (each.name, option) not in plan.too_slow]
        for each in walk.switches
    }
    for control in walk.controls:
        options: Sequence[Any] = [
            each for each in control.options if (control.name, each) not in plan.too_slow
        ]
        if control.kind == "slider":
            stride = next(s for s in (1, 2, 5, 10, len(options)) if len(options) <= s * MOST_STOPS)
            values[control.name] = options[::stride]
        elif len(options) <= MOST_STOPS:
            values[control.name] = options
    return values | dict(plan.needed)


class Variants:
    """A setting is offered in all of them or in none, so that controls do not come and go."""

    def __init__(self, first: Walk) -> None:
        self.walks = {identity(first): first}
        self.settings: dict[str, Sequence[Any]] = {}
        """Those offered, each with values to try besides the ones that a walk lists."""
        self.changes: dict[bytes, list[tuple[str, Any, bytes]]] = {identity(first): []}
        """For each walk, a setting, its value, and the walk that they give."""
        self._ties_left = MOST_TIE_BRANCHES if first.page_plan.takes_ties else 0
        self._forked_at: set[int] = set()

    def _changed(self, walk: Walk) -> Iterator[tuple[str, Any, Walk]]:
        offered = values_offered(walk)
        for name, values in self.settings.items():
            for value in dict.fromkeys([*values, *offered.get(name, ())]):
                # A model may not suit the data, for one.
                with suppress(InputError):
                    yield name, value, walk.with_setting(name, value)

    def _spread(self, walks: dict[bytes, Walk], most_steps: int) -> bool:
        """Takes these and all that their settings lead to, if there is room for every one."""
        found, waiting = self.walks | walks, list(walks)
        changes: dict[bytes, list[tuple[str, Any, bytes]]] = {}
        steps = sum(map(len, found.values()))
        for source in waiting:
            changes[source] = []
            for name, value, changed in self._changed(found[source]):
                if (target := identity(changed)) not in found:
                    found[target] = changed
                    waiting.append(target)
                    steps += len(changed)
                if steps > most_steps:
                    return False
                changes[source].append((name, value, target))
        if steps <= most_steps:
            self.walks, self.changes = found, self.changes | changes
        return steps <= most_steps

    def offer(self, settings: dict[str, Sequence[Any]], most_steps: int) -> bool:
        before, self.settings = self.settings, self.settings | settings
        if not (fits := self._spread(self.walks, most_steps)):
            self.settings = before
        return fits

    def fork(self, walk: Walk, position: int, choice: Choice, most_steps: int) -> bytes | None:
        """The walk that a choice gives, if it is here already or there is room for it."""
        if not self._ties_left and position not in self._forked_at:
            return None
        chosen = walk.choose(position, choice)
        if (target := identity(chosen)) not in self.walks and self._ties_left:
            has_room = self._spread({target: chosen}, most_steps)
            self._ties_left = self._ties_left - 1 if has_room else 0
            self._forked_at |= {position} if has_room else set()
        return target if target in self.walks else None
