"""Distances as a method's input: a matrix, or an alignment or haplotypes to work one out from.

The methods that work them out are imported only for data that need them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from phylostep.api.inputs import held_by, made_alignment
from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.haplotypes import Haplotypes
from phylostep.data.matrix import DistanceMatrix, Measured
from phylostep.data.readings import ReadAs
from phylostep.formats import read_data
from phylostep.stepping.method import Input, Models
from phylostep.stepping.settings import Settings


def distance_matrix(
    source: Any,
    labels: Sequence[str] | None = None,
    read_as: ReadAs = None,
    **settings: Any,
) -> DistanceMatrix:
    """`settings` are those of `distances`, for an alignment."""
    data = read_data(held_by(made_alignment(source), "matrix"), labels, read_as=read_as)
    if settings.get("alpha") is not None and not isinstance(data, Alignment):
        raise InputError("alpha is for sequences, and these data are not. Leave it out.")
    if isinstance(data, Haplotypes):
        from phylostep.methods.ystr.numbers import MarkerNumbers

        return MarkerNumbers(data).described
    if isinstance(data, Alignment):
        from phylostep.methods.distances.engine import distances_of
        from phylostep.methods.distances.models import DistancesSettings, model_of

        return distances_of(data, model_of(DistancesSettings(**settings), data))[0]
    return data


def _settings() -> type[Settings]:
    from phylostep.methods.distances.models import DistancesSettings

    return DistancesSettings


def _models_offered(data: object) -> dict[str, str]:
    if not isinstance(data, Alignment):
        return {}
    from phylostep.methods.distances.models import models_for

    return {name: model.title for name, model in models_for(data).items()}


def _measured(matrix: DistanceMatrix, data: Mapping[str, Any], saved: object) -> DistanceMatrix:
    from phylostep.exports.stored import checked, ensure, within
    from phylostep.methods.distances.models import DistancesSettings

    ensure("alignment" in data and data["alignment"].labels == matrix.labels, "data", "alignment")
    with within("settings", "distances"):
        settings = checked(DistancesSettings, saved)
    return replace(matrix, measured=Measured(data["alignment"], settings))


class DistanceInput(Input):
    """Distances made from haplotypes are stored as those, since their worked lines need them.
    Those made from an alignment have it beside them, if there is room, for the bootstrap."""

    def stored(self, value: DistanceMatrix) -> tuple[dict[str, Any], dict[str, Any]]:
        from phylostep.exports.runs import MOST_NUMBERS

        origin, measured = value.origin, value.measured
        if measured and measured.alignment.codes.size <= MOST_NUMBERS:
            data = {self.name: value, "alignment": measured.alignment}
            return data, {"distances": vars(measured.settings)}
        return (dict(origin.data), dict(origin.settings)) if origin else super().stored(value)

    def restored(self, data: Mapping[str, Any], settings: dict[str, Any]) -> Any:
        if "distances" in settings:
            return _measured(super().restored(data, settings), data, settings.pop("distances"))
        if "markers" not in data:
            return super().restored(data, settings)
        from phylostep.methods.ystr.numbers import stored_distances

        return stored_distances(
            data["markers"], settings.pop("weights", None), settings.pop("cluster", None)
        )


MODELS = Models("how an alignment becomes distances", _settings, _models_offered)
DISTANCES = DistanceInput(
    "matrix", (DistanceMatrix, Alignment, Haplotypes), distance_matrix, MODELS
)
