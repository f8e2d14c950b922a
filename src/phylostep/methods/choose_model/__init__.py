"""Choosing a model of substitution: AIC, BIC and likelihood-ratio tests."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from phylostep.api.inputs import ALIGNMENT, TREE, alignment_in
from phylostep.api.run import Run
from phylostep.data.errors import InputError
from phylostep.data.readings import ReadAs
from phylostep.methods.choose_model.lesson import ChoosingSettings, ChoosingWalk
from phylostep.methods.choose_model.nesting import is_nested
from phylostep.methods.choose_model.ratio_tests import RatioTest
from phylostep.methods.scoring.run import tree_and_alignment
from phylostep.stepping.method import Method

if TYPE_CHECKING:
    import pandas as pd


class TestedPair(NamedTuple):
    simpler: str
    richer: str
    statistic: float
    df: int
    p: float

    @classmethod
    def of(cls, test: RatioTest) -> TestedPair:
        numbers = float(test.statistic.value), int(test.freedom.value), float(test.p.value)
        return cls(test.simpler.name, test.richer.name, *numbers)


class ChoosingRun(Run[ChoosingWalk]):
    """It can be given as the `model` of any method, and then stands for its `best`."""

    @property
    def best(self) -> str:
        return self._walk.best.name

    @property
    def table(self) -> pd.DataFrame:
        """A row for each model, the best first."""
        import pandas as pd

        headings, *rows = self._walk.result_rows
        return pd.DataFrame(rows, columns=list(headings)).set_index(headings[0])

    @property
    def tests(self) -> pd.DataFrame:
        """A row for each nested pair of models that has no other between them."""
        import pandas as pd

        return pd.DataFrame(map(TestedPair.of, self._walk.tests), columns=list(TestedPair._fields))

    def test(self, one: str, other: str) -> TestedPair:
        """The likelihood-ratio test of two models, of which one must be nested in the other."""
        simpler, richer = sorted(
            map(self._walk.contest.named, (one, other)), key=lambda e: e.k.value
        )
        if not is_nested(simpler.name, richer.name):
            raise InputError(
                f"Of {simpler.title} and {richer.title}, neither is the other with some parameters"
                " held still, so the test does not apply. Compare their AIC or BIC in .table."
            )
        return TestedPair.of(RatioTest(simpler, richer))


def choose_model(
    alignment: Any,
    tree: Any = None,
    *,
    models: Sequence[str] | None = None,
    criterion: str = ChoosingSettings.criterion,
    read_as: ReadAs = None,
) -> ChoosingRun:
    """Fit `models`, by default all that suit the data, on one tree, and pick by "BIC" or "AIC".

    Without a `tree`, a search finds one. Branch lengths and counted frequencies are parameters,
    and the sample size is the number of sites.

    >>> from phylostep import simulate
    >>> dna = simulate("(a:0.1,b:0.2,c:0.3);", 500, model="k2p", kappa=5)
    >>> choose_model(dna, models=["jc69", "k2p", "gtr"]).best
    'k2p'
    """
    given: Any = models
    settings = ChoosingSettings(criterion, given)
    if tree is None:
        return ChoosingRun(ChoosingWalk(alignment_in(alignment, read_as), None, settings))
    known, rows = tree_and_alignment(tree, alignment, read_as)
    return ChoosingRun(ChoosingWalk(rows, known, settings))


METHOD = Method(
    name="choose_model",
    title=ChoosingWalk.title,
    function=choose_model,
    inputs=(ALIGNMENT, replace(TREE, is_optional=True)),
    run=ChoosingRun,
    start=ChoosingWalk,
    settings=ChoosingSettings,
    practice=f"{__name__}.problems",
    examples=("mitochondrial_dna",),
    place=63,
)
