"""What kind of problem is wanted."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from phylostep.data.errors import InputError
from phylostep.data.wording import listed

SIMULATED = "These data are simulated."
TAXA = (4, 5, 6, 7)
UP_TO_TEN_TAXA = (*TAXA, 8, 9, 10)
DIFFICULTIES = ("easy", "medium", "hard")
# The rarest kind of problem takes a few hundred drafts, and about a thousand in a class of 1,500.
MOST_DRAFTS = 50_000


@dataclass(frozen=True)
class Order:
    taxa: int = 5
    difficulty: str = "medium"
    twist: str | None = None
    seed: int = 0

    def checked(self, twists: tuple[str, ...], sizes: tuple[int, ...]) -> Order:
        offered = {"taxa": sizes, "difficulty": DIFFICULTIES, "twist": (None, *twists)}
        for name, allowed in offered.items():
            if (value := getattr(self, name)) not in allowed:
                choices = listed(list(map(repr, allowed)), len(allowed)).replace(" and ", " or ")
                raise InputError(f"For this method {name} can be {choices}, but not {value!r}.")
        return self

    def by_difficulty(self, easy: int, medium: int, hard: int) -> int:
        return (easy, medium, hard)[DIFFICULTIES.index(self.difficulty)]

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple("ABCDEFG"[: self.taxa])


def tries(order: Order) -> Iterator[int]:
    """One for each draft that a problem may take."""
    yield from range(MOST_DRAFTS)
    raise InputError(
        f"No new {order.difficulty} problem of {order.taxa} taxa was found in {MOST_DRAFTS:,}"
        " tries. Ask for another size, difficulty or twist."
    )
