"""Consensus: one tree that sums up many (Margush and McMorris 1981)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self

from phylostep.api.run import Run
from phylostep.api.tree import Tree
from phylostep.api.trees import TREES, read_trees
from phylostep.data.errors import InputError
from phylostep.methods.consensus.formulas import per_cent
from phylostep.methods.consensus.lesson import ConsensusSettings, ConsensusWalk, GroupsTaken
from phylostep.stepping.method import Link, Method, SoFar

if TYPE_CHECKING:
    import pandas as pd


class ConsensusRun(Run[ConsensusWalk]):
    @property
    def tree(self) -> Tree:
        """Its inner labels are the percentages of the trees that have each group."""
        return Tree.of(self._walk.tree)

    @property
    def table(self) -> pd.DataFrame:
        """A row for each group in any tree, commonest first: group, trees, per_cent and kept.

        A split is given as the names on its smaller side.
        """
        import pandas as pd

        table, result, rows = self._walk.groups, self._walk.result, []
        for group in result.rows:
            names, found = tuple(table.names(table.side(group))), table.found(group)
            share = float(per_cent(found, table.total))
            rows.append((names, float(found), share, group in result.kept))
        return pd.DataFrame(rows, columns=["group", "trees", "per_cent", "kept"])

    @property
    def rule(self) -> str:
        """Setting it changes every view of the run."""
        return self._walk.settings.rule

    @rule.setter
    def rule(self, rule: str) -> None:
        self._set("rule", rule)

    def choose(self, *taxa: str) -> Self:
        """At a tie in the extended rule: a new run that keeps the group of these taxa instead."""
        return self._fork(list(taxa))


def consensus(
    trees: Any,
    rule: str = ConsensusSettings.rule,
    *,
    by: str | None = None,
    burn_in: int = ConsensusSettings.burn_in,
) -> ConsensusRun:
    """Sum up many trees, given in any way that `read_trees` takes.

    `rule` keeps the groups of all the trees ("strict") or of more than half ("majority");
    "extended" then adds each other group that fits, commonest first. Groups are clades if every
    tree is rooted and otherwise splits, unless `by` says "clades" or "splits". `burn_in` leaves out
    so many trees at the start.

    >>> consensus("((a,b),c,(d,e)); ((a,b),d,(c,e)); ((a,c),b,(d,e));").tree.to_newick()
    '(a,b,(c,(d,e)66.7)66.7);'
    """
    return ConsensusRun(ConsensusWalk(read_trees(trees), ConsensusSettings(rule, by, burn_in)))


def _summing_up(work: SoFar) -> tuple[list[Any], dict[str, Any]]:
    trees = work.tree.steps.trees if isinstance(work.tree, Run) else read_trees(work.tree)
    if len(trees) < 2:
        raise InputError(
            "There is only one tree here, so there is nothing to sum up, and the later links use"
            " that tree. A consensus needs equally good trees, or a file of several."
        )
    return [work.tree], {}


METHOD = Method(
    name="consensus",
    title="Consensus of trees",
    function=consensus,
    inputs=(TREES,),
    run=ConsensusRun,
    start=ConsensusWalk,
    settings=ConsensusSettings,
    choices=GroupsTaken,
    practice=f"{__name__}.problems",
    link=Link(
        "Consensus",
        "consensus",
        "What do the trees agree on? The later links take this tree.",
        asks={"rule": "Rule"},
        follow=_summing_up,
        place=5,
        sums_up=True,
    ),
    examples=("ape_gene_trees",),
    place=175,
)
