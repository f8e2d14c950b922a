"""What a set of equally good trees has in common, and trees without their empty branches."""

from __future__ import annotations

from phylostep.data.progress import task
from phylostep.data.tree import NO_PARENT, Tree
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


def collapsed(tree: Tree) -> tuple[Tree, list[int]]:
    """The tree without its inner branches of length zero, and its nodes' old numbers."""
    tips = len(tree.labels)
    kept = [node for node, length in enumerate(tree.lengths) if node < tips or length != 0]
    place = {node: number for number, node in enumerate(kept)} | {NO_PARENT: NO_PARENT}
    for node in reversed(range(tips, tree.root)):
        place.setdefault(node, place[tree.parents[node]])
    parents = tuple(place[tree.parents[node]] for node in kept)
    lengths = tuple(tree.lengths[node] for node in kept)
    names = tuple(map(tree.label, kept[tips:])) if tree.inner_labels else ()
    return Tree(tree.labels, parents, lengths, tree.rooted, names), kept
