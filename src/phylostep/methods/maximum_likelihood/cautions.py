"""What in the best tree looks like an estimate, and is not."""

from collections.abc import Iterator

import numpy as np

from phylostep.methods.evolution.fitting import LONGEST, SOUGHT
from phylostep.methods.maximum_likelihood.search import Climb
from phylostep.trees.topology import inner_branches, rootward_ends

# The score is so flat near an upper bound that a fit may stop just short of it.
NEARLY = 0.99
VERY_LONG = LONGEST / 2
AT_THE_TOP = {
    "alpha": "the sites show no sign of differing in rate",
    "kappa": "the data have too few transversions to measure it",
}


def _branches(count: int, kind: str) -> str:
    return f"One {kind} has" if count == 1 else f"{count:,} {kind}es have"


def cautions(climb: Climb) -> Iterator[str]:
    topology, lengths, model = climb.best
    if flat := int(np.sum(lengths[inner_branches(topology)] == 0)):
        yield (
            f"{_branches(flat, 'inner branch')} length 0. The data give no evidence for the group"
            " on such a branch: other groupings there are just as likely."
        )
    if endless := int(np.sum(lengths[rootward_ends(topology)] > VERY_LONG)):
        yield (
            f"{_branches(endless, 'branch')} over {VERY_LONG:g} changes per site, of the"
            f" {LONGEST:g} allowed. Where so much has changed, the data can hardly tell how much."
        )
    for name, meaning in AT_THE_TOP.items():
        if name in climb.free and getattr(model, name) > NEARLY * SOUGHT[name][1]:
            yield f"The search for {name} stopped at its upper limit: {meaning}."
