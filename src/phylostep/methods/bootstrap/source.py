"""The bootstrap's input: an alignment, with any run on it that is to be repeated."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Self

from phylostep.api.inputs import ALIGNMENT
from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.tree import Tree
from phylostep.data.trees import Trees
from phylostep.methods.bootstrap.analysis import Analysis
from phylostep.stepping.method import Input
from phylostep.stepping.walk import Walk

SUMMARY = "second tree"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Analysed(Alignment):
    walk: Walk
    summary: Tree | None
    """A tree that sums up the walk's own, and is to carry the supports in place of the first."""

    @classmethod
    def by(cls, walk: Walk, summary: Tree | None = None) -> Self:
        alignment = Analysis.of(walk).alignment
        if summary and sorted(summary.labels) != sorted(alignment.labels):
            raise InputError("The tree and the alignment have different taxa.")
        if summary and summary.rooted != walk.trees[0].rooted:
            raise InputError(
                "Supports are for the clades of rooted trees and the splits of unrooted ones, and"
                " this consensus counts the other kind. Make it again without by=."
            )
        values = (getattr(alignment, each.name) for each in fields(Alignment))
        return cls(*values, walk=walk, summary=summary)

    @classmethod
    def behind(cls, walk: Walk) -> Self:
        """Of a walk that sums up the trees of another, it is that other which is repeated."""
        for given in walk.recipe.inputs.values():
            if isinstance(given, Trees) and given.made_by is not None:
                return cls.by(given.made_by, walk.trees[0])
        return cls.by(walk)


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
        if value.summary:
            data[SUMMARY] = value.summary
        return data | {self.name: value}, {"run": vars(StoredAnalysis(recipe.method, settings))}

    def restored(self, data: Mapping[str, Any], settings: dict[str, Any]) -> Any:
        from phylostep.exports.runs import restored_walk
        from phylostep.exports.stored import checked, within

        if "run" not in settings:
            return super().restored(data, settings)
        with within("settings", "run"):
            saved = checked(StoredAnalysis, settings.pop("run"))
            return Analysed.by(restored_walk(saved.method, data, saved.settings), data.get(SUMMARY))


SOURCE = AnalysedInput(ALIGNMENT.name, ALIGNMENT.takes, ALIGNMENT.read)
