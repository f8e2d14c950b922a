"""The models of change, and the settings that pick one."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from phylostep.calculation.expression import Term
from phylostep.data.alignment import KIND_NAMES, Alignment, Kind
from phylostep.data.errors import InputError
from phylostep.data.wording import listed_in_quotes
from phylostep.methods.distances import formulas
from phylostep.methods.distances.counts import Detail, Tally
from phylostep.methods.distances.formulas import Frequencies, Logarithm
from phylostep.stepping.settings import Settings, bounded, one_of

# Lets a lesson give an intermediate result its own symbol and worked line.
Namer = Callable[[str, Term], Term]

GAMMA = "+g"
USUAL_ALPHA = 0.5
NUCLEIC: tuple[Kind, ...] = ("dna", "rna")


@dataclass(frozen=True)
class Model:
    name: str
    title: str
    about: str
    """With places for an alignment's `nouns`."""
    distance: Callable[[Tally, Namer, Logarithm], Term]
    logarithms: int = 0
    """How many its formula takes. With any, it has a form with gamma rates too."""
    kinds: tuple[Kind, ...] = ("dna", "rna", "protein", "morphology")
    detail: Detail = Detail.ANY_DIFFERENCE
    weighs_bases: bool = False
    alpha: float | None = None
    """The shape of the gamma distribution of rates; None if all sites change at one rate."""

    @property
    def full_title(self) -> str:
        return f"{self.title} (α = {self.alpha:g})" if self.alpha else self.title


def _p(tally: Tally) -> Term:
    return formulas.proportion(tally.differences, tally.compared)


def _shares(tally: Tally, named: Namer, **counts: Term) -> list[Term]:
    return [named(name, formulas.proportion(each, tally.compared)) for name, each in counts.items()]


def _frequencies(tally: Tally, named: Namer) -> Frequencies:
    total = named("bases", sum(tally.bases[1:], tally.bases[0]))
    A, C, G, T = (
        named(f"π{base}", formulas.proportion(count, total))
        for base, count in zip("ACGT", tally.bases, strict=True)
    )
    return Frequencies(A, C, G, T, named("πR", A + G), named("πY", C + T))


def _jukes_cantor(tally: Tally, named: Namer, ln: Logarithm) -> Term:
    p, b = named("p", _p(tally)), named("b", formulas.random_difference(tally.states))
    return formulas.jukes_cantor(p, b, ln)


def _kimura(tally: Tally, named: Namer, ln: Logarithm) -> Term:
    P, Q = _shares(tally, named, P=tally.transitions, Q=tally.transversions)
    return formulas.kimura(P, Q, ln)


def _felsenstein(tally: Tally, named: Namer, ln: Logarithm) -> Term:
    u, v, w = map(named, "uvw", formulas.felsenstein_weights(_frequencies(tally, named)))
    P, Q = _shares(tally, named, P=tally.transitions, Q=tally.transversions)
    return formulas.felsenstein(P, Q, u, v, w, ln)


def _tamura_nei(tally: Tally, named: Namer, ln: Logarithm) -> Term:
    pi = _frequencies(tally, named)
    k1 = named("k1", formulas.transition_weight(pi.A, pi.G, pi.R))
    k2 = named("k2", formulas.transition_weight(pi.C, pi.T, pi.Y))
    k3 = named("k3", formulas.transversion_weight(k1, k2, pi))
    P1, P2, Q = _shares(tally, named, P1=tally.a_with_g, P2=tally.c_with_t, Q=tally.transversions)
    return formulas.tamura_nei(P1, P2, Q, k1, k2, k3, pi, ln)


EQUAL_RATES = (
    Model(
        "differences",
        "number of differences",
        "A distance is simply the number of {site}s at which two {sequences} differ.",
        lambda tally, *_: tally.differences,
    ),
    Model(
        "p",
        "p-distance",
        "A distance is the share of the compared {site}s at which two {sequences} differ.",
        lambda tally, *_: _p(tally),
    ),
    Model(
        "jc69",
        "Jukes-Cantor distance",
        "A {site} may have changed more than once, so the share that differ, p, is scaled up to"
        " allow for the changes we cannot see.",
        _jukes_cantor,
        logarithms=1,
    ),
    Model(
        "k2p",
        "Kimura two-parameter distance",
        "Transitions (A with G, C with T) happen more often than other changes, called"
        " transversions, so each kind is scaled up separately for the changes we cannot see.",
        _kimura,
        logarithms=2,
        kinds=NUCLEIC,
        detail=Detail.TRANSVERSIONS,
    ),
    Model(
        "f84",
        "F84 distance",
        "Where some bases are commoner than others, two sequences match more often by chance, and"
        " more changes are hidden. So transitions (A with G, C with T) and the other changes,"
        " transversions, are scaled up with weights that come from each base’s share, π.",
        _felsenstein,
        logarithms=2,
        kinds=NUCLEIC,
        detail=Detail.TRANSVERSIONS,
        weighs_bases=True,
    ),
    Model(
        "tn93",
        "Tamura-Nei distance",
        "Three kinds of change may each have their own speed: A with G, C with T, and the rest"
        " (transversions). Each is scaled up for the changes we cannot see, with a weight that"
        " allows for some bases being commoner than others.",
        _tamura_nei,
        logarithms=3,
        kinds=NUCLEIC,
        detail=Detail.BOTH_TRANSITIONS,
        weighs_bases=True,
    ),
    Model(
        "poisson",
        "Poisson distance",
        "An amino acid may have changed more than once, so the share that differ, p, is scaled up"
        " to allow for the changes we cannot see.",
        lambda tally, named, ln: formulas.poisson(named("p", _p(tally)), ln),
        logarithms=1,
        kinds=("protein",),
    ),
)
GAMMA_RATES = tuple(
    replace(each, name=each.name + GAMMA, title=f"gamma-corrected {each.title}", alpha=USUAL_ALPHA)
    for each in EQUAL_RATES
    if each.logarithms
)
MODELS = {each.name: each for each in (*EQUAL_RATES, *GAMMA_RATES)}


@dataclass(frozen=True)
class DistancesSettings(Settings):
    """Once it is made, it has an `alpha` exactly if its model's name ends in "+g"."""

    model: str = one_of("p", list(MODELS), "the model of change")
    alpha: float | None = bounded(
        None, 0.05, 1000, f"the shape of gamma rates across sites; {USUAL_ALPHA} in a model with +g"
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.alpha is None:
            object.__setattr__(self, "alpha", MODELS[self.model].alpha)
        elif MODELS[self.model].logarithms:
            object.__setattr__(self, "model", self.model.removesuffix(GAMMA) + GAMMA)
            object.__setattr__(self, "alpha", float(self.alpha))
        else:
            raise InputError(
                f'The model "{self.model}" only counts what is seen, so it has no alpha. Leave'
                ' alpha out, or use a model that allows for hidden changes, such as "jc69".'
            )


def models_for(alignment: Alignment) -> dict[str, Model]:
    return {name: model for name, model in MODELS.items() if alignment.kind in model.kinds}


def model_of(settings: DistancesSettings, alignment: Alignment) -> Model:
    models, name = models_for(alignment), settings.model
    if name not in models:
        kind, choices = KIND_NAMES[alignment.kind], listed_in_quotes(models, most=len(models))
        raise InputError(f'There is no model "{name}" for {kind}. The models are {choices}.')
    return replace(models[name], alpha=settings.alpha)
