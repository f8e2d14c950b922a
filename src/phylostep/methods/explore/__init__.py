"""A tree to handle: rotate, reroot, collapse and move its branches, and map characters on it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

from phylostep.api.inputs import ALIGNMENT, TREE, credited_tree
from phylostep.api.run import Run
from phylostep.api.tree import Tree
from phylostep.data.errors import InputError
from phylostep.data.readings import ReadAs
from phylostep.data.taxa import one_or_several
from phylostep.methods.explore.fit import Fit
from phylostep.methods.explore.groups import PickedGroup, judged
from phylostep.methods.explore.lesson import ExploringWalk, MovesMade, Stop
from phylostep.methods.explore.moves import Kind, Move
from phylostep.methods.scoring.run import tree_and_alignment
from phylostep.stepping.method import Link, Method, SoFar
from phylostep.substitution.settings import ModelSettings

if TYPE_CHECKING:
    import pandas as pd

Names = str | Iterable[str]


def _flat(*given: Names) -> tuple[str, ...]:
    return tuple(str(name) for each in given for name in one_or_several(each))


class ExploringRun(Run[ExploringWalk]):
    """Each move is a step, made from the one on show. Everything here follows that step."""

    @property
    def _stop(self) -> Stop:
        return self._walk.stops[self.position]

    @property
    def tree(self) -> Tree:
        return Tree.of(self._stop.shown)

    def _make(self, kind: Kind, tips: Iterable[Names], onto: Names = ()) -> None:
        move = Move(kind, _flat(*tips), _flat(onto))
        self._cursor.switch(self._walk.then(self.position, move), self.position + 1)

    def rotate(self, *tips: Names) -> None:
        """Turn round the fork that is the common ancestor of these tips."""
        self._make("rotate", tips)

    def reroot(self, *outgroup: Names) -> None:
        """Put the root on the branch that parts these tips from the rest."""
        self._make("reroot", outgroup)

    def collapse(self, *tips: Names) -> None:
        """Remove the branch that leads to the clade of these tips."""
        self._make("collapse", tips)

    def move(self, tips: Names, beside: Names) -> None:
        """Make one tip, or the clade of several, the sister of another."""
        self._make("move", [tips], beside)

    def pick(self, *tips: Names) -> None:
        """Show the common ancestor of these tips, and what kind of `group` they are."""
        self._make("pick", tips)

    @property
    def group(self) -> PickedGroup | None:
        """The `kind` of group that the picked `tips` are, and what is `left_out` of it."""
        stop = self._stop
        return judged(stop.outcome.handled, stop.picked)[0] if stop.picked else None

    @property
    def _fit(self) -> Fit:
        if not (fit := self._stop.fit):
            raise InputError("There are no characters. Give some: ps.explore(tree, characters).")
        return fit

    @property
    def log_likelihood(self) -> float:
        """With the best branch lengths, which `tree` has, and the best parameters."""
        if not (fit := self._stop.likelihood):
            raise InputError('There is no model. Give one: ps.explore(tree, data, model="jc69").')
        return fit.fitted.log_likelihood

    @property
    def score(self) -> int:
        """By parsimony, whether or not there is a model."""
        return int(self._fit.score.value)

    @property
    def consistency_index(self) -> float:
        """NaN if nothing changes."""
        return float(self._fit.consistency.value)

    @property
    def retention_index(self) -> float:
        """NaN if every tree scores the same."""
        return float(self._fit.retention.value)

    @property
    def changes(self) -> pd.DataFrame:
        """A row for each change on the tree. `certain` is False if it could be placed otherwise."""
        import pandas as pd

        fit = self._fit
        changes, tree = fit.changes, fit.changes.tree
        rows = [
            (
                fit.alignment.heading(site),
                *changes.ends(branch, site),
                tuple(tree.labels[tip] for tip in tree.tips_below(branch)),
                changes.kind(branch, site),
                changes.is_sure(branch, site),
            )
            for site in range(fit.alignment.n_sites)
            for branch in changes.branches_of(site)
        ]
        return pd.DataFrame(rows, columns=["character", "from", "to", "tips", "kind", "certain"])

    def with_choices(self, **choices: Any) -> Self:
        """A new run that stands after these `moves`."""
        run = super().with_choices(**choices)
        run.go_to(-1)
        return run


def explore(
    tree: Any,
    characters: Any = None,
    *,
    model: str | None = None,
    kappa: float | None = None,
    alpha: float | None = None,
    invariable: float | None = None,
    rates: Sequence[float] | Mapping[str, float] | None = None,
    frequencies: Sequence[float] | Mapping[str, float] | None = None,
    read_as: ReadAs = None,
) -> ExploringRun:
    """A tree to rotate, reroot, collapse and rearrange, with any characters mapped on it.

    It is scored by parsimony, or given a `model`, by likelihood as in `maximum_likelihood`.

    >>> run = explore("(a,(c,(b,d)));", {"a": "AA", "b": "AA", "c": "CT", "d": "CT"})
    >>> run.score
    4
    >>> run.move("d", beside="c")
    >>> run.score, run.tree.to_newick()
    (2, '(a,((c,d),b));')
    """
    given: dict[str, Any] = {"rates": rates, "frequencies": frequencies}
    settings = ModelSettings(model, kappa, alpha, invariable, **given)
    if characters is None:
        return ExploringRun(ExploringWalk(credited_tree(tree), None, settings))
    return ExploringRun(ExploringWalk(*tree_and_alignment(tree, characters, read_as), settings))


def _tree_and_characters(work: SoFar) -> tuple[list[Any], dict[str, Any]]:
    characters = [work.inputs["alignment"]] if "alignment" in work.inputs else []
    return [work.tree, *characters], {}


METHOD = Method(
    name="explore",
    title=ExploringWalk.title,
    function=explore,
    inputs=(TREE, replace(ALIGNMENT, is_optional=True)),
    run=ExploringRun,
    start=ExploringWalk,
    settings=ModelSettings,
    choices=MovesMade,
    link=Link(
        "Explore",
        "explored",
        "Take the tree in hand: turn it, root it, move its branches, and pick tips to see if they"
        " are a clade.",
        follow=_tree_and_characters,
        place=90,
        takes_result=True,
    ),
    examples=("vertebrate_tree", "vertebrate_traits"),
    place=120,
)
