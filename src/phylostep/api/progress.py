"""A progress bar for long work, in a notebook or a terminal."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

SECONDS_BEFORE_SHOWING = 0.5


@contextmanager
def progress_bar(description: str, total: int | None = None) -> Iterator[Callable[[], object]]:
    """Gives the function to call after each unit of work. Quick work shows nothing."""
    from tqdm.auto import tqdm

    with tqdm(desc=description, total=total, delay=SECONDS_BEFORE_SHOWING, leave=False) as bar:
        yield bar.update


@contextmanager
def task_bars() -> Iterator[Callable[[str, float, float | None], None]]:
    """One bar for work in several tasks. Gives the function to call with a task's name, how much
    of it is done, and how much there is if that is known."""
    start = time.monotonic()
    bars: list[Any] = []

    def report(task: str, done: float, total: float | None) -> None:
        if time.monotonic() < start + SECONDS_BEFORE_SHOWING:
            return
        if not bars:
            from tqdm.auto import tqdm

            looks = "{desc} {bar} {elapsed}"
            bars.append(tqdm(total=1, leave=False, bar_format=looks, miniters=0, disable=None))
        share = done / total if total else 0
        bars[0].set_description_str(f"{task}: {f'{share:.0%}' if total else done}", refresh=False)
        bars[0].update(share - bars[0].n)

    try:
        yield report
    finally:
        for bar in bars:
            # In a notebook, a bar that is closed unfinished turns red and stays.
            bar.n = bar.total
            bar.close()
