"""The methods that build a tree by joining pairs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeVar

from phylostep.api.inputs import distance_matrix
from phylostep.api.run import Run
from phylostep.api.tree import Tree
from phylostep.data.errors import InputError
from phylostep.data.matrix import DistanceMatrix, labelled_square
from phylostep.data.readings import ReadAs
from phylostep.data.wording import listed
from phylostep.methods.bionj.lesson import BionjWalk
from phylostep.methods.bionj.rule import Bionj
from phylostep.methods.joining.fit import residual
from phylostep.methods.joining.history import History
from phylostep.methods.joining.walk import JoiningWalk
from phylostep.methods.linkage import rules
from phylostep.methods.linkage.lesson import LinkageWalk
from phylostep.methods.linkage.rule import Linkage
from phylostep.methods.neighbor_joining.lesson import NeighborJoiningWalk
from phylostep.methods.neighbor_joining.notation import notation_named
from phylostep.methods.neighbor_joining.rule import NeighborJoining

if TYPE_CHECKING:
    import pandas as pd

JoiningWalkT = TypeVar("JoiningWalkT", bound=JoiningWalk)


class JoiningRun(Run[JoiningWalkT]):
    @property
    def matrix(self) -> DistanceMatrix:
        """The input."""
        return self._walk.history.matrix

    @property
    def tree(self) -> Tree:
        """The finished tree, wherever the run stands."""
        return Tree.of(self._walk.tree)

    @property
    def joins(self) -> pd.DataFrame:
        """A row for each join: left, right, node, left_length, right_length."""
        import pandas as pd

        names, lengths, history = self._walk.names, self._walk.tree.lengths, self._walk.history
        rows = [
            (
                names[join.left],
                names[join.right],
                names[node],
                float(lengths[join.left] or 0),
                float(lengths[join.right] or 0),
            )
            for node, join in enumerate(history.joins, start=history.taxa)
        ]
        return pd.DataFrame(rows, columns=["left", "right", "node", "left_length", "right_length"])

    @property
    def residuals(self) -> pd.DataFrame:
        """The tree's path lengths minus the input distances."""
        lengths = self._walk.tree.path_lengths()
        return labelled_square(self.matrix.labels, residual(lengths, self._walk.history.numbers))

    def choose(self, first: str, second: str) -> Self:
        """A new run that joins these two nodes of the current matrix, tied or not."""
        return self._fork([first, second])


class JoiningMethod(Protocol):
    def __call__(
        self, source: Any, labels: Sequence[str] | None = None, *, read_as: ReadAs = None
    ) -> JoiningRun[Any]: ...


class NeighborJoiningRun(JoiningRun[NeighborJoiningWalk]):
    @property
    def notation(self) -> str:
        """Either "r/D" or "Q". Setting it changes every view of the run."""
        return self._walk.notation.name

    @notation.setter
    def notation(self, name: str) -> None:
        self._set("notation", name)


def neighbor_joining(
    source: Any,
    labels: Sequence[str] | None = None,
    *,
    notation: str = "r/D",
    symbols: Mapping[str, str] | None = None,
    clamp_negative: bool = False,
    read_as: ReadAs = None,
) -> NeighborJoiningRun:
    """Build an unrooted tree by neighbor joining.

    `source` is a path, pasted text, a DataFrame, an array or nested lists with `labels`, another
    run, or an alignment, whose p-distances are then used.
    `notation` is "r/D" or "Q", and `symbols` renames letters, as in {"r": "u", "D": "M"}.
    Negative branch lengths are kept unless `clamp_negative` sets them to 0.
    `read_as` is your answer if you are asked how the input is to be read.

    >>> run = neighbor_joining([[0, 4, 5, 10], [4, 0, 7, 12], [5, 7, 0, 9], [10, 12, 9, 0]])
    >>> run.go_to(3)
    >>> print(run.step.explain("D", "A", "B"))
    D(A,B) = d(A,B) − [r(A) + r(B)] = 4 − (9.5 + 11.5) = −17
    >>> run.tree.to_newick()
    '((A:1,B:3):2,C:2,D:7);'
    """
    written_as = notation_named(notation)
    history = History(distance_matrix(source, labels, read_as=read_as), NeighborJoining())
    return NeighborJoiningRun(
        NeighborJoiningWalk(history, written_as, symbols or {}, clamp_negative)
    )


def bionj(
    source: Any,
    labels: Sequence[str] | None = None,
    *,
    notation: str = "r/D",
    symbols: Mapping[str, str] | None = None,
    clamp_negative: bool = False,
    read_as: ReadAs = None,
) -> NeighborJoiningRun:
    """Like `neighbor_joining`, but each new distance leans on the better known of its sources."""
    written_as = notation_named(notation)
    history = History(distance_matrix(source, labels, read_as=read_as), Bionj())
    return NeighborJoiningRun(BionjWalk(history, written_as, symbols or {}, clamp_negative))


def _linking(rule: Linkage) -> JoiningMethod:
    def method(
        source: Any, labels: Sequence[str] | None = None, *, read_as: ReadAs = None
    ) -> JoiningRun[LinkageWalk]:
        return JoiningRun(
            LinkageWalk(History(distance_matrix(source, labels, read_as=read_as), rule))
        )

    method.__name__ = method.__qualname__ = rule.name
    method.__doc__ = f"Build a rooted tree by {rule.title}. A new distance is {rule.in_words}."
    return method


LINKAGES = {rule.name: _linking(rule) for rule in rules.LINKAGES}
upgma, wpgma = LINKAGES["upgma"], LINKAGES["wpgma"]
single_linkage, complete_linkage = LINKAGES["single_linkage"], LINKAGES["complete_linkage"]

# By the name that the command line and the bootstrap use: a title, and the function.
METHODS: dict[str, tuple[str, JoiningMethod]] = {
    "nj": (NeighborJoiningWalk.title, neighbor_joining),
    "bionj": (BionjWalk.title, bionj),
    **{rule.name: (rule.title, LINKAGES[rule.name]) for rule in rules.LINKAGES},
}


def method_named(name: str) -> tuple[str, JoiningMethod]:
    key = str(name).lower().replace("-", "_")
    if key not in METHODS:
        choices = listed([f'"{each}"' for each in METHODS], most=len(METHODS))
        raise InputError(f'There is no method "{name}". The methods are {choices}.')
    return METHODS[key]
