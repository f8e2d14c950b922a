"""What Fitch's and Sankoff's lessons share: each site goes up the tree and then down it."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from typing import Any

import numpy as np

from phylostep.calculation.expression import Expression, Quantity
from phylostep.data.exact import Indices, Number
from phylostep.data.tree import Tree
from phylostep.data.wording import counted, listed
from phylostep.methods.scoring.ancestry import Ancestry, node_names
from phylostep.methods.scoring.columns import PATTERNS_IN_VIEW, WHOLE_NUMBERS, Columns
from phylostep.methods.scoring.reconstruction import Reconstruction
from phylostep.stepping.panels import Margin, Mark, Note, Panel, SiteKind, TreePanel
from phylostep.stepping.step import Prose, Step, Tip
from phylostep.stepping.walk import Walk

MOST_TIPS_RISING_NODE_BY_NODE = 16
MOST_TIPS_FALLING_NODE_BY_NODE = 7
MOST_STEPS_SENT_AHEAD = 130


class ScoringWalk(Walk):
    """An opening step, some steps for each column of the alignment, and the result."""

    style = WHOLE_NUMBERS
    patterns_in_view = PATTERNS_IN_VIEW

    def __init__(self, tree: Tree, columns: Columns) -> None:
        """The tree's tips are the alignment's rows, in order."""
        self.tree = tree
        self.columns = columns
        self.notes = columns.notes
        self.names = node_names(tree, columns.alignment)
        self.tips = len(tree.labels)
        self.ancestors = range(self.tips, len(tree.parents))
        self.falls_node_by_node = self.tips <= MOST_TIPS_FALLING_NODE_BY_NODE

    @cached_property
    @abstractmethod
    def reconstruction(self) -> Reconstruction: ...

    @property
    @abstractmethod
    def site_score_name(self) -> str: ...

    def states_at(self, column: int) -> tuple[str, ...]:
        """The states that an ancestor could have there, as they are written."""
        return self.columns.own_words(column)

    @abstractmethod
    def rise_at(self, column: int) -> Any:
        """What the method gives every node on the way up."""

    @cached_property
    def risen_at(self) -> Callable[[int], Any]:
        return lru_cache(maxsize=32)(self.rise_at)

    @abstractmethod
    def as_number(self, score: float) -> Number:
        """From what `reconstruction` counts in."""

    @abstractmethod
    def introduction(self) -> Prose: ...

    @abstractmethod
    def about_leaves(self, column: int) -> str: ...

    @abstractmethod
    def leaf(self, column: int, tip: int, /) -> Quantity: ...

    @abstractmethod
    def risen(self, column: int, node: int) -> Note:
        """What an ancestor is given on the way up."""

    @abstractmethod
    def fallen(self, column: int, node: int) -> Note:
        """The same, once its state has been chosen."""

    @abstractmethod
    def explain_rise(self, column: int, nodes: Sequence[int]) -> tuple[Prose, Quantity]:
        """The sentence, and the number to feature."""

    @abstractmethod
    def explain_fall(self, column: int, nodes: Sequence[int]) -> tuple[Prose, Quantity]: ...

    @abstractmethod
    def site_arithmetic(self, column: int) -> Expression: ...

    @abstractmethod
    def change_score(self, column: int, start: int, end: int) -> tuple[Number, str]:
        """What a change from one state to another counts, and why."""

    @abstractmethod
    def marks(self, column: int, risen: Sequence[int], fallen: Sequence[int]) -> dict[str, Mark]:
        """For the numbers at these ancestors."""

    @property
    def site_kinds(self) -> list[SiteKind]:
        return []

    def tables(self, column: int | None) -> tuple[Panel, ...]:
        """Any that stand beside the alignment."""
        return ()

    @cached_property
    def ancestry(self) -> Ancestry:
        tree = self.reconstruction.measured_tree()
        return Ancestry(self.reconstruction, tree, self.names, self.site_score_name)

    @property
    def score(self) -> Number:
        return self.as_number(self._running_scores[-1])

    @property
    def trees(self) -> Sequence[Tree]:
        return (self.ancestry.tree,)

    @cached_property
    def _site_steps(self) -> list[Callable[[int], Step]]:
        """Each takes a column. One at which nothing changes has only the last."""
        up, down = self.ancestors, [node for node in self.tree.preorder() if node >= self.tips]
        one_by_one = range(len(up) + 1)
        rises = one_by_one if self.tips <= MOST_TIPS_RISING_NODE_BY_NODE else [0, len(up)]
        falls = one_by_one if self.falls_node_by_node else sorted({0, 1, len(down)})
        return [
            self.leaves,
            *(partial(self.rise, up[:start], up[start:end]) for start, end in pairwise(rises)),
            *(partial(self.fall, down[:start], down[start:end]) for start, end in pairwise(falls)),
            self.tally,
        ]

    @cached_property
    def _starts(self) -> Indices:
        """The first position of each column, and then that of the result."""
        varies = self.columns.patterns.star_changes[self.columns.pattern_of] > 0
        return np.cumsum([1, *np.where(varies, len(self._site_steps), 1).tolist()])

    def __len__(self) -> int:
        return int(self._starts[-1]) + 1

    @property
    def summary(self) -> str:
        return f"Score {self.style.text(self.score)}."

    @property
    def landmarks(self) -> list[int]:
        return list(map(int, self._starts))

    @property
    def is_small(self) -> bool:
        return len(self) <= MOST_STEPS_SENT_AHEAD and self.tips <= MOST_TIPS_RISING_NODE_BY_NODE

    def position_of_site(self, site: int | str) -> int:
        """`site` is its number on screen, or its name."""
        return int(self._starts[self.columns.called(site)])

    def explain(self, position: int) -> Step:
        if position == 0:
            return self.opening()
        column = int(np.searchsorted(self._starts, position, side="right")) - 1
        if column == len(self.columns):
            return self.result()
        return self._site_steps[position - int(self._starts[column + 1])](column)

    def state(self, column: int, node: int) -> int:
        return int(self.reconstruction.states[node, self.columns.pattern_of[column]])

    def letter(self, column: int, node: int) -> str:
        return self.states_at(column)[self.state(column, node)]

    def symbol(self, column: int, tip: int) -> str:
        """What the alignment has for a leaf."""
        alignment, site = self.columns.alignment, self.columns.sites[column]
        return alignment.in_words(site, int(alignment.codes[tip, site]))

    def arrow(self, column: int, node: int) -> str:
        return f"{self.letter(column, self.tree.parents[node])}→{self.letter(column, node)}"

    def children_of(self, node: int) -> str:
        return listed([self.names[child] for child in self.tree.children[node]])

    def change(self, column: int, node: int) -> Quantity:
        """On the branch above a node."""
        parent = self.tree.parents[node]
        start, end = self.state(column, parent), self.state(column, node)
        value, meaning = self.change_score(column, start, end)
        key, name = f"change:{column}:{node}", f"change({self.names[parent]},{self.names[node]})"
        arrow = self.arrow(column, node)
        return Quantity(key, name, value, meaning=meaning, branches=(node,), text=arrow)

    def site_score(self, column: int) -> Quantity:
        return Quantity(
            f"site:{column}",
            f"{self.site_score_name}({self.columns.name(column)})",
            self.as_number(self.reconstruction.pattern_scores[self.columns.pattern_of[column]]),
            partial(self.site_arithmetic, column),
        )

    @cached_property
    def _running_scores(self) -> Indices:
        scores = self.reconstruction.pattern_scores[self.columns.pattern_of] * self.columns.weights
        return np.append(0, np.cumsum(scores))

    def running_score(self, column: int) -> Quantity:
        before = self.as_number(self._running_scores[column])
        so_far = Quantity(f"before:{column}", "score before", before)
        added = so_far + self.columns.weighted(column, self.site_score(column))
        return Quantity.worked(f"after:{column}", "score so far", added)

    def _alignment(self, column: int | None, scored: int) -> Panel:
        kinds = self.site_kinds
        if column is not None:
            is_current = np.arange(len(self.columns)) == column
            kinds.insert(0, SiteKind(f"this {self.columns.noun}", "▲", "chosen", is_current))
        scores = Margin(self.site_score_name, lambda c: self.site_score(c) if c < scored else None)
        panel = self.columns.panel(kinds, [scores], column or 0)
        if not self.columns.are_sites:
            panel = replace(panel, most_sites=self.patterns_in_view)
        return replace(panel, step_of=lambda column: int(self._starts[column]))

    def opening(self) -> Step:
        prose = self.introduction()
        if not self.tree.rooted and self.tips > 2 and len(self.tree.children[-1]) == 2:
            prose += (f" We root it at {self.names[-1]}; any root gives the same score.",)
        prose += (Tip(f" Click a {self.columns.alignment.noun}’s number to go straight to it."),)
        tree = TreePanel(self.tree, self.names, shape_only="cladogram", bold_names=True)
        panels = (self._alignment(None, 0), *self.tables(None), tree)
        return Step("The tree and the data", "Start", prose, panels, self.style)

    def site_step(
        self,
        column: int,
        title: str,
        prose: Prose,
        featured: Sequence[Quantity] = (),
        risen: Sequence[int] = (),
        fallen: Sequence[int] = (),
        current: Sequence[int] = (),
        is_scored: bool = False,
    ) -> Step:
        changed = self.changed_branches(column, fallen)
        changes = [self.change(column, node) for node in changed]
        settled = set(fallen)
        on_nodes = {tip: Note(tip, (self.leaf(column, tip),)) for tip in range(self.tips)}
        on_nodes |= {n: (self.fallen if n in settled else self.risen)(column, n) for n in risen}
        current = current if len(current) == 1 else ()
        on_branches = [Note(n, (c,), on_branch=True) for n, c in zip(changed, changes, strict=True)]
        if self.tips <= MOST_TIPS_RISING_NODE_BY_NODE:
            urgent = [*current, *(child for node in current for child in self.tree.children[node])]
            nodes = dict.fromkeys([*range(self.tips), *urgent, *reversed(on_nodes)])
            notes = [*(on_nodes[node] for node in nodes), *on_branches]
        else:
            notes = [*on_branches, *on_nodes.values()]
        columns_done = column + 1 if is_scored else column
        so_far = self.style.text(self.as_number(self._running_scores[columns_done]))
        tree = TreePanel(
            self.tree,
            self.names,
            f"Score so far: {so_far}",
            fresh=changed,
            notes=notes,
            shape_only="cladogram",
            bold_names=True,
        )
        marks: Mapping[str, Mark] = {change.key: "notable" for change in changes}
        return Step(
            title,
            self.columns.stage(column),
            prose,
            (self._alignment(column, columns_done), *self.tables(column), tree),
            self.style,
            tuple(featured),
            {**marks, **self.marks(column, risen, fallen)},
            dict.fromkeys(current, "chosen"),
        )

    def changed_branches(self, column: int, fallen: Sequence[int]) -> list[int]:
        """Those known once these ancestors have their states, and with them their leaves."""
        changed = self.reconstruction.changed[:, self.columns.pattern_of[column]]
        leaves = [tip for node in fallen for tip in self.tree.children[node] if tip < self.tips]
        return [node for node in (*fallen, *leaves) if node != self.tree.root and changed[node]]

    def about_changes(self, column: int, nodes: Sequence[int]) -> str:
        changed = self.changed_branches(column, nodes)
        if len(changed) > 2:
            return f" {len(changed):,} branches have different states at their two ends."
        where = [f"{self.arrow(column, n)} on the branch to {self.names[n]}" for n in changed]
        return f" That puts {listed(where)}." if where else ""

    def _which_sites(self, column: int) -> str:
        others = int(self.columns.counts[column]) - 1
        return self.columns.spoken(column) + (f" and {others:,} more like it" if others else "")

    def about_states(self, column: int) -> str:
        """What the data say of a character, as far as the picture does not."""
        alignment, site = self.columns.alignment, self.columns.sites[column]
        words, said = self.columns.own_words(column), ""
        if alignment.key(site) and self.columns.words(column) == alignment.states:
            said = f" Its states are {alignment.key(site)}."
        if ranks := alignment.character(site).ranks:
            order = sorted(range(len(words)), key=ranks.__getitem__)
            ends = f"{words[order[0]]} to {words[order[-1]]}"
            steps = counted(ranks[order[-1]] - ranks[order[0]], "step")
            said += f" It is ordered: from {ends} is {steps}."
        return said

    def leaves(self, column: int) -> Step:
        star = "".join(f", which is {k.meaning}" for k in self.site_kinds if k.sites[column])
        now = f"Now {self._which_sites(column)}{star}.{self.about_states(column)}"
        prose = (f"{now} {self.about_leaves(column)}",)
        return self.site_step(column, "The leaves", prose)

    def rise(self, earlier: Sequence[int], nodes: Sequence[int], column: int) -> Step:
        prose, featured = self.explain_rise(column, nodes)
        risen = [*earlier, *nodes]
        return self.site_step(column, "Up to the root", prose, [featured], risen, current=nodes)

    def fall(self, earlier: Sequence[int], nodes: Sequence[int], column: int) -> Step:
        prose, featured = self.explain_fall(column, nodes)
        prose += (self.about_changes(column, nodes),)
        title, fallen = "Down to the leaves", [*earlier, *nodes]
        return self.site_step(column, title, prose, [featured], self.ancestors, fallen, nodes)

    def tally(self, column: int) -> Step:
        everyone, running = self.ancestors, self.running_score(column)
        changes = len(self.changed_branches(column, everyone))
        which = self._which_sites(column)
        if changes:
            said = f"At {which} the tree needs {counted(changes, 'change')}, marked on its branches"
            featured = [self.site_score(column), running]
            if self.columns.steps(column) is not None:
                said += f": {counted(int(featured[0].value), 'step')} in all"
            if (weight := self.columns.weight(column).value) != 1:
                said += f". Its weight is {weight}, so that counts {weight} times"
        else:
            said = f"At {which} every leaf can have {self.letter(column, 0)}, so nothing changes"
            featured = [running]
        prose = (f"{said}. The score so far is ", running, ".")
        title = "Add to the score"
        return self.site_step(column, title, prose, featured, everyone, everyone, is_scored=True)

    def result(self) -> Step:
        by_site = self.columns.total(self.site_score_name, self.site_score, self.score)
        score = Quantity.worked("score", "score", by_site)
        prose = (
            "This tree’s score is ",
            score,
            f". {self.ancestry.about_highlights}. Other ancestors may explain the data equally "
            "well, but none explain them better.",
        )
        panels = (self.ancestry.alignment_panel(), self.ancestry.tree_panel())
        return Step(
            "The score", "Result", prose, panels, self.style, (score, self.ancestry.score())
        )
