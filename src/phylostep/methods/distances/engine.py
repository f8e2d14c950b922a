"""The matrix that a model gives, or why it gives none."""

import numpy as np

from phylostep.calculation.expression import Term
from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.exact import Numbers
from phylostep.data.matrix import LARGEST_DISTANCE, MOST_TAXA, DistanceMatrix, Measured
from phylostep.data.readings import AmbiguousInput
from phylostep.data.wording import listed, listed_in_quotes
from phylostep.methods.distances.counts import Tally, count_drawn_sites, count_sites
from phylostep.methods.distances.formulas import gamma_ln
from phylostep.methods.distances.models import DistancesSettings, Model

# Below this, what a logarithm is given is 0 but for rounding.
NOTHING = 1e-12


def _squares(tally: Tally, model: Model) -> Numbers:
    """From square arrays of counts, or stacks of them. NaN where a pair has no distance."""

    def ln(x: Numbers) -> Term:
        x[x < NOTHING] = np.nan
        return gamma_ln(x, model.alpha) if model.alpha else np.log(x)

    with np.errstate(invalid="ignore", divide="ignore"):
        values: Numbers = abs(model.distance(tally, lambda _, term: term, ln))
    values = values.astype(float, copy=False)
    values[(tally.compared == 0) | (values > LARGEST_DISTANCE)] = np.nan
    return values


def drawn_distances(alignment: Alignment, model: Model, times: Numbers) -> Numbers | None:
    """A square for each resample, as in `count_drawn_sites`; None if any lacks a distance."""
    values = _squares(count_drawn_sites(alignment, model.detail, times), model)
    return None if np.isnan(values).any() else values


def distances_of(alignment: Alignment, model: Model) -> tuple[DistanceMatrix, Tally]:
    if len(alignment) > MOST_TAXA:
        raise InputError(
            f"Distances are worked out for up to {MOST_TAXA:,} sequences. Use a part of the data."
        )
    _check_all_count_alike(alignment)
    tally, noun = count_sites(alignment, model.detail), alignment.noun
    if pair := _first_pair(tally.compared == 0):
        raise InputError(
            f"{_names(alignment, pair)} have no {noun} that can be compared: wherever one has a"
            f" {alignment.nouns.letter}, the other has a gap or an unknown. Remove one of the two."
        )
    values = _squares(tally, model)
    if pair := _first_pair(np.isnan(values)):
        # Only a base that is missing can leave a sequence with no distance from itself.
        if np.isnan(values[0, 0]):
            absent = [base for base, n in zip(alignment.states, tally.bases, strict=True) if not n]
            raise InputError(
                f"{_names(alignment, pair)} have no {model.title}: it divides by the bases’ shares,"
                f' and no sequence has any {" or ".join(absent)}. Use the model "k2p".'
            )
        simpler = 'the p-distance (model "p")'
        if model.weighs_bases:
            simpler = f'the model "k2p", which a rare base does not upset, or {simpler}'
        raise InputError(
            f"{_names(alignment, pair)} differ at {tally.differences[pair]:,} of"
            f" {tally.compared[pair]:,} {noun}s: too many for the {model.full_title}, which would"
            f" be infinite. Use {simpler}, or check that the sequences are aligned."
        )
    np.fill_diagonal(values, 0)
    note = (
        f"Each distance is the {model.full_title} over {alignment.n_sites:,} {noun}s, leaving out"
        f" those where either {alignment.nouns.sequence} has a gap or an unknown."
    )
    notes = (*alignment.notes, note)
    measured = Measured(alignment, DistancesSettings(model.name, model.alpha))
    return DistanceMatrix(alignment.labels, values, notes, measured=measured), tally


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
