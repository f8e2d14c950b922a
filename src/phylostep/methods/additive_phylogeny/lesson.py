"""Three steps take each taxon off, and two put it back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Self

import numpy as np

from phylostep.calculation.expression import Quantity
from phylostep.data.errors import InputError
from phylostep.data.exact import Indices, Numbers
from phylostep.data.names import match_names
from phylostep.data.tree import NO_PARENT, Tree
from phylostep.data.wording import listed
from phylostep.methods.additive_phylogeny import formulas
from phylostep.methods.additive_phylogeny.engine import Limbs, Pair
from phylostep.methods.fitting.given import pairs_panel
from phylostep.methods.fitting.walk import FittingWalk
from phylostep.stepping.method import Choices, Recipe, option_at
from phylostep.stepping.outline import Outline
from phylostep.stepping.panels import Mark, MatrixPanel, Option, Panel, TreePanel
from phylostep.stepping.step import Choice, Prose, Step
from phylostep.stepping.tables import Row, TablePanel

MOST_OPTIONS = 3
MOST_TIES_MARKED = 300
MOST_ROWS_SET_ASIDE = 8


@dataclass(frozen=True)
class PathsTaken(Choices):
    paths: tuple[tuple[int, int, int], ...] = ()
    """The places of each taxon for which the user took another tie, and of that pair."""


class AdditiveWalk(FittingWalk):
    title = "Additive phylogeny"

    def __init__(self, limbs: Limbs) -> None:
        super().__init__(limbs.given)
        self.limbs, self.taxa = limbs, limbs.given.taxa

    @cached_property
    def tree(self) -> Tree:
        return self.limbs.grown(self.taxa)[0]

    @property
    def recipe(self) -> Recipe:
        taken = PathsTaken(tuple((j, *pair) for j, pair in sorted(self.limbs.chosen.items())))
        return Recipe("additive_phylogeny", {"matrix": self.given.matrix}, choices=taken)

    def taking(self, j: int, pair: Pair) -> Self:
        if list(pair) not in self.limbs.ties(j).tolist():
            first = self.given.pair_name(self.limbs.first_pair(j))
            raise InputError(
                f"{self.names[j]} does not hang from the path between that pair. Choose one with"
                f" the lowest number, such as {first}."
            )
        chosen = {**self.limbs.chosen, j: pair}
        if pair == self.limbs.first_pair(j):
            del chosen[j]
        return type(self)(replace(self.limbs, chosen=chosen))

    def with_choices(self, choices: PathsTaken) -> Self:
        walk = self
        for j, i, k in choices.paths:
            walk = walk.taking(option_at(range(2, self.taxa), j - 2), (i, k))
        return walk

    def choose(self, position: int, choice: Choice) -> Self:
        """`choice` is the names of two taxa."""
        match self.name_at(position):
            case ("limb", int(j)):
                places, _ = match_names([str(name) for name in choice], self.names, "The matrix")
                return self.taking(j, (min(places), max(places)))
        raise InputError("There is nothing to choose here. Go to a step that finds a limb length.")

    def outline(self) -> Outline:
        steps: Outline = {"opening": self.opening}
        for j in reversed(range(2, self.taxa)):
            for name, step in (("limb", self.limb), ("bald", self.bald), ("trim", self.trim)):
                steps[name, j] = partial(step, j)
        for j in range(2, self.taxa):
            steps["spot", j], steps["attach", j] = partial(self.spot, j), partial(self.attach, j)
        return steps | {"tree": lambda: self.finished(self.tree_panel(self.taxa))}

    @property
    def landmarks(self) -> Sequence[int]:
        taxa = range(2, self.taxa)
        return sorted(self.positions[name, j] for name in ("limb", "spot") for j in taxa)

    def distances(self, j: int) -> MatrixPanel:
        """Up to taxon j."""
        return self.given.panel((*self.limbs.pair(j), j), j + 1)

    def candidates_panel(self, j: int) -> MatrixPanel:
        limbs, title = self.limbs, f"From {self.names[j]} to each path"
        like = self.given.panel(limbs.pair(j), j)
        return pairs_panel(
            like, title, "", partial(limbs.candidate, j), partial(limbs.candidates, j)
        )

    def bald_panel(self, j: int) -> MatrixPanel:
        def cell(a: int, b: int) -> Quantity:
            return (
                self.limbs.bald(j, min(a, b)) if (a == j) != (b == j) else self.given.distance(a, b)
            )

        def values(rows: Indices, columns: Indices) -> Numbers:
            block, is_own = self.given.block(rows, columns), (rows == j)[:, None] != (columns == j)
            return np.where(is_own, formulas.bald_distance(block, self.limbs.limb(j).value), block)

        return replace(self.distances(j), title="Bald distances", cell=cell, values=values)

    def set_aside(self, j: int) -> TablePanel:
        """What is noted of taxon j and those that come after it."""
        limbs = self.limbs
        rows = [
            Row(self.names[at], [limbs.limb(at), self.given.pair_name(limbs.pair(at)), limbs.x(at)])
            for at in range(j, self.taxa)[:MOST_ROWS_SET_ASIDE]
        ]
        aside = f"{len(rows)} of {self.taxa - j:,}" if len(rows) < self.taxa - j else ""
        return TablePanel("Set aside", ["limb", "path", "x"], rows, aside)

    def tree_panel(self, taxa: int, fresh: Sequence[int] = ()) -> TreePanel:
        if taxa == 2:
            # A tree has no way to be a lone edge, so the first tip's branch is all of it.
            edge = self.given.distance(0, 1)
            tree = Tree(self.names[:2], (2, 2, NO_PARENT), (edge.value, 0, None), rooted=False)
            return TreePanel(tree, tree.drawn_labels, branch={0: edge}.get, unknown=[1])
        tree, branches = self.limbs.grown(taxa)
        return TreePanel(tree, tree.drawn_labels, fresh=fresh, branch=branches.__getitem__)

    def path_panel(self, j: int) -> TreePanel:
        """The tree without taxon j, and the path that it hangs from."""
        panel = self.tree_panel(j)
        return replace(panel, fresh=panel.tree.path(*self.limbs.pair(j)))

    def stage(self, j: int, is_going_back: bool = False) -> str:
        if is_going_back:
            return f"Putting back {j - 1:,} of {self.taxa - 2:,}"
        return f"Taking off {self.taxa - j:,} of {self.taxa - 2:,}"

    def _off(
        self, j: int, title: str, prose: Prose, panels: tuple[Panel, ...], *featured: Quantity
    ) -> Step:
        distances = self.distances(j)
        return Step(title, self.stage(j), prose, panels, self.style, featured, distances=distances)

    def opening(self) -> Step:
        said = (
            "These distances are additive: one tree fits them exactly. To find it we take the taxa"
            " off one by one, noting where each hung, and then put them back. The branch by which"
            " a taxon hangs is its limb."
        )
        distances = self.given.panel()
        return Step("The plan", "Start", (said,), (distances,), self.style, distances=distances)

    def limb(self, j: int) -> Step:
        limbs, name, pair = self.limbs, self.names[j], self.limbs.pair(j)
        ties, path = limbs.ties(j), self.given.pair_name(pair)
        others = [(i, k) for i, k in ties[:MOST_TIES_MARKED].tolist() if (i, k) != pair]
        lowest = limbs.candidate(j, *pair)
        said = f"Three distances tell how far {name} is from the path between two other taxa. "
        said += f"The nearest path, {path}," if j > 2 else f"The only path, {path},"
        prose: Prose = (f"{said} is ", limbs.limb(j), " away, and that is the limb's length.")
        if others:
            tied = listed([self.given.pair_name(each) for each in others], most=3)
            tied = tied if len(others) <= MOST_OPTIONS else f"{len(ties) - 1:,} other paths"
            prose += (f" It ties with {tied}; any of them leads to the same tree.",)
        marks: dict[str, Mark] = {limbs.candidate(j, *each).key: "tied" for each in others}
        panels = self.distances(j), self.candidates_panel(j)
        return replace(
            self._off(j, f"The limb of {name}", prose, panels, lowest),
            marks=marks | {lowest.key: "chosen"},
            node_marks={j: "new"},
            options=tuple(
                Option(f"Use {self.given.pair_name(each)} instead", [self.names[at] for at in each])
                for each in others[:MOST_OPTIONS]
            ),
        )

    def bald(self, j: int) -> Step:
        limbs, name, pair = self.limbs, self.names[j], self.limbs.pair(j)
        prose = (
            "Take ",
            limbs.limb(j),
            f" from each of {name}'s distances. That shrinks its limb to nothing, so that {name}"
            " sits right on the tree. Such a matrix is called bald.",
        )
        panels = self.distances(j), self.bald_panel(j)
        step = self._off(j, f"Shrink the limb of {name}", prose, panels, limbs.bald(j, pair[0]))
        return replace(step, node_marks={j: "new"})

    def trim(self, j: int) -> Step:
        limbs, name, (i, k) = self.limbs, self.names[j], self.limbs.pair(j)
        parts = limbs.bald(j, i), limbs.bald(j, k), self.given.distance(i, k)
        prose = (
            *(parts[0], " and ", parts[1], " add up to ", parts[2]),
            f", so {name} sits on the path from {self.names[i]} to {self.names[k]}, ",
            limbs.x(j),
            " along it. We note that as x, and trim off its row and column.",
        )
        trimmed = replace(self.given.panel((i, k), j), title="Trimmed")
        panels = self.bald_panel(j), trimmed, self.set_aside(j)
        marks: dict[str, Mark] = {each.key: "chosen" for each in parts}
        step = self._off(j, f"Trim {name} off", ("The bald distances ", *prose), panels, limbs.x(j))
        return replace(step, marks=marks, distances=trimmed)

    def _back(self, j: int, title: str, prose: Prose, tree: TreePanel, *featured: Quantity) -> Step:
        distances = self.given.panel(taxa=len(tree.tree.labels))
        panels, stage = (self.set_aside(j), tree), self.stage(j, is_going_back=True)
        return Step(title, stage, prose, panels, self.style, featured, distances=distances)

    def spot(self, j: int) -> Step:
        x, (i, k), attachment = self.limbs.x(j), self.limbs.pair(j), self.limbs.attachments[j]
        prose: Prose = (
            "Two taxa were left, and their tree is a single branch. " if j == 2 else "",
            f"To find where {self.names[j]} hangs, walk ",
            x,
            f" from {self.names[i]} towards {self.names[k]}.",
        )
        if attachment.rest is None:
            prose += (" That ends right at a fork.",)
        elif attachment.past.value != x.value:
            prose += (" That ends ", attachment.past, " past a fork.")
        featured = attachment.past if j > 2 else x
        step = self._back(j, f"Where {self.names[j]} hangs", prose, self.path_panel(j), featured)
        return replace(step, marks={x.key: "chosen"}, node_marks=dict.fromkeys((i, k), "chosen"))

    def attach(self, j: int) -> Step:
        (past, rest, _), name, limb = self.limbs.attachments[j], self.names[j], self.limbs.limb(j)
        prose: Prose = ("No branch need be cut. ",)
        if rest:
            prose = ("A new fork there cuts the branch into ", past, " and ", rest, ". ")
        prose += (f"From the fork, {name} hangs by its limb of ", limb, ".")
        if j == self.taxa - 1:
            prose += (" Now every path is as long as the input says.",)
        step = self._back(j, f"Attach {name}", prose, self.tree_panel(j + 1, [j]), rest or limb)
        return replace(step, node_marks={j: "new"})
