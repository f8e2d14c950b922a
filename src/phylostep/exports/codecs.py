"""A problem's data as JSON and back, for every stored format."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import asdict
from itertools import pairwise
from typing import Any

import numpy as np

from phylostep.data.alignment import (
    MOST_RANK,
    MOST_WEIGHT,
    Alignment,
    Character,
    Symbol,
    plain_symbols,
)
from phylostep.data.exact import Numbers
from phylostep.data.haplotypes import UNTESTED, Allele, Haplotypes, Marker
from phylostep.data.json_text import Json
from phylostep.data.matrix import MOST_TAXA, DistanceMatrix
from phylostep.data.tree import NO_PARENT, Tree
from phylostep.exports.stored import expect, is_number, is_whole, settings_in, texts
from phylostep.formats.matrices import read_matrix
from phylostep.formats.symbols import STATES
from phylostep.teaching.subjects import Problem


def _labels(saved: Json) -> tuple[str, ...]:
    labels = texts(saved["labels"])
    expect(labels and all(labels) and len(set(labels)) == len(labels))
    return labels


def _matrix(saved: Json) -> DistanceMatrix:
    matrix = read_matrix(np.array(saved["values"], dtype=float), _labels(saved))
    return DistanceMatrix(matrix.labels, matrix.values, texts(saved["notes"]))


def _alignment(saved: Json) -> Alignment:
    labels, states, kind = _labels(saved), texts(saved["states"]), saved["kind"]
    symbols = tuple(Symbol(texts([text])[0], frozenset(meant)) for text, meant in saved["symbols"])
    codes = np.array(saved["codes"], dtype=np.uint16).reshape(len(labels), -1)
    expect(len(labels) <= MOST_TAXA and codes.max() < len(symbols))
    expect(kind == "morphology" or states == tuple(STATES[kind]))
    expect(symbols[: len(states)] == plain_symbols(states) and all(s.states for s in symbols))
    expect(all(is_whole(state, 0, len(states) - 1) for s in symbols for state in s.states))
    characters = tuple(_character(each, len(states)) for each in saved.get("characters", ()))
    expect(len(characters) in (0, codes.shape[1]))
    alignment = Alignment(labels, kind, states, symbols, codes, texts(saved["notes"]), characters)
    expect(all(a < b for a, b in pairwise(map(alignment.number, range(len(characters))))))
    return alignment


def _character(saved: Json, n_states: int) -> Character:
    (name,), words, ranks = texts([saved["name"]]), texts(saved["state_names"]), saved["ranks"]
    expect(len(words) <= n_states and len(set(ranks)) == len(ranks) in (0, n_states))
    expect(all(is_whole(rank, 0, MOST_RANK) for rank in ranks))
    expect(is_whole(saved["weight"], 1, MOST_WEIGHT) and is_whole(saved["number"]))
    return Character(name, words, tuple(ranks), saved["weight"], saved["number"])


def _tree(saved: Json) -> Tree:
    labels, inner, parents = texts(saved["labels"]), texts(saved["inner"]), tuple(saved["parents"])
    expect(all(is_whole(parent, node + 1) for node, parent in enumerate(parents[:-1])))
    expect(set(parents) == {NO_PARENT, *range(len(labels), len(parents))})
    expect(is_whole(parents[-1], NO_PARENT) and len(inner) in (0, len(parents) - len(labels)))
    return Tree(labels, parents, (None,) * len(parents), bool(saved["rooted"]), inner)


# Ends the stored family of paired copies. Tables stored without it are compared in order, so that
# the answers and choices stored with them still hold.
PAIRED = ", paired"


def _haplotypes(saved: Json) -> Haplotypes:
    labels, markers = _labels(saved), []
    for name, family, calls in saved["markers"]:
        name, family = texts([name, family])
        calls = [tuple(Allele(*each) for each in call) for call in calls]
        marker = Marker.of(name, family.removesuffix(PAIRED), calls, family.endswith(PAIRED))
        numbers = (number for call in marker.calls for allele in call for number in allele)
        expect(len(calls) == len(labels) and all(is_whole(each, 0, 99) for each in numbers))
        markers.append(marker)
    expect(markers and len(labels) <= MOST_TAXA)
    return Haplotypes(labels, tuple(markers), notes=texts(saved["notes"]))


def _costs(saved: list[list[float | None]]) -> Numbers:
    expect(all(each is None or is_number(each) for row in saved for each in row))
    return np.array([[np.inf if each is None else each for each in row] for row in saved], float)


# For each thing in a problem's data: how it is written, and how it is read.
CODECS: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    "matrix": (
        lambda m: {"labels": m.labels, "values": m.values.tolist(), "notes": m.notes},
        _matrix,
    ),
    "alignment": (
        lambda a: {
            "labels": a.labels,
            "kind": a.kind,
            "states": a.states,
            "symbols": [(symbol.text, sorted(symbol.states)) for symbol in a.symbols],
            "codes": a.codes.tolist(),
            "notes": a.notes,
            **({"characters": list(map(asdict, a.characters))} if a.characters else {}),
        },
        _alignment,
    ),
    "tree": (
        lambda t: {
            "labels": t.labels,
            "parents": t.parents,
            "rooted": t.rooted,
            "inner": t.inner_labels,
        },
        _tree,
    ),
    "haplotypes": (
        lambda h: {
            "labels": h.labels,
            "markers": [
                (m.name, m.family + PAIRED if m.is_paired else m.family, m.each_call())
                for m in h.markers
            ],
            "notes": h.notes,
        },
        _haplotypes,
    ),
    # JSON has no infinity, which is the cost of a forbidden change.
    "costs": (
        lambda costs: [
            [each if math.isfinite(each) else None for each in row] for row in costs.tolist()
        ],
        _costs,
    ),
    "rates": (dict, dict),
}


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
    data = {name: CODECS[name][0](each) for name, each in problem.data.items()}
    return {"method": problem.method, "settings": dict(problem.settings), "data": data}


def read_problem(saved: Json) -> Problem:
    data = {name: CODECS[name][1](each) for name, each in saved["data"].items()}
    return Problem(saved["method"], data, settings_in(saved))
