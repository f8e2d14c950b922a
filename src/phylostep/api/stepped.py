"""What the user does inside a run of the app's chain, kept so that it can be done again."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import is_dataclass
from typing import Any, NamedTuple

import numpy as np

from phylostep.api.datasets import Picks
from phylostep.api.run import Run
from phylostep.data.errors import InputError
from phylostep.data.matrix import DistanceMatrix
from phylostep.stepping.method import Method, Recipe


class Stepped(NamedTuple):
    method: Method
    run: Run[Any]
    choices: dict[str, Any]

    def keep_picks(
        self, picks: dict[object, Picks], basis: object, labels: tuple[str, ...]
    ) -> None:
        picks.pop(basis, None)
        if self.choices:
            picks[basis] = Picks(self.choices, labels, _shapes(self.run))


def altered(
    own: Mapping[str, Any], before: Any, now: Any, but: Collection[str] = ()
) -> dict[str, Any]:
    """The fields of a record that are the user's `own`, now that it has changed again."""
    usual = type(now)()
    return {
        name: value
        for name, value in vars(now).items()
        if name in own or value != getattr(before, name)
        if name not in but and value != getattr(usual, name)
    }


def edited_distances(before: Recipe, now: Recipe) -> Iterator[tuple[int, int, float, float]]:
    """The places of each pair, and its distance before and now."""
    for name, matrix in now.inputs.items():
        if isinstance(matrix, DistanceMatrix) and matrix is not before.inputs[name]:
            was = before.inputs[name].values
            for a, b in np.argwhere(np.triu(was != matrix.values)).tolist():
                yield a, b, float(was[a, b]), float(matrix.values[a, b])


def _shapes(run: Run[Any]) -> list[tuple[int, ...]]:
    return [run.tree.parents] if not run.steps.why_no_result and hasattr(run, "tree") else []


def _renamed(value: Any, names: Mapping[str, str]) -> Any:
    match value:
        case str():
            return names.get(value, value)
        case tuple():
            return [_renamed(each, names) for each in value]
        case dict():
            return {field: _renamed(each, names) for field, each in value.items()}
    return _renamed(vars(value), names) if is_dataclass(value) else value


def repeat_picks(
    run: Run[Any], picks: Picks | None, labels: tuple[str, ...], may_differ: bool = False
) -> tuple[Run[Any], dict[str, Any]]:
    """The run that makes them, with its choices; or else the run as it is, with none.

    They must lead to the same tree as before, unless it `may_differ`.
    """
    if not picks:
        return run, {}
    choices = _renamed(picks.choices, dict(zip(picks.labels, labels, strict=True)))
    try:
        forked = run.with_choices(**choices)
    except InputError:
        return run, {}
    # Inner nodes take letters that no taxon has, so after renaming a letter may mean another node.
    return (forked, choices) if may_differ or _shapes(forked) == picks.shapes else (run, {})
