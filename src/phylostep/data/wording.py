"""Small pieces of English that lessons and messages share."""

from collections.abc import Iterable, Sequence


def listed(names: Sequence[str], most: int = 6) -> str:
    """For example "A, B and C", or "A, B and 5 more" past `most` names."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def listed_in_quotes(names: Iterable[str], most: int = 6) -> str:
    return listed([f'"{name}"' for name in names], most)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
