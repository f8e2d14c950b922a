"""Bayes' rule on the three trees of four taxa."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial

import numpy as np

from phylostep.calculation.expression import Quantity, Sum
from phylostep.calculation.tiny import from_log
from phylostep.data.wording import listed
from phylostep.methods.bayesian import formulas
from phylostep.methods.bayesian.numbers import STYLE, from_its_log
from phylostep.methods.bayesian.quartet import TAXA, Averaged, three_trees
from phylostep.methods.bayesian.target import Posterior
from phylostep.stepping.panels import AlignmentPanel, Panel, TreePanel
from phylostep.stepping.step import Prose, Step
from phylostep.stepping.tables import Row, TablePanel
from phylostep.trees.showing import branch_of, shape_panel

STAGE = "Four taxa"
NUMBERS = 1, 2, 3
WEIGHT = "prior × likelihood"
FAVOURED, OTHERS = Fraction(3, 5), Fraction(1, 5)


def trees_table(columns: Mapping[str, Sequence[Quantity]], total: Quantity | None) -> TablePanel:
    """A row for each tree. The `total` is that of the weights."""
    rows = [Row(f"tree {n}", [cells[n - 1] for cells in columns.values()]) for n in NUMBERS]
    if total:
        rows.append(Row("total", [total if heading == WEIGHT else "" for heading in columns]))
    return TablePanel("The three trees", list(columns), rows)


class QuartetSteps:
    def __init__(self, posterior: Posterior) -> None:
        self.posterior = posterior
        self.makers = [
            self._trees,
            self._prior,
            self._likelihood,
            self._average,
            self._posterior,
            self._other_prior,
        ]

    @cached_property
    def averaged(self) -> list[Averaged]:
        return three_trees(self.posterior)

    @property
    def logs(self) -> list[float]:
        return [each.log_likelihood for each in self.averaged]

    @cached_property
    def shapes(self) -> list[TreePanel]:
        trees = (replace(t.tree, lengths=(None,) * len(t.tree.parents)) for t in self.averaged)
        return [shape_panel(tree, f"Tree {n}") for n, tree in zip(NUMBERS, trees, strict=True)]

    @property
    def _even_priors(self) -> list[Quantity]:
        return [Quantity(f"prior:{n}", f"prior({n})", Fraction(1, 3)) for n in NUMBERS]

    @property
    def uneven_priors(self) -> list[Quantity]:
        """They favour the tree that the data do not."""
        least = 1 + int(np.argmin(self.logs))
        return [
            Quantity(f"uneven prior:{n}", f"prior({n})", FAVOURED if n == least else OTHERS)
            for n in NUMBERS
        ]

    @cached_property
    def _likelihoods(self) -> list[Quantity]:
        def likelihood(n: int, tree: Averaged) -> Quantity:
            def term(at: int) -> Quantity:
                meaning = "its likelihood × the share of the prior that it stands for"
                log = float(tree.log_terms[at])
                return from_its_log(f"set:{n}:{at}", f"set {at + 1:,}", log, None, meaning)

            count, log = len(tree.log_terms), tree.log_likelihood
            words = f"sum over {count:,} sets of lengths of likelihood × share of the prior"
            terms = partial(Sum, words, count, term, from_log(log))
            return from_its_log(f"likelihood:{n}", f"likelihood({n})", log, terms)

        return list(map(likelihood, NUMBERS, self.averaged))

    def _weighed(self, priors: list[Quantity]) -> tuple[TablePanel, list[Quantity], Quantity]:
        """The table, the posteriors and the total. Their values are found from logarithms."""
        logs = [math.log(each.value) + log for each, log in zip(priors, self.logs, strict=True)]
        whole = float(np.logaddexp.reduce(logs))
        weights, posteriors = [], []
        for n, prior, likelihood in zip(NUMBERS, priors, self._likelihoods, strict=True):
            product = partial(formulas.weight, prior, likelihood)
            weights.append(
                from_its_log(f"weight {prior.key}", f"weight({n})", logs[n - 1], product)
            )
        one, two, three = weights
        total = from_its_log(f"total {one.key}", "total", whole, lambda: one + two + three)
        for n, weight in zip(NUMBERS, weights, strict=True):
            share, log = partial(formulas.posterior, weight, total), logs[n - 1] - whole
            posteriors.append(from_its_log(f"share {weight.key}", f"posterior({n})", log, share))
        columns = {"prior": priors, "likelihood": self._likelihoods, WEIGHT: weights}
        return trees_table(columns | {"posterior": posteriors}, total), posteriors, total

    def _step(self, title: str, prose: Prose, table: Panel, *featured: Quantity) -> Step:
        return Step(title, STAGE, prose, (table, *self.shapes), STYLE, featured)

    def _trees(self) -> Step:
        alignment = self.posterior.alignment
        which = (
            "Four taxa" if len(alignment) == TAXA else "We start with the first four taxa, which"
        )
        sentence = f"{which} can be related in just three ways. How probable is each of them?"
        data = AlignmentPanel("The data", alignment, range(TAXA), most_sites=12)
        return self._step("Three trees", (sentence,), data)

    def _prior(self) -> Step:
        sentence = (
            "The prior is how probable we hold each tree to be before we see the data. We have no"
            " reason to favour one, so each gets a third."
        )
        return self._step("The prior", (sentence,), trees_table({"prior": self._even_priors}, None))

    @property
    def _as_drawn(self) -> list[Quantity]:
        return [
            from_its_log(
                f"drawn:{n}", f"likelihood({n}), these lengths", t.log_likelihood_as_drawn, None
            )
            for n, t in zip(NUMBERS, self.averaged, strict=True)
        ]

    def _with_lengths(self, title: str, prose: Prose, table: Panel, *featured: Quantity) -> Step:
        panels = [
            replace(shape, branch=partial(branch_of, t.tree, key=shape.title), numbers_matter=True)
            for shape, t in zip(self.shapes, self.averaged, strict=True)
        ]
        return Step(title, STAGE, prose, (table, *panels), STYLE, featured)

    def _likelihood(self) -> Step:
        sentence = (
            "A tree’s likelihood is the chance that it would give exactly these data. It depends on"
            " the branch lengths. Here it is for lengths that suit each tree well."
        )
        table = trees_table({"prior": self._even_priors, "these lengths": self._as_drawn}, None)
        return self._with_lengths("The likelihood", (sentence,), table)

    def _average(self) -> Step:
        posterior = self.posterior
        sentence = (
            "But we do not know the lengths. So we average the likelihood over all lengths, good"
            " and bad, each counting as much as its own prior says: short ones most, with a mean of"
            f" {posterior.settings.mean_length:g}."
        )
        if posterior.free:
            values = {name: getattr(posterior.model, name) for name in posterior.free}
            held = ["equal rates" if n == "rates" else f"{n} = {v:g}" for n, v in values.items()]
            sentence += f" Here we assume {listed(held)}; later the model’s numbers will vary too."
        columns = {"prior": self._even_priors, "these lengths": self._as_drawn}
        table = trees_table(columns | {"all lengths": self._likelihoods}, None)
        best = self._likelihoods[int(np.argmax(self.logs))]
        return self._with_lengths("Average over the lengths", (sentence,), table, best)

    def _posterior(self) -> Step:
        table, posteriors, total = self._weighed(self._even_priors)
        best = int(np.argmax(self.logs))
        prose = (
            "Bayes’ rule: multiply each prior by its likelihood, and divide by the total so that"
            " the three add up to 1. That is the posterior, how probable a tree is once we have"
            f" seen the data. For tree {best + 1} it is ",
            posteriors[best],
            ".",
        )
        step = self._step("The posterior", prose, table, total, posteriors[best])
        return replace(step, marks={posteriors[best].key: "chosen"})

    def _other_prior(self) -> Step:
        least = int(np.argmin(self.logs))
        table, posteriors, _ = self._weighed(self.uneven_priors)
        prose = (
            f"Had other evidence made us favour tree {least + 1}, its posterior would be ",
            posteriors[least],
            " in place of ",
            self._weighed(self._even_priors)[1][least],
            ". The more the data say, the less the prior matters. We go on with equal priors.",
        )
        step = self._step("Another prior", prose, table, posteriors[least])
        return replace(step, marks={posteriors[least].key: "chosen"})
