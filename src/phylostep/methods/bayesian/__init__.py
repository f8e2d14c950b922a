"""Bayesian inference, by the Markov chain of Metropolis and Hastings."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from phylostep.api.inputs import ALIGNMENT, alignment_in
from phylostep.api.run import Run
from phylostep.api.tree import Tree
from phylostep.data.readings import ReadAs
from phylostep.methods.bayesian.lesson import BayesianWalk
from phylostep.methods.bayesian.settings import BayesianSettings
from phylostep.stepping.method import Method

if TYPE_CHECKING:
    import pandas as pd


class BayesianRun(Run[BayesianWalk]):
    """Unless it has `converged`, asking for `tree`, `support` or `trees` is an InputError."""

    @property
    def converged(self) -> bool:
        return not self._walk.why_no_result

    @property
    def tree(self) -> Tree:
        """The majority-rule consensus, with mean lengths, and support as its inner labels."""
        self._walk.check_converged()
        return Tree.of(self._walk.chain.tree)

    @property
    def support(self) -> pd.DataFrame:
        """A row for each inner branch: its group, as a tuple of names, and its percentage."""
        import pandas as pd

        self._walk.check_converged()
        chain, tally = self._walk.chain, self._walk.tally
        rows = [
            (tuple(tally.labels[tip] for tip in chain.members(place)), tally.support[place])
            for place in chain.groups.values()
        ]
        return pd.DataFrame(rows, columns=["group", "support"])

    @property
    def trees(self) -> list[Tree]:
        """Those after the burn-in, of the first run and then of the second."""
        return list(map(Tree.of, self._walk.sample_of_trees))

    @property
    def trace(self) -> pd.DataFrame:
        """A row for each sample: its run and round, whether it is kept, and the numbers traced."""
        import pandas as pd

        samples = self._walk.samples
        rows = [
            (run, at * samples.spacing, at >= self._walk.tally.first, *numbers)
            for run, trace in enumerate(samples.traces.tolist(), start=1)
            for at, numbers in enumerate(trace)
        ]
        traced = (name.replace(" ", "_") for name in samples.traced)
        return pd.DataFrame(rows, columns=["run", "round", "kept", *traced])

    @property
    def effective_sizes(self) -> dict[str, float]:
        """Of both runs together, after the burn-in."""
        sizes = self._walk.tally.effective_sizes
        return {each.name.replace(" ", "_"): each.size for each in sizes}

    @property
    def burn_in(self) -> int:
        """In per cent. Setting it changes every view of the run, and runs nothing again."""
        return self._walk.settings.burn_in

    @burn_in.setter
    def burn_in(self, per_cent: int) -> None:
        self._set("burn_in", per_cent)


def bayesian(
    alignment: Any,
    model: str | None = None,
    *,
    seed: int = BayesianSettings.seed,
    rounds: int | None = None,
    burn_in: int = BayesianSettings.burn_in,
    mean_length: float = BayesianSettings.mean_length,
    prior_only: bool = False,
    kappa: float | None = None,
    alpha: float | None = None,
    invariable: float | None = None,
    rates: Any = None,
    frequencies: Any = None,
    read_as: ReadAs = None,
) -> BayesianRun:
    """Sample trees in proportion to their posterior probability, and sum them up.

    Two runs go on until they agree, or for so many `rounds`; `burn_in` is the per cent of each to
    leave out. In the prior all unrooted trees are alike, and branch lengths are exponential with
    `mean_length`. The `model` is by default "jc69", "poisson" or "mk", as suits the data. Its
    parameters are sampled unless they are given, and its frequencies are counted.
    """
    of_model = model, kappa, alpha, invariable, rates, frequencies
    settings = BayesianSettings(*of_model, seed, rounds, burn_in, mean_length, prior_only)
    return BayesianRun(BayesianWalk(alignment_in(alignment, read_as), settings))


METHOD = Method(
    name="bayesian",
    title=BayesianWalk.title,
    function=bayesian,
    inputs=(ALIGNMENT,),
    run=BayesianRun,
    start=BayesianWalk,
    settings=BayesianSettings,
    practice=f"{__name__}.problems",
    examples=("ape_dna_excerpt",),
    gives_support=True,
    place=65,
)
