"""Base content by hand."""

from phylostep.teaching.exercise import Exercise
from phylostep.teaching.questions import Mistake, NumberQuestion


class ContentExercise(Exercise):
    task = "Find each sequence's share of the two bases, in per cent, and then the range."

    def ask(self):
        for share in self.walk.shares:
            other = Mistake("other bases", [100 - share.value], "counted the other two", "Recount.")
            yield self._question(share, [other])
        yield self._question(self.walk.range, [])

    def _question(self, number, mistakes):
        return NumberQuestion(
            name=number.key,
            prompt=f"Work out {number.name}.",
            quantity=number,
            style=self.walk.style,
            mistakes=mistakes,
        )
