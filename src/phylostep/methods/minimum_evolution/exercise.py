"""The swaps by hand: three sums, two changes and a choice at each inner branch."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import ClassVar, Self

from phylostep.calculation.expression import Quantity
from phylostep.calculation.formula_text import formula_text
from phylostep.methods.fitting.exercise import FittingExercise
from phylostep.methods.fitting.formulas import pairing_weight
from phylostep.methods.minimum_evolution import formulas
from phylostep.methods.minimum_evolution.lesson import EvolutionWalk
from phylostep.methods.minimum_evolution.measured import Pairings
from phylostep.stepping.panels import Option
from phylostep.stepping.step import Choice, Step
from phylostep.teaching.arithmetic import Unreadable
from phylostep.teaching.questions import ChoiceQuestion, Mistake, Question, Screen
from phylostep.teaching.sheet import (
    Blank,
    Part,
    Picture,
    Section,
    SheetCell,
    SheetTable,
    TreeToDraw,
)
from phylostep.teaching.sheet_parts import input_parts
from phylostep.trees.stepwise import KEEP

RULE = "We want the shortest tree: take the lowest change if it is below 0, and else keep the tree."
MOST_TAXA_EVEN = 5
SHORT_LABELS = "keep", "swap 1", "swap 2"


class EvolutionExercise(FittingExercise):
    walk: EvolutionWalk
    kinds: ClassVar = {"sum": "Sums of means", "change": "Changes in length", "swap": "Swaps"}
    advice: ClassVar = {"sum": "Between two groups, take the mean of all their distances."}

    @property
    def task(self) -> str:
        halving = " In a mean, the two sides of each fork count alike."
        return (
            "Shorten this tree by swaps. The four groups of taxa around an inner branch can be"
            " paired off as they are now, or by either of two swaps. A pairing's sum is the"
            " mean distance between the groups of one pair, plus that of the other."
            f"{halving if self.walk.is_balanced else ''}\n"
            "Find what each swap changes, and go on with the shortest of the three trees. Stop when"
            " no swap helps at any branch. The order of the branches is yours, and you may need"
            " fewer rows, or more."
        )

    @property
    def formulas(self) -> Mapping[str, str]:
        sums = "sum(now)", "sum(swap)"
        if self.walk.is_balanced or self.walk.given.taxa <= MOST_TAXA_EVEN:
            return {"change": formula_text("change", formulas.even_change, *sums)}
        weights = "λ(now)", "λ(new)"
        weight = formula_text("λ", pairing_weight, "n(P)", "n(Q)", "n(R)", "n(T)")
        return {
            "change": formula_text("change", formulas.change, *sums, "sum(other swap)", *weights),
            "λ": f"{weight}, where that tree pairs P with Q, and the other swap pairs P with R",
        }

    def data(self) -> Iterator[Part]:
        yield from input_parts(self.walk.given.matrix)
        yield Picture(self.walk.before(0).shape, caption="The first tree", width=60)

    def after(self, question: Question, choice: Choice) -> Self:
        if not isinstance(question, ChoiceQuestion) or choice == question.followed:
            return self
        assert isinstance(question.group, int)
        return type(self)(self.walk.fork(question.group, choice))

    def ask(self) -> Iterator[Section]:
        top = ["try", "swap", "1: with", "2: with", "sum now", "sum 1", "sum 2"]
        top += ["change 1", "change 2", "best"]
        rows = list(map(self._row, range(len(self.walk.tries))))
        # How many tries there are is an answer, so a worksheet has rows for three rounds.
        spare = [[str(n + 1), *rows[0][1:]] for n in range(3 * (self.walk.given.taxa - 3))]
        table = SheetTable("", [top, *rows], worksheet_rows=[top, *spare])
        yield Section("The swaps", [table])
        last = Picture(self.walk.last.shape, width=60)
        yield Section("The last tree", [TreeToDraw(last, "Draw the tree that you end on.", 35)])

    def _row(self, index: int) -> list[SheetCell]:
        walk, pairings = self.walk, self.walk.pairings(index)
        table = replace(walk.pairings_table(pairings, with_means=False), title="The three pairings")
        trees = [walk.option_panel(index, pairings, at, SHORT_LABELS[at]) for at in (1, 2)]
        trees = [walk.option_panel(index, pairings, KEEP, "now"), *trees]
        showing = self.showing("Try both swaps", f"Try {index + 1}", table, *trees)
        groups = pairings.mover, pairings.partner(1), pairings.partner(2)
        row: list[SheetCell] = [str(index + 1), *(Blank.for_name(each.name) for each in groups)]
        blanks = []
        for option, pairs in enumerate(pairings.pairs):
            one, other = (f"{a.name} to {b.name}" for a, b in pairs)
            prompt = f"Add the mean distance from {one} and that from {other}."
            panels = walk.given.panel(), table, trees[option]
            screen = self.showing("Try both swaps", f"Try {index + 1}", *panels)
            mistakes = self._sum_mistakes(pairings, option)
            blanks.append(self.blank("sum", pairings.sums[option], prompt, screen, mistakes, index))
        for option in (1, 2):
            prompt = f"{pairings.label(option)}. By how much does the tree's length change?"
            if weights := pairings.weights(option):
                given = " and ".join(f"{each.name} is {each.value}" for each in weights)
                prompt += f" Here {given}."
            change, mistakes = pairings.change(option), _change_mistakes(pairings, option)
            blanks.append(self.blank("change", change, prompt, showing, mistakes, index))
        for blank in blanks:
            assert isinstance(blank.answer, Quantity)
            in_key = replace(blank.answer, name=f"Try {index + 1}: {blank.answer.name}")
            row.append(blank._replace(answer=in_key))
        taken = SHORT_LABELS[walk.tries[index].taken]
        return [*row, Blank.for_name(taken, self._choice(index, pairings, showing))]

    def _choice(self, index: int, pairings: Pairings, screen: Screen) -> ChoiceQuestion:
        swap, labels = self.walk.tries[index], list(map(pairings.label, range(3)))

        def read(answer: object) -> int:
            typed = str(answer).strip().casefold()
            for option, label in enumerate(labels):
                if typed in (label.casefold(), SHORT_LABELS[option]):
                    return option
            raise Unreadable(f"Choose one of: {'; '.join(labels)}.")

        best, worst = (
            (swap.scores == score).nonzero()[0].tolist()
            for score in (swap.scores.min(), swap.scores.max())
        )
        mistakes = [Mistake("longest tree", worst, "picked the longest of the three trees", RULE)]
        if best == [KEEP]:
            mistakes = [Mistake("needless swap", [1, 2], "took a swap that adds length", RULE)]
        return ChoiceQuestion(
            name=f"swap:{index}",
            kind="swap",
            prompt="Which tree do we go on with?",
            screen=screen,
            group=index,
            read=read,
            right=best,
            taken=swap.taken,
            say=lambda option: labels[option][0].lower() + labels[option][1:],
            rule=RULE,
            pointer="Compare the two changes with each other, and with 0.",
            options=tuple(Option(label, label) for label in labels),
            mistakes=mistakes,
        )

    def _sum_mistakes(self, pairings: Pairings, option: int) -> Iterator[Mistake]:
        blocks = [self.walk.given.block(a.taxa, b.taxa) for a, b in pairings.pairs[option]]
        remedy = "Find the mean distance within each of the two pairs, and add those two means."
        total = sum(block.sum() for block in blocks)
        yield Mistake("forgets to divide", [total], "added distances without taking means", remedy)
        means = [each.value for each in pairings.means[option]]
        yield Mistake("one pair", means, "gave the mean of only one pair", remedy)
        yield Mistake("halves the sum", [sum(means) / 2], "averaged the two means", remedy)
        if self.walk.is_balanced:
            plain = sum(block.sum() / block.size for block in blocks)
            remedy = "In a balanced mean, a taxon's share is halved at each fork on the way to it."
            yield Mistake("plain mean", [plain], "let every taxon count alike", remedy)

    def finish(self) -> Step:
        return self.walk.verdict()


def _change_mistakes(pairings: Pairings, option: int) -> Iterator[Mistake]:
    now, new = pairings.sums[KEEP].value, pairings.sums[option].value
    if pairings.weights(option):
        remedy = "These groups differ in size, so use the formula with both λs."
        yield Mistake("leaves out λ", [formulas.even_change(now, new)], "left out λ", remedy)
        return
    remedy = "The change is a quarter of the difference between the two sums."
    yield Mistake("forgets to divide", [new - now], "did not divide the difference", remedy)
    yield Mistake("halves", [(new - now) / 2], "divided by 2, not by 4", remedy)
