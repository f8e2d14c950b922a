"""A model's name and parameters, as users give them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, ClassVar, Self

from phylostep.data.alignment import KIND_NAMES, STATES, Kind
from phylostep.data.errors import InputError
from phylostep.data.wording import listed
from phylostep.stepping.settings import Setting, Settings, bounded, number_within
from phylostep.substitution.families import (
    FAMILIES,
    family_of,
    model_named,
    parameters_of,
    title_of,
)

PAIRS = ("AC", "AG", "AT", "CG", "CT", "GT")
RANGES = {
    "kappa": (0.001, 1000),
    "rates": (0.0001, 10_000),
    "frequencies": (0.000001, 1),
    "invariable": (0, 0.99),
    "alpha": (0.02, 1000),
}
WHERE_TAKEN = {
    "kappa": 'the model "k2p" or "hky"',
    "rates": 'the model "gtr"',
    "frequencies": 'the model "f81", "hky" or "gtr", or for proteins add "+f" to its name',
    "invariable": 'a model with "+i" after its name',
    "alpha": 'a model with "+g" after its name',
}
# Published frequencies are rounded, and so add up to 1 only roughly.
MOST_ROUNDING = 0.021


def _numbers(name: str, value: Any, orders: list[tuple[str, ...]]) -> tuple[float, ...]:
    """From a list, a dict by name, or text with commas."""
    wanted = f"Give {name} as {len(orders[0])} numbers, for {', '.join(orders[0])}"
    wanted += "".join(f", or {len(order)} for {''.join(order)}" for order in orders[1:])
    refusal = InputError(f"{wanted}, not {value!r}.")
    if hasattr(value, "items"):
        named = {str(key).upper().replace("U", "T"): number for key, number in value.items()}
        if tuple(sorted(named)) not in orders:
            raise refusal
        value = [named[key] for key in sorted(named)]
    elif isinstance(value, str):
        try:
            value = [float(each) for each in value.replace(",", " ").split()]
        except ValueError:
            raise refusal from None
    given = list(value) if isinstance(value, Iterable) else []
    if len(given) not in map(len, orders):
        raise refusal
    return tuple(float(number_within(f"Each of the {name}", n, *RANGES[name])) for n in given)


def _frequencies(name: str, value: Any) -> tuple[float, ...]:
    numbers = _numbers(name, value, [tuple(STATES["dna"]), tuple(STATES["protein"])])
    if abs(sum(numbers) - 1) > MOST_ROUNDING:
        raise InputError(f"The {name} add up to {sum(numbers):g}. They must add up to 1.")
    return numbers


def _optional(about: str, check: Any, metavar: str) -> Any:
    return field(default=None, metadata={"setting": Setting(about, check, {"metavar": metavar})})


@dataclass(frozen=True)
class ModelSettings(Settings):
    """A method's own record extends this. What is None is left to the data or to the method."""

    usual: ClassVar[Mapping[Kind, str]] = {
        "dna": "jc69",
        "rna": "jc69",
        "protein": "poisson",
        "morphology": "mk",
    }

    model: str | None = _optional(
        f"{', '.join(FAMILIES)}; add +g for gamma rates, +i for invariable sites",
        model_named,
        "NAME",
    )
    kappa: float | None = bounded(
        None, *RANGES["kappa"], "a transition's rate over a transversion's, in k2p and hky"
    )
    alpha: float | None = bounded(None, *RANGES["alpha"], "the shape of gamma rates, with +g")
    invariable: float | None = bounded(
        None, *RANGES["invariable"], "the share of sites that cannot change, with +i"
    )
    rates: tuple[float, ...] | None = _optional(
        "of each pair of bases, in gtr", partial(_numbers, orders=[PAIRS]), ",".join(PAIRS)
    )
    frequencies: tuple[float, ...] | None = _optional(
        "of the states, in place of those counted", _frequencies, "A,C,G,T"
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        # So that a run is saved the same before it is loaded and after.
        for name, value in self.given.items():
            if not isinstance(value, tuple):
                object.__setattr__(self, name, float(value))

    @property
    def given(self) -> dict[str, Any]:
        """The parameters that have a value."""
        return {name: getattr(self, name) for name in RANGES if getattr(self, name) is not None}

    def name_for(self, kind: Kind) -> str:
        """The model's name, once it is known to suit the data and the parameters given."""
        name = self.model or self.usual[kind]
        if kind not in family_of(name).kinds:
            suited = [f'"{each}"' for each, family in FAMILIES.items() if kind in family.kinds]
            raise InputError(
                f"{title_of(name)} is not a model for {KIND_NAMES[kind]}, which these data are."
                f" Choose from {listed(suited)}."
            )
        for parameter in self.given:
            if parameter not in parameters_of(name):
                raise InputError(
                    f"{title_of(name)} takes no {parameter}. Leave that out, or use"
                    f" {WHERE_TAKEN[parameter]}."
                )
        return name

    def with_model(self, model: str) -> Self:
        """For a menu: another model, with only those of the parameters that it takes."""
        taken = parameters_of(model_named("model", model))
        dropped: dict[str, Any] = {name: None for name in RANGES if name not in taken}
        return replace(self, model=model, **dropped)


def suited_to(kind: Kind | None, keywords: dict[str, Any]) -> dict[str, Any]:
    """Without a model for another kind of data, or its parameters, so that the usual one serves."""
    model = keywords.get("model")
    if not (kind and model) or kind in family_of(model).kinds:
        return keywords
    return {name: value for name, value in keywords.items() if name not in ("model", *RANGES)}
