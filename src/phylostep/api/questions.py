"""The questions that a course asks about distances and trees."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from phylostep.api.inputs import alignment_in, seed_in, tree_in, whole_number
from phylostep.api.joining import METHODS, method_named, neighbor_joining, upgma
from phylostep.api.run import Run
from phylostep.api.sequences import DistancesRun
from phylostep.api.tree import Tree
from phylostep.data.errors import InputError
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.readings import ReadAs
from phylostep.data.tree import Tree as BareTree
from phylostep.methods.bootstrap.engine import MOST_REPLICATES, Bootstrap, support
from phylostep.methods.bootstrap.lesson import BootstrapWalk
from phylostep.methods.checks.lesson import ADDITIVE, ULTRAMETRIC, CheckWalk
from phylostep.methods.compare.lesson import TreeComparisonWalk
from phylostep.methods.distances.models import distances_of, model_named
from phylostep.methods.root.lesson import RootingWalk

if TYPE_CHECKING:
    import pandas as pd


class CheckRun(Run[CheckWalk]):
    """True in an `if` when the condition holds."""

    @property
    def matrix(self) -> DistanceMatrix:
        return self._walk.building.history.matrix

    @property
    def holds(self) -> bool:
        return self._walk.offence is None

    @property
    def offender(self) -> tuple[str, ...] | None:
        """A quartet or triple that breaks the condition."""
        offence = self._walk.offence
        return offence and tuple(self.matrix.labels[taxon] for taxon in sorted(offence[1]))

    def __bool__(self) -> bool:
        return self.holds


def check_additive(
    source: Any,
    labels: Sequence[str] | None = None,
    *,
    tolerance: float | None = None,
    read_as: ReadAs = None,
) -> CheckRun:
    """Whether some tree fits the distances exactly.

    Gaps up to `tolerance` pass; by default, those that are only rounding.
    """
    return CheckRun(
        CheckWalk(neighbor_joining(source, labels, read_as=read_as).steps, ADDITIVE, tolerance)
    )


def check_ultrametric(
    source: Any,
    labels: Sequence[str] | None = None,
    *,
    tolerance: float | None = None,
    read_as: ReadAs = None,
) -> CheckRun:
    """Whether some tree with a clock fits the distances exactly; see `check_additive`."""
    return CheckRun(CheckWalk(upgma(source, labels, read_as=read_as).steps, ULTRAMETRIC, tolerance))


class ComparisonRun(Run[TreeComparisonWalk]):
    @property
    def robinson_foulds(self) -> int:
        """How many splits are in one tree and not the other. Roots are ignored."""
        return int(self._walk.distance.value)

    @property
    def only_in_first(self) -> list[frozenset[str]]:
        """Each split as the names on its smaller side."""
        return self._walk.names_only_in(0)

    @property
    def only_in_second(self) -> list[frozenset[str]]:
        return self._walk.names_only_in(1)


def _credited(source: Any) -> BareTree:
    """A run's tree, with what the run says of its data; or any other tree as it is."""
    tree = tree_in(source)
    return replace(tree, notes=source.steps.notes) if isinstance(source, Run) else tree


def compare(first: Any, second: Any) -> ComparisonRun:
    """Set two runs or trees side by side, with the splits on which they differ marked."""
    one, other = (each.steps.title if isinstance(each, Run) else "" for each in (first, second))
    return ComparisonRun(TreeComparisonWalk(_credited(first), _credited(second), (one, other)))


class RootingRun(Run[RootingWalk]):
    @property
    def tree(self) -> Tree:
        return Tree.of(self._walk.tree)


def root(tree: Any, outgroup: str | Sequence[str] | None = None) -> RootingRun:
    """Root a run's tree, or any other, by one or more tips' names, or else at its midpoint.

    >>> root("((A:1,B:3):2,C:2,D:7);").tree.to_newick()
    '(((A:1,B:3):2,C:2):1,D:6);'
    """
    names = [outgroup] if isinstance(outgroup, str | int) else outgroup
    wanted = None if names is None else list(map(str, names))
    return RootingRun(RootingWalk(_credited(tree), wanted))


class BootstrapRun(Run[BootstrapWalk]):
    @property
    def tree(self) -> Tree:
        """The tree of the data, with support as the labels of its inner nodes."""
        return Tree.of(self._walk.tree)

    @property
    def support(self) -> pd.DataFrame:
        """A row for each inner branch: its group, as a tuple of names, and its percentage."""
        import pandas as pd

        walk, result = self._walk, self._walk.result
        rows = [
            (
                tuple(walk.tree.labels[tip] for tip in walk.members(node)),
                support(result.found[group], result.replicates),
            )
            for node, group in result.groups.items()
        ]
        return pd.DataFrame(rows, columns=["group", "support"])


def _cannot_repeat(title: str) -> InputError:
    for name, (method_title, _) in METHODS.items():
        if title == method_title:
            return InputError(
                f'The run "{title}" keeps only distances, and the bootstrap needs the sites.'
                f' Give it the alignment, as in bootstrap(alignment, method="{name}").'
            )
    return InputError(
        f'The bootstrap cannot repeat "{title}": it builds its trees from distances. For the'
        " support of such a tree, give the alignment itself, as in"
        ' bootstrap(alignment, method="nj").'
    )


def bootstrap(
    alignment: Any,
    replicates: int = 100,
    *,
    method: str = "nj",
    model: str | None = None,
    seed: int = 0,
    read_as: ReadAs = None,
) -> BootstrapRun:
    """Resample an alignment's sites, and count how often each group of its tree comes back.

    `method` is "nj", "bionj", "upgma", "wpgma", "single_linkage" or "complete_linkage".
    `model` is as for `distances`: by default "p", or that of a `distances` run given as
    `alignment`. Any other run is refused, since the support would not be for its method.
    """
    if isinstance(alignment, Run) and not isinstance(alignment, DistancesRun):
        raise _cannot_repeat(alignment.steps.title)
    sequences, (title, build) = alignment_in(alignment, read_as), method_named(method)
    model = model or (alignment.model if isinstance(alignment, DistancesRun) else "p")
    total = whole_number("replicates", replicates, 1, MOST_REPLICATES)
    change = model_named(model, sequences)
    joined = build(distances_of(sequences, change)[0]).steps
    result = Bootstrap(sequences, change, joined, total, seed_in(seed))
    return BootstrapRun(BootstrapWalk(result, method.lower(), title))
