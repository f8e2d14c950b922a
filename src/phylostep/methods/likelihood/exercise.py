"""A likelihood with a calculator: the chances of change, pruning, and the logarithms."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import ClassVar

from phylostep.calculation.expression import Quantity
from phylostep.calculation.formula_text import formula_text
from phylostep.data.errors import InputError
from phylostep.methods.likelihood import formulas, mistakes
from phylostep.methods.likelihood.chances import STYLE, even_chance, is_even
from phylostep.methods.likelihood.lesson import LikelihoodWalk
from phylostep.methods.likelihood.numbers import MOST_STATES_WRITTEN, SiteNumbers
from phylostep.methods.likelihood.site_steps import SiteSteps
from phylostep.methods.scoring.columns import MOST_SITES_ONE_BY_ONE
from phylostep.stepping.step import Step
from phylostep.stepping.tables import Row, TablePanel
from phylostep.teaching.exercise import Exercise, check_by_hand
from phylostep.teaching.questions import Mistake, MistakesOnDemand, NumberQuestion
from phylostep.teaching.sheet import (
    Blank,
    Given,
    Part,
    Picture,
    Section,
    Sentence,
    SheetCell,
    SheetTable,
)
from phylostep.teaching.sheet_parts import about_characters, alignment_table, square

MOST_TIPS = 8
ADVICE = {
    "chance": "On a calculator exp is the key marked eˣ. You can also type exp(…) here.",
    "partial": "Keep three digits after any zeros. A tiny number is typed as 4.1e-5.",
    "site": "",
    "log": "You can type ln(…) here.",
}


def _asked(
    quantity: Quantity,
    name: str,
    kind: str,
    what: str,
    screen: Callable[[], Step],
    slips: Iterable[Mistake],
    group: object = None,
) -> Blank:
    question = NumberQuestion(
        name=name,
        kind=kind,
        prompt=f"Work out {quantity.name}: {what}.",
        screen=lambda _: screen(),
        group=group or name,
        quantity=quantity,
        style=STYLE,
        advice=ADVICE[kind],
        mistakes=MistakesOnDemand(slips),
    )
    return Blank.of(question)


class LikelihoodExercise(Exercise):
    walk: LikelihoodWalk
    kinds: ClassVar = {
        "chance": "Chances of change",
        "partial": "Pruning",
        "site": "Likelihoods of sites",
        "log": "Logarithms",
    }

    def __init__(self, walk: LikelihoodWalk) -> None:
        self.walk, self.noun, self.states = walk, walk.alignment.noun, len(walk.model.states)
        check_by_hand(walk.alignment.n_sites, f"{self.noun}s", 1, MOST_SITES_ONE_BY_ONE)
        check_by_hand(self.states, "states", 2, MOST_STATES_WRITTEN)
        if len(walk.classes) > 1:
            raise InputError(
                f"By hand, {walk.model.title} would mean pruning {len(walk.classes)} times over."
                ' Use a model without "+g" or "+i".'
            )
        if walk.about_the_impossible:
            raise InputError(walk.about_the_impossible)
        self.sites = list(map(walk.numbers, range(len(walk.columns))))
        lengths = walk.pruned.lengths.tolist()
        self.branches = {length: lengths.index(length) for length in sorted(lengths)}
        """One of each length."""

    @property
    def task(self) -> str:
        return (
            f"Find the log likelihood of this tree under {self.walk.model.title}, keeping three"
            " significant digits. P is the chance that a branch of length t ends in a state.\n"
            f"At each {self.noun}, go up the tree. Given the state at its top, a branch to a leaf"
            " has the chance P of ending in the leaf’s state. A branch to an ancestor has the"
            " chance down: the sum, over the states at its foot, of P × L. An ancestor’s L for a"
            f" state is the product of its branches’ chances. The {self.noun}’s likelihood is the"
            " sum of π × L over the root’s states."
        )

    @property
    def left_out(self) -> dict[str, str]:
        reason = f"Under {self.walk.model.title} they are given."
        return {} if is_even(self.walk.model) else {"chance": reason}

    @property
    def formulas(self) -> dict[str, str]:
        named = {"chance": ("P(same)", formulas.same), "change": ("P(change)", formulas.change)}
        return {
            kind: formula_text(name, partial(formula, states=self.states), "t")
            for kind, (name, formula) in named.items()
            if is_even(self.walk.model)
        }

    def data(self) -> Iterator[Part]:
        walk, first, symbols = self.walk, self.sites[0], self.walk.model.states
        yield alignment_table(walk.alignment)
        lengths = list(map(walk.length, range(walk.tree.root)))
        width = 22 * min(len(walk.names) - walk.tips, 4)
        yield Picture(walk.tree, walk.names, lengths, width=width, has_elbows=True)
        frequencies: list[SheetCell] = [Given(first.frequency(state)) for state in first.states]
        yield SheetTable("Frequencies", [["", *symbols], ["π", *frequencies]])
        for length, node in () if is_even(walk.model) else self.branches.items():
            rows = square("P", symbols, partial(lambda n, a, b: Given(first.chance(n, a, b)), node))
            yield SheetTable(f"From row to column, t = {length:.3g}", rows)
        yield from about_characters(walk.alignment, bool(walk.alignment.n_weighted))

    def ask(self) -> Iterator[Section]:
        if is_even(self.walk.model):
            rows: list[list[SheetCell]] = [
                [f"{t:.3g}", self._chance(t, True), self._chance(t, False)] for t in self.branches
            ]
            table = SheetTable("", [["t", "P(same)", "P(change)"], *rows])
            yield Section("Chances of change", [table])
        yield from map(self._site, self.sites)
        yield Section("The tree", [Sentence(["Its log likelihood is", self._total()])])

    def _chances_screen(self) -> Step:
        rows = [
            Row(f"t = {t:.3g}", [even_chance(t, self.states, stays) for stays in (True, False)])
            for t in self.branches
        ]
        panels = TablePanel("Chances", ["P(same)", "P(change)"], rows), self.walk.shape_panel()
        return Step("Chances of change", "Start", (), panels, STYLE)

    def _chance(self, length: float, stays: bool) -> Blank:
        chance = even_chance(length, self.states, stays)
        what = f"{chance.meaning}. {self.formulas['chance' if stays else 'change']}"
        name = f"chance, {length}, {'same' if stays else 'change'}"
        slips = mistakes.in_chance(length, self.states, stays)
        return _asked(chance, name, "chance", what, self._chances_screen, slips, "chances")

    def _site(self, numbers: SiteNumbers) -> Section:
        steps, walk = SiteSteps(self.walk, numbers, jumps=False), self.walk
        site = f"site {numbers.column + 1}"
        rows: list[list[SheetCell]] = []

        def at_node(node: int, state: int) -> Blank:
            name, word = walk.names[node], numbers.words[state]
            what = f"the chance of the leaves below {name}, if it has {word}"
            slips, screen = mistakes.at_node(numbers, node, state), partial(steps.at_node, node)
            number, group = numbers.partial(node, state), f"{site}, L, {name}"
            return _asked(number, f"{group}, {word}", "partial", what, screen, slips, group)

        def along_branch(node: int, state: int) -> Blank:
            name, word = walk.names[node], numbers.words[state]
            what = f"the chance of the leaves below {name}, if its branch starts with {word}"
            slips = mistakes.along_branch(numbers, node, state)
            screen, group = partial(steps.along_branch, node), f"{site}, down, {name}"
            number = numbers.down(node, state)
            return _asked(number, f"{group}, {word}", "partial", what, screen, slips, group)

        for node in range(walk.tips, len(walk.names)):
            name = walk.names[node]
            rows.append([f"L({name})", *(at_node(node, state) for state in numbers.states)])
            if node != walk.tree.root:
                rows.append([f"down({name})", *(along_branch(node, s) for s in numbers.states)])
        what, slips = f"the likelihood of the whole {self.noun}", mistakes.at_root(numbers)
        whole = _asked(numbers.likelihood, f"{site}, L", "site", what, steps.at_root, slips)
        what, slips = "its natural logarithm", mistakes.in_logarithm(numbers.log)
        log = _asked(numbers.log_likelihood, f"{site}, log", "log", what, steps.logarithm, slips)
        parts: list[Part] = [
            SheetTable("", [["", *numbers.words], *rows], is_roomy=True),
            Sentence(["Its likelihood is", whole, "and the natural logarithm of that is", log]),
        ]
        return Section(steps.spoken[0].upper() + steps.spoken[1:], parts)

    def _total(self) -> Blank:
        walk = self.walk
        if len(self.sites) == 1 and not walk.alignment.n_weighted:
            return Blank(walk.total)
        logs = [each.log for each in self.sites]
        slips = mistakes.in_total(logs, walk.columns.weights.tolist())
        what = f"the log likelihood of the tree, from all its {self.noun}s"
        return _asked(walk.total, "log likelihood", "log", what, self.finish, slips)

    def finish(self) -> Step:
        result = self.walk.result()
        count = len(self.sites)
        sites = replace(self.walk.sites_panel(None, count, jumps=False), most_sites=count)
        return replace(result, stage="Finish", panels=(sites, *result.panels[1:]))
