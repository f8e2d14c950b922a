"""Small pieces of English that lessons share."""

from collections.abc import Sequence


def listed(names: Sequence[str], most: int = 6) -> str:
    """For example "A, B and C", or "A, B and 5 more" past `most` names."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
