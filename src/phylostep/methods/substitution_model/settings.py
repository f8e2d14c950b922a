"""What the lesson can be given, and the sliders that change it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from phylostep.stepping.controls import Control, stops
from phylostep.stepping.method import Choices
from phylostep.stepping.settings import bounded
from phylostep.substitution.families import family_of, parameters_of
from phylostep.substitution.model import MOST_MADE_UP_STATES, SubstitutionModel
from phylostep.substitution.settings import PAIRS, RANGES, ModelSettings

LENGTHS = (0, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.25, 1.5, 2, 2.5, 3)
STOPS = {
    "kappa": (0.5, 1, 2, 4, 8, 20),
    "alpha": (0.1, 0.25, 0.5, 1, 2, 10),
    "invariable": (0, 0.2, 0.4, 0.6, 0.8),
}
LABELS = {"kappa": "Kappa, κ", "alpha": "Alpha, α", "invariable": "Invariable"}
EXCHANGES, SHARES = (0.1, 0.25, 0.5, 1, 2, 3, 4, 6, 8, 12, 20), stops(0.05, 0.85, 0.05)
# With equal values, F81 and GTR would look just like JC69.
MADE_UP = {"frequencies": (0.35, 0.15, 0.2, 0.3), "rates": (2, 6, 0.5, 3, 8, 1)}


@dataclass(frozen=True)
class LessonSettings(ModelSettings):
    length: float = bounded(0.3, 0, 100, "of the branch, in expected changes per site")
    states: int | None = bounded(None, 2, MOST_MADE_UP_STATES, "how many, in mk", whole=True)


@dataclass(frozen=True)
class Watching(Choices):
    start: int = 0
    """The state whose fate the curves follow."""
    counted: tuple[float, ...] = ()
    """An alignment's frequencies, which outlast a visit to a model that takes none."""
    notes: tuple[str, ...] = ()

    only_for_show = ("start", "notes")


@lru_cache(maxsize=256)
def model_for(settings: LessonSettings, counted: tuple[float, ...]) -> SubstitutionModel:
    model = SubstitutionModel.made_up(settings, settings.states)
    values: dict[str, Any] = {name: MADE_UP[name] for name in model.family.takes if name in MADE_UP}
    if "frequencies" in parameters_of(model.name) and len(counted) == len(model.states):
        values["frequencies"] = counted
    return SubstitutionModel.made_up(replace(settings, **values | settings.given), settings.states)


def share_sliders(model: SubstitutionModel) -> Iterator[Control]:
    if "frequencies" in model.family.takes:
        for state, share in zip(model.states, model.frequencies.tolist(), strict=True):
            yield Control("slider", f"share {state}", f"π({state})", round(share, 3), SHARES)


def exchange_sliders(model: SubstitutionModel) -> Iterator[Control]:
    for pair, rate in zip(PAIRS, model.rates or (), strict=False):
        yield Control("slider", f"pair {pair}", "↔".join(pair), round(rate, 4), EXCHANGES)


def parameter_slider(model: SubstitutionModel, name: str) -> Iterator[Control]:
    if (value := getattr(model, name)) is not None:
        hint = ModelSettings.described()[name].about
        yield Control("slider", name, LABELS[name], float(f"{value:.4g}"), STOPS[name], hint)


def changed(
    settings: LessonSettings, model: SubstitutionModel, name: str, value: Any
) -> LessonSettings:
    match name.split():
        case ["share", state]:
            at = model.states.index(state)
            shares = model.frequencies * (1 - value) / (1 - model.frequencies[at])
            shares[at] = value
            return replace(settings, frequencies=tuple(np.clip(shares, *RANGES["frequencies"])))
        case ["pair", pair]:
            rates = dict(zip(PAIRS, model.rates or (), strict=True)) | {pair: value}
            return replace(settings, rates=tuple(rates.values()))
        case ["model"]:
            other = settings.with_model(value)
            is_same_kind = model.kind in family_of(str(other.model)).kinds
            return other if is_same_kind else replace(other, frequencies=None, states=None)
    return replace(settings, **{name: value})
