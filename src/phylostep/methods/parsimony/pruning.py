"""Branch and bound as it is taught, one partial tree at a time, and all of it kept to be shown.

It takes the taxa in the order of `exact`, and cuts by the same rule. It scores every variable site,
so that a partial tree's score is the one that a student would find.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from phylostep.methods.parsimony.bits import pack_variable
from phylostep.methods.parsimony.exact import Effort, unavoidable_changes
from phylostep.methods.parsimony.formulas import at_least, is_cut
from phylostep.methods.parsimony.scorer import PackedScorer
from phylostep.trees.patterns import SitePatterns
from phylostep.trees.topology import Topology, branches, first_tree, with_taxon

MOST_TAXA_STEPPED = 9
# Seven taxa have 124 partial trees, so they are always stepped.
MOST_VISITS = 150


@dataclass(eq=False)
class Trial:
    """A tree of the first `taxa` taxa that the search has scored."""

    taxa: int
    score: int
    parent: Trial | None = None
    place: int = 0
    """The branch of its parent that took the newest taxon."""
    offspring: list[Trial] = field(default_factory=list)
    """The lowest score first. A tree that was cut has none."""

    @property
    def path(self) -> list[Trial]:
        """From the first tree to this one."""
        path = [self]
        while parent := path[-1].parent:
            path.append(parent)
        return path[::-1]

    @cached_property
    def key(self) -> str:
        return ".".join(str(each.place) for each in self.path)

    def topology(self, n_taxa: int) -> Topology:
        topology = first_tree(n_taxa)
        for each in self.path[1:]:
            topology = with_taxon(topology, each.taxa - 1, branches(topology)[each.place])
        return topology


@dataclass(frozen=True)
class Visit:
    """A partial tree is held against the bound."""

    trial: Trial
    record: Trial | None
    """The complete tree that set the bound, unless that is still the one from the start."""
    better: Trial | None
    """The one among its offspring that lowers the bound."""


@dataclass(frozen=True)
class Pruning:
    patterns: SitePatterns
    """With the taxa in the order in which they are added."""
    start: int
    to_come: list[int]
    """For each number of taxa in a tree."""
    visits: list[Visit]

    @classmethod
    def of(cls, patterns: SitePatterns, start: int) -> Pruning | None:
        """None if it would take too many steps."""
        n_taxa = len(patterns.alignment)
        packed = pack_variable(patterns)
        to_come = unavoidable_changes(packed).tolist()
        waiting = [Trial(3, PackedScorer(packed, first_tree(n_taxa)).score())]
        visits: list[Visit] = []
        record = None
        while waiting and len(visits) < MOST_VISITS:
            trial, bound, better = waiting.pop(), record.score if record else start, None
            if not is_cut(at_least(trial.score, to_come[trial.taxa]), bound):
                scorer = PackedScorer(packed, trial.topology(n_taxa))
                extra = scorer.placements(trial.taxa, branches(scorer.topology))
                trial.offspring = [
                    Trial(trial.taxa + 1, trial.score + extra.item(place), trial, place)
                    for place in extra.argsort(kind="stable").tolist()
                ]
                if trial.taxa + 1 < n_taxa:
                    waiting += reversed(trial.offspring)
                elif trial.offspring[0].score < bound:
                    better = trial.offspring[0]
            visits.append(Visit(trial, record, better))
            record = better or record
        return None if waiting else cls(patterns, start, to_come, visits)

    @property
    def n_taxa(self) -> int:
        return len(self.patterns.alignment)

    @property
    def record(self) -> Trial | None:
        """As in a visit, once the search is over."""
        return self.visits[-1].better or self.visits[-1].record

    @property
    def best(self) -> list[Trial]:
        score = self.record.score if self.record else self.start
        grown = (each for visit in self.visits for each in visit.trial.offspring)
        return [each for each in grown if each.taxa == self.n_taxa and each.score == score]

    @property
    def effort(self) -> Effort:
        effort = Effort.empty(self.n_taxa)
        effort.scored[3] = 1
        for trial in (each.trial for each in self.visits if each.trial.offspring):
            effort.grown[trial.taxa] += 1
            effort.scored[trial.taxa + 1] += len(trial.offspring)
        return effort
