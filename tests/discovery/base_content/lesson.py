"""A step for each sequence, and one for the range."""

from dataclasses import dataclass
from fractions import Fraction

from phylostep.methods.base_content.formulas import per_cent, spread

from phylostep.calculation.expression import Quantity
from phylostep.calculation.number_style import NumberStyle
from phylostep.stepping.method import Recipe
from phylostep.stepping.panels import AlignmentPanel
from phylostep.stepping.settings import Settings, one_of
from phylostep.stepping.step import Step
from phylostep.stepping.walk import FixedWalk


@dataclass(frozen=True)
class ContentSettings(Settings):
    bases: str = one_of("GC", ("GC", "AT"), "the two to count", label="Bases")


class ContentWalk(FixedWalk):
    title, style = "Base content", NumberStyle()

    def __init__(self, alignment, settings):
        self.alignment, self.settings = alignment, settings
        self.shares = [self._share(*each) for each in alignment.sequences.items()]
        lowest, *_, highest = sorted(self.shares, key=lambda share: share.value)
        self.range = Quantity.worked("range", "range", spread(highest, lowest))
        panels = (AlignmentPanel("Sequences", alignment, range(len(alignment))),)
        self.steps = [
            Step(each.name, "Counting", (f"{each.name} is ", each), panels, self.style, (each,))
            for each in (*self.shares, self.range)
        ]

    def _share(self, name, letters):
        bases = self.settings.bases
        counted = Quantity(f"counted:{name}", "counted", Fraction(sum(map(letters.count, bases))))
        sites = Quantity("sites", "sites", len(letters))
        return Quantity.worked(f"share:{name}", f"{bases}({name})", per_cent(counted, sites))

    @property
    def recipe(self):
        return Recipe("base_content", {"alignment": self.alignment}, self.settings)
