"""Resamples of an alignment, as a method is given them if it can build many trees at once."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from phylostep.data.alignment import Alignment
from phylostep.data.exact import Indices, Numbers


class Resamples(NamedTuple):
    alignment: Alignment
    times: Indices
    """Resamples by sites: how often each site was drawn."""
    orders: Indices
    """Resamples by taxa: the order in which the method is to take them."""
    distances: Numbers = np.empty(0)
    """For a method that takes distances: taxa by taxa, in those orders, by resamples."""

    def labels(self, resample: int) -> tuple[str, ...]:
        return tuple(self.alignment.labels[taxon] for taxon in self.orders[resample].tolist())

    def alignment_of(self, resample: int) -> Alignment:
        """A character keeps its order and its weight each time that it is drawn."""
        whole = self.alignment
        sites = np.arange(whole.n_sites).repeat(self.times[resample])
        return replace(
            whole,
            labels=self.labels(resample),
            codes=whole.codes[self.orders[resample]].take(sites, axis=1),
            characters=tuple(whole.characters[at] for at in sites) if whole.characters else (),
        )
