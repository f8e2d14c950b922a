"""Each kind of data as JSON and back, for every stored format."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, is_dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import pairwise
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from annotated_types import Ge, Interval, Len, MinLen, Predicate
from numpy.typing import NDArray

from phylostep.data.alignment import (
    MOST_RANK,
    MOST_WEIGHT,
    STATES,
    Alignment,
    Character,
    Kind,
    Symbol,
    plain_symbols,
)
from phylostep.data.exact import Numbers
from phylostep.data.haplotypes import UNTESTED, Allele, Call, Haplotypes, Marker, RatedTable
from phylostep.data.json_text import Json
from phylostep.data.matrix import LARGEST_DISTANCE, MOST_TAXA, DistanceMatrix
from phylostep.data.taxa_alone import TaxaAlone
from phylostep.data.tree import NO_PARENT, Tree
from phylostep.data.trees import Trees
from phylostep.data.unaligned import Unaligned
from phylostep.exports.stored import Damage, checked, ensure, within
from phylostep.formats.matrices import read_matrix
from phylostep.formats.unaligned import read_sequences
from phylostep.teaching.subjects import Problem, practised_method, subject_named

# Fraction itself would also take an exponent, and work out 1e999999999.
STORED_FRACTION = re.compile(r"-?[0-9]{1,4000}(/[1-9][0-9]{0,3999})?")
# Ends the stored family of paired copies. Tables stored without it are compared in order, so that
# the answers and choices stored with them still hold.
PAIRED = ", paired"

Texts = tuple[str, ...]
NonNegative = Annotated[int, Ge(0)]
StoredNumber = Annotated[int, Interval(ge=-(2**53), le=2**53)] | float
"""A whole number stays one, so that it is written back as it was."""
Amount = Annotated[StoredNumber, Interval(ge=0, le=LARGEST_DISTANCE)]
StoredLength = StoredNumber | Annotated[str, Predicate(STORED_FRACTION.fullmatch)] | None
Rates = dict[str, Amount]
Distinct = Predicate(lambda items: len(set(items)) == len(items))
StoredLabels = Annotated[tuple[Annotated[str, MinLen(1)], ...], Len(1, MOST_TAXA), Distinct]
StoredCosts = list[list[Amount | None]]
"""None is a forbidden change, since JSON has no infinity."""
Repeats = Annotated[int, Interval(ge=0, le=UNTESTED.repeats)]
StoredCall = tuple[tuple[Repeats, Repeats], ...]
Rows = list[Any]
"""Millions of numbers, which `_array` checks faster than a schema would."""


def _array(rows: Rows, dtype: type) -> NDArray[Any]:
    try:
        array: NDArray[Any] = np.array(rows, dtype)
    except (OverflowError, TypeError, ValueError) as error:
        raise Damage from error
    ensure(array.ndim == 2 and array.size)
    return array


@dataclass
class StoredMatrix:
    labels: StoredLabels
    values: Rows
    notes: Texts

    @classmethod
    def of(cls, matrix: DistanceMatrix) -> Self:
        return cls(matrix.labels, matrix.values.tolist(), matrix.notes)

    def read(self) -> DistanceMatrix:
        with within("values"):
            return replace(read_matrix(_array(self.values, float), self.labels), notes=self.notes)


@dataclass
class StoredCharacter:
    name: str
    state_names: Texts
    ranks: Annotated[tuple[Annotated[int, Interval(ge=0, le=MOST_RANK)], ...], Distinct]
    weight: Annotated[int, Interval(ge=1, le=MOST_WEIGHT)]
    number: NonNegative


@dataclass
class StoredAlignment:
    labels: StoredLabels
    kind: Kind
    states: Annotated[Texts, Distinct]
    symbols: list[tuple[str, Annotated[list[NonNegative], MinLen(1)]]]
    codes: Rows
    notes: Texts
    characters: list[StoredCharacter] | None = None

    @classmethod
    def of(cls, given: Alignment) -> Self:
        symbols = [(symbol.text, sorted(symbol.states)) for symbol in given.symbols]
        codes = given.codes.tolist()
        columns: Any = list(map(asdict, given.characters)) or None
        return cls(given.labels, given.kind, given.states, symbols, codes, given.notes, columns)

    def read(self) -> Alignment:
        labels, kind, states = self.labels, self.kind, self.states
        # The order of bases matters, but simulated proteins have their own.
        in_order = tuple(sorted(states)) if kind == "protein" else states
        ensure(kind == "morphology" or in_order == tuple(STATES[kind]), "states")
        symbols = tuple(Symbol(text, frozenset(meant)) for text, meant in self.symbols)
        ensure(symbols[: len(states)] == plain_symbols(states), "symbols")
        ensure(all(max(symbol.states) < len(states) for symbol in symbols), "symbols")
        with within("codes"):
            codes = _array(self.codes, np.uint16)
            ensure(len(codes) == len(labels) and codes.max() < len(symbols))
        characters = tuple(Character(**vars(each)) for each in self.characters or ())
        alignment = Alignment(labels, kind, states, symbols, codes, self.notes, characters)
        with within("characters"):
            ensure(len(characters) in (0, alignment.n_sites))
            ensure(all(len(each.state_names) <= len(states) for each in characters))
            ensure(all(len(each.ranks) in (0, len(states)) for each in characters))
            ensure(all(a < b for a, b in pairwise(map(alignment.number, range(len(characters))))))
        return alignment


@dataclass
class StoredSequences:
    labels: StoredLabels
    kind: Kind
    letters: Texts
    notes: Texts

    @classmethod
    def of(cls, given: Unaligned) -> Self:
        return cls(given.labels, given.kind, given.letters, given.notes)

    def read(self) -> Unaligned:
        ensure(len(self.letters) == len(self.labels), "letters")
        stored = Unaligned(self.labels, self.kind, self.letters, self.notes)
        with within("letters"):
            ensure(read_sequences(stored.sequences, kind=self.kind).letters == self.letters)
        return stored


@dataclass
class StoredTree:
    labels: Texts
    parents: tuple[int, ...]
    rooted: bool
    inner: Texts
    lengths: list[StoredLength] | None = None

    @classmethod
    def of(cls, tree: Tree) -> Self:
        lengths = [str(each) if isinstance(each, Fraction) else each for each in tree.lengths]
        return cls(tree.labels, tree.parents, tree.rooted, tree.inner_labels, lengths)

    def read(self) -> Tree:
        tips, nodes = len(self.labels), len(self.parents)
        ensure(tips <= nodes and set(self.parents) == {NO_PARENT, *range(tips, nodes)}, "parents")
        ensure(all(parent > node for node, parent in enumerate(self.parents[:-1])), "parents")
        ensure(len(self.inner) in (0, nodes - tips), "inner")
        written = self.lengths or [None] * nodes
        lengths = tuple(Fraction(each) if isinstance(each, str) else each for each in written)
        longest = max((max(each, -each) for each in lengths if each), default=0)
        ensure(len(lengths) == nodes and longest <= LARGEST_DISTANCE, "lengths")
        return Tree(self.labels, self.parents, lengths, self.rooted, self.inner)


@dataclass
class StoredTrees:
    labels: Annotated[Texts, Distinct]
    members: Annotated[list[StoredTree], MinLen(1)]
    weights: list[Annotated[str, Predicate(STORED_FRACTION.fullmatch)]]
    notes: Texts

    @classmethod
    def of(cls, trees: Trees) -> Self:
        members = [_json(StoredTree.of(tree)) for tree in trees]
        return cls(trees.labels, members, list(map(str, trees.weights)), trees.notes)

    def read(self) -> Trees:
        taxa, weights = sorted(self.labels), tuple(map(Fraction, self.weights))
        ensure(len(weights) == len(self.members) and min(weights) >= 0, "weights")
        with within("members"):
            ensure(all(sorted(each.labels) == taxa for each in self.members))
            members = tuple(each.read() for each in self.members)
        return Trees(members, weights, self.labels, self.notes)


@cache
def _read_call(saved: StoredCall) -> Call:
    return tuple(Allele(*each) for each in saved)


def _write_marker(marker: Marker) -> Any:
    family = marker.family + PAIRED if marker.is_paired else marker.family
    return marker.name, family, marker.each_call()


def _read_marker(name: str, family: str, calls: list[StoredCall]) -> Marker:
    is_paired = family.endswith(PAIRED)
    return Marker.of(name, family.removesuffix(PAIRED), map(_read_call, calls), is_paired)


@dataclass
class StoredHaplotypes:
    labels: StoredLabels
    markers: Annotated[list[tuple[str, str, list[StoredCall]]], MinLen(1)]
    notes: Texts
    columns: dict[str, Texts] | None = None
    rates: Rates | None = None

    @classmethod
    def of(cls, table: Haplotypes) -> Self:
        markers = list(map(_write_marker, table.markers))
        return cls(table.labels, markers, table.notes, dict(table.columns) or None)

    def read(self) -> Haplotypes:
        columns, samples = self.columns or {}, len(self.labels)
        ensure(all(len(cells) == samples for cells in columns.values()), "columns")
        ensure(all(len(calls) == samples for _, _, calls in self.markers), "markers")
        markers = tuple(_read_marker(*each) for each in self.markers)
        return Haplotypes(self.labels, markers, columns, self.notes)


def _write_rated_table(rated: RatedTable) -> StoredHaplotypes:
    columns, rates = dict(rated.table.columns), dict(rated.own_rates or {})
    return replace(StoredHaplotypes.of(rated.table), columns=columns, rates=rates)


def _read_rated_table(saved: StoredHaplotypes) -> RatedTable:
    return RatedTable(saved.read(), saved.rates)


def _write_costs(costs: Numbers) -> StoredCosts:
    return [[each if math.isfinite(each) else None for each in row] for row in costs.tolist()]


def _read_costs(saved: StoredCosts) -> Numbers:
    return _array([[math.inf if each is None else each for each in row] for row in saved], float)


class Codec(NamedTuple):
    schema: Any
    write: Callable[[Any], Any]
    read: Callable[[Any], Any]


CODECS = {
    "matrix": Codec(StoredMatrix, StoredMatrix.of, StoredMatrix.read),
    "alignment": Codec(StoredAlignment, StoredAlignment.of, StoredAlignment.read),
    "sequences": Codec(StoredSequences, StoredSequences.of, StoredSequences.read),
    "tree": Codec(StoredTree, StoredTree.of, StoredTree.read),
    "second tree": Codec(StoredTree, StoredTree.of, StoredTree.read),
    "trees": Codec(StoredTrees, StoredTrees.of, StoredTrees.read),
    "taxa": Codec(StoredLabels, lambda taxa: taxa.labels, TaxaAlone),
    "haplotypes": Codec(StoredHaplotypes, StoredHaplotypes.of, StoredHaplotypes.read),
    "markers": Codec(StoredHaplotypes, _write_rated_table, _read_rated_table),
    "costs": Codec(StoredCosts, _write_costs, _read_costs),
    "rates": Codec(Rates, dict, dict),
}


def _json(stored: Any) -> Any:
    if not is_dataclass(stored):
        return stored
    return {name: value for name, value in vars(stored).items() if value is not None}


def data_json(data: Mapping[str, Any]) -> Json:
    return {name: _json(CODECS[name].write(each)) for name, each in data.items()}


def data_from(saved: Json) -> dict[str, Any]:
    data = {}
    for name, each in saved.items():
        with within("data", name):
            ensure(name in CODECS)
            data[name] = CODECS[name].read(checked(CODECS[name].schema, each))
    return data


def version_needed(data: Mapping[str, Any]) -> int:
    """Version 1 knew nothing of characters or of paired copies, and would score them wrongly."""
    if "alignment" in data and data["alignment"].characters:
        return 2
    table = data["markers"].table if "markers" in data else data.get("haplotypes")
    for marker in table.markers if table else ():
        if marker.is_paired or any(UNTESTED in call for call in marker.calls):
            return 2
    return 1


def problem_json(problem: Problem) -> Json:
    data = data_json(problem.data)
    if "tree" in data and all(length is None for length in data["tree"]["lengths"]):
        del data["tree"]["lengths"]
    return {"method": problem.method, "settings": dict(problem.settings), "data": data}


def read_problem(saved: Problem, may_be_empty: bool = False) -> Problem:
    """A stored problem has the fields of any other, but its data are still JSON."""
    with within("method"):
        method, subject = practised_method(saved.method), subject_named(saved.method)
    with within("settings"):
        ensure(saved.settings.keys() <= set(subject.settings))
        checked(method.settings, saved.settings)
    needed = subject.own_data or [each.name for each in method.inputs if not each.is_optional]
    allowed = subject.own_data or [each.name for each in method.inputs]
    if saved.data or not may_be_empty:
        ensure(set(needed) <= saved.data.keys() <= set(allowed), "data")
    return replace(saved, data=data_from(saved.data))
