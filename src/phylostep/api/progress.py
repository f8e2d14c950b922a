"""A progress bar for long work, in a notebook or a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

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
    from tqdm.auto import tqdm

    looks = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(
        total=1, delay=SECONDS_BEFORE_SHOWING, leave=False, bar_format=looks, miniters=0
    ) as bar:

        def report(task: str, done: float, total: float | None) -> None:
            bar.set_description_str(task if total else f"{task} ({done:,.0f})", refresh=False)
            bar.update((done / total if total else 0) - bar.n)

        yield report
