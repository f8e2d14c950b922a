"""Aligned sequences or characters."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from phylostep.data.errors import InputError
from phylostep.data.taxa import HasTaxa

Kind = Literal["dna", "rna", "protein", "morphology"]

KIND_NAMES: dict[Kind, str] = {
    "dna": "DNA",
    "rna": "RNA",
    "protein": "protein",
    "morphology": "morphology",
}
STATES = {"dna": "ACGT", "rna": "ACGU", "protein": "ACDEFGHIKLMNPQRSTVWY"}
SHOWN_TAXA = 20
SHOWN_SITES = 60
MOST_WEIGHT = 1_000_000
# A search adds up three numbers of steps in a signed byte.
MOST_RANK = 40
LONGEST_STATE_WORD = 12


class Nouns(NamedTuple):
    """What sentences call the parts of an alignment."""

    site: str
    letter: str
    sequence: str
    sequences: str


SEQUENCE_NOUNS = Nouns("site", "letter", "sequence", "sequences")
MORPHOLOGY_NOUNS = Nouns("character", "state", "taxon", "taxa")


@dataclass(frozen=True)
class Symbol:
    """Something written in one cell of an alignment."""

    text: str
    """As shown: "A", "R", "-", "(01)"."""
    states: frozenset[int]
    """The states it may stand for. A gap or a missing value stands for all of them."""


@dataclass(frozen=True, slots=True)
class Character:
    """What the data say of one column."""

    name: str = ""
    state_names: tuple[str, ...] = ()
    """Words for the alignment's first states in this column, as ("absent", "present")."""
    ranks: tuple[int, ...] = ()
    """If it is ordered, each state's place in the order. A change counts the places it moves."""
    weight: int = 1
    """What parsimony multiplies its steps by."""
    number: int = 0
    """Its number in the file, from 1, if others were excluded."""


PLAIN = Character()


def plain_symbols(states: tuple[str, ...]) -> tuple[Symbol, ...]:
    return tuple(Symbol(state, frozenset([code])) for code, state in enumerate(states))


@dataclass(frozen=True, eq=False, repr=False)
class Alignment(HasTaxa):
    labels: tuple[str, ...]
    kind: Kind
    states: tuple[str, ...]
    """A, C, G and T (or U) in that order; the twenty amino acids; or a morphology's states."""
    symbols: tuple[Symbol, ...]
    """Symbol k is state k for every state; ambiguous symbols and gaps follow."""
    codes: NDArray[np.uint8] | NDArray[np.uint16]
    """Taxa by sites, each an index into `symbols`."""
    notes: tuple[str, ...] = ()
    """Sentences for the user: where the data are from, or what was done to read them."""
    characters: tuple[Character, ...] = ()
    """One for each site, or none if the data say nothing of their columns."""

    reader = "read_alignment"

    def __len__(self) -> int:
        return len(self.labels)

    def among(self, places: Sequence[int]) -> Self:
        labels = tuple(self.labels[at] for at in places)
        return replace(self, labels=labels, codes=self.codes[list(places)])

    def sites(self, first: int | None = None, last: int | None = None) -> Self:
        """A copy with only the sites numbered `first` to `last`, both included.

        They keep their numbers, and characters their names, orders and weights.
        """
        every, noun = range(self.n_sites), self.noun
        least, most = self.number(0), self.number(every[-1])
        first, last = least if first is None else first, most if last is None else last
        if not (first in range(1, most + 1) and last in range(int(first), most + 1)):
            raise InputError(
                f"There are no {noun}s {first!r} to {last!r}. Give two whole numbers from"
                f" {least:,} to {most:,}, the smaller first."
            )
        start = bisect_left(every, first, key=self.number)
        kept = every[start : bisect_right(every, last, key=self.number)]
        if not kept:
            raise InputError(f"The {noun}s {first} to {last} are all excluded. Take others.")
        if kept == every:
            return self
        return replace(
            self,
            codes=self.codes[:, kept.start : kept.stop].copy(),
            notes=(*self.notes, f"Only {noun}s {int(first):,} to {int(last):,} are used."),
            characters=tuple(replace(self.character(at), number=self.number(at)) for at in kept),
        )

    @property
    def n_sites(self) -> int:
        return int(self.codes.shape[1])

    @property
    def nouns(self) -> Nouns:
        return MORPHOLOGY_NOUNS if self.kind == "morphology" else SEQUENCE_NOUNS

    @property
    def noun(self) -> str:
        """What a column is called."""
        return self.nouns.site

    @cached_property
    def is_named(self) -> bool:
        return any(each.name or each.state_names for each in self.characters)

    @cached_property
    def n_ordered(self) -> int:
        return sum(bool(each.ranks) for each in self.characters)

    @cached_property
    def n_weighted(self) -> int:
        return sum(each.weight != 1 for each in self.characters)

    def character(self, site: int) -> Character:
        return self.characters[site] if self.characters else PLAIN

    def number(self, site: int) -> int:
        return self.character(site).number or int(site) + 1

    def heading(self, site: int) -> str:
        """For example "jaws" or "site 3"."""
        return self.character(site).name or f"{self.noun} {self.number(site)}"

    def spoken(self, site: int) -> str:
        """For example "character 1 (jaws)" or "site 3"."""
        name = self.character(site).name
        return f"{self.noun} {self.number(site)}" + (f" ({name})" if name else "")

    def state_words(self, site: int) -> tuple[str, ...]:
        """Every state as a tree shows it: by its name, if all names here are short and distinct."""
        names = self.character(site).state_names
        words = tuple(name or self.states[at] for at, name in enumerate(names))
        words += self.states[len(names) :]
        fit = all(len(name) <= LONGEST_STATE_WORD and "," not in name for name in names)
        return words if fit and len(set(map(str.casefold, words))) == len(words) else self.states

    def in_words(self, site: int, code: int) -> str:
        """A symbol by the `state_words` of a site, as in "red" or "red/blue"."""
        symbol, words = self.symbols[code], self.state_words(site)
        if words == self.states or symbol.text in "-?":
            return symbol.text
        return "/".join(words[state] for state in sorted(symbol.states))

    def key(self, site: int) -> str:
        """For example "0 = absent, 1 = present"; empty if the states have no names."""
        named = zip(self.states, self.character(site).state_names, strict=False)
        return ", ".join(f"{state} = {name}" for state, name in named if name)

    def described(self, site: int) -> str:
        """For example "size (ordered, weight 2): 0 = small, 1 = medium, 2 = large"."""
        character, key = self.character(site), self.key(site)
        traits = ["ordered"] if character.ranks else []
        traits += [f"weight {character.weight}"] if character.weight != 1 else []
        name = f"{character.name} ({', '.join(traits)})".strip() if traits else character.name
        return ": ".join(filter(None, [name, key]))

    @property
    def sequences(self) -> dict[str, str]:
        """Each taxon's sequence as text; spaces part the sites if a state has several letters."""
        return {label: self._text(row) for row, label in enumerate(self.labels)}

    def _text(self, row: int, sites: int | None = None) -> str:
        texts = np.array([symbol.text for symbol in self.symbols], dtype=object)
        gap = " " if any(len(state) > 1 for state in self.states) else ""
        return gap.join(texts[self.codes[row, :sites]].tolist())

    def __repr__(self) -> str:
        labels = self.labels[:SHOWN_TAXA]
        width = max(map(len, labels))
        cut = "…" if self.n_sites > SHOWN_SITES else ""
        kind = KIND_NAMES[self.kind]
        lines = [f"Alignment ({kind}), taxa: {len(self):,}, {self.noun}s: {self.n_sites:,}"]
        for row, label in enumerate(labels):
            lines.append(f"{label:{width}}  {self._text(row, SHOWN_SITES)}{cut}")
        lines += ["…"] if len(self) > SHOWN_TAXA else []
        described = [site for site in range(SHOWN_SITES)[: self.n_sites] if self.described(site)]
        lines += [f"{self.number(s):>3}  {self.described(s)}" for s in described[:SHOWN_TAXA]]
        lines += ["  …"] if len(described) > SHOWN_TAXA else []
        return "\n".join([*lines, *self.notes])
