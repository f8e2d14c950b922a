"""A model of substitution, from its rates to its probabilities of change on a branch."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from phylostep.api.inputs import alignment_in
from phylostep.api.run import Run
from phylostep.data.alignment import Alignment
from phylostep.data.exact import Numbers
from phylostep.data.readings import ReadAs
from phylostep.methods.substitution_model.lesson import ModelWalk
from phylostep.methods.substitution_model.numbers import over_all_sites
from phylostep.methods.substitution_model.settings import LessonSettings, Watching
from phylostep.stepping.method import Method
from phylostep.substitution.model import SubstitutionModel, notes_on
from phylostep.substitution.settings import ModelSettings

if TYPE_CHECKING:
    import pandas as pd

TAKING_MOST_FROM = {"dna": "hky", "rna": "hky", "protein": "lg+f", "morphology": "mk"}


class SubstitutionModelRun(Run[ModelWalk]):
    def _labelled(self, values: Numbers) -> pd.DataFrame:
        import pandas as pd

        states = list(self._walk.model.states)
        return pd.DataFrame(values, states, states).rename_axis(index="from", columns="to")

    @property
    def rate_matrix(self) -> pd.DataFrame:
        """Q, scaled to one change per site on a branch of length 1."""
        return self._labelled(self._walk.model.rate_matrix)

    @property
    def probabilities(self) -> pd.DataFrame:
        """P for the branch's `length`. With +g or +i, the mean over the classes of sites."""
        return self._labelled(over_all_sites(self._walk.model, self.length))

    @property
    def model(self) -> str:
        return self._walk.model.name

    @property
    def parameters(self) -> dict[str, Any]:
        """The model's, under the keywords that set them."""
        return self._walk.model.parameters

    @property
    def length(self) -> float:
        """Setting it changes every view of the run."""
        return float(self._walk.settings.length)

    @length.setter
    def length(self, length: float) -> None:
        self._set("length", replace(self._walk.settings, length=length).length)


def _on_data(settings: LessonSettings, alignment: Alignment) -> ModelWalk:
    settings = replace(settings, model=settings.model or TAKING_MOST_FROM[alignment.kind])
    settings.name_for(alignment.kind)
    if alignment.kind == "morphology":
        states = settings.states or len(alignment.states)
        return ModelWalk(replace(settings, states=states), Watching(notes=alignment.notes))
    counting = ModelSettings(TAKING_MOST_FROM[alignment.kind])
    model = SubstitutionModel.of(counting, alignment)
    notes = alignment.notes + notes_on(model, counting, alignment)
    return ModelWalk(settings, Watching(counted=tuple(model.frequencies.tolist()), notes=notes))


def substitution_model(
    model: str | None = None,
    alignment: Any = None,
    *,
    length: float = LessonSettings.length,
    kappa: float | None = None,
    alpha: float | None = None,
    invariable: float | None = None,
    rates: Sequence[float] | Mapping[str, float] | None = None,
    frequencies: Sequence[float] | Mapping[str, float] | None = None,
    states: int | None = None,
    read_as: ReadAs = None,
) -> SubstitutionModelRun:
    """See a model's rates become probabilities of change, on a branch of any `length`.

    Frequencies that you do not give are counted in the `alignment`, or else made up.

    >>> round(float(substitution_model("jc69", length=0.3).probabilities.loc["A", "G"]), 4)
    0.0824
    """
    given: dict[str, Any] = {"rates": rates, "frequencies": frequencies}
    settings = LessonSettings(
        model, kappa, alpha, invariable, **given, length=length, states=states
    )
    if alignment is None:
        return SubstitutionModelRun(ModelWalk(settings))
    return SubstitutionModelRun(_on_data(settings, alignment_in(alignment, read_as)))


METHOD = Method(
    name="substitution_model",
    title=ModelWalk.title,
    function=substitution_model,
    inputs=(),
    run=SubstitutionModelRun,
    start=ModelWalk,
    settings=LessonSettings,
    choices=Watching,
    practice=f"{__name__}.problems",
    place=62,
)
