"""How long searches say where they are."""

from collections.abc import Callable

# Called with the name of the task, how much of it is done, and how much there is if that is known.
Progress = Callable[[str, float, float | None], None]


def silent(task: str, done: float, total: float | None) -> None:
    pass
