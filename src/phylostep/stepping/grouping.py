"""The clusters that a walk sorts its taxa into, for finding a name among them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple


class Group(NamedTuple):
    name: str
    """As it stands in a sentence, such as "cluster 2"."""
    number: int
    """As on the map."""
    members: Sequence[int]
    opens: tuple[str, str] | None = None
    """A setting and its value, which lead to steps about this group alone."""


class Grouping(NamedTuple):
    title: str
    """Of the method that made the groups."""
    groups: Sequence[Group]
    made_at: int
    """The position of the step that finishes them."""
    opens_at: int = 0
    """The position from which a group can be opened."""
