"""From frequencies and exchanges to rates, and from rates to the chances on a branch."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

from phylostep.calculation.expression import Quantity
from phylostep.calculation.memory import remembered
from phylostep.calculation.number_style import FLOAT_NOISE, NumberStyle
from phylostep.data.errors import InputError
from phylostep.methods.substitution_model import settings as sliders
from phylostep.methods.substitution_model.numbers import ModelNumbers
from phylostep.methods.substitution_model.panels import SITES, Cell, Pictures
from phylostep.methods.substitution_model.settings import LENGTHS, STOPS, LessonSettings, Watching
from phylostep.stepping.controls import Control
from phylostep.stepping.method import Recipe, option_at
from phylostep.stepping.outline import Outline, OutlinedWalk
from phylostep.stepping.panels import Panel
from phylostep.stepping.settings import option_named
from phylostep.stepping.step import Prose, Step, Tip
from phylostep.stepping.walk import PagePlan
from phylostep.substitution.families import models_for, parameters_of

NOUNS = {"dna": "base", "protein": "amino acid", "morphology": "state"}
SHORT, LONG = 0.05, 2
TITLES = tuple(title for kind in NOUNS for title in models_for(kind).values())
NOTHING_YET = Watching()


class ModelWalk(OutlinedWalk):
    title = "Models of substitution"
    style = NumberStyle(3, FLOAT_NOISE, prefers_fractions=False, is_exact=False, whole_digits=1)
    settings: LessonSettings

    def __init__(self, settings: LessonSettings, watching: Watching = NOTHING_YET) -> None:
        self.settings, self.watching = settings, watching
        self.model = model = sliders.model_for(settings, watching.counted)
        self.noun, self.start = NOUNS[model.kind], watching.start
        self.numbers = ModelNumbers(model, float(settings.length))
        option_at(model.states, self.start)
        self.pictures = Pictures(self.numbers, self.start)
        self.way = self.start, self.pictures.ends[0]
        self.first, self.last = (model.states[each] for each in self.way)
        self.notes = watching.notes

    @property
    def recipe(self) -> Recipe:
        return Recipe("substitution_model", {}, self.settings, self.watching)

    def with_choices(self, choices: Watching) -> Self:
        return type(self)(self.settings, choices)

    @property
    def is_small(self) -> bool:
        return True

    @property
    def summary(self) -> str:
        return f"{self.model.in_words}, on a branch of length {self.settings.length:g}."

    @property
    def result_rows(self) -> Iterator[Sequence[str | float]]:
        states = self.numbers.states
        yield "from", *self.model.states
        for start, name in enumerate(self.model.states):
            yield name, *(float(self.numbers.overall(start, end).value) for end in states)

    def outline(self) -> Outline:
        steps: Outline = {
            "branch": self.branch,
            "shares": self.shares,
            "exchanges": self.exchanges,
            "rates": self.rates,
            "guess": self.guess,
            "probabilities": self.probabilities,
        }
        classes: Outline = {"classes": self.classes} if self.numbers.has_classes else {}
        return steps | classes | {"hidden": self.hidden}

    def likeness(self, position: int) -> Hashable:
        model, name = self.model, self.name_at(position)
        is_timeless = name in ("exchanges", "rates")
        by_class = None if is_timeless or name == "guess" else model.class_rates.tobytes()
        length = None if is_timeless else self.settings.length
        return name, model.name, model.rate_matrix.tobytes(), by_class, length, self.start

    @cached_property
    def controls(self) -> tuple[Control, ...]:
        model, at, end = self.model, self.positions, len(self)
        hint = "Expected changes per site"
        length = Control("slider", "length", "Branch length", self.settings.length, LENGTHS, hint)
        start = Control("menu", "start", "From", self.first, model.states)
        by_class = [c for n in ("alpha", "invariable") for c in sliders.parameter_slider(model, n)]
        first_with_start = at["guess" if self.pictures.is_square else "exchanges"]
        menu = Control(
            "menu", "model", "Model", model.title, [*dict.fromkeys([*TITLES, model.title])]
        )
        spans = [
            ([menu], 0, end),
            ([length], 0, 1),
            ([length], at["guess"], end),
            (sliders.share_sliders(model), at["shares"], at["exchanges"]),
            (sliders.exchange_sliders(model), at["exchanges"], at["guess"]),
            (sliders.parameter_slider(model, "kappa"), at["exchanges"], at["probabilities"] + 1),
            (by_class, at["probabilities"] + 1, end),
            ([start], first_with_start, end - 1),
        ]
        return tuple(replace(c, steps=(first, stop)) for group, first, stop in spans for c in group)

    @cached_property
    def page_plan(self) -> PagePlan:
        """A page holds every length for each value of one parameter, and others if it has room."""
        controls = {each.name: each for each in self.controls}
        moving = [name for name in ("alpha", "kappa", "invariable") if name in controls][:1]
        needed = {
            name: sorted({controls[name].value, *controls[name].options})
            for name in ("length", *moving)
        }
        fixed = [each for name, each in controls.items() if name not in (*needed, *STOPS, "start")]
        too_slow = [(each.name, o) for each in fixed for o in each.options if o != each.value]
        return PagePlan(needed, too_slow=too_slow)

    @remembered
    def with_setting(self, name: str, value: Any) -> Self:
        """A saved page asks for each of its variants many times."""
        if any((each.name, each.value) == (name, value) for each in self.controls):
            return self
        if name == "start":
            place = self.model.states.index(option_named(self.noun, value, self.model.states))
            return self.with_choices(replace(self.watching, start=place))
        if name not in (*vars(self.settings), *(each.name for each in self.controls)):
            raise InputError(f'{self.model.title} has no setting "{name}".')
        settings = sliders.changed(self.settings, self.model, name, value)
        is_same = sliders.model_for(settings, self.watching.counted).states == self.model.states
        return type(self)(settings, replace(self.watching, start=self.start if is_same else 0))

    def _step(
        self, title: str, prose: Prose, panels: Sequence[Panel], *featured: Quantity, at: str = ""
    ) -> Step:
        step = Step(title, self.model.title, prose, tuple(panels), self.style, featured)
        return replace(step, marks={at: "chosen"}) if at else step

    def branch(self) -> Step:
        sequences, count = self.pictures.sequences()
        prose: Prose = (
            f"A model is a set of dice for evolution. In {self.model.family.title},"
            f" {self.model.family.about}. This branch gives a site ",
            self.numbers.t,
            " changes on average, and this throw left ",
            count,
            f" of {SITES} sites different.",
            Tip(" Drag the branch length, and watch."),
        )
        return self._step("A sequence evolves", prose, [sequences, self.pictures.differing()])

    def shares(self) -> Step:
        model, noun = self.model, self.noun
        if self.settings.frequencies:
            source = "Here they are as you set them."
        elif "frequencies" in parameters_of(model.name) and self._is_counted:
            source = "Here they are counted in your alignment."
        elif "frequencies" in model.family.takes:
            source = "These are made up; with real data they are counted."
        elif model.frequencies.std() < FLOAT_NOISE:
            source = f"In {model.family.title} they are all equal."
        else:
            source = f"{model.family.title} comes with these, from many real proteins."
        prose = (
            f"First, how common is each {noun}? These shares, written π, add up to 1, and evolution"
            f" keeps them steady. {source}",
        )
        return self._step("How common?", prose, self.pictures.shares())

    @property
    def _is_counted(self) -> bool:
        return len(self.watching.counted) == len(self.model.states)

    @property
    def _exchanges(self) -> tuple[str, str, Cell]:
        return "Exchanges", "s", lambda a, b: "" if a == b else self.numbers.exchange(a, b)

    @property
    def _rates(self) -> tuple[str, str, Cell]:
        return "Rates", "Q", self.numbers.rate

    def exchanges(self) -> Step:
        model = self.model
        if model.kappa is not None:
            words = (
                "A transition (A↔G or C↔T) swaps two bases of the same shape, and gets the number"
                " κ. The others are transversions, and get 1."
            )
        elif model.rates is not None:
            words = "GTR gives each of the six pairs its own number. Only their ratios matter."
            words += "" if self.settings.rates else " These are made up."
        elif self.numbers.is_even:
            words = f"{model.family.title} has no favourites: every pair gets 1."
        else:
            words = "Amino acids that are alike swap most easily, as counted in many real proteins."
        prose = (f"Next, how readily does each pair swap, in either direction? {words}",)
        return self._step("How readily?", prose, self.pictures.tables(self._exchanges))

    def rates(self) -> Step:
        rate = self.numbers.rate(*self.way)
        prose = (
            f"A rate is a speed. {self.first} turns into {self.last} faster if they swap readily,"
            f" and if {self.last} is common. Dividing by μ = ",
            self.numbers.mean_rate,
            " sets the clock to one change per site on a branch of length 1. The number below 0 is"
            f" how fast {self.first} is lost.",
        )
        tables = self.pictures.tables(self._exchanges, self._rates)
        if self.pictures.is_square:
            tables = (
                replace(tables[0], rows=[*tables[0].rows, self.pictures.shares_row()]),
                tables[1],
            )
        return self._step("The rate matrix", prose, tables, rate, at=rate.key)

    def guess(self) -> Step:
        guess, truth = self.numbers.guess(*self.way), self.numbers.probability(*self.way)
        prose: Prose = (
            f"Speed times time is a first guess at the chance that {self.first} ends as"
            f" {self.last}: ",
            guess,
            ". The truth is ",
            truth,
            ". They agree on a short branch, but on a long one a site can change again, or change"
            " back.",
        )
        if guess.value > 1:
            prose += (" A guess above 1 cannot even be a probability!",)
        panels = *self.pictures.tables(self._rates), self.pictures.guess()
        return self._step(
            "A first guess", prose, panels, guess, at=self.numbers.rate(*self.way).key
        )

    def probabilities(self) -> Step:
        numbers, length, first = self.numbers, self.settings.length, self.first
        stay, change = numbers.probability(self.start, self.start), numbers.probability(*self.way)
        site = "a site of the mean rate" if numbers.has_classes else "a site"
        if length <= SHORT:
            moral = "So short a branch leaves almost everything as it was."
        elif length >= LONG:
            moral = "The start is being forgotten: each chance is nearing its frequency π."
        else:
            moral = "The longer the branch, the less the start matters."
        prose: Prose = (
            f"P allows for any number of changes. If {site} starts as {first}, it ends as {first}"
            " with probability ",
            stay,
            f", and as {self.last} with ",
            change,
            f". {moral}",
        )
        tables = self.pictures.tables(self._rates, ("Probabilities", "P", numbers.probability))
        featured = change, *numbers.memories(self.start)
        panels = *tables, self.pictures.curves()
        return self._step("Rates become probabilities", prose, panels, *featured, at=change.key)

    def classes(self) -> Step:
        model, stay = self.model, self.numbers.overall(self.start, self.start)
        words = []
        if model.invariable is not None:
            words.append("With +I some sites cannot change, and the rest make up for them.")
        if model.alpha is not None:
            words.append("With +G there are four speeds: the smaller α, the more they differ.")
        prose = (
            f"Real sites do not all change at one speed. {' '.join(words)} We cannot tell a site's"
            " class, so we take the mean.",
        )
        return self._step("Slow and fast sites", prose, self.pictures.classes(), stay)

    def hidden(self) -> Step:
        numbers = self.numbers
        prose: Prose = (
            "A site has had ",
            numbers.t,
            " changes on average, yet we expect only a share ",
            numbers.differing,
            " of sites to differ. Later changes cover up earlier ones, and a model lets us allow"
            " for what we cannot see.",
        )
        title = "Mean probabilities" if numbers.has_classes else "Probabilities"
        panels = *self.pictures.tables((title, "P", numbers.overall)), self.pictures.saturation()
        return self._step("Hidden changes", prose, panels, numbers.differing)
