"""The one tree that fits additive distances, by limb lengths (Waterman and others 1977)."""

from collections.abc import Sequence
from typing import Any, Self

from phylostep.data.errors import InputError
from phylostep.data.matrix import MOST_EXACT_TAXA, DistanceMatrix
from phylostep.data.readings import ReadAs
from phylostep.data.wording import listed, listed_in_quotes
from phylostep.methods.additive_phylogeny.engine import Limbs
from phylostep.methods.additive_phylogeny.lesson import AdditiveWalk, PathsTaken
from phylostep.methods.checks import CheckRun, check_additive
from phylostep.methods.distance_input import DISTANCES
from phylostep.methods.fitting.given import GivenDistances, check_taxa, modelled_matrix
from phylostep.methods.fitting.run import FittingRun
from phylostep.stepping.method import Method

MOST_TAXA = 2_000


class AdditiveRun(FittingRun[AdditiveWalk]):
    @property
    def limb_lengths(self) -> dict[str, float]:
        """Each taxon's, in the finished tree."""
        tree = self._walk.tree
        return {name: float(tree.lengths[tip] or 0) for tip, name in enumerate(tree.labels)}

    def choose(self, first: str, second: str) -> Self:
        """Where a limb length is found: a new run that uses this other pair of a tie."""
        return self._fork([first, second])


def additive_phylogeny(
    source: Any,
    labels: Sequence[str] | None = None,
    *,
    model: str | None = None,
    alpha: float | None = None,
    read_as: ReadAs = None,
) -> AdditiveRun:
    """Build the tree that fits the distances exactly, or say which taxa show that none does.

    `source` is as for `neighbor_joining`, and `model` and `alpha` are as for `distances`.

    >>> distances = [[0, 13, 21, 22], [13, 0, 12, 13], [21, 12, 0, 13], [22, 13, 13, 0]]
    >>> run = additive_phylogeny(distances)
    >>> run.tree.to_newick(), run.limb_lengths["B"]
    ('(A:11,B:2,(C:6,D:7):4);', 2.0)
    """
    return AdditiveRun(start(modelled_matrix(source, labels, model, alpha, read_as)))


def _why_not(check: CheckRun) -> str:
    taxa, step = check.offender or (), check.steps[-1]
    sides = [f"{each.name} is {each.written(step.style)}" for each in step.featured]
    rule = (
        "On a tree, the two largest of the three sums that pair them off are equal"
        if len(taxa) == 4
        else "On a tree, no distance is longer than the way round by a third taxon"
    )
    return (
        f"No tree fits these distances exactly, as {listed_in_quotes(taxa)} show. {rule}, but here"
        f" {listed(sides).replace(' | ', ' + ')}. That is usual with real data, and this method is"
        " only for additive distances. Neighbor joining will give a tree that is close, and least"
        " squares its best lengths."
    )


def start(matrix: DistanceMatrix, _settings: object = None) -> AdditiveWalk:
    check_taxa(AdditiveWalk.title, len(matrix), MOST_TAXA)
    if not (check := check_additive(matrix)):
        raise InputError(_why_not(check))
    # A distance changed on its own would hardly ever leave the matrix additive.
    given = GivenDistances(matrix, MOST_EXACT_TAXA, is_editable=False)
    return AdditiveWalk(Limbs(given, check.steps.allowed, {}))


METHOD = Method(
    name="additive_phylogeny",
    title=AdditiveWalk.title,
    function=additive_phylogeny,
    inputs=(DISTANCES,),
    run=AdditiveRun,
    start=start,
    choices=PathsTaken,
    practice=f"{__name__}.problems",
    examples=("rosalind_ba7abc",),
    place=46,
)
