"""The bootstrap's input: an alignment, with any run on it that is to be repeated."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Self

from phylostep.api.inputs import ALIGNMENT
from phylostep.data.alignment import Alignment
from phylostep.methods.bootstrap.analysis import Analysis
from phylostep.stepping.method import Input
from phylostep.stepping.walk import Walk


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Analysed(Alignment):
    walk: Walk

    @classmethod
    def by(cls, walk: Walk) -> Self:
        alignment = Analysis.of(walk).alignment
        return cls(*(getattr(alignment, each.name) for each in fields(Alignment)), walk=walk)


@dataclass
class StoredAnalysis:
    method: str
    settings: dict[str, Any]


class AnalysedInput(Input):
    """The run is stored as any run is, and shares its data."""

    def stored(self, value: Alignment) -> tuple[dict[str, Any], dict[str, Any]]:
        from phylostep.exports.runs import stored_recipe

        if not isinstance(value, Analysed):
            return super().stored(value)
        recipe = value.walk.recipe
        data, settings = stored_recipe(recipe)
        return data | {self.name: value}, {"run": vars(StoredAnalysis(recipe.method, settings))}

    def restored(self, data: Mapping[str, Any], settings: dict[str, Any]) -> Any:
        from phylostep.exports.runs import restored_walk
        from phylostep.exports.stored import checked, within

        if "run" not in settings:
            return super().restored(data, settings)
        with within("settings", "run"):
            saved = checked(StoredAnalysis, settings.pop("run"))
            return Analysed.by(restored_walk(saved.method, data, saved.settings))


SOURCE = AnalysedInput(ALIGNMENT.name, ALIGNMENT.takes, ALIGNMENT.read)
