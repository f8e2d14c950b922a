"""A student's progress as JSON: the problem itself, and what they have done with it."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from phylostep.data.alignment import Alignment, Symbol
from phylostep.data.errors import InputError
from phylostep.data.haplotypes import Allele, Haplotypes, Marker
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.tree import NO_PARENT, Tree
from phylostep.exports.stored import stored
from phylostep.formats.matrices import read_matrix
from phylostep.teaching.problems.order import Order
from phylostep.teaching.subjects import Problem
from phylostep.teaching.tutor import Action, Tutor

FORMAT, VERSION = "phylostep-progress", 1
MOST_CHARACTERS = 1_000_000
Json = dict[str, Any]


def _matrix(saved: Json) -> DistanceMatrix:
    matrix = read_matrix(np.array(saved["values"], dtype=float), saved["labels"])
    return DistanceMatrix(matrix.labels, matrix.values, tuple(saved["notes"]))


def _alignment(saved: Json) -> Alignment:
    symbols = tuple(Symbol(text, frozenset(states)) for text, states in saved["symbols"])
    codes = np.array(saved["codes"], dtype=np.uint16).reshape(len(saved["labels"]), -1)
    labels, states, notes = (tuple(saved[field]) for field in ("labels", "states", "notes"))
    if codes.max() >= len(symbols):
        raise ValueError("no such symbol")
    return Alignment(labels, saved["kind"], states, symbols, codes, notes)


def _tree(saved: Json) -> Tree:
    labels, parents = tuple(saved["labels"]), tuple(saved["parents"])
    is_ordered = all(node < parent for node, parent in enumerate(parents[:-1]))
    if not is_ordered or set(parents) != {NO_PARENT, *range(len(labels), len(parents))}:
        raise ValueError("not a tree")
    return Tree(labels, parents, (None,) * len(parents), saved["rooted"], tuple(saved["inner"]))


def _haplotypes(saved: Json) -> Haplotypes:
    markers = tuple(
        Marker.of(name, family, [tuple(Allele(*each) for each in call) for call in calls])
        for name, family, calls in saved["markers"]
    )
    return Haplotypes(tuple(saved["labels"]), markers, notes=tuple(saved["notes"]))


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
            "markers": [(marker.name, marker.family, marker.each_call()) for marker in h.markers],
            "notes": h.notes,
        },
        _haplotypes,
    ),
    # JSON has no infinity, which is the cost of a forbidden change.
    "costs": (
        lambda costs: [
            [each if math.isfinite(each) else None for each in row] for row in costs.tolist()
        ],
        lambda saved: np.nan_to_num(np.array(saved, dtype=float), nan=np.inf),
    ),
    "rates": (dict, dict),
}


class Progress(NamedTuple):
    problem: Problem
    ask: Sequence[str] | None
    order: Order
    """What "Try another" starts from."""
    tutor: Tutor

    @classmethod
    def begun(cls, problem: Problem, ask: Sequence[str] | None, order: Order) -> Progress:
        return cls(problem, ask, order, Tutor(problem.exercise(), ask))


def progress_text(progress: Progress) -> str:
    problem = progress.problem
    saved = {
        "format": FORMAT,
        "version": VERSION,
        "method": problem.method,
        "settings": dict(problem.settings),
        "data": {name: CODECS[name][0](each) for name, each in problem.data.items()},
        "ask": progress.ask,
        "order": vars(progress.order),
        "actions": progress.tutor.actions,
    }
    return json.dumps(saved, ensure_ascii=False)


def read_progress(text: str | bytes, name: str) -> Progress:
    refusal = f"{name} is not a progress file, or is damaged. Use one made by Download."
    if len(text) > MOST_CHARACTERS:
        raise InputError(refusal)
    with stored(text, name, FORMAT, VERSION, refusal) as saved:
        data = {key: CODECS[key][1](each) for key, each in saved["data"].items()}
        problem = Problem(saved["method"], data, saved["settings"])
        progress = Progress.begun(problem, saved["ask"], Order(**saved["order"]))
        for action in saved["actions"]:
            progress.tutor.repeat(Action(*action))
    return progress
