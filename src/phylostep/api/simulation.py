"""Sequences from a tree."""

from typing import Any

from phylostep.api.inputs import tree_in
from phylostep.data.alignment import Alignment, plain_symbols
from phylostep.data.errors import InputError
from phylostep.formats.limits import MOST_ALIGNMENT_CELLS, MOST_SITES
from phylostep.stepping.settings import seed_in, whole_number
from phylostep.trees.simulation import evolve


def simulate(tree: Any, sites: int = 1000, *, seed: int = 0, kappa: float = 1) -> Alignment:
    """Evolve DNA along a tree whose branch lengths are expected changes per site.

    A transition is `kappa` times as likely as each transversion; 1 is the Jukes-Cantor model.
    """
    known = tree_in(tree)
    most_sites = min(MOST_SITES, MOST_ALIGNMENT_CELLS // len(known.labels))
    if not 0 < kappa < float("inf"):
        raise InputError(f"kappa must be a number above 0, not {kappa!r}.")
    codes = evolve(known, whole_number("sites", sites, 1, most_sites), kappa, seed_in(seed))
    symbols = plain_symbols(tuple("ACGT"))
    notes = (f"Simulated DNA, from seed {seed}.",)
    return Alignment(known.labels, "dna", tuple("ACGT"), symbols, codes, notes)
