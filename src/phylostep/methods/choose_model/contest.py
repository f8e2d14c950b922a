"""Several models fitted on one tree, each with its scores."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from phylostep.calculation.expression import Expression, Quantity
from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.progress import task
from phylostep.data.tree import Tree
from phylostep.methods.choose_model import formulas
from phylostep.methods.choose_model.nesting import climbed_from, is_nested
from phylostep.methods.evolution.fitting import ModelFit, check_size, fit_model
from phylostep.methods.evolution.partials import Sites
from phylostep.methods.maximum_likelihood.search import likeliest_tree
from phylostep.methods.scoring.given_tree import columns_for
from phylostep.substitution.families import model_named, models_for, parameters_of
from phylostep.substitution.model import SubstitutionModel
from phylostep.substitution.settings import ModelSettings
from phylostep.trees.patterns import SitePatterns

AIC, BIC = "AIC", "BIC"


@dataclass(frozen=True, eq=False)
class Entrant:
    fit: ModelFit
    n: Quantity

    @property
    def name(self) -> str:
        return self.fit.model.name

    @property
    def title(self) -> str:
        return self.fit.model.title

    def _worked(self, symbol: str, work: Expression) -> Quantity:
        return Quantity.worked(f"{symbol}:{self.name}", f"{symbol}({self.title})", work)

    @cached_property
    def log_likelihood(self) -> Quantity:
        meaning = f"the best on this tree, for {self.fit.model.in_words}"
        key, name = f"lnL:{self.name}", f"lnL({self.title})"
        return Quantity(key, name, self.fit.log_likelihood, meaning=meaning)

    @cached_property
    def own_parameters(self) -> list[Quantity]:
        counts = {
            "rates": (5, "six rates, of which only the ratios matter"),
            "frequencies": (len(self.fit.model.states) - 1, "the last is what the others leave"),
        }
        return [
            Quantity(f"count:{name}", name, count, meaning=meaning)
            for name in parameters_of(self.name)
            for count, meaning in [counts.get(name, (1, "one number"))]
        ]

    @cached_property
    def branches(self) -> Quantity:
        count = self.fit.n_parameters - sum(each.value for each in self.own_parameters)
        return Quantity("branches", "branches", count, meaning="those of the unrooted tree")

    @cached_property
    def k(self) -> Quantity:
        total: Expression = self.branches
        for each in self.own_parameters:
            total += each
        return self._worked("k", total)

    @cached_property
    def scores(self) -> dict[str, Quantity]:
        return {
            AIC: self._worked(AIC, formulas.aic(self.log_likelihood, self.k)),
            BIC: self._worked(BIC, formulas.bic(self.log_likelihood, self.k, self.n)),
        }


def _names(models: Sequence[str] | None, alignment: Alignment) -> list[str]:
    if models is None:
        return list(models_for(alignment.kind))
    given = (name for each in models for name in each.split(","))
    names = list(dict.fromkeys(model_named("model", name) for name in given))
    if len(names) < 2:
        raise InputError('Give at least two models to choose from, such as "jc69" and "hky+g".')
    return names


class Contest:
    def __init__(self, data: Alignment, tree: Tree | None, models: Sequence[str] | None) -> None:
        if tree is None and len(data) < 3:
            raise InputError(
                f"Choosing a model takes at least 3 taxa, and the alignment has {len(data)}. For"
                " two, give their tree as well, such as (a,b);"
            )
        patterns = SitePatterns.of(data) if tree is None else columns_for(tree, data).patterns
        self.alignment = patterns.alignment
        settings = [ModelSettings(name) for name in _names(models, data)]
        for each in settings:
            check_size(patterns, SubstitutionModel.of(each, self.alignment))
        sites = int(patterns.weights.sum())
        self.n = Quantity("n", "n", sites, meaning=f"the number of {data.noun}s")
        fits: dict[str | None, ModelFit] = {}
        with task("Fitting models", len(settings)) as advance:
            if tree is None:
                tree = likeliest_tree(patterns, ModelSettings())
            for each in settings:
                fits[each.model] = fit_model(tree, patterns, each)
                advance()
            for fit in sorted(fits.values(), key=attrgetter("n_parameters")):
                nested = [
                    each for each in fits.values() if is_nested(each.model.name, fit.model.name)
                ]
                if (rival := max([fit, *nested], key=attrgetter("log_likelihood"))) is not fit:
                    fits[fit.model.name] = climbed_from(rival, fit, Sites.of(patterns))
        self.entrants = [Entrant(each, self.n) for each in fits.values()]

    def ranked(self, criterion: str) -> list[Entrant]:
        """The best first; of two that are equal, the simpler."""
        return sorted(self.entrants, key=lambda e: (e.scores[criterion].value, e.k.value))

    def named(self, model: str) -> Entrant:
        name = model_named("model", model)
        for each in self.entrants:
            if each.name == name:
                return each
        raise InputError(f'The model "{name}" was not fitted here. Name it among the models.')
