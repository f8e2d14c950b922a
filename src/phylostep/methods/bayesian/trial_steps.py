"""Metropolis-Hastings, one proposal at a time."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from phylostep.calculation.expression import Quantity
from phylostep.methods.bayesian import formulas
from phylostep.methods.bayesian.chain import Judged, Snapshot
from phylostep.methods.bayesian.numbers import DIGITS, STYLE, from_its_log
from phylostep.methods.bayesian.proposals import Ratio
from phylostep.methods.evolution.unrooted import measured_tree, node_ends
from phylostep.stepping.panels import Mark, TreePanel
from phylostep.stepping.step import Prose, Step
from phylostep.stepping.tables import Row, TablePanel
from phylostep.trees.showing import group_name, panel_of
from phylostep.trees.splits import smaller_side, tips_in
from phylostep.trees.topology import count_of_trees, sides

MOST_TAXA_DRAWN_ROUND = 5
STAGE = "One proposal at a time"
TITLES = {
    "length": "Propose another length",
    "swap": "Propose a swap",
    "regraft": "Propose to move a branch",
    "scale": "Propose to rescale the tree",
    "parameter": "Propose another value",
}
VALUE_NAMES = {
    "length": ("old length", "new length"),
    "regraft": ("branches joined", "branch split"),
    "scale": ("old total", "new total"),
}


def numbers_table(numbers: Sequence[Quantity], title: str = "The ratio") -> TablePanel:
    return TablePanel(title, ["value"], [Row(each.name, [each]) for each in numbers])


def tree_panel(
    state: Snapshot, labels: tuple[str, ...], title: str, ends: Sequence[int] = ()
) -> TreePanel:
    """With the branches of these ends drawn thick."""
    tree, marked = measured_tree(state.topology, state.lengths, labels), set(ends)
    marked |= {state.topology.item(end) for end in ends}
    fresh = [node for node, end in enumerate(node_ends(state.topology)[0]) if end in marked]
    layout = "rectangular" if len(labels) > MOST_TAXA_DRAWN_ROUND else None
    return replace(panel_of(tree, title, fresh), layout=layout)


def starting_step(first: Judged, labels: tuple[str, ...]) -> Step:
    why = "Each further taxon multiplies the trees, and soon there are too many to add up."
    if len(labels) > 4:
        why = (
            f"All {len(labels)} taxa have {count_of_trees(len(labels))} trees, each with endless"
            " branch lengths: too much to add up."
        )
    sentence = (
        f"{why} So we wander from tree to tree, by a rule that keeps us at each for a time in"
        " proportion to its posterior. This is a Markov chain. It starts from a random tree."
    )
    height = Quantity("start", "ln L", first.before.log_likelihood, places=2)
    panels = (
        numbers_table([height], "Log likelihood"),
        tree_panel(first.before, labels, "The start"),
    )
    return Step("A walk among trees", STAGE, (sentence,), panels, STYLE)


class TrialSteps:
    """`is_after_a_gap` says that the proposals just before this one are not shown."""

    def __init__(
        self, trial: Judged, number: int, count: int, labels: tuple[str, ...], is_after_a_gap: bool
    ) -> None:
        self.trial, self.labels, self.is_after_a_gap = trial, labels, is_after_a_gap
        self.key, self.stage = f"trial:{number}", f"Proposal {number} of {count}"
        proposal, before, after = trial.proposal, trial.before, trial.after
        names = VALUE_NAMES.get(proposal.kind, (f"old {proposal.dial}", f"new {proposal.dial}"))
        self.old = self._given(names[0], proposal.old, digits=DIGITS + 1)
        self.new = self._given(names[1], proposal.new, digits=DIGITS + 1)
        self.now = self._given("ln L now", before.log_likelihood, places=3)
        self.proposed = self._given("ln L proposed", after.log_likelihood, places=3)
        gain = after.log_likelihood - before.log_likelihood
        rise = partial(formulas.likelihood_ratio, self.proposed, self.now)
        self.likelihood = from_its_log(f"{self.key}:likelihood", "likelihood ratio", gain, rise)
        self.prior = self._ratio("prior ratio", proposal.prior_ratio, "both are as probable")
        self.hastings = self._ratio(
            "Hastings ratio", proposal.hastings_ratio, "the way back is as likely to be proposed"
        )
        rest = formulas.acceptance_ratio(1, self.prior.value, self.hastings.value)
        product = partial(formulas.acceptance_ratio, self.likelihood, self.prior, self.hastings)
        self.ratio = from_its_log(f"{self.key}:R", "R", gain + math.log(rest), product)
        self.draw = self._given("draw", trial.draw, digits=DIGITS)

    def _given(
        self, name: str, value: float, places: int | None = None, digits: int | None = None
    ) -> Quantity:
        return Quantity(f"{self.key}:{name}", name, value, places=places, digits=digits)

    def _ratio(self, name: str, formula: Ratio | None, why_one: str) -> Quantity:
        if not formula:
            return Quantity(f"{self.key}:{name}", name, 1, meaning=why_one)
        worked = formula(self.old, self.new)
        return Quantity.worked(f"{self.key}:{name}", name, worked, digits=DIGITS)

    def _group(self, state: Snapshot) -> str:
        """The taxa on the smaller side of the proposal's branch."""
        tree = measured_tree(state.topology, state.lengths, self.labels)
        side = sides(state.topology)[self.trial.proposal.ends[0]]
        return group_name(smaller_side(side, tree), tree)

    def _change(self) -> Prose:
        before, after, proposal = self.trial[:3]
        values = " from ", self.old, " to ", self.new, "."
        match proposal.kind:
            case "swap":
                return ("We propose to swap two parts across the thick branch.",)
            case "regraft":
                tree = measured_tree(before.topology, before.lengths, self.labels)
                part = sides(before.topology)[before.topology.item(proposal.ends[0])]
                moved = group_name(tips_in(part), tree)
                return (f"We propose to cut off the branch to {moved}, and attach it elsewhere.",)
            case "length":
                return f"We propose to change the branch to {self._group(after)}", *values
            case "scale":
                return "We propose to multiply every length alike, taking their total", *values
        return f"We propose to change “{proposal.dial}” in the model", *values

    @property
    def trees(self) -> tuple[TreePanel, TreePanel]:
        before, after, proposal = self.trial[:3]
        return (
            tree_panel(before, self.labels, "Now", proposal.ends),
            tree_panel(after, self.labels, "Proposed", proposal.ends),
        )

    def _table(self, draw: Quantity | str = "", verdict: str = "") -> TablePanel:
        numbers = self.now, self.proposed, self.likelihood, self.prior, self.hastings, self.ratio
        table = numbers_table(numbers)
        return replace(table, rows=[*table.rows, Row("draw", [draw]), Row("verdict", [verdict])])

    def proposing(self, explains_hastings: bool) -> Step:
        prose = self._change()
        if self.is_after_a_gap:
            later = f"Now {self.trial.rounds_before} rounds of such proposals have gone by. "
            prose = later, *prose
        why = " The ratio R weighs the proposed tree against the one that we have."
        if explains_hastings:
            why = (
                " Such a change and its way back are not equally likely to be proposed, and the"
                " Hastings ratio makes up for that."
            )
        featured = [self.likelihood, self.ratio]
        if explains_hastings:
            featured[0] = self.hastings
        return Step(
            TITLES[self.trial.proposal.kind],
            self.stage,
            (*prose, why),
            (self._table(), *self.trees),
            STYLE,
            tuple(featured),
            {self.ratio.key: "chosen"},
        )

    def deciding(self) -> Step:
        was_accepted, (now, proposed) = self.trial.was_accepted, self.trees
        outcome = "so we reject the proposal and stay where we are."
        if was_accepted and self.ratio.value >= 1:
            outcome = "so we accept. With R of 1 or more, any draw would have done."
        elif was_accepted:
            outcome = "so we accept, though R is below 1. Going downhill at times lets us explore."
        side = "below" if was_accepted else "not below"
        prose = "We draw a number from 0 to 1 at random: ", self.draw, f". It is {side} R, "
        if was_accepted:
            trees = replace(now, title="Before"), replace(proposed, title="Accepted")
        else:
            trees = replace(now, title="Kept"), replace(proposed, title="Rejected")
        verdict = "accept" if was_accepted else "reject"
        panels = self._table(self.draw, verdict), *trees
        marks: dict[str, Mark] = {self.ratio.key: "notable", self.draw.key: "chosen"}
        return Step(
            verdict.capitalize(), self.stage, (*prose, outcome), panels, STYLE, (self.ratio,), marks
        )
