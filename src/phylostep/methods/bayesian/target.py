"""What a chain samples: the data, the model and the prior."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.wording import counted
from phylostep.methods.bayesian.settings import BayesianSettings
from phylostep.methods.evolution.fitting import free_parameters
from phylostep.methods.evolution.partials import Sites
from phylostep.substitution.families import parameters_of
from phylostep.substitution.model import SubstitutionModel, notes_on
from phylostep.substitution.settings import PAIRS
from phylostep.trees.patterns import SitePatterns

FEWEST_TAXA, MOST_TAXA = 4, 50
MOST_CELLS = 1_000_000
FOR_RESEARCH = "Use a part of the data, or a program made for research, such as MrBayes."
PRIORS = {
    "kappa": "kappa / (1 + kappa) is anywhere from 0 to 1 alike",
    "rates": "any way to share the total among the six rates is as probable",
    "invariable": "the share of invariable sites is anywhere from 0 to 0.99 alike",
    "alpha": "alpha is exponential with mean 1",
}


@dataclass(frozen=True, eq=False)
class Posterior:
    alignment: Alignment
    settings: BayesianSettings
    model: SubstitutionModel
    """With the usual values for the parameters that are sampled."""
    sites: Sites

    @classmethod
    def of(cls, alignment: Alignment, settings: BayesianSettings) -> Posterior:
        taxa = len(alignment)
        if not FEWEST_TAXA <= taxa <= MOST_TAXA:
            remedy = FOR_RESEARCH if taxa > MOST_TAXA else "Fewer have only one unrooted tree."
            raise InputError(
                f"Bayesian inference takes from {FEWEST_TAXA} to {MOST_TAXA} taxa, and these data"
                f" have {taxa:,}. {remedy}"
            )
        model, patterns = SubstitutionModel.of(settings, alignment), SitePatterns.of(alignment)
        each = len(model.states) * len(model.class_rates)
        if taxa * len(patterns) * each > MOST_CELLS:
            raise InputError(
                f"For Bayesian inference with {model.title}, taxa × site patterns can be up to"
                f" {MOST_CELLS // each:,}, and these data have {taxa:,} × {len(patterns):,}."
                f" {FOR_RESEARCH}"
            )
        weights = np.zeros(len(patterns)) if settings.prior_only else None
        return cls(alignment, settings, model, Sites.of(patterns, weights))

    @property
    def labels(self) -> tuple[str, ...]:
        return self.alignment.labels

    @cached_property
    def free(self) -> list[str]:
        """The model's parameters that are sampled."""
        return free_parameters(self.settings, self.model)

    @property
    def n_cells(self) -> int:
        """The numbers in the partials of a whole tree."""
        return self.sites.allowed.size * len(self.model.class_rates)

    def values_in(self, model: SubstitutionModel) -> dict[str, float]:
        """Of the free parameters. Only the ratios of the rates matter, so they are shares."""
        values = {name: getattr(model, name) for name in self.free}
        if "invariable" in values:
            values["invariable share"] = values.pop("invariable")
        if rates := values.pop("rates", None):
            values |= {f"rate {p}": rate / sum(rates) for p, rate in zip(PAIRS, rates, strict=True)}
        return values

    def notes(self) -> Iterator[str]:
        settings = self.settings
        yield from self.alignment.notes
        yield from notes_on(self.model, settings, self.alignment)
        if settings.prior_only:
            sites = counted(self.alignment.n_sites, self.alignment.noun)
            yield f"The data, {sites}, are ignored: every number here comes from the prior alone."
        lengths = f"branch lengths are exponential with mean {settings.mean_length:g}"
        priors = ["every unrooted tree is as probable", lengths, *map(PRIORS.get, self.free)]
        yield f"The model is {self.model.title}. In the prior, {'; '.join(map(str, priors))}."
        if "frequencies" in parameters_of(self.model.name) and not settings.frequencies:
            yield "The frequencies of the states are counted in the data, and not sampled."
