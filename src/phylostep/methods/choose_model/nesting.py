"""Which models are special cases of which."""

from dataclasses import replace
from typing import Any

from phylostep.methods.evolution.fitting import (
    SOUGHT,
    ModelFit,
    fitted,
    free_parameters,
    without_specks,
)
from phylostep.methods.evolution.partials import Sites
from phylostep.methods.evolution.pruning import Pruned
from phylostep.substitution.settings import ModelSettings

SPECIAL_CASES = {
    "k2p": ("jc69",),
    "f81": ("jc69",),
    "hky": ("jc69", "k2p", "f81"),
    "gtr": ("jc69", "k2p", "f81", "hky"),
}


def is_nested(simpler: str, richer: str) -> bool:
    (family, *extras), (other, *more) = simpler.split("+"), richer.split("+")
    is_within = family == other or family in SPECIAL_CASES.get(other, ())
    return simpler != richer and is_within and set(extras) <= set(more)


def climbed_from(simpler: ModelFit, richer: ModelFit, sites: Sites) -> ModelFit:
    """A richer model that does worse than one nested in it has stopped on a lower peak. This fits
    it again, from the values that make it the simpler."""
    inner, kappa = simpler.model, simpler.model.kappa or 1
    values = {
        "kappa": kappa,
        "rates": inner.rates or (1, kappa, 1, 1, kappa, 1),
        "invariable": inner.invariable or SOUGHT["invariable"][0],
        "alpha": inner.alpha or SOUGHT["alpha"][1],
    }
    free = free_parameters(ModelSettings(), richer.model)
    taken: dict[str, Any] = {name: values[name] for name in free}
    best = fitted(Pruned.of(sites, replace(richer.model, **taken), simpler.tree), free)
    if best.log_likelihood <= richer.log_likelihood:
        return richer
    tree = replace(richer.tree, lengths=(*without_specks(best.lengths).tolist(), None))
    return ModelFit(tree, best.model, best.log_likelihood, richer.n_parameters)
