"""Maximum likelihood (Felsenstein 1981): seeking the tree that makes the data most likely."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from phylostep.api.inputs import ALIGNMENT, alignment_in
from phylostep.api.run import Run
from phylostep.api.tree import Tree
from phylostep.data.alignment import Alignment
from phylostep.data.readings import ReadAs
from phylostep.methods.maximum_likelihood.lesson import ClimbWalk
from phylostep.methods.maximum_likelihood.resamples import likeliest_trees
from phylostep.methods.maximum_likelihood.settings import ClimbSettings
from phylostep.stepping.method import Method
from phylostep.trees.patterns import SitePatterns

if TYPE_CHECKING:
    import pandas as pd


class MaximumLikelihoodRun(Run[ClimbWalk]):
    @property
    def alignment(self) -> Alignment:
        return self._walk.alignment

    @property
    def tree(self) -> Tree:
        """The best found, unrooted. Its lengths are expected changes per site."""
        return Tree.of(self._walk.best.tree)

    @property
    def log_likelihood(self) -> float:
        return self._walk.best.log_likelihood

    @property
    def parameters(self) -> dict[str, Any]:
        """The model's, under the keywords that set them."""
        return self._walk.model.parameters

    @property
    def sites(self) -> pd.DataFrame:
        """The log likelihood of each site on `tree`, by its number."""
        import pandas as pd

        headings, *rows = self._walk.result_rows
        return pd.DataFrame(rows, columns=list(headings)).set_index(headings[0])

    @property
    def model(self) -> str:
        """Setting it searches again, and changes every view of the run."""
        return self._walk.model.name

    @model.setter
    def model(self, name: str) -> None:
        self._set("model", name)


def maximum_likelihood(
    alignment: Any,
    model: str | None = None,
    *,
    kappa: float | None = None,
    alpha: float | None = None,
    invariable: float | None = None,
    rates: Sequence[float] | Mapping[str, float] | None = None,
    frequencies: Sequence[float] | Mapping[str, float] | None = None,
    search: str = ClimbSettings.search,
    start: str = ClimbSettings.start,
    seed: int = ClimbSettings.seed,
    read_as: ReadAs = None,
) -> MaximumLikelihoodRun:
    """Search for the tree, branch lengths and parameters that make the data most likely.

    The `model` is by default "gtr+g" for DNA, "lg+g" for proteins and "mk" for characters.
    A parameter that you give stays as it is. Frequencies are counted, and the others estimated.
    `search` is "SPR", or "NNI" for swaps alone. `start` is "NJ", or "random", drawn from `seed`.

    >>> apes = {"human": "AAGCTTCA", "chimp": "AAGCTTCA", "orang": "AGGCTCCA", "gibbon": "AGGCTCTA"}
    >>> round(maximum_likelihood(apes, "jc69").log_likelihood, 2)
    -21.9
    """
    given: dict[str, Any] = {"rates": rates, "frequencies": frequencies}
    settings = ClimbSettings(
        model, kappa, alpha, invariable, **given, search=search, start=start, seed=seed
    )
    return MaximumLikelihoodRun(climb(alignment_in(alignment, read_as), settings))


def climb(alignment: Alignment, settings: ClimbSettings) -> ClimbWalk:
    return ClimbWalk(SitePatterns.of(alignment), settings)


METHOD = Method(
    name="maximum_likelihood",
    title=ClimbWalk.title,
    function=maximum_likelihood,
    inputs=(ALIGNMENT,),
    run=MaximumLikelihoodRun,
    start=climb,
    settings=ClimbSettings,
    examples=("mitochondrial_dna",),
    place=60,
    table_option="sites",
    resampled_trees=likeliest_trees,
)
