"""The likelihood of one tree, by Felsenstein's (1981) pruning."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from phylostep.api.inputs import ALIGNMENT, TREE, alignment_in, held_by
from phylostep.api.run import Run
from phylostep.api.tree import Tree
from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.inner_labels import inner_label, name_and_support
from phylostep.data.names import place_of
from phylostep.data.readings import ReadAs
from phylostep.data.tree import Tree as BareTree
from phylostep.methods.likelihood.given import has_no_lengths, prepared, tree_of_two, without_counts
from phylostep.methods.likelihood.lesson import LikelihoodWalk
from phylostep.methods.likelihood.tuned import Lasting, Tuning
from phylostep.methods.scoring.run import tree_and_alignment
from phylostep.stepping.method import Method
from phylostep.substitution.settings import ModelSettings

if TYPE_CHECKING:
    import pandas as pd


class LikelihoodRun(Run[LikelihoodWalk]):
    """Its results follow whatever is dragged in its figure."""

    @property
    def alignment(self) -> Alignment:
        """The sequences that were scored, in the order of the tree's tips."""
        return self._walk.alignment

    @property
    def log_likelihood(self) -> float:
        return self._walk.pruned.log_likelihood

    @property
    def model(self) -> str:
        """Setting it keeps the branch lengths."""
        return self._walk.model.name

    @model.setter
    def model(self, model: str) -> None:
        self._set("model", model)

    @property
    def parameters(self) -> dict[str, Any]:
        return self._walk.model.parameters

    @property
    def tree(self) -> Tree:
        """With the lengths that were used, and its ancestors named as in the steps."""
        tree, names = self._walk.tree, self._walk.names
        inner = range(len(tree.labels), len(names))
        labels = (inner_label(names[n], name_and_support(tree.label(n))[1]) for n in inner)
        return Tree.of(replace(tree, inner_labels=tuple(labels)))

    @property
    def sites(self) -> pd.DataFrame:
        """A row for each site, numbered from 1. Below 1e-308, only the logarithm can be held."""
        import pandas as pd

        alignment, logs = self.alignment, self._walk.site_logs
        index = pd.Index(map(alignment.number, range(alignment.n_sites)), name="site")
        table = pd.DataFrame({"likelihood": np.exp(logs), "log_likelihood": logs}, index)
        if alignment.is_named:
            table.insert(0, "character", [each.name for each in alignment.characters])
        if alignment.n_weighted:
            table["weight"] = [each.weight for each in alignment.characters]
        return table

    def ancestors(self, site: int | str) -> pd.DataFrame:
        """The probability of each state at each ancestor, for a site or a character by its name."""
        import pandas as pd

        walk = self._walk
        numbers = walk.numbers(walk.columns.called(site))
        if numbers.log == -np.inf:
            raise InputError(walk.about_the_impossible)
        shares = numbers.alone.ancestors[walk.tips :, :, 0]
        return pd.DataFrame(shares, list(walk.names[walk.tips :]), list(numbers.words))

    def set_length(self, node: str, length: float) -> None:
        """Give the branch to a tip or an ancestor another length, as dragging it does."""
        at = place_of(node, self._walk.names[:-1], "Below the root, this tree", "node")
        self._set(f"length:{at}", length)

    def go_to_site(self, site: int | str) -> None:
        """Jump to the first step for a site, counted from 1, or for a character by its name."""
        self.go_to(self._walk.starts[self._walk.columns.called(site)])


def likelihood(
    tree: Any,
    alignment: Any = None,
    model: str | None = None,
    *,
    kappa: float | None = None,
    alpha: float | None = None,
    invariable: float | None = None,
    rates: Any = None,
    frequencies: Any = None,
    read_as: ReadAs = None,
) -> LikelihoodRun:
    """Find the chance of an alignment on a tree, with the tree's own branch lengths.

    A tree without lengths gets the likeliest, and two sequences need no tree. `model` is "jc69"
    (the default for DNA), "k2p", "f81", "hky" or "gtr"; "poisson", "jtt", "wag" or "lg" for
    proteins; or "mk" for characters. Add "+g" for gamma rates and "+i" for invariable sites.
    Frequencies are counted unless given. No other parameter is estimated. Given no model, a
    `maximum_likelihood` run in place of the tree brings its own, with its parameters.

    >>> run = likelihood("((a:0.1,b:0.1):0.2,c:0.3);", {"a": "AC", "b": "AC", "c": "AT"})
    >>> round(run.log_likelihood, 3)
    -5.717
    """
    settings = ModelSettings(model, kappa, alpha, invariable, rates, frequencies)
    if model is None and isinstance(tree, Run) and hasattr(tree, "parameters"):
        settings = ModelSettings(held_by(tree, "model"), **tree.parameters | settings.given)
    if tree is None or alignment is None:
        rows = alignment_in(tree if alignment is None else alignment, read_as)
        return LikelihoodRun(start(tree_of_two(rows), rows, settings))
    given, rows = tree_and_alignment(tree, alignment, read_as)
    if isinstance(tree, Run) and tree.steps.has_counts_for_lengths:
        given = without_counts(given)
    return LikelihoodRun(start(given, rows, settings))


def start(tree: BareTree, alignment: Alignment, settings: ModelSettings) -> LikelihoodWalk:
    fitted_under = settings if has_no_lengths(tree) else None
    lasting = Lasting(*prepared(tree, alignment, settings), fitted_under)
    return LikelihoodWalk(lasting, settings, Tuning(), is_first=True)


METHOD = Method(
    name="likelihood",
    title=LikelihoodWalk.title,
    function=likelihood,
    inputs=(TREE, ALIGNMENT),
    run=LikelihoodRun,
    start=start,
    settings=ModelSettings,
    choices=Tuning,
    practice=f"{__name__}.problems",
    examples=("ape_tree", "ape_dna_excerpt"),
    place=62,
    table_option="sites",
)
