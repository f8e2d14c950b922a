"""The steps of Bayesian inference: three trees, single proposals, and the whole chain."""

from collections.abc import Callable, Hashable, Sequence
from copy import copy
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import Any, Self

from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.tree import Tree
from phylostep.methods.bayesian.chain import Judged
from phylostep.methods.bayesian.chain_steps import ChainSteps
from phylostep.methods.bayesian.numbers import STYLE
from phylostep.methods.bayesian.quartet_steps import QuartetSteps
from phylostep.methods.bayesian.sampling import sampled
from phylostep.methods.bayesian.settings import MOST_BURN_IN, BayesianSettings
from phylostep.methods.bayesian.tally import SplitTally
from phylostep.methods.bayesian.target import Posterior
from phylostep.methods.bayesian.trial_steps import TrialSteps, starting_step
from phylostep.stepping.controls import Control
from phylostep.stepping.method import Recipe
from phylostep.stepping.step import Step
from phylostep.stepping.walk import PagePlan, Walk
from phylostep.substitution.families import models_for

TITLE = "Bayesian inference"
UNTIL_THEY_AGREE = "until they agree"
ROUNDS_OFFERED = 100, 1_000, 10_000
BURN_INS = range(0, MOST_BURN_IN + 1, 5)


def _trial_steps(trials: list[Judged], labels: tuple[str, ...]) -> list[Callable[[], Step]]:
    makers: list[Callable[[], Step]] = [partial(starting_step, trials[0], labels)]
    first_uneven = next(at for at, each in enumerate(trials) if each.proposal.hastings_ratio)
    for at, trial in enumerate(trials):
        is_after_a_gap = at > 0 and trial.rounds_before > trials[at - 1].rounds_before
        steps = TrialSteps(trial, at + 1, len(trials), labels, is_after_a_gap)
        makers += partial(steps.proposing, at == first_uneven), steps.deciding
    return makers


class BayesianWalk(Walk):
    title, style = TITLE, STYLE
    settings: BayesianSettings

    def __init__(self, alignment: Alignment, settings: BayesianSettings) -> None:
        self.posterior = Posterior.of(alignment, settings)
        self.samples, self.quartet = sampled(self.posterior), QuartetSteps(self.posterior)
        trials = _trial_steps(self.samples.watched, alignment.labels)
        self._opening = [cache(make) for make in (*self.quartet.makers, *trials)]
        self._sum_up(settings)

    def _sum_up(self, settings: BayesianSettings) -> None:
        """All that depends on the burn-in."""
        self.settings = settings
        self.tally = SplitTally(self.samples, settings.burn_in, self.posterior.labels)
        self.chain = ChainSteps(self.tally, settings)
        self.notes = tuple(self.posterior.notes())

    def __len__(self) -> int:
        return len(self._opening) + len(self.chain.makers)

    def explain(self, position: int) -> Step:
        makers: list[Callable[[], Step]] = [*self._opening, *self.chain.makers]
        return makers[position]()

    @property
    def recipe(self) -> Recipe:
        return Recipe("bayesian", {"alignment": self.posterior.alignment}, self.settings)

    @property
    def is_small(self) -> bool:
        """Or a dragged burn-in would have every step sent again."""
        return False

    @property
    def landmarks(self) -> Sequence[int]:
        return [*range(len(self.quartet.makers) + 1, len(self._opening), 2), len(self._opening)]

    @property
    def chapters(self) -> dict[str, int]:
        return {"Four taxa": 0, "Proposals": len(self.quartet.makers), "Chain": len(self._opening)}

    def likeness(self, position: int) -> Hashable:
        is_shared = position < len(self._opening)
        return id(self._opening if is_shared else self), position

    @property
    def why_no_result(self) -> str:
        return self.chain.why_no_result

    def check_converged(self) -> None:
        if self.why_no_result:
            raise InputError(self.why_no_result)

    @property
    def trees(self) -> Sequence[Tree]:
        return () if self.why_no_result else (self.chain.tree,)

    @property
    def sample_of_trees(self) -> Sequence[Tree]:
        self.check_converged()
        return self.tally.trees

    @property
    def summary(self) -> str:
        tally = self.tally
        return self.why_no_result or (
            f"Two runs of {self.samples.rounds:,} rounds agree to within {tally.gaps.max():.1f}"
            f" points, and the least effective sample size is"
            f" {min(each.size for each in tally.effective_sizes):,.0f}."
        )

    @cached_property
    def _lengths_offered(self) -> dict[str, int | None]:
        counts = sorted({*ROUNDS_OFFERED, self.settings.rounds or ROUNDS_OFFERED[0]})
        return {UNTIL_THEY_AGREE: None} | {f"{count:,}": count for count in counts}

    @property
    def controls(self) -> tuple[Control, ...]:
        first, rounds, end = len(self._opening), self.settings.rounds, len(self)
        length, lengths = f"{rounds:,}" if rounds else UNTIL_THEY_AGREE, [*self._lengths_offered]
        burn_in, stops, model = self.settings.burn_in, list(BURN_INS), self.posterior.model
        titles = models_for(self.posterior.alignment.kind) | {model.name: model.title}
        return (
            Control("menu", "model", "Model", model.title, list(titles.values())),
            Control("menu", "rounds", "Rounds", length, lengths, steps=(first, end)),
            Control("slider", "burn_in", "Burn-in, %", burn_in, stops, steps=(first + 1, end)),
        )

    @property
    def page_plan(self) -> PagePlan:
        menus = [each for each in self.controls if each.kind == "menu"]
        others = [(m.name, each) for m in menus for each in m.options if each != m.value]
        return PagePlan(too_slow=others, first="burn_in")

    def with_setting(self, name: str, value: Any) -> Self:
        settings = self.settings
        match name:
            case "burn_in":
                walk = copy(self)
                walk._sum_up(replace(settings, burn_in=value))
                return walk
            case "model":
                is_same = value == self.posterior.model.title
                settings = settings if is_same else settings.with_model(value)
            case "rounds":
                settings = replace(settings, rounds=self._lengths_offered.get(value, value))
            case _:
                return super().with_setting(name, value)
        return self if settings == self.settings else type(self)(self.posterior.alignment, settings)
