"""The steps of one site: from the leaves to the root, its likelihood, and its ancestors."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from phylostep.calculation.expression import Quantity, Sum
from phylostep.data.wording import counted, listed
from phylostep.methods.likelihood.chances import STYLE, small
from phylostep.methods.likelihood.numbers import SiteNumbers
from phylostep.methods.likelihood.shown import MOST_TIPS_WITH_BOXES, ShownWalk
from phylostep.stepping.panels import Mark, Note, Panel
from phylostep.stepping.step import Prose, Step
from phylostep.stepping.tables import Row, TablePanel

MOST_TIPS_NODE_BY_NODE = 16
MOST_HISTORIES, MOST_ROWS = 256, 6
MOST_PIES = 500
# The steps that are in one class of rates.
UP, ROOT, LONG_WAY = "Up to the root", "At the root", "The long way"

Maker = Callable[["SiteSteps"], Step]


def plan_of_site(walk: ShownWalk, with_histories: bool) -> dict[str, Maker]:
    """By names that stay when a setting changes."""
    tree, tips = walk.tree, len(walk.tree.labels)
    plan: dict[str, Maker] = {"leaves": SiteSteps.leaves}
    inner = range(tips, tree.root + 1) if tips <= MOST_TIPS_NODE_BY_NODE else [tree.root]
    for node in inner:
        plan[f"node {node}"] = partial(SiteSteps.at_node, node=node)
        if node != tree.root:
            plan[f"branch {node}"] = partial(SiteSteps.along_branch, node=node)
    plan["root"] = SiteSteps.at_root
    if with_histories and len(walk.model.states) ** (tree.root + 1 - tips) <= MOST_HISTORIES:
        plan["histories"] = SiteSteps.histories
    if len(walk.model.class_rates) > 1:
        plan["classes"] = SiteSteps.over_classes
    return plan | {"ancestors": SiteSteps.ancestors, "log": SiteSteps.logarithm}


class SiteSteps:
    def __init__(self, walk: ShownWalk, numbers: SiteNumbers, jumps: bool = True) -> None:
        """With `jumps`, a click on a site's number leads to its steps."""
        self.walk, self.numbers, self.jumps = walk, numbers, jumps
        self.tree, self.names, self.column = walk.tree, walk.names, numbers.column
        self.words, self.tips, self.noun = numbers.words, numbers.tips, walk.alignment.noun
        self.spoken = walk.columns.spoken(self.column)
        is_short = self.tips <= MOST_TIPS_WITH_BOXES
        self.has_room_for_both = is_short and walk.alignment.kind != "protein"
        """For a table and the alignment, which with many rows or a key to its colours is tall."""

    def leaf(self, tip: int) -> Note:
        alignment, site = self.walk.alignment, self.walk.columns.sites[self.column]
        allowed = [self.words[state] for state in self.numbers.allowed(tip)]
        meaning = f"L is 1 for {listed(allowed)}"
        if len(allowed) < len(self.words):
            meaning += ", and 0 for any other state"
        key, name = f"leaf:{self.column}:{tip}", f"state({self.names[tip]})"
        text = alignment.in_words(site, int(alignment.codes[tip, site]))
        return Note(tip, (Quantity(key, name, 1, meaning=meaning, text=text),))

    def _states(self, node: int) -> list[int]:
        return self.numbers.worth_writing(self.numbers.logs(node))

    def boxes(self, last: int) -> list[Note]:
        """On the ancestors up to this one, if the tree is small enough."""

        def box(node: int) -> Note:
            states = self._states(node)
            cells = tuple(self.numbers.partial(node, state) for state in states)
            return Note(node, cells, tuple(self.words[s] for s in states), is_stacked=True)

        nodes = range(self.tips, last + 1) if self.tips <= MOST_TIPS_WITH_BOXES else ()
        return list(map(box, nodes))

    def _step(
        self,
        title: str,
        prose: Prose,
        table: TablePanel | None,
        featured: tuple[Quantity, ...] = (),
        notes: Sequence[Note] = (),
        node: int | None = None,
        fresh: Sequence[int] = (),
        is_scored: bool = False,
    ) -> Step:
        walk, numbers, heading = self.walk, self.numbers, ""
        if len(numbers.classes) > 1 and title in (UP, ROOT, LONG_WAY):
            rate = numbers.class_rate(numbers.rate_class).written(STYLE)
            heading = f"If it is {numbers.class_name(numbers.rate_class)}: every length × {rate}"
        leaves = list(map(self.leaf, range(self.tips)))
        notes = [*leaves, *notes] if self.tips <= MOST_TIPS_NODE_BY_NODE else [*notes, *leaves]
        tables: list[Panel] = [table] if table else []
        if self.has_room_for_both or not table:
            tables.insert(0, walk.sites_panel(self.column, self.column + is_scored, self.jumps))
        panels = *tables, walk.shape_panel(heading, notes, fresh)
        marks: dict[int, Mark] = {} if node is None else {node: "chosen"}
        stage = walk.columns.stage(self.column)
        return Step(title, stage, prose, panels, STYLE, featured, node_marks=marks)

    def _table(self, title: str, states: Sequence[int], rows: list[Row], *more: str) -> TablePanel:
        aside = "" if len(states) == len(self.words) else "the likeliest states"
        return TablePanel(title, [*(self.words[state] for state in states), *more], rows, aside)

    def _partials(self, node: int, states: Sequence[int], *more: Quantity | str) -> Row:
        cells = [self.numbers.partial(node, state) for state in states]
        return Row(f"L({self.names[node]})", [*cells, *more])

    def leaves(self) -> Step:
        others = int(self.walk.columns.counts[self.column]) - 1
        said = (
            f"Now {self.spoken}{f' and {others:,} more like it' if others else ''}. The leaves’"
            " states are known, and the ancestors’ are not. So for each ancestor and each state"
            " we ask: if it had this state, what is the chance L of the leaves below it?"
        )
        if len(self.numbers.classes) > 1:
            name = self.numbers.class_name(self.numbers.rate_class)
            said += f" Its rate is unknown too: first suppose that it is {name}."
        return self._step("The leaves", (said,), None)

    def at_node(self, node: int) -> Step:
        numbers, children, states = self.numbers, self.tree.children[node], self._states(node)
        state = int(numbers.logs(node).argmax())
        example, name = numbers.partial(node, state), self.names[node]
        rows = [
            Row(f"down to {self.names[child]}", [numbers.down(child, s) for s in states], child)
            for child in children[:MOST_ROWS]
        ]
        title = f"If {name} has…" + (" (some children)" if len(children) > MOST_ROWS else "")
        table = self._table(title, states, [*rows, self._partials(node, states)])
        prose: Prose = (
            f"Suppose {name} has {self.words[state]}. Each branch down, to"
            f" {listed([self.names[child] for child in children])}, has its chance of giving what"
            " we see. All must happen, so we multiply, and get ",
            example,
            ". Every other state is worked out the same way.",
        )
        if self.tips > MOST_TIPS_NODE_BY_NODE:
            prose = ("Each ancestor is worked out from its children, and the root last. ", *prose)
        boxes = self.boxes(node)
        return self._step(UP, prose, table, (example,), boxes, node, children)

    def along_branch(self, node: int) -> Step:
        numbers, states, name = self.numbers, self._states(node), self.names[node]
        start = int(numbers.logs(self.tree.parents[node]).argmax())
        start = start if start in states else states[0]
        rows = [
            Row(
                f"P from {self.words[top]}",
                [*(numbers.chance(node, top, end) for end in states), numbers.down(node, top)],
            )
            for top in states
        ]
        rows.insert(0, self._partials(node, states, ""))
        table = self._table(f"Along the branch to {name}", states, rows, "down")
        example = numbers.down(node, start)
        prose = (
            f"Suppose the branch to {name} starts with {self.words[start]}. It may end in any"
            f" state. For each, multiply the chance P of ending there by L at {name}. Any one of"
            " them will do, so we add, and get ",
            example,
            ".",
        )
        return self._step(UP, prose, table, (example,), self.boxes(node), node, [node])

    def at_root(self) -> Step:
        numbers, root = self.numbers, self.tree.root
        states, likelihood = self._states(root), numbers.class_likelihood(numbers.rate_class)
        rows = [
            Row("π", [*map(numbers.frequency, states), ""]),
            self._partials(root, states, likelihood),
        ]
        prose = (
            "The root could have any state. Multiply each L by how common that state is, π, and"
            f" add. The likelihood of {self.spoken} is ",
            likelihood,
            " at this rate." if len(numbers.classes) > 1 else ".",
        )
        table = self._table(ROOT, states, rows, "in all")
        return self._step(ROOT, prose, table, (likelihood,), self.boxes(root), root)

    def histories(self) -> Step:
        ways = self.numbers.histories

        def added(key: str, name: str, first: int) -> Quantity:
            some = [chance for _, chance in ways[first:]]
            value = sum(float(each.value) for each in some)
            total = Sum("sum of their chances", len(some), some.__getitem__, value)
            return small(f"{key}:{self.column}", name, value, lambda: total)

        whole, shown = added("all ways", f"all {len(ways)} ways", 0), MOST_ROWS - 1
        rows = [
            Row(str(place), [*(self.words[state] for state in way), chance])
            for place, (way, chance) in enumerate(ways[:shown], 1)
        ]
        gap = [""] * len(ways[0][0])
        if rest := len(ways[shown:]):
            rows.append(Row(f"{rest} more", [*gap, added("other ways", f"{rest} more", shown)]))
        headings = [*self.names[self.tips :], "chance"]
        rows.append(Row("sum", [*gap, whole]))
        table = TablePanel("Every way, likeliest first", headings, rows)
        best = [
            Note(node, (Quantity(f"way:{self.column}:{node}", "state", 0, text=self.words[state]),))
            for node, state in enumerate(ways[0][0], self.tips)
        ]
        prose = (
            f"The long way is to try all {len(ways)} ways to give the ancestors states, multiply"
            " along every branch, and add. It comes to the same ",
            whole,
            f". But each new taxon makes that {len(self.words)} times the work, where pruning needs"
            " only one more ancestor.",
        )
        return self._step(LONG_WAY, prose, table, (ways[0][1], whole), best)

    def over_classes(self) -> Step:
        numbers = self.numbers
        cells = numbers.class_rate, numbers.class_share, numbers.class_likelihood
        rows = [Row(numbers.class_name(c), [cell(c) for cell in cells]) for c in numbers.classes]
        table = TablePanel("Classes of rates", ["rate", "share", "L"], rows)
        prose: Prose = (
            f"We do not know how fast this {self.noun} changes, so we prune once at each rate."
            " Multiply each L by its class’s share, and add: ",
            numbers.likelihood,
            ".",
        )
        if numbers.model.invariable is not None:
            can = "can" if numbers.in_class(0).log_likelihood > -np.inf else "cannot"
            prose += (f" An invariable {self.noun} never changes, so this {can} be one.",)
        return self._step("Every rate", prose, table, (numbers.likelihood,))

    def pie(self, node: int) -> Note:
        shares = self.numbers.alone.ancestors[node, :, 0]
        slices = tuple(zip(self.walk.model.states, shares.tolist(), strict=True))
        return Note(node, (self.numbers.probability(node, int(shares.argmax())),), pie=slices)

    def ancestors(self) -> Step:
        numbers, root, title = self.numbers, self.tree.root, "The ancestors"
        if numbers.log == -np.inf:
            return self._step(title, (self.walk.about_the_impossible,), None)
        nodes = [node for node in self.tree.preorder() if node >= self.tips]
        nodes.sort(key=self.walk.sizes.__getitem__, reverse=True)
        shares = numbers.alone.ancestors[:, :, 0]
        states = numbers.worth_writing(shares[nodes[:MOST_ROWS]].max(axis=0))
        rows = [
            Row(self.names[node], [numbers.probability(node, state) for state in states], node)
            for node in nodes[:MOST_ROWS]
        ]
        named = ((self.words[state], self.walk.model.states[state]) for state in states)
        headings = [word if word == symbol else f"{word} ({symbol})" for word, symbol in named]
        aside = f"{MOST_ROWS} of {len(nodes):,}" if len(nodes) > MOST_ROWS else ""
        table = TablePanel("Probabilities", headings, rows, aside)
        state = int(shares[root].argmax())
        example = numbers.probability(root, state)
        prose = (
            "Each pie shows how probable an ancestor’s states are, given all the leaves: each"
            " state’s part of the likelihood, clockwise in the table’s order. The root"
            f" {self.names[root]} has {self.words[state]} with probability ",
            example,
            ".",
        )
        return self._step(title, prose, table, (example,), list(map(self.pie, nodes[:MOST_PIES])))

    def logarithm(self) -> Step:
        numbers, running = self.numbers, self.walk.running_total(self.column)
        times = int(self.walk.columns.weights[self.column])
        prose = (
            f"The {self.noun}s’ likelihoods multiply, so their logarithms add. This one’s is ",
            numbers.log_likelihood,
            f", and counts {counted(times, 'time')}" if times != 1 else "",
            ". The sum so far is ",
            running,
            ".",
        )
        row = Row(numbers.name, [numbers.likelihood, numbers.log_likelihood])
        table = (
            TablePanel("The logarithm", ["L", "ln L"], [row]) if self.has_room_for_both else None
        )
        featured = numbers.log_likelihood, running
        return self._step("Add the logarithm", prose, table, featured, is_scored=True)
