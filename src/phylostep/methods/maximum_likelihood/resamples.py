"""The bootstrap's trees, with less fitting than a run does."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from phylostep.data.tree import Tree
from phylostep.methods.evolution.fitting import fitted, free_parameters, without_specks
from phylostep.methods.evolution.partials import Sites
from phylostep.methods.evolution.unrooted import measured_tree
from phylostep.methods.maximum_likelihood.search import first_foothold, laps
from phylostep.methods.maximum_likelihood.settings import ClimbSettings
from phylostep.stepping.resamples import Resamples
from phylostep.substitution.model import SubstitutionModel
from phylostep.trees.topology import inner_branches


def likeliest_trees(resamples: Resamples, settings: ClimbSettings) -> Iterator[Tree]:
    """A resample's parameters are fitted once, on its first tree, from those of the whole data."""
    whole = Sites.of(resamples.alignment)
    model = SubstitutionModel.of(settings, resamples.alignment)
    free = free_parameters(settings, model)
    usual = first_foothold(whole, model, settings).roughly_fitted(whole, free).model
    for resample in range(len(resamples.times)):
        alignment = resamples.alignment_of(resample)
        model = replace(usual, frequencies=SubstitutionModel.of(settings, alignment).frequencies)
        sites = Sites.of(alignment)
        here = first_foothold(sites, model, settings).roughly_fitted(sites, free)
        for lap in laps(sites, here, [], settings.search):
            here = lap.after
        # Only a close fit tells which branches have no length, and so support nothing.
        if here.lengths[inner_branches(here.topology)].min(initial=1) * alignment.n_sites < 1:
            here = here.fitted(sites, partial(fitted, free=[]))
        yield measured_tree(here.topology, without_specks(here.lengths), alignment.labels)
