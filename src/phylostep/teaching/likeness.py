"""Telling when two problems are the same in all but name."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np

from phylostep.data.alignment import Alignment
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.tree import Tree


def content(data: Any) -> Any:
    """As plain JSON values."""
    if isinstance(data, Alignment):
        return data.sequences
    if isinstance(data, Tree):
        return data.parents, [None if each is None else float(each) for each in data.lengths]
    return data.values.tolist()


def _likeness(data: Any) -> Hashable:
    if isinstance(data, Alignment):
        differences = (data.codes[:, None] != data.codes).sum(axis=2)
        rows = np.hstack([np.sort(differences), np.sort(data.codes)])
    elif isinstance(data, DistanceMatrix):
        rows = np.sort(data.values)
    else:
        return repr(content(data))
    return tuple(sorted(map(tuple, rows.tolist())))


def likeness(data: Mapping[str, Any]) -> Hashable:
    """The same for matrices or alignments that differ only in the order or names of their parts."""
    return tuple(map(_likeness, data.values()))
