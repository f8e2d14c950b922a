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
