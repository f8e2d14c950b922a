"""From a few log likelihoods: count parameters, work out AIC and BIC, choose, and make one test."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from math import log, log10
from typing import ClassVar

from phylostep.calculation.expression import Quantity
from phylostep.calculation.formula_text import formula_text
from phylostep.methods.choose_model import formulas
from phylostep.methods.choose_model.contest import AIC, BIC, Entrant
from phylostep.methods.choose_model.lesson import ChoosingWalk
from phylostep.methods.choose_model.ratio_tests import RatioTest, nearest_tests
from phylostep.stepping.panels import Option
from phylostep.stepping.step import Step
from phylostep.stepping.tables import Row, TablePanel
from phylostep.teaching.arithmetic import Unreadable
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.questions import ChoiceQuestion, Mistake, NumberQuestion, Question
from phylostep.teaching.sheet import Blank, Given, Part, Section, SheetCell, SheetTable
from phylostep.teaching.sheet_parts import prompted

COUNTING = (
    "Count the branches of the unrooted tree; 1 each for kappa, +I and +G; 5 for GTR's rates; and"
    " for frequencies taken from the data, one fewer than there are states."
)
HEADINGS = ["lnL", "parameters k", "AIC score", "BIC score"]


class ChoosingExercise(Exercise):
    walk: ChoosingWalk
    kinds: ClassVar = {
        "parameters": "Parameters",
        "aic": AIC,
        "bic": BIC,
        "model": "Choices",
        "test": "The test",
    }
    repeats_data = True

    @cached_property
    def entrants(self) -> list[Entrant]:
        """Of many, the simplest, a middling one and the richest, which gives nothing away."""
        by_size = sorted(self.walk.entrants, key=lambda each: each.k.value)
        return list(dict.fromkeys([by_size[0], by_size[len(by_size) // 2], by_size[-1]]))

    @property
    def _facts(self) -> str:
        data, branches = self.walk.contest.alignment, self.entrants[0].branches.value
        return (
            f"These models were fitted to n = {self.walk.contest.n.value} {data.noun}s, on a tree"
            f" of {len(data)} taxa and {branches} branches."
        )

    @property
    def task(self) -> str:
        return (
            f"{self._facts} Count each one's parameters k, work out its AIC and BIC, and say which"
            f" model each criterion picks.\n{COUNTING}"
        )

    @property
    def formulas(self) -> Mapping[str, str]:
        return {
            "aic": formula_text(AIC, formulas.aic, "lnL", "k"),
            "bic": formula_text(BIC, formulas.bic, "lnL", "k", "n"),
            "test": formula_text("G", formulas.statistic, "lnL(richer)", "lnL(simpler)"),
        }

    def data(self) -> Iterator[Part]:
        rows: list[list[SheetCell]] = [
            [each.title, Given(each.log_likelihood)] for each in self.entrants
        ]
        yield SheetTable("Log likelihoods", [["model", "lnL"], *rows])

    def _showing(self, *panels: TablePanel) -> Step:
        rows = [Row(e.title, [e.log_likelihood, e.k, *e.scores.values()]) for e in self.entrants]
        sizes = self.walk.contest.n, self.entrants[0].branches
        given = TablePanel("Given", ["number"], [Row(each.name, [each]) for each in sizes])
        panels = TablePanel("Models", HEADINGS, rows), given, *panels
        return Step("Fit against size", "Practice", (self._facts,), panels, self.walk.style)

    def screen(self, question: Question, hints: int) -> Step:
        if not (test := self._test) or not (question.kind == "test" or question.name == "keep"):
            return self._showing()
        row = Row(test.title, [test.statistic, test.freedom])
        return self._showing(TablePanel("The test", ["statistic G", "freedom df"], [row]))

    def _number(
        self,
        kind: str,
        number: Quantity,
        prompt: str,
        mistakes: Iterator[Mistake],
        advice: str = "",
    ) -> NumberQuestion:
        return NumberQuestion(
            name=number.key,
            kind=kind,
            prompt=prompt,
            quantity=number,
            style=self.walk.style,
            mistakes=list(mistakes),
            advice=advice,
            group=None if kind == "test" else "table",
        )

    def _row(self, entrant: Entrant) -> list[SheetCell]:
        prompt = f"How many parameters has {entrant.title}?"
        asked = [self._number("parameters", entrant.k, prompt, _miscounts(entrant), COUNTING)]
        for name, score in entrant.scores.items():
            mistakes = _wrong_bills(entrant, name)
            asked.append(self._number(name.lower(), score, f"Work out {score.name}.", mistakes))
        blanks = (Blank.of(each, [each.prompt]) for each in asked)
        return [entrant.title, Given(entrant.log_likelihood), *blanks]

    def ask(self) -> Iterator[Section]:
        table = SheetTable(
            "", [["model", *HEADINGS], *map(self._row, self.entrants)], goes_down=True
        )
        yield Section("The criteria", [table, *(prompted(self._pick(each)) for each in (AIC, BIC))])
        if test := self._test:
            yield Section("A likelihood-ratio test", list(map(prompted, self._testing(test))))

    @cached_property
    def _test(self) -> RatioTest | None:
        return next(nearest_tests(self.entrants), None)

    def _pick(self, criterion: str) -> ChoiceQuestion:
        ranked = sorted(self.entrants, key=lambda each: each.scores[criterion].value)
        likeliest = max(self.entrants, key=lambda each: each.fit.log_likelihood)
        rule = f"{criterion} is a bill, so the lowest wins."
        mistakes = [
            Mistake("highest score", [ranked[-1].title], f"took the highest {criterion}", rule),
            Mistake("best fit", [likeliest.title], "went by the log likelihood alone", rule),
        ]
        prompt = f"Which model does {criterion} pick?"
        return _choice(f"pick:{criterion}", prompt, self.entrants, ranked[0], rule, mistakes)

    def _testing(self, test: RatioTest) -> Iterator[Question]:
        simpler, richer, gain = test.simpler, test.richer, test.statistic.value
        ratio = richer.log_likelihood.value / simpler.log_likelihood.value
        remedy = "G is twice the difference between the two log likelihoods."
        mistakes = [
            Mistake("forgets to double", [gain / 2], "did not double the difference", remedy),
            Mistake("divides the logs", [ratio, 2 * ratio], "divided one log by the other", remedy),
        ]
        prompt = f"{simpler.title} is nested in {richer.title}. Work out G, or give 0 for no gain."
        yield self._number("test", test.statistic, prompt, iter(mistakes))
        remedy = "Count only the parameters that the richer model adds."
        whole = Mistake("all parameters", [richer.k.value], "counted every parameter", remedy)
        prompt = "How many degrees of freedom has that test?"
        yield self._number("test", test.freedom, prompt, iter([whole]))
        rule = f"Keep the richer model only if G is above {test.critical:.2f}."
        loser = simpler if test.winner is richer else richer
        turned = Mistake("test backwards", [loser.title], "read the test the wrong way round", rule)
        prompt = f"Luck gives a G above {test.critical:.2f} one time in 20. Which model do we keep?"
        yield _choice("keep", prompt, [simpler, richer], test.winner, rule, [turned])


def _choice(
    name: str,
    prompt: str,
    among: Sequence[Entrant],
    right: Entrant,
    rule: str,
    mistakes: list[Mistake],
) -> ChoiceQuestion:
    titles = [each.title for each in among]

    def read(answer: object) -> str:
        if (typed := "".join(str(answer).upper().split())) not in map(str.upper, titles):
            raise Unreadable(f"Choose one of: {', '.join(titles)}.")
        return next(each for each in titles if each.upper() == typed)

    return ChoiceQuestion(
        name=name,
        kind="model",
        prompt=prompt,
        read=read,
        right=[right.title],
        rule=rule,
        pointer="Look again at the numbers that you worked out.",
        options=tuple(Option(each, each) for each in titles),
        mistakes=[each for each in mistakes if right.title not in each.answers],
    )


def _miscounts(entrant: Entrant) -> Iterator[Mistake]:
    k, own = entrant.k.value, {each.name for each in entrant.own_parameters}
    remedy = "Each branch's length is a parameter too."
    yield Mistake("no branches", [k - entrant.branches.value], "left out the branches", remedy)
    if "frequencies" in own:
        remedy = "They add up to 1, so the last is not free."
        yield Mistake("every frequency", [k + 1], "counted every frequency", remedy)
        count = len(entrant.fit.model.states) - 1
        remedy = f"They come from the data too, and add {count}."
        yield Mistake("no frequencies", [k - count], "left out the frequencies", remedy)
    if "rates" in own:
        remedy = "Only the rates' ratios matter, so six make 5."
        yield Mistake("six rates", [k + 1], "counted all six rates", remedy)


def _wrong_bills(entrant: Entrant, criterion: str) -> Iterator[Mistake]:
    lnL, k, n = float(entrant.log_likelihood.value), entrant.k.value, entrant.n.value
    price = k * (2 if criterion == AIC else log(n))
    remedy = "lnL is below 0, so taking it away twice adds to the bill."
    yield Mistake("loses a minus", [price + 2 * lnL], "lost the minus sign of lnL", remedy)
    yield Mistake("forgets to double", [price - lnL], "did not double lnL", remedy)
    remedy = "AIC charges 2 for each parameter, and BIC charges ln(n)."
    other = entrant.scores[BIC if criterion == AIC else AIC].value
    yield Mistake("other criterion", [other], "worked out the other criterion", remedy)
    if criterion == AIC:
        yield Mistake("price of 1", [k - 2 * lnL], "charged only 1 for each parameter", remedy)
        return
    remedy = "Use the natural logarithm, the ln key."
    yield Mistake("log base 10", [k * log10(n) - 2 * lnL], "took the log to base 10", remedy)
    taxa = formulas.bic(lnL, k, len(entrant.fit.tree.labels))
    yield Mistake("n of taxa", [taxa], "took n for the number of taxa", "n counts the columns.")
