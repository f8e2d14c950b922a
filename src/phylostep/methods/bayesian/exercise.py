"""By hand: the posterior of three trees, and then some proposals to accept or reject."""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import ClassVar

from phylostep.calculation.expression import Quantity
from phylostep.calculation.tiny import with_power_of_ten
from phylostep.methods.bayesian import formulas, mistakes
from phylostep.methods.bayesian.chain import WATCHED, Judged, MarkovChain
from phylostep.methods.bayesian.lesson import TITLE, BayesianWalk
from phylostep.methods.bayesian.numbers import STYLE
from phylostep.methods.bayesian.quartet_steps import NUMBERS, WEIGHT, QuartetSteps, trees_table
from phylostep.methods.bayesian.target import Posterior
from phylostep.methods.bayesian.trial_steps import TrialSteps, numbers_table
from phylostep.stepping.method import Recipe
from phylostep.stepping.panels import Option
from phylostep.stepping.step import Step
from phylostep.stepping.walk import FixedWalk
from phylostep.teaching.arithmetic import Unreadable
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.questions import ChoiceQuestion, Mistake, NumberQuestion
from phylostep.teaching.sheet import Blank, Given, Part, Picture, Section, SheetCell, SheetTable

MOST_TRIALS_LOOKED_AT = 400
# Ratios that a calculator shows well, and how far R is from 1 and from the draw.
RATIOS, MARGIN = (0.15, 6), 0.06
VERDICTS = "accept", "reject"


def _rounded(value: float, places: int = 2) -> Fraction:
    return Fraction(round(value * 10**places), 10**places)


def _verdict_in(answer: object) -> str:
    for verdict in VERDICTS:
        if str(answer).strip().casefold() in (verdict, f"{verdict}ed"):
            return verdict
    raise Unreadable("Answer accept or reject.")


class RoundedTrial:
    """What is given has two decimals, and the rest follows from that."""

    def __init__(self, trial: Judged, number: int, labels: tuple[str, ...]) -> None:
        self.exact = exact = TrialSteps(trial, number, number, labels, is_after_a_gap=False)
        self.number, self.title = number, f"Proposal {number}"
        self.now, self.proposed, self.prior, self.hastings, self.draw = (
            Quantity(each.key, each.name, _rounded(float(each.value)))
            for each in (exact.now, exact.proposed, exact.prior, exact.hastings, exact.draw)
        )
        rise = formulas.likelihood_ratio(self.proposed, self.now)
        self.likelihood = Quantity.worked(exact.likelihood.key, exact.likelihood.name, rise)
        product = formulas.acceptance_ratio(self.likelihood, self.prior, self.hastings)
        self.ratio = Quantity.worked(exact.ratio.key, exact.ratio.name, product)
        is_accepted = formulas.is_accepted(float(self.draw.value), float(self.ratio.value))
        self.verdict = "accept" if is_accepted else "reject"
        ratios = self.likelihood, self.prior, self.hastings, self.ratio
        self.numbers = self.now, self.proposed, *ratios, self.draw

    @property
    def is_clear(self) -> bool:
        """Whether each ratio matters, and no rounding can change the verdict."""
        *ratios, draw = (float(each.value) for each in self.numbers[2:])
        has_margin = abs(ratios[-1] - draw) > MARGIN
        is_plain = all(RATIOS[0] < each < RATIOS[1] for each in ratios)
        return has_margin and is_plain and all(abs(each - 1) > MARGIN for each in ratios)

    def step(self) -> Step:
        return Step(self.title, "", (), (numbers_table(self.numbers), *self.exact.trees), STYLE)


def _one_of_each_outcome(posterior: Posterior) -> list[RoundedTrial]:
    """Of a chain that has settled: uphill, downhill and accepted, and rejected."""
    chain, found = MarkovChain(posterior, 0), dict[tuple[bool, str], RoundedTrial]()
    for _ in range(max(WATCHED)):
        chain.run_round()
    for trial in islice(chain.single_trials(), MOST_TRIALS_LOOKED_AT):
        gain = trial.after.log_likelihood - trial.before.log_likelihood
        if len(found) < 3 and trial.proposal.prior_ratio and abs(gain) < 2:
            rounded = RoundedTrial(trial, len(found) + 1, posterior.labels)
            if rounded.is_clear:
                found.setdefault((rounded.ratio.value > 1, rounded.verdict), rounded)
    return list(found.values())


class ByHand(FixedWalk):
    """Numbers for a calculator, which need no long chain."""

    title, style = TITLE, STYLE

    def __init__(self, posterior: Posterior) -> None:
        self.posterior, self.settings = posterior, posterior.settings
        self.quartet, self.notes = QuartetSteps(posterior), posterior.alignment.notes
        power = math.floor(max(self.quartet.logs) / math.log(10))
        self.unit = with_power_of_ten(f"1e{power}").removeprefix("1×")
        sizes = (math.exp(log - power * math.log(10)) for log in self.quartet.logs)
        self.priors = self.quartet.uneven_priors
        self.likelihoods = [
            Quantity(f"likelihood:{n}", f"likelihood({n})", _rounded(size, 1))
            for n, size in zip(NUMBERS, sizes, strict=True)
        ]
        self.weights = [
            Quantity.worked(f"weight:{n}", f"weight({n})", formulas.weight(prior, likelihood))
            for n, prior, likelihood in zip(NUMBERS, self.priors, self.likelihoods, strict=True)
        ]
        one, two, three = self.weights
        self.total = Quantity.worked("total", "total", one + two + three)
        self.posteriors = [
            Quantity.worked(f"share:{n}", f"posterior({n})", formulas.posterior(each, self.total))
            for n, each in zip(NUMBERS, self.weights, strict=True)
        ]
        self.columns = {"prior": self.priors, "likelihood": self.likelihoods}
        self.columns |= {WEIGHT: self.weights, "posterior": self.posteriors}
        table = replace(
            trees_table(self.columns, self.total), aside=f"likelihoods in units of {self.unit}"
        )
        sentence = "The posteriors add up to 1. The unit of the likelihoods cancels out."
        self.steps = [Step("Bayes’ rule", "", (sentence,), (table, *self.quartet.shapes), STYLE)]

    @cached_property
    def trials(self) -> list[RoundedTrial]:
        return _one_of_each_outcome(self.posterior)

    @property
    def recipe(self) -> Recipe:
        return Recipe("bayesian", {"alignment": self.posterior.alignment}, self.settings)


class BayesianExercise(Exercise):
    walk: ByHand
    kinds: ClassVar = {"posterior": "Bayes’ rule", "ratio": "Ratios", "verdict": "Accept or reject"}

    def __init__(self, walk: BayesianWalk | ByHand) -> None:
        super().__init__(walk if isinstance(walk, ByHand) else ByHand(walk.posterior))

    @property
    def task(self) -> str:
        weighing = (
            "Four taxa have three trees. Other evidence gives their priors. Their likelihoods are"
            " averaged over branch lengths, and given in one tiny unit, which cancels. Find each"
            " tree’s posterior probability."
        )
        judging = "Then, for each proposal of a chain, find its ratio R and say if it is accepted."
        return f"{weighing}\n{judging}" if self.walk.trials else weighing

    @property
    def formulas(self) -> dict[str, str]:
        return {
            "posterior": "posterior = prior × likelihood / total",
            "ratio": "R = exp(ln L proposed − ln L now) × prior ratio × Hastings ratio",
            "verdict": mistakes.RULE,
        }

    def data(self) -> Iterator[Part]:
        for panel in self.walk.quartet.shapes:
            yield Picture(panel.tree, caption=panel.title)

    def _blank(
        self, number: Quantity, prompt: str, slips: list[Mistake], trial: RoundedTrial | None = None
    ) -> Blank:
        question = NumberQuestion(
            name=number.key,
            kind="ratio" if trial else "posterior",
            prompt=prompt,
            quantity=number,
            style=STYLE,
            mistakes=slips,
            screen=(lambda _: trial.step()) if trial else None,
        )
        return Blank.of(question, [prompt])

    def _three_trees(self) -> Section:
        walk, sizes = self.walk, [each.value for each in self.walk.likelihoods]
        total = walk.total
        rows: list[list[SheetCell]] = [["", *walk.columns]]
        for n, prior, likelihood, weight, share in zip(
            NUMBERS, *walk.columns.values(), strict=True
        ):
            of_weight = mistakes.in_weight(prior.value, likelihood.value)
            of_share = mistakes.in_posterior(weight.value, total.value, likelihood.value, sizes)
            blanks = (
                self._blank(weight, f"What is prior × likelihood for tree {n}?", of_weight),
                self._blank(share, f"What is the posterior of tree {n}?", of_share),
            )
            rows.append([f"tree {n}", Given(prior), Given(likelihood), *blanks])
        summed = self._blank(total, "What is their total?", mistakes.in_total(sizes))
        rows.append(["total", None, None, summed, None])
        rows.append(["unit", None, Given(walk.unit), None, None])
        return Section("Three trees", [SheetTable("", rows, goes_down=True)])

    def _judging(self, trial: RoundedTrial) -> list[SheetCell]:
        """A column of the sheet."""
        name, rise = trial.title.lower(), trial.likelihood
        of_rise = mistakes.in_likelihood_ratio(trial.proposed.value, trial.now.value)
        of_ratio = mistakes.in_ratio(rise.value, trial.prior.value, trial.hastings.value)
        verdict = ChoiceQuestion(
            name=f"verdict:{trial.number}",
            kind="verdict",
            prompt=f"Does the chain accept or reject {name}?",
            read=_verdict_in,
            right=[trial.verdict],
            rule=mistakes.RULE,
            pointer="Compare the last two numbers in the table.",
            options=tuple(Option(each.capitalize(), each) for each in VERDICTS),
            mistakes=[mistakes.in_verdict(trial.draw.value, trial.ratio.value)],
            screen=lambda _: trial.step(),
        )
        return [
            name,
            Given(trial.now),
            Given(trial.proposed),
            self._blank(rise, f"What is the likelihood ratio of {name}?", of_rise, trial),
            Given(trial.prior),
            Given(trial.hastings),
            self._blank(trial.ratio, f"What is R for {name}?", of_ratio, trial),
            Given(trial.draw),
            Blank.for_name(trial.verdict, verdict, [verdict.prompt]),
        ]

    def ask(self) -> Iterator[Section]:
        yield self._three_trees()
        if trials := self.walk.trials:
            headings = ["", *(each.name for each in trials[0].numbers), "accept or reject"]
            rows = list(zip(headings, *map(self._judging, trials), strict=True))
            yield Section("Proposals", [SheetTable("", rows, goes_down=True, is_roomy=True)])
