"""A progress bar for long work, in a notebook or a terminal."""

import math
import os
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

# Voilà draws widgets once all cells have run, and shows an error for a bar that has closed by then.
SECONDS_BEFORE_SHOWING = math.inf if "VOILA_REQUEST_URL" in os.environ else 0.5

_is_in_a_task = ContextVar("is_in_a_task", default=False)
Item = TypeVar("Item")


@contextmanager
def task(name: str, total: float | None = None) -> Iterator[Callable[..., None]]:
    """Gives the function to call with each amount of work done, by default 1.

    Quick work shows nothing, and nor does a task that is part of another.
    """
    if _is_in_a_task.get():
        yield lambda amount=1: None
        return
    due = time.monotonic() + SECONDS_BEFORE_SHOWING
    bar: Any = None
    unshown = 0.0

    def advance(amount: float = 1) -> None:
        nonlocal bar, unshown
        unshown += amount
        if time.monotonic() < due:
            return
        if bar is None:
            bar = _bar(name, total)
        # A total may be an estimate, and the bar must not run past its end.
        bar.update(min(unshown, total - bar.n) if total else unshown)
        unshown = 0

    token = _is_in_a_task.set(True)
    try:
        yield advance
    finally:
        _is_in_a_task.reset(token)
        if bar is not None:
            _remove(bar)


def tracked(name: str, items: Iterable[Item], count: int | None = None) -> Iterator[Item]:
    """The items, as a task in which each is the same amount of work.

    Not for a comprehension or a variable: an interrupt's traceback would keep the task open.
    """
    with task(name, len(items) if isinstance(items, Sized) else count) as advance:
        for item in items:
            yield item
            advance()


def _bar(name: str, total: float | None) -> Any:
    from tqdm.auto import tqdm

    looks = "{desc}: {percentage:.0f}% {bar} {elapsed}" if total else "{desc}: {n:.0f} {elapsed}"
    return tqdm(desc=name, total=total, leave=False, bar_format=looks, miniters=0, disable=None)


def _remove(bar: Any) -> None:
    # In a notebook, a bar that is closed unfinished turns red and stays.
    bar.n = bar.total or bar.n
    bar.close()
    if box := getattr(bar, "container", None):
        # tqdm closes only the box, and a widget lives until it is closed.
        for widget in (box, *box.children):
            for part in (widget, widget.layout, getattr(widget, "style", widget)):
                part.close()
