"""Maximum parsimony: scoring a tree, and searching for the best."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

import numpy as np

from phylostep.api.inputs import alignment_in, seed_in, tree_in, whole_number
from phylostep.api.run import Run
from phylostep.api.tree import Tree, read_tree
from phylostep.data.alignment import Alignment
from phylostep.data.progress import task
from phylostep.data.readings import ReadAs
from phylostep.formats.costs import read_costs
from phylostep.methods.fitch.lesson import FitchWalk
from phylostep.methods.parsimony.lesson import SearchWalk
from phylostep.methods.parsimony.ratchet import ROUNDS
from phylostep.methods.parsimony.search import MOST_TREES_KEPT, Search
from phylostep.methods.sankoff.costs import Costs, preset, presets_for
from phylostep.methods.sankoff.lesson import SankoffWalk
from phylostep.methods.scoring.ancestry import Ancestry
from phylostep.methods.scoring.columns import Columns
from phylostep.methods.scoring.given_tree import rows_for, top_to_bottom, with_two_way_root
from phylostep.methods.scoring.walk import ScoringWalk
from phylostep.trees.patterns import SitePatterns
from phylostep.trees.plateau import MOST_TREES

if TYPE_CHECKING:
    import pandas as pd

ScoringWalkT = TypeVar("ScoringWalkT", bound=ScoringWalk)


def _headings(alignment: Alignment) -> list[str]:
    """Characters' names, with their numbers where a name alone would head two columns."""
    names = list(map(alignment.heading, range(alignment.n_sites)))
    times = Counter([*names, "children", "sequence"])
    return [name if times[name] == 1 else alignment.spoken(at) for at, name in enumerate(names)]


def _ancestors(ancestry: Ancestry) -> pd.DataFrame:
    import pandas as pd

    alignment, tree, names = ancestry.alignment, ancestry.tree, ancestry.names
    tips = len(tree.labels)
    states = np.array(alignment.states, dtype=object)[alignment.codes[tips:]]
    gap = "" if max(map(len, alignment.states)) == 1 else " "
    columns: dict[str, list[Any]] = {
        "children": [tuple(names[child] for child in below) for below in tree.children[tips:]],
        "sequence": [gap.join(row) for row in states],
    }
    for site, heading in enumerate(_headings(alignment) if alignment.is_named else ()):
        names_of_states = dict(enumerate(alignment.characters[site].state_names))
        codes = alignment.codes[tips:, site].tolist()
        columns[heading] = [names_of_states.get(code) or alignment.states[code] for code in codes]
    return pd.DataFrame(columns, index=list(names[tips:]))


class ScoringRun(Run[ScoringWalkT]):
    @property
    def alignment(self) -> Alignment:
        """The sequences that were scored, in the order of the tree's tips."""
        return self._walk.columns.alignment

    @property
    def score(self) -> float:
        """A whole number wherever it can be one."""
        score = self._walk.score
        return int(score) if score == int(score) else float(score)

    @property
    def tree(self) -> Tree:
        """The tree, with branch lengths that add up to the score."""
        return Tree.of(self._walk.ancestry.tree)

    @property
    def sites(self) -> pd.DataFrame:
        """A row for each site, numbered from 1: its score and, for Fitch, if it is informative.

        Characters' names, order and weights have columns too, and a score includes its weight.
        """
        import pandas as pd

        walk, alignment = self._walk, self.alignment
        patterns, characters = walk.columns.patterns, alignment.characters
        weighted = walk.reconstruction.pattern_scores * patterns.site_weights
        scores = [walk.as_number(score) for score in weighted.tolist()]
        if isinstance(walk, FitchWalk):
            table = pd.DataFrame({"score": scores, "informative": patterns.informative})
        else:
            table = pd.DataFrame({"score": scores}, dtype=float)
        sites = range(alignment.n_sites)
        numbers = list(map(alignment.number, sites)) if characters else range(1, len(sites) + 1)
        table = table.iloc[patterns.pattern_of_site].set_index(pd.Index(numbers, name="site"))
        if alignment.is_named:
            table.insert(0, "character", [each.name for each in characters])
        if alignment.n_ordered:
            table["ordered"] = [bool(each.ranks) for each in characters]
        if alignment.n_weighted:
            table["weight"] = [each.weight for each in characters]
        return table

    def ancestors(self) -> pd.DataFrame:
        """A row for each ancestor: its children, and its sequence in one best reconstruction.

        Named characters each have a column as well.
        """
        return _ancestors(self._walk.ancestry)

    def go_to_site(self, site: int | str) -> None:
        """Jump to the first step for a site, counted from 1, or for a character by its name."""
        self.go_to(self._walk.position_of_site(site))


class ParsimonyRun(Run[SearchWalk]):
    @property
    def alignment(self) -> Alignment:
        return self._walk.columns.alignment

    @property
    def score(self) -> int:
        """The fewest changes that the search found a tree to need."""
        return int(self._walk.search.best.score)

    @property
    def trees(self) -> list[Tree]:
        """The equally good trees, each branch as long as its number of changes."""
        trees, measured = self._walk.trees, []
        with task("Measuring trees", len(trees)) as advance:
            for tree in trees:
                measured.append(Tree.of(tree))
                advance()
        return measured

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
        return self._walk.collapse

    @collapse.setter
    def collapse(self, collapse: bool) -> None:
        self._set("collapse", bool(collapse))

    def ancestors(self, tree: int = 0) -> pd.DataFrame:
        """A row for each ancestor in one of `trees`: its children and its sequence."""
        return _ancestors(self._walk.results.ancestry_of_tree(tree))

    def choose(self, *taxa: str) -> Self:
        """A new run that decides the current step another way, and searches on from there.

        Where a taxon is being added, name the taxa on one side of the branch it is to join.
        Where swaps are tried, name a taxon from each of the two groups to swap, or none to keep
        the tree.
        """
        return self._fork(list(taxa))


def parsimony(
    alignment: Any,
    search: str = "nni",
    *,
    seed: int = 0,
    rounds: int = ROUNDS,
    max_trees: int = MOST_TREES,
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
    found = Search.of(
        alignment_in(alignment, read_as),
        search,
        seed_in(seed),
        whole_number("rounds", rounds, 1, 1_000_000),
        whole_number("max_trees", max_trees, 1, MOST_TREES_KEPT),
    )
    return ParsimonyRun(SearchWalk(found, bool(collapse)))


def tree_and_columns(tree: Any, alignment: Any, read_as: ReadAs = None) -> tuple[Tree, Columns]:
    rows = alignment_in(alignment, read_as)
    given = tree_in(tree) if isinstance(tree, Run) else read_tree(tree, taxa=rows.labels)
    rows = rows_for(given, rows)
    rows = replace(rows, notes=(*rows.notes, *given.notes))
    return Tree.of(given), Columns(SitePatterns.of(rows))


def fitch(tree: Any, alignment: Any, *, read_as: ReadAs = None) -> ScoringRun[FitchWalk]:
    """Count the fewest changes that a tree needs, by Fitch's method.

    `tree` is Newick (a path or the text), a tree, or a run that built one.

    >>> fitch("((a,b),(c,d));", {"a": "AG", "b": "AT", "c": "CG", "d": "CT"}).score
    3
    """
    shape, columns = tree_and_columns(tree, alignment, read_as)
    return ScoringRun(FitchWalk(top_to_bottom(with_two_way_root(shape)), columns))


def sankoff(
    tree: Any, alignment: Any, costs: Any = None, *, read_as: ReadAs = None
) -> ScoringRun[SankoffWalk]:
    """Find the least that a tree's changes can cost, by Sankoff's method.

    `costs` is a table from the parent's state (row) to the child's (column), or a preset:
    "transitions" (they cost 1 and transversions 2.5; the default for DNA and RNA),
    "transversions only", "equal" (the default otherwise) or "ordered". Characters that the data
    call ordered stay so, whatever the costs.

    >>> run = sankoff("((a,b),(c,(d,e)));", dict(zip("abcde", "CACAG")))
    >>> run.score
    6
    """
    shape, columns = tree_and_columns(tree, alignment, read_as)
    table = _costs(costs, columns.alignment)
    rooted = with_two_way_root(shape) if table.ignore_the_root else shape
    walk = SankoffWalk(top_to_bottom(rooted), columns, table)
    walk.check_possible()
    return ScoringRun(walk)


def _costs(given: Any, alignment: Alignment) -> Costs:
    if given is None:
        return preset(presets_for(alignment)[0], alignment)
    if isinstance(given, str) and given.replace(" ", "").isalpha() and not Path(given).is_file():
        return preset(given.strip().lower(), alignment)
    return Costs.of(read_costs(given, alignment.states), alignment.states)
