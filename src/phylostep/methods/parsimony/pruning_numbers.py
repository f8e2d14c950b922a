"""The quantities of branch and bound: counts of trees, and the scores in its search tree."""

from decimal import Decimal
from functools import cached_property

from phylostep.calculation.expression import Expression, Quantity, Sum
from phylostep.calculation.memory import remembered
from phylostep.methods.parsimony import formulas
from phylostep.methods.parsimony.bits import Packed, pack_in_order
from phylostep.methods.parsimony.exact import Effort
from phylostep.methods.parsimony.pruning import Pruning, Trial
from phylostep.methods.parsimony.scored_tree import ScoredTree, Shape, group_name
from phylostep.methods.scoring.columns import Columns
from phylostep.stepping.tables import Row, TablePanel
from phylostep.trees.topology import places_on

MOST_ROWS = 12


def _in_figures(count: int) -> str:
    return f"{count:,}" if count < 10**15 else f"{Decimal(count):.3e}".replace("+", "")


def _count(key: str, name: str, count: int | Expression, meaning: str = "") -> Quantity:
    if isinstance(count, int):
        return Quantity(key, name, count, meaning=meaning, text=_in_figures(count))
    return Quantity.worked(key, name, count, meaning=meaning, text=_in_figures(int(count.value)))


class TreeCounts:
    """How the complete trees divide into those that a search scored and those that it spared."""

    def __init__(self, effort: Effort) -> None:
        self.effort, self.n_taxa = effort, len(effort.scored) - 1
        self.sizes = range(3, self.n_taxa)
        """Of the partial trees."""

    def _from_one(self, taxa: int) -> int:
        return int(formulas.completions([*map(places_on, range(taxa, self.n_taxa))]))

    @cached_property
    def possible(self) -> Quantity:
        meaning = f"all the unrooted trees of {self.n_taxa:,} taxa"
        return _count("trees possible", "complete trees", self._from_one(3), meaning)

    @cached_property
    def complete(self) -> Quantity:
        return self.scored(self.n_taxa)

    @cached_property
    def partial(self) -> Quantity:
        total = sum(self.effort.scored[:-1])
        terms = Sum.over("sum of those of each size", self.sizes, self.scored, total)
        return _count("partial scored", "partial trees scored", terms)

    @cached_property
    def spared(self) -> Quantity:
        return _count("trees spared", "trees spared", self.possible - self.complete)

    @remembered
    def scored(self, taxa: int) -> Quantity:
        return _count(f"scored:{taxa}", f"scored with {taxa} taxa", self.effort.scored[taxa])

    def _row(self, taxa: int) -> Row:
        number = self.effort.scored[taxa] - self.effort.grown[taxa]
        cut = _count(f"cut:{taxa}", f"cut with {taxa} taxa", number)
        each = _count(f"from one:{taxa}", "complete trees from each", self._from_one(taxa))
        spared = _count(f"spared:{taxa}", f"spared at {taxa} taxa", cut * each)
        return Row(f"{taxa} taxa", [self.scored(taxa), cut, spared])

    def panel(self) -> TablePanel:
        sizes, aside = self.sizes, ""
        if len(sizes) > MOST_ROWS:
            sizes, aside = sizes[:MOST_ROWS], f"without sizes {sizes[MOST_ROWS]} to {sizes[-1]}"
        rows = [*map(self._row, sizes), Row("complete", [self.complete, "", ""])]
        return TablePanel("Trees by size", ("scored", "cut", "trees spared"), rows, aside)


class PruningNumbers:
    def __init__(self, pruning: Pruning) -> None:
        self.pruning, self.columns = pruning, Columns(pruning.patterns)
        self.labels = pruning.patterns.alignment.labels
        self.counts = TreeCounts(pruning.effort)

    @cached_property
    def _in_order(self) -> Packed:
        return pack_in_order(self.pruning.patterns)

    @remembered
    def tree(self, trial: Trial) -> ScoredTree:
        shape = Shape(trial.topology(len(self.labels)), self.columns, self._in_order)
        return ScoredTree(shape, f"trial:{trial.key}", trial.score)

    def taxon(self, place: int) -> str:
        return group_name(1 << place, self.labels)

    def group(self, trial: Trial) -> int:
        """The taxa that the newest was put next to."""
        assert trial.parent
        return self.tree(trial.parent).shape.places[trial.place]

    def name(self, trial: Trial) -> str:
        if not trial.parent:
            return "first tree"
        return f"{self.taxon(trial.taxa - 1)} next to {group_name(self.group(trial), self.labels)}"

    @remembered
    def score(self, trial: Trial) -> Quantity:
        key, name = f"trial:{trial.key}", f"score({self.name(trial)})"
        if not trial.parent:
            return self.tree(trial).score(name)
        extra = Quantity(
            f"{key}:extra",
            f"extra {self.columns.units}",
            trial.score - trial.parent.score,
            meaning=f"what {self.taxon(trial.taxa - 1)} adds to the score there",
        )
        return Quantity.worked(key, name, self.score(trial.parent) + extra)

    @remembered
    def to_come(self, taxa: int) -> Quantity:
        nouns = self.columns.alignment.nouns
        meaning = (
            f"a later taxon that brings a new {nouns.letter} to a {nouns.site} costs one anywhere"
        )
        name = f"{self.columns.units} to come"
        return Quantity(f"to come:{taxa}", name, self.pruning.to_come[taxa], meaning=meaning)

    @remembered
    def at_least(self, trial: Trial) -> Quantity:
        """Just its score, where nothing is sure to come."""
        if not self.pruning.to_come[trial.taxa]:
            return self.score(trial)
        least = formulas.at_least(self.score(trial), self.to_come(trial.taxa))
        return Quantity.worked(f"least:{trial.key}", "at least", least)

    @remembered
    def bound(self, record: Trial | None) -> Quantity:
        meaning = "the lowest score of any complete tree so far"
        if record:
            return Quantity.worked(
                f"bound:{record.key}", "bound", self.score(record), meaning=meaning
            )
        return Quantity("bound", "bound", self.pruning.start, meaning=meaning)

    @remembered
    def places(self, taxa: int) -> Quantity:
        """For the taxon that joins a tree of so many."""
        count = places_on(Quantity(f"taxa:{taxa}", "taxa", taxa))
        return Quantity.worked(f"places:{taxa}", f"branches for {self.taxon(taxa)}", count)

    @remembered
    def spared(self, trial: Trial) -> Quantity:
        later = [self.places(taxa) for taxa in range(trial.taxa, len(self.labels))]
        return _count(f"spared by:{trial.key}", "trees spared", formulas.completions(later))
