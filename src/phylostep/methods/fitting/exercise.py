"""What the exercises of these methods share."""

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar

from phylostep.calculation.expression import Quantity
from phylostep.methods.fitting.formulas import limb_length
from phylostep.methods.fitting.walk import FittingWalk
from phylostep.stepping.panels import Panel
from phylostep.stepping.step import Step
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.questions import Mistake, NumberQuestion, Screen
from phylostep.teaching.sheet import Blank

MOST_TAXA_BY_HAND = 8


class FittingExercise(Exercise):
    walk: FittingWalk
    advice: ClassVar[Mapping[str, str]] = {}
    """By kind of question, for its first hint."""

    def showing(self, title: str, stage: str, *panels: Panel) -> Screen:
        return lambda _: Step(title, stage, (), panels, self.walk.style)

    def blank(
        self,
        kind: str,
        quantity: Quantity,
        prompt: str,
        screen: Screen,
        mistakes: Iterable[Mistake] = (),
        group: object = None,
    ) -> Blank:
        question = NumberQuestion(
            name=quantity.key,
            kind=kind,
            prompt=prompt,
            screen=screen,
            group=group,
            quantity=quantity,
            style=self.walk.style,
            advice=self.advice.get(kind, ""),
            mistakes=list(mistakes),
        )
        return Blank.of(question, [quantity.name])


def limb_mistakes(d_ij: Quantity, d_jk: Quantity, d_ik: Quantity) -> Iterator[Mistake]:
    there, back, direct = d_ij.value, d_jk.value, d_ik.value
    remedy = "The two ways cover the branch twice, so halve what is left."
    yield Mistake("forgets to halve", [there + back - direct], "forgot to halve", remedy)
    remedy = f"Take away {d_ik.name}, the one that does not use the branch."
    yield Mistake("adds all three", [(there + back + direct) / 2], "added all three", remedy)
    others = [limb_length(there, direct, back), limb_length(back, direct, there)]
    yield Mistake("wrong limb", others, "took away the wrong one of the three", remedy)
