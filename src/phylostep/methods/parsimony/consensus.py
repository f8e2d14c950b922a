"""What a set of equally good trees has in common."""

from __future__ import annotations

from phylostep.data.progress import task
from phylostep.methods.parsimony.bits import Packed
from phylostep.methods.parsimony.plateau import BestTrees
from phylostep.methods.parsimony.scorer import Scorer
from phylostep.trees.topology import Splits, sides, splits


def strict_consensus(best: BestTrees, packed: Packed) -> Splits:
    """The splits of every best tree.

    Trees past the cap were not kept, but a branch that an equally good NNI removes is known to be
    missing from one of them.
    """
    shared = frozenset.intersection(*map(splits, best.topologies))
    if best.capped:
        scorer = Scorer(packed, best.topologies[0])
        with task("Finding the consensus", len(best.topologies)) as advance:
            for topology in best.topologies:
                scorer.move_to(topology)
                swaps, side_of = scorer.swaps(), sides(topology)
                tied = swaps.ends[swaps.extra == 0]
                shared -= {side_of[end] for end in [*tied.tolist(), *topology[tied].tolist()]}
                advance()
    return shared
