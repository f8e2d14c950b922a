"""Every number of pruning at one site, each with its arithmetic."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product

import numpy as np

from phylostep.calculation.expression import Quantity, Sum, Term
from phylostep.calculation.memory import remembered
from phylostep.calculation.tiny import from_log
from phylostep.calculation.worked_line import MOST_TERMS_WRITTEN
from phylostep.data.exact import Numbers
from phylostep.data.tree import Tree
from phylostep.methods.evolution.formulas import along_branch, at_node, at_root, over_classes
from phylostep.methods.evolution.partials import Partial, Sites
from phylostep.methods.evolution.pruning import Pruned
from phylostep.methods.likelihood import formulas
from phylostep.methods.likelihood.chances import even_chance, is_even, small
from phylostep.methods.scoring.columns import Columns

MOST_STATES_WRITTEN = 5

History = tuple[int, ...]
"""A state for each ancestor."""


def _logs(partial: Partial) -> Numbers:
    """By state, of one class and one pattern."""
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(partial.values[0, :, 0]) + partial.log_scale)


def _array(quantities: Sequence[Quantity]) -> Numbers:
    array = np.empty(len(quantities), dtype=object)
    array[:] = quantities
    return array


def _summed(
    formula: Callable[[Term, Term], Term],
    pairs: Sequence[tuple[Quantity, Quantity]],
    description: str,
    value: float,
) -> Term:
    """A formula that adds up products. Of many, the largest are written."""

    def of(some: Sequence[tuple[Quantity, Quantity]]) -> Term:
        return formula(*(_array(side) for side in zip(*some, strict=True)))

    if len(pairs) <= MOST_STATES_WRITTEN:
        return of(pairs)
    falling = sorted(pairs, key=lambda pair: -pair[0].value * pair[1].value)
    return Sum(description, len(pairs), lambda at: of([falling[at]]), value)


class SiteNumbers:
    """Partial likelihoods are those of one class of rates, and all else is over all classes."""

    def __init__(
        self,
        whole: Pruned,
        tree: Tree,
        names: Sequence[str],
        columns: Columns,
        column: int,
        rate_class: int,
    ) -> None:
        self.whole, self.tree, self.names, self.columns = whole, tree, names, columns
        self.column, self.rate_class, self.model = column, rate_class, whole.model
        self.pattern, self.words = int(columns.pattern_of[column]), columns.words(column)
        self.states, self.tips = range(len(self.model.states)), len(tree.labels)
        self.classes = range(len(self.model.class_rates))
        self.name = columns.name(column)

    @cached_property
    def alone(self) -> Pruned:
        allowed = self.whole.sites.allowed[:, :, [self.pattern]]
        return replace(self.whole, sites=Sites(allowed, np.ones(1)))

    @remembered
    def in_class(self, rate_class: int) -> Pruned:
        """Pruned apart, since one class may be past a float's range beside another."""
        model = replace(self.model, alpha=None, invariable=None)
        lengths = self.whole.lengths * self.model.class_rates[rate_class]
        return replace(self.alone, model=model, lengths=lengths)

    @property
    def pruned(self) -> Pruned:
        return self.in_class(self.rate_class)

    def logs(self, node: int) -> Numbers:
        return _logs(self.pruned.partials[node])

    def worth_writing(self, sizes: Numbers) -> list[int]:
        """The states, or of many the largest few, in their order."""
        count = len(sizes) if len(sizes) <= MOST_STATES_WRITTEN else MOST_STATES_WRITTEN - 1
        return sorted(np.argsort(-sizes, kind="stable")[:count].tolist())

    def allowed(self, tip: int) -> list[int]:
        return np.flatnonzero(self.alone.sites.allowed[tip]).tolist()

    @remembered
    def chance(self, node: int, start: int, end: int) -> Quantity:
        """Along the branch above a node."""
        length = float(self.pruned.lengths[node])
        if is_even(self.model):
            return even_chance(length, len(self.states), start == end)
        return small(
            f"P:{length}:{start}:{end}",
            f"P({self.words[start]}→{self.words[end]},{length:.3g})",
            float(self.pruned.changes[node, 0, start, end]),
            meaning=f"what the rates of {self.model.family.title} give on a branch of this length",
        )

    def frequency(self, state: int) -> Quantity:
        word, value = self.words[state], float(self.model.frequencies[state])
        return small(f"π:{state}:{word}", f"π({word})", value, meaning=f"how common {word} is")

    @remembered
    def partial(self, node: int, state: int) -> Quantity:
        key, name = f"L:{self.column}:{node}:{state}", f"L({self.names[node]},{self.words[state]})"
        value = from_log(self.logs(node)[state])
        if node < self.tips:
            return small(key, name, value, meaning="1 for a state that the leaf may have")

        def multiplied() -> Term:
            first, *others = (self.down(child, state) for child in self.tree.children[node])
            if len(others) >= MOST_TERMS_WRITTEN:
                log = _logs(self.pruned.sent[self.tree.children[node][0]])[state]
                rest = from_log(self.logs(node)[state] - log) if log > -np.inf else 0.0
                others = [small(f"{key}:rest", f"the other {len(others):,} children", rest)]
            for other in others:
                first = at_node(first, other)
            return first

        return small(key, name, value, multiplied, nodes=(node,))

    @remembered
    def down(self, node: int, start: int) -> Quantity:
        """The chance of all that is below a branch, given the state at its top."""
        ends = self.allowed(node) if node < self.tips else self.states
        if len(ends) == 1:
            return self.chance(node, start, ends[0])
        value = from_log(_logs(self.pruned.sent[node])[start])

        def added() -> Term:
            pairs = [(self.chance(node, start, end), self.partial(node, end)) for end in ends]
            return _summed(along_branch, pairs, f"sum of P × L({self.names[node]})", value)

        key = f"down:{self.column}:{node}:{start}"
        name = f"down({self.names[node]},{self.words[start]})"
        return small(key, name, value, added, branches=(node,))

    def _at_root(self, value: float) -> Term:
        pairs = [(self.frequency(s), self.partial(self.tree.root, s)) for s in self.states]
        return _summed(at_root, pairs, f"sum of π × L({self.names[-1]})", value)

    def class_name(self, rate_class: int) -> str:
        return class_names(self.model.class_rates)[rate_class]

    def class_share(self, rate_class: int) -> Quantity:
        name, value = f"share({self.class_name(rate_class)})", self.model.class_shares[rate_class]
        return small(f"share:{rate_class}", name, float(value), meaning="of all the sites")

    def class_rate(self, rate_class: int) -> Quantity:
        name, value = f"rate({self.class_name(rate_class)})", self.model.class_rates[rate_class]
        meaning = "what this class multiplies every branch’s length by"
        return small(f"rate:{rate_class}", name, float(value), meaning=meaning)

    @remembered
    def class_likelihood(self, rate_class: int) -> Quantity:
        if len(self.classes) == 1:
            return self.likelihood
        key, name = f"class:{self.column}:{rate_class}", f"L({self.class_name(rate_class)})"
        value = from_log(self.in_class(rate_class).log_likelihood)
        if rate_class == self.rate_class:
            return small(key, name, value, lambda: self._at_root(value))
        return small(key, name, value, meaning="by the same pruning, at this class’s rate")

    @property
    def log(self) -> float:
        return float(self.whole.pattern_log_likelihoods[self.pattern])

    @cached_property
    def likelihood(self) -> Quantity:
        value = from_log(self.log)

        def added() -> Term:
            if len(self.classes) == 1:
                return self._at_root(value)
            pairs = [(self.class_share(c), self.class_likelihood(c)) for c in self.classes]
            return _summed(over_classes, pairs, "sum of share × L", value)

        return small(f"site L:{self.column}", f"L({self.name})", value, added)

    @cached_property
    def log_likelihood(self) -> Quantity:
        key, name = f"site:{self.column}", f"ln L({self.name})"
        return Quantity(key, name, self.log, lambda: formulas.log(self.likelihood))

    @remembered
    def probability(self, node: int, state: int) -> Quantity:
        """That an ancestor had this state, given all the leaves."""
        name, word = self.names[node], self.words[state]
        value = self.alone.ancestors.item(node, state, 0)
        key = f"ancestor:{self.column}:{node}:{state}"

        def divided() -> Term:
            if node == self.tree.root and len(self.classes) == 1:
                part: Term = formulas.together([self.frequency(state), self.partial(node, state)])
            else:
                size = from_log(self.log + np.log(value)) if value else 0.0
                part = small(f"{key}:part", f"L({self.name} with {word} at {name})", size)
            return formulas.share(part, self.likelihood)

        return small(key, f"Pr({name},{word})", value, divided, nodes=(node,))

    def _chances_in(self, history: History) -> list[Quantity]:
        """The root's frequency, and then one for each branch."""
        chances = [self.frequency(history[-1])]
        for node in list(self.tree.preorder())[1:]:
            start = history[self.tree.parents[node] - self.tips]
            is_tip = node < self.tips
            end = 0 if is_tip else history[node - self.tips]
            chances.append(self.down(node, start) if is_tip else self.chance(node, start, end))
        return chances

    def history(self, history: History) -> Quantity:
        chances, words = self._chances_in(history), [self.words[state] for state in history]
        return small(
            f"history:{self.column}:{history}",
            f"chance({','.join(words)})",
            formulas.together(each.value for each in chances),
            lambda: formulas.together(chances),
        )

    @cached_property
    def histories(self) -> list[tuple[History, Quantity]]:
        """Every way to give the ancestors states, the likeliest first."""
        ways = product(self.states, repeat=len(self.names) - self.tips)
        return sorted(((way, self.history(way)) for way in ways), key=lambda w: -w[1].value)


def class_names(rates: Numbers) -> list[str]:
    variable = ["slowest", "slow", "fast", "fastest"] if len(rates) > 2 else ["variable"]
    return ["invariable", *variable][-len(rates) :]
