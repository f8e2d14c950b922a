"""A search from start to finish. Each begins with stepwise addition and NNI, and may go further."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import partial

from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.methods.parsimony.bits import pack_informative, pack_variable
from phylostep.methods.parsimony.exact import Proof, branch_and_bound
from phylostep.methods.parsimony.pruning import MOST_TAXA_STEPPED, Pruning
from phylostep.methods.parsimony.ratchet import ratchet
from phylostep.methods.parsimony.scorer import PackedScorer
from phylostep.stepping.settings import MOST_SEED, Settings, bounded, flag, one_of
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


@dataclass(frozen=True)
class SearchSettings(Settings):
    search: str = one_of("nni", SEARCHES, "how far to go")
    seed: int = bounded(0, 0, MOST_SEED, "for the ratchet", whole=True)
    rounds: int = bounded(100, 1, 1_000_000, "of the ratchet", whole=True)
    max_trees: int = bounded(
        MOST_TREES, 1, MOST_TREES_KEPT, "how many equally good trees to keep", whole=True
    )
    collapse: bool = flag("remove branches of length 0")


@dataclass(frozen=True, eq=False)
class Search:
    patterns: SitePatterns
    settings: SearchSettings
    stepwise: Stepwise
    found: dict[str, BestTrees] = field(default_factory=dict)
    """What each search has found from this start, so that going back to one is instant."""
    prunings: dict[int, Pruning | None] = field(default_factory=dict)
    """By the first bound, for all the forks of a search."""

    @classmethod
    def of(cls, alignment: Alignment, settings: SearchSettings) -> Search:
        if not 2 <= len(alignment) <= MOST_TAXA_SEARCHED:
            said = f"A parsimony search takes from 2 to {MOST_TAXA_SEARCHED:,} taxa, "
            said += f"but the alignment has {len(alignment):,}."
            if len(alignment) > MOST_TAXA_SEARCHED:
                said += " Use a part of the data, or neighbor joining."
            raise InputError(said)
        patterns = SitePatterns.of(alignment)
        scorer_of = partial(PackedScorer, pack_variable(patterns))
        stepwise = Stepwise(scorer_of, first_tree(len(alignment)), settings.max_trees)
        return cls(patterns, settings, stepwise).called(settings.search)

    def called(self, name: str) -> Search:
        """Another search from the same addition and NNI. It runs at once, as it may be refused."""
        search = replace(self, settings=replace(self.settings, search=name))
        search.best_by(search.settings.search)
        return search

    @property
    def best(self) -> BestTrees:
        return self.best_by(self.settings.search)

    def best_by(self, name: str) -> BestTrees:
        if name not in self.found:
            self.found[name] = self._go_on(name)
        return self.found[name]

    def _go_on(self, name: str) -> BestTrees:
        patterns, settings = self.patterns, self.settings
        known, most = self.stepwise.best, settings.max_trees
        if name == "spr":
            return spr(partial(PackedScorer, pack_informative(patterns)), known.topologies, most)
        if name == "ratchet":
            return ratchet(patterns, known.topologies[0], settings.seed, settings.rounds, most)
        return branch_and_bound(patterns, known, most) if name == "exact" else known

    @property
    def proof(self) -> Proof | None:
        return self.best if isinstance(self.best, Proof) else None

    @property
    def pruning(self) -> Pruning | None:
        """An exact search once more, if it is small enough to follow tree by tree."""
        alignment, bound = self.patterns.alignment, int(self.stepwise.best.score)
        if not self.proof or len(alignment) > MOST_TAXA_STEPPED:
            return None
        if bound not in self.prunings:
            in_order = replace(self.patterns, alignment=alignment.among(self.proof.order.tolist()))
            self.prunings[bound] = Pruning.of(in_order, bound)
        return self.prunings[bound]

    def fork(self, decision: int, option: int) -> Search:
        proven = {"exact": self.best} if self.settings.search == "exact" else {}
        return replace(self, stepwise=self.stepwise.fork(decision, option), found=proven)

    @property
    def second_opinion(self) -> str:
        """A stronger search than NNI, where one was run or is cheap to run."""
        taxa, name = len(self.patterns.alignment), self.settings.search
        cheap = [each for each, most in MOST_TAXA_CHECKED.items() if taxa <= most]
        return cheap[0] if name == "nni" and cheap else name
