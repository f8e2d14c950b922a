"""How the browser is to show labels, and the short keys that stand for long ones."""

from __future__ import annotations

import re
from collections import Counter
from functools import lru_cache

from phylostep.data.species import ShownName, shown_names, told_apart
from phylostep.stepping.walk import Walk

LONGEST_WITHOUT_KEYS = 9
LONGEST_KEPT_AMONG_KEYS = 7
WORD = re.compile(r"[^\W_]+(?:\.\d+)?")

Entry = tuple[str, ShownName, ShownName]


def encode_names(walk: Walk) -> list[tuple[str, list[str], list[str]]]:
    """Each label that is not simply shown as it is, with its name and its key."""
    entries = (entry for labels in walk.labels_of_inputs for entry in name_entries(tuple(labels)))
    return [(label, list(name), list(key)) for label, name, key in entries]


@lru_cache(maxsize=4)
def name_entries(labels: tuple[str, ...]) -> list[Entry]:
    names = shown_names(labels)
    entries = zip(labels, names, short_keys(names), strict=True)
    return [(label, name, key) for label, name, key in entries if not name == key == ("", label)]


def short_keys(names: list[ShownName]) -> list[ShownName]:
    """Distinct keys made of parts of the names, so that they need no legend.

    >>> names = shown_names(["Ursus arctos", "Tree shrew", "Chimpanzee", "Gorilla"])
    >>> [key.text for key in short_keys(names)]
    ['U.arc', 'Tree', 'Chimp.', 'Gorilla']
    """
    if all(len(name.text) <= LONGEST_WITHOUT_KEYS for name in names):
        return names
    words = [WORD.findall(name.text) or [name.text] for name in names]
    uses = Counter(word for each in words for word in set(each))
    # A word that every name has, such as a folder's, tells nothing.
    telling = [[word for word in each if uses[word] < len(names)] or each for each in words]
    ways = [
        [*_keys(name, each[0], min(each, key=uses.__getitem__)), name]
        for name, each in zip(names, telling, strict=True)
    ]
    return told_apart(ways)


def _keys(name: ShownName, first_word: str, rarest_word: str) -> list[ShownName]:
    """Shortest first."""
    if len(name.text) <= LONGEST_KEPT_AMONG_KEYS:
        return []
    stem = ShownName("", _clipped(first_word))
    if " " in name.species:
        genus, epithet, *_ = name.species.split()
        stem = ShownName(f"{genus[0]}.{epithet[:3]}", "")
        if not name.rest and rarest_word in (genus, epithet):
            longer = f"{genus[0]}.{epithet[:5]}", f"{genus[:3]}.{epithet[:3]}"
            return [stem, *(ShownName(each, "") for each in longer)]
    if rarest_word == first_word and not name.species:
        return [stem, ShownName("", _clipped(first_word, 7)), ShownName("", first_word)]
    endings = _clipped(rarest_word), rarest_word
    return [stem, *(stem._replace(rest=f"{stem.rest} {each}") for each in endings)]


def _clipped(word: str, letters: int = 5) -> str:
    """A word keeps its beginning, and a serial number its end."""
    if len(word) <= letters + 1:
        return word
    return f"…{word[-letters:]}" if re.search(r"\d", word[letters:]) else f"{word[:letters]}."
