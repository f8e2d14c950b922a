"""What Fitch's and Sankoff's lessons share: each site goes up the tree and then down it."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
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


def notable(changes: Sequence[Note]) -> dict[str, Mark]:
    return {change.cells[0].key: "notable" for change in changes}


class ScoringWalk(Walk):
    """An opening step, some steps for each column of the alignment, and the result."""

    style = WHOLE_NUMBERS
    has_counts_for_lengths = True
    patterns_in_view = PATTERNS_IN_VIEW
    score_type: type = int

    def __init__(self, tree: Tree, columns: Columns, site_score_name: str = "") -> None:
        """The tree's tips are the alignment's rows, in order."""
        self.tree, self.columns, self.notes = tree, columns, columns.notes
        self.alignment, self.site_score_name = columns.alignment, site_score_name or columns.units
        self.names = node_names(tree, self.alignment)
        self.tips = len(tree.labels)
        self.up = range(self.tips, len(tree.parents))
        self.down = [node for node in tree.preorder() if node >= self.tips]
        self.falls_node_by_node = self.tips <= MOST_TIPS_FALLING_NODE_BY_NODE
        self.risen_at = lru_cache(maxsize=32)(self.rise_at)

    @cached_property
    @abstractmethod
    def reconstruction(self) -> Reconstruction: ...

    def states_at(self, column: int) -> tuple[str, ...]:
        """The states that an ancestor could have there, as they are written."""
        return self.columns.own_words(column)

    @abstractmethod
    def rise_at(self, column: int) -> Any:
        """What the method gives every node on the way up."""

    def as_number(self, score: float) -> Number:
        """From what `reconstruction` counts in."""
        return int(score)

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
        tree = self.reconstruction.measured_tree(self.as_number)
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
        up, down = self.up, self.down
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
        return np.cumsum([1, *np.where(self.columns.varies, len(self._site_steps), 1).tolist()])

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

    def explain(self, position: int) -> Step:
        if position == 0:
            return self.opening()
        column = int(np.searchsorted(self._starts, position, side="right")) - 1
        if column == len(self.columns):
            return self.result()
        return self._site_steps[position - int(self._starts[column + 1])](column)

    def states(self, column: int) -> Indices:
        return self.reconstruction.states[:, self.columns.pattern_of[column]]

    def state(self, column: int, node: int) -> int:
        return int(self.states(column)[node])

    def letter(self, column: int, node: int) -> str:
        return self.states_at(column)[self.state(column, node)]

    def symbol(self, column: int, tip: int) -> str:
        """What the alignment has for a leaf."""
        site = self.columns.sites[column]
        return self.alignment.in_words(site, int(self.alignment.codes[tip, site]))

    def arrow(self, column: int, node: int) -> str:
        return f"{self.letter(column, self.tree.parents[node])}→{self.letter(column, node)}"

    def children_of(self, node: int) -> str:
        return listed([self.names[child] for child in self.tree.children[node]])

    def change(self, column: int, node: int) -> Note:
        """On the branch above a node."""
        parent, arrow = self.tree.parents[node], self.arrow(column, node)
        start, end = self.state(column, parent), self.state(column, node)
        value, meaning = self.change_score(column, start, end)
        key, name = f"change:{column}:{node}", f"change({self.names[parent]},{self.names[node]})"
        change = Quantity(key, name, value, meaning=meaning, branches=(node,), text=arrow)
        return Note(node, (change,), on_branch=True)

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

    def total_score(self) -> Quantity:
        by_site = self.columns.total(self.site_score_name, self.site_score, self.score)
        return Quantity.worked("score", "score", by_site)

    def panels(
        self, column: int | None, scored: int, notes: Sequence[Note], title: str, jumps: bool = True
    ) -> tuple[Panel, ...]:
        """The first `scored` columns show their scores. With `jumps`, each leads to its steps."""
        kinds = self.site_kinds
        if column is not None:
            is_current = np.arange(len(self.columns)) == column
            kinds.insert(0, SiteKind(f"this {self.columns.noun}", "▲", "chosen", is_current))
        scores = Margin(self.site_score_name, lambda c: self.site_score(c) if c < scored else None)
        panel = self.columns.panel(kinds, [scores], column or 0)
        if not self.columns.are_sites:
            panel = replace(panel, most_sites=self.patterns_in_view)
        if jumps:
            panel = replace(panel, step_of=lambda column: int(self._starts[column]))
        changed = [note.node for note in notes if note.on_branch]
        tree = TreePanel(
            self.tree,
            self.names,
            title,
            fresh=changed,
            notes=notes,
            boxes_to_come=self._boxes_to_come,
            shape_only="cladogram",
            bold_names=True,
        )
        return panel, *self.tables(column), tree

    @cached_property
    def _boxes_to_come(self) -> list[Note]:
        """The widest of the costliest column. A short walk needs none: the page sees its steps."""
        if self.is_small or self.tips > MOST_TIPS_RISING_NODE_BY_NODE:
            return []
        column = int(np.diff(self._running_scores).argmax())

        def blank(note: Note) -> Note:
            texts = ["0" * len(cell.written(self.style)) for cell in note.cells]
            return replace(note, cells=tuple(Quantity(f"room:{t}", "", 0, text=t) for t in texts))

        leaves = [Note(tip, (self.leaf(column, tip),)) for tip in range(self.tips)]
        inner = [self.risen(column, node) for node in range(self.tips, len(self.names))]
        return [
            max(map(blank, notes), key=lambda note: sum(len(cell.text) for cell in note.cells))
            for notes in (leaves, inner)
        ]

    def opening(self) -> Step:
        prose = self.introduction()
        if not self.tree.rooted and self.tips > 2 and len(self.tree.children[-1]) == 2:
            prose += (f" We root it at {self.names[-1]}; any root gives the same score.",)
        prose += (Tip(f" Click a {self.alignment.noun}’s number to go straight to it."),)
        panels = self.panels(None, 0, (), "")
        return Step("The tree and the data", "Start", prose, panels, self.style)

    def on_leaves(self, column: int) -> dict[int, Note]:
        return {tip: Note(tip, (self.leaf(column, tip),)) for tip in range(self.tips)}

    def site_step(
        self,
        column: int,
        title: str,
        prose: Prose,
        featured: tuple[Quantity, ...] = (),
        risen: Sequence[int] = (),
        fallen: Sequence[int] = (),
        current: Sequence[int] = (),
        is_scored: bool = False,
    ) -> Step:
        changes = [self.change(column, node) for node in self.changed(self.states(column), fallen)]
        settled, on_nodes = set(fallen), self.on_leaves(column)
        on_nodes |= {n: (self.fallen if n in settled else self.risen)(column, n) for n in risen}
        current = current if len(current) == 1 else ()
        if self.tips <= MOST_TIPS_RISING_NODE_BY_NODE:
            urgent = [*current, *(child for node in current for child in self.tree.children[node])]
            nodes = dict.fromkeys([*range(self.tips), *urgent, *reversed(on_nodes)])
            notes = [*(on_nodes[node] for node in nodes), *changes]
        else:
            notes = [*changes, *on_nodes.values()]
        scored = column + 1 if is_scored else column
        so_far = self.style.text(self.as_number(self._running_scores[scored]))
        return Step(
            title,
            self.columns.stage(column),
            prose,
            self.panels(column, scored, notes, f"Score so far: {so_far}"),
            self.style,
            featured,
            notable(changes) | self.marks(column, risen, fallen),
            dict.fromkeys(current, "chosen"),
        )

    def changed(self, states: Indices, fallen: Sequence[int]) -> list[int]:
        """The branches known to change once these ancestors, and so their leaves, have states."""
        parents = self.tree.parents
        leaves = [tip for node in fallen for tip in self.tree.children[node] if tip < self.tips]
        below = (node for node in (*fallen, *leaves) if node != self.tree.root)
        return [node for node in below if states[node] != states[parents[node]]]

    def about_changes(self, column: int, nodes: Sequence[int]) -> str:
        changed = self.changed(self.states(column), nodes)
        if len(changed) > 2:
            return f" {len(changed):,} branches have different states at their two ends."
        where = [f"{self.arrow(column, n)} on the branch to {self.names[n]}" for n in changed]
        return f" That puts {listed(where)}." if where else ""

    def _which_sites(self, column: int) -> str:
        others = int(self.columns.counts[column]) - 1
        return self.columns.spoken(column) + (f" and {others:,} more like it" if others else "")

    def about_states(self, column: int) -> str:
        """What the data say of a character, as far as the picture does not."""
        alignment, site = self.alignment, self.columns.sites[column]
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
        return self.site_step(column, "Up to the root", prose, (featured,), risen, current=nodes)

    def fall(self, earlier: Sequence[int], nodes: Sequence[int], column: int) -> Step:
        prose, featured = self.explain_fall(column, nodes)
        prose += (self.about_changes(column, nodes),)
        title, fallen = "Down to the leaves", [*earlier, *nodes]
        return self.site_step(column, title, prose, (featured,), self.up, fallen, nodes)

    def tally(self, column: int) -> Step:
        which, running = self._which_sites(column), self.running_score(column)
        featured: tuple[Quantity, ...] = (running,)
        if changes := len(self.changed(self.states(column), self.up)):
            said = f"At {which} the tree needs {counted(changes, 'change')}, marked on its branches"
            featured = self.site_score(column), running
            if self.columns.is_ordered(column):
                said += f": {counted(int(featured[0].value), 'step')} in all"
            if (weight := self.columns.character(column).weight) != 1:
                said += f". Its weight is {weight}, so that counts {weight} times"
        else:
            said = f"At {which} every leaf can have {self.letter(column, 0)}, so nothing changes"
        prose = (f"{said}. The score so far is ", running, ".")
        title = "Add to the score"
        return self.site_step(column, title, prose, featured, self.up, self.up, is_scored=True)

    def result(self) -> Step:
        score, ancestry = self.total_score(), self.ancestry
        said = (
            f". {ancestry.about_highlights}. Other ancestors may explain the data equally well,"
            " but none explain them better."
        )
        prose, featured = ("This tree’s score is ", score, said), (score, ancestry.score())
        return Step("The score", "Result", prose, ancestry.panels(), self.style, featured)
