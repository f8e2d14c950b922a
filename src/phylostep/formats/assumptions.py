"""What a file says of its characters: their names, order and weights, and which are excluded."""

from dataclasses import replace
from string import ascii_uppercase, digits

import numpy as np

from phylostep.data.alignment import MOST_RANK, MOST_WEIGHT, Alignment, Character
from phylostep.data.errors import InputError
from phylostep.data.readings import AmbiguousInput
from phylostep.data.wording import listed
from phylostep.formats.sequences import Sequences, checked_alignment, count_sites

ORDERED, UNORDERED = "ord", "unord"


def cannot_honor(where: str, what: str, remedy: str = "Remove that") -> InputError:
    return InputError(
        f"{where} asks for {what}, which phylostep cannot do. {remedy}, if a result without it is "
        "what you want."
    )


class Assumptions:
    """A reader fills these in, by site from 0, and then takes `applied`."""

    def __init__(self, found: Sequences) -> None:
        self.found, self.where = found, found.where
        self.size = count_sites(found.rows[0]) if found.rows else 0
        self.names: dict[int, str] = {}
        self.state_names: dict[int, list[str]] = {}
        self.types = np.full(self.size, UNORDERED, dtype=object)
        self.weights = np.ones(self.size, dtype=int)
        self.excluded = np.zeros(self.size, dtype=bool)
        self.notes: list[str] = []

    def weight(self, text: str) -> int:
        whole, _, decimals = text.partition(".")
        if not whole.isdecimal() or decimals.strip("0") or float(whole) > MOST_WEIGHT:
            raise InputError(
                f'{self.where} gives a character the weight "{text[:20]}". Use whole numbers up to '
                f"{MOST_WEIGHT:,}: weights of 1 and 2 give the same trees as 0.5 and 1."
            )
        return int(float(whole))

    def applied(self, symbols: str = "") -> Sequences:
        """`symbols` are the states in the file's order, which its states' names follow."""
        found = replace(self.found, notes=(*self.found.notes, *self.notes))
        out = self.excluded | (self.weights == 0)
        is_plain = (self.types == UNORDERED).all() and (self.weights == 1).all()
        if is_plain and not (self.names or self.state_names or out.any()):
            return found
        try:
            alignment = checked_alignment(found)
        except AmbiguousInput:
            raise InputError(
                f"{self.where} does not say whether it holds DNA or protein. Add DATATYPE=DNA or "
                "DATATYPE=PROTEIN to its FORMAT."
            ) from None
        if out.any():
            found = self._without(alignment, out)
            alignment = checked_alignment(found)
        places = _places(alignment, symbols)
        ranks = tuple(place - min(places) for place in places)
        characters = []
        for site in np.flatnonzero(~out).tolist():
            if self.types[site] not in (UNORDERED, ORDERED if ranks else UNORDERED):
                what = f'the type "{self.types[site]}" for {alignment.noun} {site + 1}'
                raise cannot_honor(self.where, what, "Make it unordered or exclude it")
            given = dict(enumerate(self.state_names.get(site, ())))
            words = [given.get(place, "") for place in places] if given else []
            while words and not words[-1]:
                words.pop()
            order = ranks if self.types[site] == ORDERED else ()
            if max(order, default=0) > MOST_RANK:
                raise cannot_honor(self.where, f"an order of over {MOST_RANK} states")
            number = site + 1 if alignment.n_sites < self.size else 0
            name, weight = self.names.get(site, ""), int(self.weights[site])
            characters.append(Character(name, tuple(words), order, weight, number))
        return replace(found, characters=tuple(characters))

    def _without(self, alignment: Alignment, out: np.ndarray) -> Sequences:
        noun = alignment.noun
        if out.all():
            raise InputError(f"{self.where} excludes every {noun}. Include at least one.")
        ends = np.flatnonzero(np.diff(out, prepend=False, append=False)).reshape(-1, 2).tolist()
        spans = [f"{a + 1}–{b}" if b > a + 1 else str(b) for a, b in ends[:12]]
        spans += ["others"] if len(ends) > 12 else []
        note = (
            f"The file excludes {out.sum():,} of its {self.size:,} {noun}s: {listed(spans, 13)}. "
            "The rest keep their numbers."
        )
        texts = np.array([symbol.text for symbol in alignment.symbols], dtype=object)
        rows = ["".join(texts[row[~out]].tolist()) for row in alignment.codes]
        return replace(self.found, rows=rows, kind=alignment.kind, notes=(*alignment.notes, note))


def _places(alignment: Alignment, symbols: str) -> list[int]:
    """Where each state comes among the file's symbols. Bases and amino acids have no order."""
    if alignment.kind != "morphology":
        return []
    for order in (symbols.upper(), ascii_uppercase, digits + ascii_uppercase):
        if set(alignment.states) <= set(order):
            return list(map(order.index, alignment.states))
    return list(range(len(alignment.states)))
