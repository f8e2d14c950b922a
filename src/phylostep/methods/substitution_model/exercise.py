"""With a calculator: a rate, a first guess, and the probabilities that have a closed form."""

from collections.abc import Iterator
from dataclasses import replace
from math import exp
from typing import ClassVar

from phylostep.calculation.expression import Quantity
from phylostep.calculation.formula_text import in_symbols
from phylostep.methods.substitution_model.lesson import ModelWalk
from phylostep.stepping.step import Step
from phylostep.stepping.tables import Row, TablePanel
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.questions import Mistake, NumberQuestion, Question
from phylostep.teaching.sheet import Given, Part, SheetTable


class ModelExercise(Exercise):
    walk: ModelWalk
    kinds: ClassVar = {"rate": "Rates", "memory": "Memory", "probability": "Probabilities"}

    @property
    def task(self) -> str:
        walk = self.walk
        site = "A site of the mean rate" if walk.numbers.has_classes else "A site"
        return f"{site} starts as {walk.first}. What becomes of it, under {walk.model.title}?"

    @property
    def _given(self) -> list[Quantity]:
        numbers, (start, end) = self.walk.numbers, self.walk.way
        given = [numbers.t, numbers.share(start), numbers.share(end), numbers.exchange(start, end)]
        if numbers.model.kappa is not None:
            given += [numbers.kappa, numbers.group(start % 2)]
        return [*given, numbers.mean_rate]

    def data(self) -> Iterator[Part]:
        yield SheetTable("Given", [[each.name for each in self._given], [*map(Given, self._given)]])

    def screen(self, question: Question, hints: int) -> Step:
        asked = [number for _, number, _ in self._asked()]
        panels = tuple(
            TablePanel(title, ["value"], [Row(each.name, [each]) for each in numbers])
            for title, numbers in (
                (f"Given, for {self.walk.model.title}", self._given),
                ("To find", asked),
            )
        )
        return Step("Along one branch", "Practice", (self.task,), panels, self.walk.style)

    def ask(self) -> Iterator[Question]:
        for kind, number, mistakes in self._asked():
            assert number.derive
            formula = in_symbols(number.name, number.derive())
            yield NumberQuestion(
                name=number.key,
                kind=kind,
                prompt=f"Work out {number.meaning or 'the ' + kind}: {formula}",
                quantity=number,
                style=self.walk.style,
                mistakes=mistakes,
            )

    def _asked(self) -> Iterator[tuple[str, Quantity, list[Mistake]]]:
        numbers, (start, end) = self.walk.numbers, self.walk.way
        rate, guess = numbers.rate(start, end), numbers.guess(start, end)
        mu, t, last = float(numbers.mean_rate.value), numbers.length, self.walk.last
        backwards = [numbers.rate(end, start).value]
        remedy = f"Use the frequency of where the site ends, {last}."
        wrong_end = Mistake("wrong frequency", backwards, "used the start's frequency", remedy)
        remedy = "Dividing by μ makes a length of 1 hold one change per site."
        unscaled = Mistake("leaves out μ", [rate.value * mu], "did not divide by μ", remedy)
        yield "rate", rate, [wrong_end, unscaled]
        yield "rate", guess, []
        if not (memories := numbers.memories(start)):
            return
        for memory in memories:
            value, remedy = float(memory.value), "A memory fades, so it is never above 1."
            growing = Mistake("loses a minus", [1 / value], "lost the minus sign in exp", remedy)
            yield "memory", memory, [growing, replace(unscaled, answers=[value**mu])]
        change, stay = numbers.probability(start, end), numbers.probability(start, start)
        remedy = "That holds only on a very short branch, where no site changes twice."
        straight = Mistake("rate times length", [guess.value], "took rate × length", remedy)
        yield "probability", change, [straight]
        remedy = "A site may also change and then change back."
        never = [exp(numbers.rate(start, start).value * t), memories[0].value]
        yield "probability", stay, [Mistake("never changes", never, "left out returns", remedy)]
