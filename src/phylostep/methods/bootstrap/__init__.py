"""The bootstrap (Felsenstein 1985): support for each group of a tree."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from phylostep.api.inputs import ALIGNMENT, alignment_in
from phylostep.api.run import Run
from phylostep.api.tree import Tree
from phylostep.data.errors import InputError
from phylostep.data.readings import ReadAs
from phylostep.methods.bootstrap.lesson import JOINING, BootstrapSettings, BootstrapWalk
from phylostep.methods.bootstrap.link import LINK
from phylostep.methods.distance_input import USUAL_MODEL
from phylostep.methods.distances import DistancesRun
from phylostep.stepping.method import Method
from phylostep.stepping.walk import Walk

if TYPE_CHECKING:
    import pandas as pd


class BootstrapRun(Run[BootstrapWalk]):
    @property
    def tree(self) -> Tree:
        """The tree of the data, with support as the labels of its inner nodes."""
        return Tree.of(self._walk.tree)

    @property
    def support(self) -> pd.DataFrame:
        """A row for each inner branch: its group, as a tuple of names, and its percentage."""
        import pandas as pd

        walk, labels = self._walk, self._walk.tree.labels
        rows = [
            (tuple(labels[tip] for tip in walk.members(node)), walk.result.support_of(node))
            for node in walk.result.groups
        ]
        return pd.DataFrame(rows, columns=["group", "support"])


def _cannot_repeat(walk: Walk) -> InputError:
    title, method = walk.title, walk.recipe.method
    if method in JOINING:
        return InputError(
            f'The run "{title}" keeps only distances, and the bootstrap needs the sites.'
            f' Give it the alignment, as in bootstrap(alignment, method="{method}").'
        )
    return InputError(
        f'The bootstrap cannot repeat "{title}": it builds its trees from distances. For the'
        " support of such a tree, give the alignment itself, as in"
        ' bootstrap(alignment, method="nj").'
    )


def bootstrap(
    alignment: Any,
    replicates: int = BootstrapSettings.replicates,
    *,
    method: str = BootstrapSettings.method,
    model: str | None = None,
    alpha: float | None = None,
    seed: int = BootstrapSettings.seed,
    read_as: ReadAs = None,
) -> BootstrapRun:
    """Resample an alignment's sites, and count how often each group of its tree comes back.

    `method` is "nj", "bionj", "upgma", "wpgma", "single_linkage" or "complete_linkage".
    `model` and `alpha` are as for `distances`: by default "p", or that of a `distances` run
    given as `alignment`. Any other run is refused, since the support would not be for its method.
    """
    if isinstance(alignment, Run) and not isinstance(alignment, DistancesRun):
        raise _cannot_repeat(alignment.steps)
    if isinstance(alignment, DistancesRun) and not model:
        model, alpha = alignment.model, alignment.alpha if alpha is None else alpha
    settings = BootstrapSettings(model or USUAL_MODEL, alpha, replicates, method, seed)
    return BootstrapRun(BootstrapWalk(alignment_in(alignment, read_as), settings))


METHOD = Method(
    name="bootstrap",
    title="Bootstrap",
    function=bootstrap,
    inputs=(ALIGNMENT,),
    run=BootstrapRun,
    start=BootstrapWalk,
    settings=BootstrapSettings,
    link=LINK,
    examples=("local_optimum",),
    place=170,
)
