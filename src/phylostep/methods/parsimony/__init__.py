"""Maximum parsimony: seeking the trees that need the fewest changes."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, Any, Self

from phylostep.api.inputs import ALIGNMENT, alignment_in
from phylostep.api.run import Run
from phylostep.api.tree import Tree
from phylostep.data.alignment import Alignment
from phylostep.data.progress import tracked
from phylostep.data.readings import ReadAs
from phylostep.methods.parsimony.lesson import Forks, SearchWalk
from phylostep.methods.parsimony.resamples import agreed_trees, resampling_notes
from phylostep.methods.parsimony.search import Search, SearchSettings
from phylostep.methods.scoring.run import ancestors_table
from phylostep.stepping.method import Link, Method

if TYPE_CHECKING:
    import pandas as pd

    from phylostep.api.practice import Practice


class ParsimonyRun(Run[SearchWalk]):
    @property
    def alignment(self) -> Alignment:
        return self._walk.alignment

    @property
    def score(self) -> int:
        """The fewest changes that the search found a tree to need."""
        return int(self._walk.search.best.score)

    @property
    def trees(self) -> list[Tree]:
        """The equally good trees, each branch as long as its number of changes."""
        return list(map(Tree.of, tracked("Measuring trees", self._walk.trees)))

    @property
    def tree(self) -> Tree:
        """The first of `trees`."""
        return Tree.of(self._walk.results.ancestry(0).tree)

    @property
    def consensus(self) -> Tree:
        """The strict consensus: the groups that every best tree has."""
        return Tree.of(self._walk.results.consensus)

    @property
    def capped(self) -> bool:
        """Whether more equally good trees were found than `max_trees`."""
        return self._walk.search.best.capped

    @property
    def collapse(self) -> bool:
        """Whether inner branches of length 0 are removed. Setting it changes every view."""
        return self._walk.settings.collapse

    @collapse.setter
    def collapse(self, collapse: bool) -> None:
        self._set("collapse", bool(collapse))

    def ancestors(self, tree: int = 0) -> pd.DataFrame:
        """A row for each ancestor in one of `trees`: its children and its sequence."""
        return ancestors_table(self._walk.results.ancestry_of_tree(tree))

    def practice(self, ask: Collection[str] | None = None, *, search: str = "nni") -> Practice:
        """This run's input as an exercise in addition and NNI, or if "exact", in pruning."""
        from phylostep.api.practice import Practice
        from phylostep.teaching.subjects import Problem

        if search == "nni":
            return super().practice(ask)
        return Practice(
            Problem(METHOD.name, {"alignment": self.alignment}, {"search": search}), ask
        )

    def choose(self, *taxa: str) -> Self:
        """A new run that decides the current step another way, and searches on from there.

        Where a taxon is being added, name the taxa on one side of the branch it is to join.
        Where swaps are tried, name a taxon from each of the two groups to swap, or none to keep
        the tree.
        """
        return self._fork(list(taxa))


def parsimony(
    alignment: Any,
    search: str = SearchSettings.search,
    *,
    seed: int = SearchSettings.seed,
    rounds: int = SearchSettings.rounds,
    max_trees: int = SearchSettings.max_trees,
    collapse: bool = False,
    read_as: ReadAs = None,
) -> ParsimonyRun:
    """Search for the trees that need the fewest changes.

    Taxa are added one by one and the tree is improved by NNI. `search` may go further: "spr",
    "ratchet" (for `rounds` rounds, drawn from `seed`) or "exact". Up to `max_trees` equally good
    trees are kept, and `collapse` removes their inner branches of length 0.

    >>> run = parsimony({"1": "AGACT", "2": "AGACG", "3": "TCATT", "4": "TGCTG", "5": "AGCTG"})
    >>> run.score, len(run.trees)
    (7, 3)
    """
    settings = SearchSettings(search, seed, rounds, max_trees, collapse)
    return ParsimonyRun(start(alignment_in(alignment, read_as), settings))


def start(alignment: Alignment, settings: SearchSettings) -> SearchWalk:
    return SearchWalk(Search.of(alignment, settings))


METHOD = Method(
    name="parsimony",
    title=SearchWalk.title,
    function=parsimony,
    inputs=(ALIGNMENT,),
    run=ParsimonyRun,
    start=start,
    settings=SearchSettings,
    choices=Forks,
    practice=f"{__name__}.problems",
    link=Link("Best tree", "best", gives="tree"),
    examples=("lakshman_five_sequences",),
    place=40,
    resampled_trees=agreed_trees,
    resampling_notes=resampling_notes,
)
