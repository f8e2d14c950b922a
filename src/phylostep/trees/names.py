"""Names for the nodes that joining makes."""

from collections.abc import Sequence
from itertools import count, islice
from string import ascii_uppercase


def new_node_names(labels: Sequence[str], needed: int) -> list[str]:
    """Z, Y, X, … if the letters not in use suffice, and otherwise N1, N2, N3, …"""
    taken = {label.upper() for label in labels}
    letters = [letter for letter in reversed(ascii_uppercase) if letter not in taken]
    if needed <= len(letters):
        return letters[:needed]
    numbered = (f"N{number}" for number in count(1))
    return list(islice((name for name in numbered if name not in taken), needed))
