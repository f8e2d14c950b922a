"""The branch lengths and parameters that make the data most likely on one tree."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.exact import Numbers
from phylostep.data.progress import task
from phylostep.data.tree import Tree
from phylostep.methods.evolution.partials import Sites
from phylostep.methods.evolution.pruning import Pruned
from phylostep.substitution.families import parameters_of
from phylostep.substitution.model import USUAL_VALUES, SubstitutionModel
from phylostep.substitution.settings import ModelSettings
from phylostep.trees.patterns import SitePatterns

SHORTEST, LONGEST = 1e-8, 10.0
FIRST_LENGTHS = 0.001, 0.3
# Just inside what the settings allow. All six rates move, and it is their ratios that are kept.
SOUGHT = {
    "kappa": (0.002, 999),
    "rates": (0.0101, 99),
    "invariable": (1e-6, 0.98),
    "alpha": (0.0201, 999),
}
NUDGE = 1e-6
FINELY = 0.002
CELLS_AT_ONCE = 1_500_000
MOST_CELLS = 40_000_000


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
    """Memory goes by the numbers in all the tree's partials, and in its tips."""
    taxa, each = len(patterns.alignment), len(model.states) * (len(model.class_rates) + 1)
    if taxa * len(patterns) * each > MOST_CELLS:
        raise InputError(
            f"With {model.title}, taxa × site patterns can be up to {MOST_CELLS // each:,}, and"
            f" these data have {taxa:,} × {len(patterns):,}. Use a part of the data, or a program"
            " made for research, such as IQ-TREE."
        )


def _logs(name: str, values: Any) -> Numbers:
    """Of 1 − invariable, since that may be 0."""
    return np.ravel(np.log(np.subtract(1, values) if name == "invariable" else values))


class _Landscape:
    """Minus the log likelihood, on axes along which it is about equally curved.

    For a branch that is the square root of its expected changes. For a parameter it is the
    logarithm, stretched by how much the sites have to say about it.
    """

    def __init__(self, start: Pruned, free: Sequence[str]) -> None:
        self.start, self.n_sites = start, float(start.sites.weights.sum())
        cells = start.sites.allowed.size * len(start.model.class_rates)
        self.parts = start.sites.in_parts(1 + cells // CELLS_AT_ONCE)
        values = {name: _logs(name, getattr(start.model, name)) for name in free}
        if "rates" in free:
            values["rates"] -= (values["rates"].max() + values["rates"].min()) / 2
        self.names = [name for name in free for _ in values[name]]
        logs = np.concatenate([[], *values.values()])
        self.stretch = np.sqrt(1 + sum(self._information(part, logs) for part in self.parts))
        self.origin = self._point(start.lengths, logs)
        limits = np.reshape([sorted(_logs(name, SOUGHT[name])) for name in self.names], (-1, 2))
        self.least = self._point(np.full_like(start.lengths, SHORTEST), limits[:, 0])
        self.most = self._point(np.full_like(start.lengths, LONGEST), limits[:, 1])

    def _model(self, logs: Numbers) -> SubstitutionModel:
        numbers = np.exp(logs)
        values: dict[str, Any] = dict(zip(self.names, numbers.tolist(), strict=True))
        if "rates" in values:
            rates = numbers[np.equal(self.names, "rates")]
            values["rates"] = tuple((rates / rates[-1]).tolist())
        if "invariable" in values:
            values["invariable"] = 1 - values["invariable"]
        return replace(self.start.model, **values) if values else self.start.model

    def _nudged(self, logs: Numbers) -> list[SubstitutionModel]:
        return [self._model(logs - nudge) for nudge in NUDGE * np.eye(len(logs))]

    def _information(self, part: Sites, logs: Numbers) -> Numbers:
        here, *moved = (
            replace(self.start, sites=part, model=model).pattern_log_likelihoods
            for model in (self._model(logs), *self._nudged(logs))
        )
        return np.array([part.weights @ ((each - here) / NUDGE) ** 2 for each in moved])

    def _point(self, lengths: Numbers, logs: Numbers) -> Numbers:
        return np.append(2 * np.sqrt(self.n_sites * lengths + 1), logs * self.stretch)

    def _axes(self, point: Numbers) -> tuple[Numbers, Numbers]:
        count = len(self.start.lengths)
        return point[:count], point[count:] / self.stretch

    def at(self, point: Numbers) -> Pruned:
        roots, logs = self._axes(point)
        lengths = (roots**2 / 4 - 1) / self.n_sites
        return replace(self.start, model=self._model(logs), lengths=lengths)

    def height_and_slopes(self, point: Numbers) -> tuple[float, Numbers]:
        """A parameter's slope follows from how it moves the probabilities of change and the
        classes' shares, with no more pruning."""
        whole, (roots, logs) = self.at(point), self._axes(point)
        found = (_slopes(replace(whole, sites=part)) for part in self.parts)
        log_likelihood, by_length, by_change, by_share = map(sum, zip(*found, strict=True))
        falls = [
            np.vdot(by_change, model.changes(whole.lengths) - whole.changes)
            + np.vdot(by_share, model.class_shares - whole.model.class_shares)
            for model in self._nudged(logs)
        ]
        by_root = by_length * roots / (2 * self.n_sites)
        return -log_likelihood, np.append(-by_root, falls / (NUDGE * self.stretch))


def _slopes(pruned: Pruned) -> tuple[Any, ...]:
    by_share = pruned.class_probabilities @ pruned.sites.weights / pruned.model.class_shares
    return pruned.log_likelihood, pruned.length_slopes, pruned.change_slopes, by_share


def fitted(start: Pruned, free: Sequence[str], steepest: float = FINELY) -> Pruned:
    """Climbs on all lengths and `free` parameters at once, until no slope is over `steepest`."""
    from scipy.optimize import Bounds, minimize

    land = _Landscape(replace(start, lengths=start.lengths.clip(SHORTEST, LONGEST)), free)
    with task("Fitting lengths and parameters") as advance:
        found = minimize(
            land.height_and_slopes,
            land.origin,
            jac=True,
            method="L-BFGS-B",
            bounds=Bounds(land.least, land.most),
            options={"gtol": steepest, "ftol": 1e-12, "maxcor": 30},
            callback=lambda _: advance(),
        )
    return land.at(found.x)


def best_fitted(start: Pruned, free: Sequence[str]) -> Pruned:
    """Gamma rates and invariable sites both explain slow sites, so there may be a peak for each."""
    best = fitted(start, free)
    if "alpha" in free and "invariable" in free:
        is_constant = start.sites.allowed.all(axis=0).any(axis=0)
        constant = np.average(is_constant, weights=start.sites.weights)
        for alpha, share in ((0.5, 0.01), (10, 0.95)):
            model = replace(best.model, alpha=alpha, invariable=max(share * constant, NUDGE))
            other = fitted(replace(best, model=model), free)
            best = max(best, other, key=attrgetter("log_likelihood"))
    return best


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
    best = best_fitted(start, free)
    best = replace(best, lengths=without_specks(best.lengths))
    # Two branches that meet with no third count as one: only their sum matters.
    meeting = [len(below) + (node != tree.root) for node, below in enumerate(tree.children)]
    count = len(given) - meeting.count(2) + sum(5 if name == "rates" else 1 for name in free)
    if "frequencies" in parameters_of(model.name) and not settings.frequencies:
        count += len(model.states) - 1
    measured = replace(tree, lengths=(*best.lengths.tolist(), None))
    return ModelFit(measured, best.model, best.log_likelihood, count)
