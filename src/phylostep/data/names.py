"""The one rule by which a name is matched to a taxon.

These are tried in turn, and the first that finds anything decides:

1. the name exactly;
2. the name but for case, and underscores for spaces;
3. the name but for punctuation;
4. whole words that stand together in a longer name, such as the accession or the species in a
   GenBank header. Either name may be the longer.

A name that then fits several taxa is an error. A match by 3 or 4 is told in a note.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from unicodedata import normalize

from phylostep.data.errors import InputError
from phylostep.data.wording import listed_in_quotes

# An accession and its version; or any other word, which keeps its decimals.
WORD = re.compile(r"([^\W_]*\d{5})[._](\d{1,2})(?![^\W_])|([^\W_]+(?:(?<=\d)\.\d+)*)")
# Inside a header these are the 1 of "subunit 1" and the b of "cytochrome b", and name nothing.
TOO_SLIGHT = re.compile(r"[\d.]{1,3}|[a-z]")
MOST_WORDS_IN_A_PART = 40


class Matches(NamedTuple):
    places: list[int]
    """For each name, the place of its taxon."""
    notes: tuple[str, ...]


def name_key(name: str) -> str:
    """What is left of a name when case, punctuation and R's habits with headers are set aside."""
    if name.isascii() and name.isalnum() and name[0] not in "0xX":
        return name.lower()
    key = re.sub(r"^x?0*(?=\d)|\.0+$|[\W_]", "", normalize("NFKC", name).casefold())
    return key or name


def _plainly(name: str) -> str:
    return " ".join(normalize("NFC", name).replace("_", " ").casefold().split())


def _unpunctuated(name: str) -> str:
    """As `name_key`, but numbers and signs stay apart: "1.12" is not "11.2", nor lac+ lac-."""
    return name_key(re.sub(r"(?<=\d)(?!\.0+$)[\W_]+(?=\d)", "to", name)) + _signs(name)


def _signs(name: str) -> str:
    return "".join(re.findall(r"(?<=\w)[-+](?!\w)", name))


def _words(name: str) -> list[str]:
    return [accession or word for accession, _, word in WORD.findall(_plainly(name))]


def _versions_agree(one: str, other: str) -> bool:
    ours, theirs = (
        {accession: version for accession, version, _ in WORD.findall(_plainly(name))}
        for name in (one, other)
    )
    return all(theirs.get(accession, version) == version for accession, version in ours.items())


def _within(parts: Sequence[str], wholes: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The places of each part and each whole that holds its words, in one pass over the wholes."""
    # The parts as a trie. From a state, a word leads to the next; 0 is the state before any word.
    onward: dict[tuple[int, str], int] = {}
    ending: dict[int, list[int]] = {}
    for part, name in enumerate(parts):
        state, words = 0, _words(name)
        if len(words) <= MOST_WORDS_IN_A_PART:
            for word in words:
                state = onward.setdefault((state, word), len(onward) + 1)
            ending.setdefault(state, []).append(part)
    for whole, name in enumerate(wholes):
        words = _words(name)
        for start in range(len(words)):
            state = 0
            for end in range(start, len(words)):
                if not (state := onward.get((state, words[end]), 0)):
                    break
                if not (0 < start == end and TOO_SLIGHT.fullmatch(words[end])):
                    yield from ((part, whole) for part in ending.get(state, ()))


def fitting(names: Sequence[str], labels: Sequence[str]) -> Mapping[str, Sequence[int]]:
    """For each name, the places of the labels that it fits: none, one or several."""
    found: dict[str, Sequence[int]] = {}
    left = list(dict.fromkeys(names))
    for spelling in (str, _plainly, _unpunctuated):
        places: dict[str, list[int]] = {}
        for place, label in enumerate(labels):
            places.setdefault(spelling(label), []).append(place)
        found |= {name: places.get(spelling(name), ()) for name in left}
        if not (left := [name for name in left if not found[name]]):
            return found
    pairs = {*_within(left, labels), *((name, label) for label, name in _within(labels, left))}
    partly: dict[str, list[int]] = {}
    for which, place in sorted(pairs):
        name, label = left[which], labels[place]
        if _versions_agree(name, label) and len({_signs(name), _signs(label)} - {""}) < 2:
            partly.setdefault(left[which], []).append(place)
    return found | partly


def match_names(
    names: Sequence[str], labels: Sequence[str], where: str, what: str = "taxon"
) -> Matches:
    """A label of its own for each name, or else an error. `where` begins the error's sentence.

    >>> match_names(["FIR", "oak"], ["elm", "red oak", "fir"], "The tree", "tip")
    Matches(places=[2, 1], notes=('"oak" is taken to mean "red oak".',))
    """
    fits = fitting(names, labels)
    taken: dict[int, str] = {}
    for name in names:
        if not fits[name]:
            raise InputError(
                f'{where} has no {what} "{name}". It has {listed_in_quotes(labels, 13)}. '
                "Check the spelling."
            )
        if len(fits[name]) > 1:
            raise InputError(
                f'{where} has more than one {what} that "{name}" fits: '
                f"{listed_in_quotes(labels[place] for place in fits[name])}. "
                "Use a name, or a part of one, that fits only one of them."
            )
        place = fits[name][0]
        if place in taken:
            raise InputError(
                f'"{taken[place]}" and "{name}" both stand for the {what} "{labels[place]}". '
                f"Name each {what} only once."
            )
        taken[place] = name
    return Matches(list(taken), _told([(name, labels[place]) for place, name in taken.items()]))


def _told(pairs: Sequence[tuple[str, str]]) -> tuple[str, ...]:
    loose = [pair for pair in pairs if pair[0] != pair[1] and len({*map(_plainly, pair)}) > 1]
    sentences = [f'"{name}" is taken to mean "{label}".' for name, label in loose]
    if len(sentences) > 3:
        sentences[2:] = [f"{len(loose) - 2:,} more names are matched in the same way."]
    return (" ".join(sentences),) if sentences else ()


def place_of(name: object, labels: Sequence[str], where: str, what: str = "taxon") -> int:
    """For one name, where the answer itself will show which taxon was meant."""
    return match_names([str(name)], labels, where, what).places[0]
