"""The models of change, and the matrix that each gives."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from phylostep.calculation.expression import Term
from phylostep.data.alignment import KIND_NAMES, Alignment, Kind
from phylostep.data.errors import InputError
from phylostep.data.exact import Numbers
from phylostep.data.matrix import MOST_TAXA, DistanceMatrix
from phylostep.data.readings import AmbiguousInput
from phylostep.data.wording import listed, listed_in_quotes
from phylostep.methods.distances import formulas
from phylostep.methods.distances.counts import Tally, count_sites

# Lets a lesson give an intermediate result its own symbol and worked line.
Namer = Callable[[str, Term], Term]


@dataclass(frozen=True)
class Model:
    name: str
    title: str
    about: str
    """With places for an alignment's `nouns`."""
    distance: Callable[[Tally, Namer], Term]
    is_saturated: Callable[[Tally], Term] = lambda _: False
    """Where a logarithm would have no value. In whole numbers, so that rounding cannot decide."""
    kinds: tuple[Kind, ...] = ("dna", "rna", "protein", "morphology")
    counts_transversions: bool = False

    def is_too_far(self, tally: Tally) -> Term:
        return self.is_saturated(tally) & (tally.differences > 0)

    def squares(self, tally: Tally) -> Numbers:
        """The distances of all pairs, from square arrays of counts or stacks of them."""
        with np.errstate(invalid="ignore"):
            values: Numbers = abs(self.distance(tally, lambda _, term: term))
        values[np.diag_indices(len(values))] = 0
        return values.astype(float, copy=False)


def _p(tally: Tally) -> Term:
    return formulas.proportion(tally.differences, tally.compared)


MODELS = (
    Model(
        "differences",
        "number of differences",
        "A distance is simply the number of {site}s at which two {sequences} differ.",
        lambda tally, _: tally.differences,
    ),
    Model(
        "p",
        "p-distance",
        "A distance is the share of the compared {site}s at which two {sequences} differ.",
        lambda tally, _: _p(tally),
    ),
    Model(
        "jc69",
        "Jukes-Cantor distance",
        "A {site} may have changed more than once, so the share that differ, p, is scaled up to"
        " allow for the changes we cannot see.",
        lambda tally, named: formulas.jukes_cantor(
            named("p", _p(tally)), named("b", formulas.random_difference(tally.states))
        ),
        lambda tally: tally.differences * tally.states >= tally.compared * (tally.states - 1),
    ),
    Model(
        "k2p",
        "Kimura two-parameter distance",
        "Transitions (A with G, C with T) happen more often than other changes, called"
        " transversions, so each kind is scaled up separately for the changes we cannot see.",
        lambda tally, named: formulas.kimura(
            named("P", formulas.proportion(tally.transitions, tally.compared)),
            named("Q", formulas.proportion(tally.transversions, tally.compared)),
        ),
        lambda tally: (
            np.maximum(2 * tally.transitions + tally.transversions, 2 * tally.transversions)
            >= tally.compared
        ),
        kinds=("dna", "rna"),
        counts_transversions=True,
    ),
    Model(
        "poisson",
        "Poisson distance",
        "An amino acid may have changed more than once, so the share that differ, p, is scaled up"
        " to allow for the changes we cannot see.",
        lambda tally, named: formulas.poisson(named("p", _p(tally))),
        lambda tally: tally.differences >= tally.compared,
        kinds=("protein",),
    ),
)


def models_for(alignment: Alignment) -> dict[str, Model]:
    return {model.name: model for model in MODELS if alignment.kind in model.kinds}


def model_named(name: str, alignment: Alignment) -> Model:
    models = models_for(alignment)
    if str(name).lower() not in models:
        kind, choices = KIND_NAMES[alignment.kind], listed_in_quotes(models)
        raise InputError(f'There is no model "{name}" for {kind}. The models are {choices}.')
    return models[name.lower()]


def distances_of(alignment: Alignment, model: Model) -> tuple[DistanceMatrix, Tally]:
    if len(alignment) > MOST_TAXA:
        raise InputError(
            f"Distances are worked out for up to {MOST_TAXA:,} sequences. Use a part of the data."
        )
    _check_all_count_alike(alignment)
    tally, noun = count_sites(alignment, model.counts_transversions), alignment.noun
    if pair := _first_pair(tally.compared == 0):
        raise InputError(
            f"{_names(alignment, pair)} have no {noun} that can be compared: wherever one has a"
            f" {alignment.nouns.letter}, the other has a gap or an unknown. Remove one of the two."
        )
    if pair := _first_pair(model.is_too_far(tally)):
        raise InputError(
            f"{_names(alignment, pair)} differ at {tally.differences[pair]:,} of"
            f" {tally.compared[pair]:,} {noun}s: too many for the {model.title}, which would be"
            ' infinite. Use the p-distance (model "p"), or check that the sequences are aligned.'
        )
    values = model.squares(tally)
    note = (
        f"Each distance is the {model.title} over {alignment.n_sites:,} {noun}s, leaving out those"
        f" where either {alignment.nouns.sequence} has a gap or an unknown."
    )
    return DistanceMatrix(alignment.labels, values, (*alignment.notes, note)), tally


def _check_all_count_alike(alignment: Alignment) -> None:
    said = {"an order": alignment.n_ordered, "weights": alignment.n_weighted}
    if unused := [what for what, count in said.items() if count]:
        raise AmbiguousInput(
            f"These data give their {alignment.noun}s {listed(unused)}, which only parsimony can"
            " use: in a distance, every difference counts once.",
            "unweighted",
        )


def _first_pair(is_bad: Term) -> tuple[int, int] | None:
    np.fill_diagonal(is_bad, False)
    return divmod(int(is_bad.argmax()), len(is_bad)) if is_bad.any() else None


def _names(alignment: Alignment, pair: tuple[int, int]) -> str:
    return listed_in_quotes(alignment.labels[taxon] for taxon in pair)
