"""The bootstrap (Felsenstein 1985): support for each group of a tree."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from phylostep.api.inputs import alignment_in, made_alignment
from phylostep.api.run import Run
from phylostep.api.tree import Tree
from phylostep.data.errors import InputError
from phylostep.data.readings import ReadAs
from phylostep.methods.bootstrap.analysis import Analysis, builds_trees
from phylostep.methods.bootstrap.lesson import BootstrapWalk
from phylostep.methods.bootstrap.link import LINK
from phylostep.methods.bootstrap.settings import BootstrapSettings, check_uses_distances
from phylostep.methods.bootstrap.source import SOURCE, Analysed
from phylostep.methods.distances import DistancesRun
from phylostep.stepping.method import FollowUp, Method
from phylostep.stepping.settings import Settings

if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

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

    @property
    def replicates(self) -> list[Tree]:
        """The tree of each resample, with only the groups that counted."""
        return list(map(Tree.of, self._walk.sample_of_trees))


def _agrees(settings: BootstrapSettings, given: dict[str, Any]) -> bool:
    try:
        return replace(settings, **given) == settings
    except InputError:
        return False


def bootstrap(
    alignment: Any,
    replicates: int = BootstrapSettings.replicates,
    *,
    method: str | None = None,
    model: str | None = None,
    alpha: float | None = None,
    seed: int = BootstrapSettings.seed,
    read_as: ReadAs = None,
) -> BootstrapRun:
    """Resample the sites, and count how often each group of a tree comes back.

    Given a run that built a tree, it repeats that run's method, model and settings, and puts the
    supports on that run's tree. Given an alignment or a `distances` run, it uses `method`, by
    default "nj", with its usual settings; `model` and `alpha` are as for `distances`.
    Where a resample has equally good trees, a group counts only if all those found have it.
    """
    given: dict[str, Any] = {"method": method, "model": model, "alpha": alpha}
    given = {name: value for name, value in given.items() if value is not None}
    own: dict[str, Any] = {}
    alignment = made_alignment(alignment)
    if isinstance(alignment, Run) and not isinstance(alignment, DistancesRun):
        source = Analysed.behind(alignment.steps)
        analysis = Analysis.of(source.walk)
        own = vars(analysis.measuring or Settings()) | {"method": analysis.method.name}
        settings = BootstrapSettings(**own, replicates=replicates, seed=seed)
        if not _agrees(settings, given):
            raise InputError(
                "The bootstrap repeats a run with the run’s own method and model. Leave those out,"
                " or give the alignment in place of the run."
            )
        return BootstrapRun(BootstrapWalk(source, settings))
    if isinstance(alignment, DistancesRun) and model is None:
        own = vars(alignment.steps.settings)
    if method and model:
        check_uses_distances(method)
    settings = BootstrapSettings(**own | given, replicates=replicates, seed=seed)
    return BootstrapRun(BootstrapWalk(alignment_in(alignment, read_as), settings))


def _add_options(parser: ArgumentParser) -> None:
    about = "label the tree with its support in N resamples"
    parser.add_argument("--bootstrap", type=int, metavar="N", help=about)
    about, seed = "for drawing the sites (default: %(default)s)", BootstrapSettings.seed
    parser.add_argument("--bootstrap-seed", type=int, default=seed, metavar="N", help=about)


def _supported_if_asked(run: Run[Any], options: Namespace) -> Run[Any]:
    if options.bootstrap is None:
        return run
    return bootstrap(run, options.bootstrap, seed=options.bootstrap_seed)


METHOD = Method(
    name="bootstrap",
    title="Bootstrap",
    function=bootstrap,
    inputs=(SOURCE,),
    run=BootstrapRun,
    start=BootstrapWalk,
    settings=BootstrapSettings,
    link=LINK,
    follow_up=FollowUp(builds_trees, _add_options, _supported_if_asked),
    examples=("local_optimum",),
    place=170,
)
