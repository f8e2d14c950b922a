"""What users get from scoring a tree."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

import numpy as np

from phylostep.api.inputs import alignment_in, tree_in
from phylostep.api.run import Run
from phylostep.api.tree import Tree, read_tree
from phylostep.data.alignment import Alignment
from phylostep.data.readings import ReadAs
from phylostep.data.tree import Tree as BareTree
from phylostep.methods.scoring.ancestry import Ancestry
from phylostep.methods.scoring.walk import ScoringWalk

if TYPE_CHECKING:
    import pandas as pd


def _headings(alignment: Alignment) -> list[str]:
    """Characters' names, with their numbers where a name alone would head two columns."""
    names = list(map(alignment.heading, range(alignment.n_sites)))
    times = Counter([*names, "children", "sequence"])
    return [name if times[name] == 1 else alignment.spoken(at) for at, name in enumerate(names)]


def ancestors_table(ancestry: Ancestry) -> pd.DataFrame:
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


class ScoringRun(Run[ScoringWalk]):
    @property
    def alignment(self) -> Alignment:
        """The sequences that were scored, in the order of the tree's tips."""
        return self._walk.alignment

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
        scores = np.array([walk.score_type(walk.as_number(each)) for each in weighted.tolist()])
        sites = range(alignment.n_sites)
        numbers = list(map(alignment.number, sites)) if characters else range(1, len(sites) + 1)
        index = pd.Index(numbers, name="site")
        table = pd.DataFrame({"score": scores[patterns.pattern_of_site]}, index)
        if walk.site_kinds:
            table["informative"] = patterns.informative[patterns.pattern_of_site]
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
        return ancestors_table(self._walk.ancestry)

    def go_to_site(self, site: int | str) -> None:
        """Jump to the first step for a site, counted from 1, or for a character by its name."""
        self.go_to(self._walk.landmarks[self._walk.columns.called(site)])


def tree_and_alignment(tree: Any, alignment: Any, read_as: ReadAs) -> tuple[BareTree, Alignment]:
    """A tree whose tips are numbers takes their names from the alignment."""
    rows = alignment_in(alignment, read_as)
    given = tree_in(tree) if isinstance(tree, Run) else read_tree(tree, taxa=rows.labels)
    return given, rows
