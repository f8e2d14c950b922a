"""Scoring a handled tree by likelihood, with its branch lengths and parameters fitted afresh."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from phylostep.calculation.expression import Quantity
from phylostep.calculation.memory import remembered
from phylostep.data.exact import Numbers
from phylostep.data.tree import Tree
from phylostep.methods.evolution.fitting import check_size, fit_model
from phylostep.methods.evolution.partials import Sites
from phylostep.methods.evolution.pruning import Pruned
from phylostep.methods.explore.fit import MOST_ROWS
from phylostep.methods.maximum_likelihood.search import likeliest_tree
from phylostep.methods.scoring.columns import Columns
from phylostep.stepping.sketches import Jotting, Scoring
from phylostep.stepping.tables import Row, TablePanel
from phylostep.substitution.model import SubstitutionModel, notes_on
from phylostep.substitution.settings import ModelSettings
from phylostep.trees.handling import Handled
from phylostep.trees.splits import tree_of_splits

# Log likelihoods that differ by less are the same, for all that a fit can tell.
SAME = 0.01
PLACES, LENGTH_PLACES = 2, 3
MOST_TIPS_ALL_TRIED = 4


class Fitted(NamedTuple):
    """What is true of an unrooted tree, however it is turned or rooted."""

    log_likelihood: float
    model: SubstitutionModel
    lengths: dict[int, float]
    """By split."""
    pattern_logs: Numbers


class Evidence:
    """What all the trees of a walk are scored against."""

    def __init__(self, columns: Columns, settings: ModelSettings) -> None:
        self.columns, self.settings, self.patterns = columns, settings, columns.patterns
        self.model = SubstitutionModel.of(settings, columns.alignment)
        check_size(self.patterns, self.model)
        self.notes = notes_on(self.model, settings, columns.alignment)
        self.sites = Sites.of(self.patterns)
        self._fitted: dict[frozenset[int], Fitted] = {}

    def fitted(self, tree: Tree) -> Fitted:
        """From the splits alone, so that the fit is the same however they were reached."""
        if (shape := frozenset(tree.splits().values())) not in self._fitted:
            fit = fit_model(tree_of_splits(shape, tree.labels), self.patterns, self.settings)
            lengths: dict[int, float] = defaultdict(float)
            for node, split in fit.tree.splits().items():
                lengths[split] += float(fit.tree.lengths[node] or 0)
            logs = Pruned.of(self.sites, fit.model, fit.tree).pattern_log_likelihoods
            self._fitted[shape] = Fitted(fit.log_likelihood, fit.model, lengths, logs)
        return self._fitted[shape]

    @cached_property
    def best(self) -> float:
        """Of the tree that a search finds, fitted just as it would be if the student made it."""
        if len(self.columns.alignment) < MOST_TIPS_ALL_TRIED:
            return -np.inf
        return self.fitted(likeliest_tree(self.patterns, self.settings)).log_likelihood


class LikelihoodFit:
    def __init__(self, evidence: Evidence, handled: Handled, key: str, record: float) -> None:
        """`record` is the highest log likelihood of the trees that came before it in the walk."""
        self.evidence, self.handled, self.key, self.record = evidence, handled, key, record
        self.columns, self.fitted = evidence.columns, evidence.fitted(handled.tree)

    @cached_property
    def tree(self) -> Tree:
        """The data cannot place a root, so the two branches there share their length equally."""
        splits = self.handled.tree.splits()
        sharing = Counter(splits.values())
        lengths = (self.fitted.lengths[split] / sharing[split] for split in splits.values())
        return replace(self.handled.tree, lengths=(*lengths, None))

    @remembered
    def of_site(self, site: int) -> Quantity:
        value = float(self.fitted.pattern_logs[self.evidence.patterns.pattern_of_site[site]])
        name = f"lnL({self.columns.alignment.heading(site)})"
        meaning = "the logarithm of the probability of this column, on this tree"
        return Quantity(f"{self.key}lnL:{site}", name, value, meaning=meaning, places=PLACES)

    @cached_property
    def score(self) -> Quantity:
        columns, value = self.columns, self.fitted.log_likelihood
        total = columns.total("lnL", lambda at: self.of_site(int(columns.sites[at])), value)
        meaning = f"the log likelihood under {self.fitted.model.in_words}; higher is better"
        return Quantity.worked(f"{self.key}lnL", "lnL", total, meaning=meaning, places=PLACES)

    @property
    def is_best(self) -> bool:
        return self.fitted.log_likelihood > max(self.evidence.best, self.record) - SAME

    @property
    def standing(self) -> str:
        own, found = self.fitted.log_likelihood, self.evidence.best
        tips = len(self.handled.order)
        if not self.is_best:
            return f"There is a likelier tree, by {max(found, self.record) - own:,.2f}."
        if tips < MOST_TIPS_ALL_TRIED:
            return "So few tips have only one unrooted tree."
        if own > found + SAME:
            return "This is likelier than the best tree that a search found."
        if tips == MOST_TIPS_ALL_TRIED:
            return "None of the three unrooted trees is likelier."
        return "This is as likely as the best tree that a search found."

    def _length(self, node: int) -> Jotting:
        branch, length = self.handled.ids[node], self.tree.lengths[node] or 0
        meaning = "fitted, in expected changes per site"
        if self.tree.parents[node] == self.tree.root and len(self.tree.children[-1]) == 2:
            meaning += "; the data give only the sum of the two at the root"
        key = f"{self.key}length:{branch}"
        about = Quantity(
            key, "length", length, None, meaning, branches=(branch,), places=LENGTH_PLACES
        )
        return Jotting(f"{length:.{LENGTH_PLACES}f}", about=about)

    def _table(self) -> TablePanel:
        alignment, patterns = self.columns.alignment, self.evidence.patterns
        sites, aside = list(range(alignment.n_sites)), ""
        if len(sites) > MOST_ROWS:
            sites.sort(key=self.fitted.pattern_logs[patterns.pattern_of_site].__getitem__)
            aside = f"the {MOST_ROWS} least likely of {alignment.n_sites:,}"
        rows = [Row(alignment.heading(site), [self.of_site(site)]) for site in sites[:MOST_ROWS]]
        return TablePanel(f"{alignment.noun.capitalize()}s", ["lnL"], rows, aside)

    @cached_property
    def scoring(self) -> Scoring:
        jottings = {self.handled.ids[node]: [self._length(node)] for node in range(self.tree.root)}
        legend = [Jotting("numbers: fitted lengths, in changes per site")]
        return Scoring([self.score], self.standing, self.is_best, self._table(), jottings, legend)
