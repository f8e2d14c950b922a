"""Sequences from a tree."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from phylostep.api.inputs import tree_in
from phylostep.data.alignment import KIND_NAMES, Alignment
from phylostep.data.errors import InputError
from phylostep.formats.limits import MOST_ALIGNMENT_CELLS, MOST_SITES
from phylostep.stepping.settings import seed_in, whole_number
from phylostep.substitution.model import SubstitutionModel
from phylostep.substitution.settings import ModelSettings
from phylostep.trees.simulation import evolve


def simulate(
    tree: Any,
    sites: int = 1000,
    *,
    seed: int = 0,
    model: str | None = None,
    kappa: float | None = None,
    alpha: float | None = None,
    invariable: float | None = None,
    rates: Sequence[float] | Mapping[str, float] | None = None,
    frequencies: Sequence[float] | Mapping[str, float] | None = None,
    states: int | None = None,
) -> Alignment:
    """Evolve DNA, proteins or characters along a tree whose lengths are expected changes per site.

    The `model` and its parameters are as for `likelihood`, and "mk" has 2 `states` unless told.
    With no model it is Jukes and Cantor's, or given `kappa`, Kimura's.

    >>> simulate("(a:0.1,b:0.1);", 20, model="lg+g", alpha=0.5).kind
    'protein'
    """
    known = tree_in(tree)
    most_sites = min(MOST_SITES, MOST_ALIGNMENT_CELLS // len(known.labels))
    given: dict[str, Any] = {"rates": rates, "frequencies": frequencies}
    settings = ModelSettings(model, None if model is None else kappa, alpha, invariable, **given)
    evolving = SubstitutionModel.made_up(settings, states)
    note = f"Simulated {KIND_NAMES[evolving.kind]}, from seed {seed}"
    if model is not None:
        note += f", under {evolving.in_words}"
    elif kappa is not None:
        if not 0 < kappa < float("inf"):
            raise InputError(f"kappa must be a number above 0, not {kappa!r}.")
        evolving = replace(evolving, name="k2p", kappa=kappa)
    simulated = evolve(known, evolving, whole_number("sites", sites, 1, most_sites), seed_in(seed))
    return replace(simulated, notes=(f"{note}.",))
