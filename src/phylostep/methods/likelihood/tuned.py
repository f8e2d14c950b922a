"""A tree and a model as the user has set and dragged them, before any step is told."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from phylostep.calculation.memory import briefly_remembered
from phylostep.data.errors import InputError
from phylostep.data.exact import Numbers
from phylostep.data.tree import Tree
from phylostep.methods.evolution.fitting import check_size
from phylostep.methods.evolution.partials import Sites
from phylostep.methods.evolution.pruning import Pruned
from phylostep.methods.likelihood.chances import STYLE
from phylostep.methods.likelihood.curve import Curve
from phylostep.methods.likelihood.dials import Dial, dials_of
from phylostep.methods.likelihood.given import on_values
from phylostep.methods.likelihood.numbers import class_names
from phylostep.methods.likelihood.pair import TwoSequences
from phylostep.methods.scoring.ancestry import node_names
from phylostep.methods.scoring.columns import Columns
from phylostep.stepping.method import Choices, Recipe
from phylostep.stepping.settings import number_within, option_named
from phylostep.stepping.step import Choice
from phylostep.stepping.walk import Walk
from phylostep.substitution.model import SubstitutionModel, notes_on
from phylostep.substitution.settings import ModelSettings
from phylostep.trees.lengths import lengths_of

LONGEST_DRAGGED = 1e6


@dataclass(frozen=True)
class Tuning(Choices):
    only_for_show: ClassVar = ("varied", "apart", "rate_class")

    lengths: tuple[tuple[int, float], ...] = ()
    """The branches that have been dragged, each named by the node below it."""
    varied: str = ""
    """The dial whose curve is shown, if not the longest branch's."""
    apart: float | None = None
    """The guess for the opening two sequences, if not their distance on the tree."""
    rate_class: str = ""
    """The one that is stepped through, if not the one whose rate is nearest 1."""


class Lasting:
    """What a drag leaves as it is, and so the walks of one run share."""

    def __init__(self, tree: Tree, columns: Columns, fitted_under: ModelSettings | None) -> None:
        self.tree, self.columns, self.lengths = tree, columns, lengths_of(tree)
        self.fitted_under = fitted_under
        """None if the lengths were given."""
        self.shape = replace(tree, lengths=(None,) * len(tree.lengths))
        self.names = node_names(tree, columns.alignment, symbols=("L", "P"))
        self.sites = Sites.of(columns.patterns)
        self.pair = TwoSequences(tree, columns.patterns)
        self.usual_dial = Dial("length", int(self.lengths.argmax()), "").name
        self.curve: dict[Hashable, Curve] = {}
        """The last one, by all that it depends on."""

    @briefly_remembered
    def model(self, settings: ModelSettings) -> SubstitutionModel:
        model = SubstitutionModel.of(settings, self.columns.alignment)
        check_size(self.columns.patterns, model)
        return model


class TunedWalk(Walk):
    title = "Likelihood"
    style = STYLE
    settings: ModelSettings

    def __init__(
        self, lasting: Lasting, settings: ModelSettings, tuning: Tuning, is_first: bool = False
    ) -> None:
        self.lasting, self.settings = lasting, settings
        self.tuning, self.is_first = tuning, is_first
        self.columns, self.names, self.pair = lasting.columns, lasting.names, lasting.pair
        self.alignment, self.model = self.columns.alignment, lasting.model(settings)
        lengths = lasting.lengths.copy()
        for node, length in tuning.lengths:
            at = number_within("A branch", node, 0, len(lengths) - 1, whole=True)
            lengths[at] = number_within("A length", length, 0, LONGEST_DRAGGED)
        if tuning.apart is not None:
            number_within("A length", tuning.apart, 0, LONGEST_DRAGGED)
        self.tree = replace(lasting.tree, lengths=(*lengths.tolist(), None))
        self.tips = len(self.tree.labels)
        self.pruned = Pruned(lasting.sites, self.model, lasting.tree.children, lengths)
        self.dials = dials_of(self.model, self.names)
        self.dial = self.dials.get(tuning.varied) or self.dials[lasting.usual_dial]
        self.notes = (
            *self.alignment.notes,
            *notes_on(self.model, settings, self.alignment),
            *on_values(lasting.tree, self.model, settings),
        )

    @property
    def recipe(self) -> Recipe:
        inputs = {"tree": self.lasting.tree, "alignment": self.alignment}
        tuning = self.tuning
        if self.lasting.fitted_under not in (None, self.settings):
            # A script that starts from these settings would fit other lengths.
            tuning = replace(tuning, lengths=tuple(enumerate(self.pruned.lengths.tolist())))
        return Recipe("likelihood", inputs, self.settings, tuning)

    @property
    def trees(self) -> Sequence[Tree]:
        return (self.tree,)

    @property
    def summary(self) -> str:
        said = f"Log likelihood {STYLE.text(self.pruned.log_likelihood)} under {self.model.title}."
        return f"{said} {self.about_the_impossible}".strip()

    @cached_property
    def site_logs(self) -> Numbers:
        return self.pruned.pattern_log_likelihoods[self.columns.patterns.pattern_of_site]

    @property
    def result_rows(self) -> Iterable[Sequence[str | float]]:
        yield "site", "log_likelihood"
        for site, log in enumerate(self.site_logs.tolist()):
            yield self.alignment.number(site), log

    @property
    def about_the_impossible(self) -> str:
        if not len(sites := np.flatnonzero(np.isinf(self.site_logs))):
            return ""
        return (
            f"The likelihood is 0, since {self.alignment.spoken(sites[0])} needs a change on a"
            " branch of length 0. Lengthen that branch, or give the tree without lengths."
        )

    def with_choices(self, choices: Tuning) -> Self:
        return self if choices == self.tuning else type(self)(self.lasting, self.settings, choices)

    def _tuned(self, settings: ModelSettings | None = None, **changes: Any) -> Self:
        return type(self)(self.lasting, settings or self.settings, replace(self.tuning, **changes))

    def _with_lengths(self, lengths: dict[int, float], **changes: Any) -> Self:
        wanted = sorted((dict(self.tuning.lengths) | lengths).items())
        dragged = tuple((node, float(t)) for node, t in wanted if t != self.lasting.lengths[node])
        return self._tuned(lengths=dragged, **changes)

    def with_setting(self, name: str, value: Any) -> Self:
        if name == "model":
            return self._tuned(self.settings.with_model(value))
        if name == "rate_class":
            return self._tuned(rate_class=option_named("class", value, self.classes))
        if name == "varied":
            names = {dial.label: name for name, dial in self.dials.items()}
            label = value if value in names else option_named("number", value, list(names))
            return self._tuned(varied=names[label])
        if name == "apart":
            value = number_within("A length", value, 0, LONGEST_DRAGGED)
            if self.tips > 2:
                return self._tuned(apart=float(value))
            path = self.pair.path
            return self._with_lengths(dict.fromkeys(path, value / len(path)))
        if not (dial := self.dials.get(name)):
            raise InputError(f'{self.title} has no setting "{name}".')
        if dial.node is not None:
            length = number_within("A length", value, 0, LONGEST_DRAGGED)
            return self._with_lengths({dial.node: length}, varied=name)
        return self._tuned(replace(self.settings, **dial.set_in(self.model, value)), varied=name)

    def choose(self, position: int, choice: Choice) -> Self:
        if choice == "peak":
            return self.with_setting(self.dial.name, float(f"{self.curve.peak:.4g}"))
        return self._tuned(lengths=()) if choice == "restore" else super().choose(position, choice)

    @property
    def apart(self) -> float:
        on_tree = float(self.pruned.lengths[self.pair.path].sum())
        return on_tree if self.tuning.apart is None else self.tuning.apart

    @cached_property
    def classes(self) -> list[str]:
        return class_names(self.model.class_rates)

    @cached_property
    def rate_class(self) -> int:
        if self.tuning.rate_class in self.classes:
            return self.classes.index(self.tuning.rate_class)
        rates = self.model.class_rates
        return int(np.where(rates > 0, abs(rates - 1), np.inf).argmin())

    @cached_property
    def curve(self) -> Curve:
        dial, kept, value = self.dial, self.lasting.curve, self.dial.value_in(self.pruned)
        others = tuple(each for each in self.tuning.lengths if each[0] != dial.node)
        is_branch = dial.node is not None
        settings = {} if is_branch else dial.set_in(self.model, 0)
        key = dial, others, repr(vars(self.settings) | settings)
        if key not in kept or value > kept[key].stops[-1]:
            given = float(self.lasting.lengths[dial.node]) if is_branch else 0
            kept.clear()
            kept[key] = dial.curve(self.pruned, max(2 * given, value))
        return kept[key]
