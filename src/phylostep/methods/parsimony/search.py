"""A search from start to finish. Each begins with stepwise addition and NNI, and may go further."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.methods.parsimony.bits import pack_informative, pack_variable
from phylostep.methods.parsimony.exact import branch_and_bound
from phylostep.methods.parsimony.ratchet import ROUNDS, ratchet
from phylostep.methods.parsimony.scorer import PackedScorer
from phylostep.trees.patterns import SitePatterns
from phylostep.trees.plateau import MOST_TREES, BestTrees
from phylostep.trees.spr import spr
from phylostep.trees.stepwise import Stepwise
from phylostep.trees.topology import first_tree

SEARCHES = ("nni", "spr", "ratchet", "exact")
MOST_TAXA_SEARCHED = 2_000
MOST_TREES_KEPT = 10_000
# Up to these sizes, checking on NNI takes no noticeable time.
MOST_TAXA_CHECKED = {"exact": 8, "spr": 60}


@dataclass(frozen=True, eq=False)
class Search:
    patterns: SitePatterns
    name: str
    seed: int
    rounds: int
    stepwise: Stepwise
    found: dict[str, BestTrees] = field(default_factory=dict)
    """What each search has found from this start, so that going back to one is instant."""

    @classmethod
    def of(
        cls,
        alignment: Alignment,
        name: str = "nni",
        seed: int = 0,
        rounds: int = ROUNDS,
        most_trees: int = MOST_TREES,
    ) -> Search:
        if not 2 <= len(alignment) <= MOST_TAXA_SEARCHED:
            said = f"A parsimony search takes from 2 to {MOST_TAXA_SEARCHED:,} taxa, "
            said += f"but the alignment has {len(alignment):,}."
            if len(alignment) > MOST_TAXA_SEARCHED:
                said += " Use a part of the data, or neighbor joining."
            raise InputError(said)
        patterns = SitePatterns.of(alignment)
        scorer_of = partial(PackedScorer, pack_variable(patterns))
        stepwise = Stepwise(scorer_of, first_tree(len(alignment)), most_trees)
        return cls(patterns, "nni", seed, rounds, stepwise).called(name)

    def called(self, name: str) -> Search:
        """Another search that goes on from the same addition and NNI."""
        search = replace(self, name=name)
        # Run at once, since it may be refused.
        _ = search.best
        return search

    @property
    def best(self) -> BestTrees:
        if self.name not in self.found:
            self.found[self.name] = self._go_on(self.name)
        return self.found[self.name]

    def _go_on(self, name: str) -> BestTrees:
        patterns, known, most = self.patterns, self.stepwise.best, self.stepwise.most_trees
        if name == "spr":
            return spr(partial(PackedScorer, pack_informative(patterns)), known.topologies, most)
        if name == "ratchet":
            return ratchet(patterns, known.topologies[0], self.seed, self.rounds, most)
        return branch_and_bound(patterns, known, most) if name == "exact" else known

    def fork(self, decision: int, option: int) -> Search:
        stepwise = self.stepwise.fork(decision, option)
        proven = {name: best for name, best in self.found.items() if name == "exact"}
        return replace(self, stepwise=stepwise, found=proven)

    @cached_property
    def second_opinion(self) -> tuple[str, BestTrees]:
        """A stronger search than NNI and what it finds, where one was run or is cheap to run."""
        taxa = len(self.patterns.alignment)
        cheap = [name for name, most in MOST_TAXA_CHECKED.items() if taxa <= most]
        if self.name == "nni" and cheap:
            return cheap[0], self._go_on(cheap[0])
        return self.name, self.best
