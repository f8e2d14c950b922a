"""The branch lengths and parameters that make the data most likely on one tree."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.exact import Numbers
from phylostep.data.progress import task
from phylostep.data.tree import Tree
from phylostep.methods.evolution.families import parameters_of
from phylostep.methods.evolution.model import USUAL_VALUES, SubstitutionModel
from phylostep.methods.evolution.partials import Sites
from phylostep.methods.evolution.pruning import Pruned
from phylostep.methods.evolution.settings import RANGES, ModelSettings
from phylostep.trees.patterns import SitePatterns

SHORTEST, LONGEST = 1e-8, 10.0
FIRST_LENGTHS = 0.001, 0.3
# All six rates are free to move, and their ratios must stay within their range.
SOUGHT = RANGES | {"rates": (0.01, 100), "invariable": (1e-6, 0.99)}
NUDGE = 1e-6
FINELY = 0.003
MOST_CELLS = 32_000_000


class ModelFit(NamedTuple):
    tree: Tree
    model: SubstitutionModel
    log_likelihood: float
    n_parameters: int
    """The branch lengths, and the model's numbers that were estimated or counted."""


def free_parameters(settings: ModelSettings, model: SubstitutionModel) -> list[str]:
    """Those to be estimated."""
    taken = parameters_of(model.name)
    return [name for name in USUAL_VALUES if name in taken and name not in settings.given]


def check_size(patterns: SitePatterns, model: SubstitutionModel) -> None:
    """Memory goes by the numbers in all the tree's partials."""
    taxa, each = len(patterns.alignment), len(model.states) * len(model.class_rates)
    if taxa * len(patterns) * each > MOST_CELLS:
        raise InputError(
            f"With {model.title}, taxa × site patterns can be up to {MOST_CELLS // each:,}, and"
            f" these data have {taxa:,} × {len(patterns):,}. Use a part of the data, or a program"
            " made for research, such as IQ-TREE."
        )


class _Landscape:
    """The log likelihood, on axes along which it is about equally curved.

    For a branch that is the square root of its expected changes. For a parameter it is the
    logarithm, stretched by how much the sites have to say about it.
    """

    def __init__(self, start: Pruned, free: Sequence[str]) -> None:
        self.start, self.n_sites = start, float(start.sites.weights.sum())
        values = {name: np.atleast_1d(getattr(start.model, name)) for name in free}
        if "rates" in free:
            values["rates"] = values["rates"] / np.sqrt(max(values["rates"]) * min(values["rates"]))
        self.names = [name for name in free for _ in values[name]]
        logs = np.log([each for name in free for each in values[name]])
        self.stretch = np.array([self._spread(model) for model in self._nudged(logs)])
        self.origin = self._point(start.lengths, logs)
        limits = np.log([SOUGHT[name] for name in self.names]).reshape(-1, 2).T
        self.least, self.most = (
            self._point(np.full(len(start.lengths), length), limit)
            for length, limit in zip((SHORTEST, LONGEST), limits, strict=True)
        )

    def _model(self, logs: Numbers) -> SubstitutionModel:
        numbers = np.exp(logs)
        values: dict[str, Any] = dict(zip(self.names, numbers.tolist(), strict=True))
        if "rates" in values:
            rates = numbers[np.equal(self.names, "rates")]
            values["rates"] = tuple(np.clip(rates / rates[-1], *RANGES["rates"]).tolist())
        return replace(self.start.model, **values) if values else self.start.model

    def _nudged(self, logs: Numbers) -> list[SubstitutionModel]:
        return [self._model(logs - nudge) for nudge in NUDGE * np.eye(len(logs))]

    def _spread(self, nudged: SubstitutionModel) -> float:
        moved = replace(self.start, model=nudged).pattern_log_likelihoods
        slopes = (moved - self.start.pattern_log_likelihoods) / NUDGE
        return float(np.sqrt(1 + self.start.sites.weights @ slopes**2))

    def _point(self, lengths: Numbers, logs: Numbers) -> Numbers:
        return np.append(2 * np.sqrt(self.n_sites * lengths + 1), logs * self.stretch)

    def _parts(self, point: Numbers) -> tuple[Numbers, Numbers]:
        count = len(self.start.lengths)
        return point[:count], point[count:] / self.stretch

    def at(self, point: Numbers) -> Pruned:
        roots, logs = self._parts(point)
        lengths = (roots**2 / 4 - 1) / self.n_sites
        return replace(self.start, model=self._model(logs), lengths=lengths)

    def depth_and_slopes(self, point: Numbers) -> tuple[float, Numbers]:
        """Of minus the log likelihood. A parameter's slope follows from how it moves the
        probabilities of change and the classes' shares, with no more pruning."""
        pruned, (roots, logs) = self.at(point), self._parts(point)
        in_class = pruned.class_probabilities @ pruned.sites.weights
        shares = pruned.model.class_shares
        falls = [
            np.vdot(pruned.change_slopes, model.changes(pruned.lengths) - pruned.changes)
            + in_class @ ((model.class_shares - shares) / np.maximum(shares, NUDGE**2))
            for model in self._nudged(logs)
        ]
        by_root = -pruned.length_slopes * roots / (2 * self.n_sites)
        return -pruned.log_likelihood, np.append(by_root, falls / (NUDGE * self.stretch))


def fitted(start: Pruned, free: Sequence[str], steepest: float = FINELY) -> Pruned:
    """Climbs on all lengths and `free` parameters at once, until no slope is over `steepest`."""
    from scipy.optimize import Bounds, minimize

    land = _Landscape(replace(start, lengths=start.lengths.clip(SHORTEST, LONGEST)), free)
    with task("Fitting lengths and parameters") as advance:
        found = minimize(
            land.depth_and_slopes,
            land.origin,
            jac=True,
            method="L-BFGS-B",
            bounds=Bounds(land.least, land.most),
            options={"gtol": steepest, "ftol": 1e-12, "maxcor": 30},
            callback=lambda _: advance(),
        )
    return land.at(found.x)


def without_specks(lengths: Numbers) -> Numbers:
    """A branch that is as short as a fit allows has no length."""
    return np.where(lengths < 2 * SHORTEST, 0.0, lengths)


def fit_model(tree: Tree, data: Alignment | SitePatterns, settings: ModelSettings) -> ModelFit:
    """Tip i is row i of the data. Parameters that the settings give stay as they are."""
    patterns = data if isinstance(data, SitePatterns) else SitePatterns.of(data)
    model = SubstitutionModel.of(settings, patterns.alignment)
    check_size(patterns, model)
    given = [0.1 if length is None else float(length) for length in tree.lengths[:-1]]
    start = Pruned(Sites.of(patterns), model, tree.children, np.clip(given, *FIRST_LENGTHS))
    free = free_parameters(settings, model)
    best = fitted(start, free)
    best = replace(best, lengths=without_specks(best.lengths))
    # Two branches that meet with no third count as one: only their sum matters.
    meeting = [len(below) + (node != tree.root) for node, below in enumerate(tree.children)]
    count = len(given) - meeting.count(2) + sum(5 if name == "rates" else 1 for name in free)
    if "frequencies" in parameters_of(model.name) and not settings.frequencies:
        count += len(model.states) - 1
    measured = replace(tree, lengths=(*best.lengths.tolist(), None))
    return ModelFit(measured, best.model, best.log_likelihood, count)
