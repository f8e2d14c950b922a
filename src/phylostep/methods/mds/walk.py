"""What every lesson that is shown on the map shares: a sample in focus, and a label column."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from phylostep.calculation.expression import Quantity
from phylostep.calculation.number_style import NumberStyle
from phylostep.data.matrix import DistanceMatrix
from phylostep.methods.mds.samples import Samples
from phylostep.stepping.controls import Control
from phylostep.stepping.method import Choices, Recipe, option_at
from phylostep.stepping.outline import OutlinedWalk
from phylostep.stepping.panels import Mark, Option, Panel
from phylostep.stepping.settings import Settings, bounded
from phylostep.stepping.step import Prose, Step

MOST_SENT_AHEAD = 14
NO_COLUMN = "none"


@dataclass(frozen=True)
class MapSettings(Settings):
    dimensions: int = bounded(2, 2, 3, "of the map", whole=True)

    def adjustable(self) -> list[str]:
        """Those that can be changed while stepping, since they leave the map as it is."""
        return [name for name in vars(self) if name != "dimensions"]


@dataclass(frozen=True)
class MapChoices(Choices):
    column: str = ""
    picked: tuple[int, ...] = ()

    only_for_show: ClassVar[Collection[str]] = ("column", "picked")


@dataclass(frozen=True, eq=False, repr=False)
class MapWalk(OutlinedWalk):
    samples: Samples
    picked: tuple[int, ...] = ()
    """The last two samples that the user picked, the latest first."""
    column: str = ""
    settings: MapSettings = MapSettings()

    stage: ClassVar[str]
    method_name: ClassVar[str]
    landmark_names: ClassVar[Sequence[Hashable]] = ()

    @classmethod
    def starting(cls, matrix: DistanceMatrix, settings: Any, known: Samples | None = None) -> Self:
        samples = known or Samples(matrix, settings.dimensions)
        return cls(samples, (), samples.first_label_column, settings)

    @property
    def labels_of_inputs(self) -> list[tuple[str, ...]]:
        return [self.samples.matrix.labels]

    @property
    def recipe(self) -> Recipe:
        inputs = {"matrix": self.samples.matrix}
        return Recipe(self.method_name, inputs, self.settings, self.choices)

    @property
    def choices(self) -> MapChoices:
        return MapChoices(self.column, self.picked)

    def with_choices(self, choices: Any) -> Self:
        walk = self
        for sample in reversed(choices.picked):
            walk = walk.with_setting("sample", option_at(self.samples.names, sample))
        return walk.with_setting("column", choices.column)

    @property
    def style(self) -> NumberStyle:  # type: ignore[override]
        return self.samples.style

    @property
    def notes(self) -> tuple[str, ...]:  # type: ignore[override]
        return self.samples.matrix.notes

    @property
    def is_small(self) -> bool:
        return len(self.samples) <= MOST_SENT_AHEAD

    @property
    def landmarks(self) -> Sequence[int]:
        return [self.positions[name] for name in self.landmark_names if name in self.positions]

    def with_setting(self, name: str, value: Any) -> Self:
        if name == "sample":
            return replace(self, picked=(self.samples.named(value), *self.picked[:1]))
        if name == "column":
            if value in (NO_COLUMN, "", None) and value not in self.samples.columns:
                return replace(self, column="")
            return replace(self, column=self.samples.column_named(value))
        if name in self.settings.adjustable():
            return replace(self, settings=replace(self.settings, **{name: value}))
        return super().with_setting(name, value)

    def edit(self, key: str, value: float) -> Self:
        _, a, b = key.split(":")
        matrix = self.samples.matrix.changed(int(a), int(b), value)
        return replace(self, samples=Samples(matrix, self.samples.dimensions))

    def column_menu(self, label: str) -> tuple[Control, ...]:
        columns = list(dict.fromkeys(filter(None, [*self.samples.label_columns, self.column])))
        menu = Control("menu", "column", label, self.column or NO_COLUMN, [*columns, NO_COLUMN])
        return (menu,) if columns else ()

    def example(self, otherwise: int) -> int:
        """The sample whose numbers to work out."""
        return self.picked[0] if self.picked else int(otherwise)

    def step(
        self,
        title: str,
        prose: Prose,
        panels: Sequence[Panel],
        featured: Sequence[Quantity] = (),
        chosen: Sequence[int] = (),
        marked: Sequence[Quantity] = (),
        options: Sequence[Option] = (),
        mark: Mark = "chosen",
    ) -> Step:
        return Step(
            title,
            self.stage,
            prose,
            tuple(panels),
            self.style,
            tuple(featured),
            {quantity.key: mark for quantity in marked},
            dict.fromkeys(map(int, chosen), "chosen"),
            tuple(options),
            self.samples.matrix_panel(),
        )
