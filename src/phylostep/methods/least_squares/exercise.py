"""Least squares by hand: the lengths from means, and then the paths, residuals and squares."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import combinations
from typing import ClassVar

from phylostep.calculation.expression import Quantity
from phylostep.calculation.formula_text import formula_text
from phylostep.methods.fitting import formulas
from phylostep.methods.fitting.exercise import FittingExercise, limb_mistakes
from phylostep.methods.fitting.groups import Around, Subtree
from phylostep.methods.joining.fit import residual
from phylostep.methods.least_squares.formulas import square
from phylostep.methods.least_squares.lesson import SquaresWalk
from phylostep.stepping.panels import Note, TreePanel
from phylostep.stepping.step import Step
from phylostep.teaching.questions import Mistake
from phylostep.teaching.sheet import Blank, Part, Picture, Section, Sentence, SheetTable
from phylostep.teaching.sheet_parts import input_parts, matrix_table

ABOUT_MEANS = (
    "A tip j joins two groups of taxa, i and k. An inner branch has groups P and Q at one end, and"
    " R and T at the other. Between groups, m is the mean of all their distances."
)


class SquaresExercise(FittingExercise):
    walk: SquaresWalk
    kinds: ClassVar = {
        "mean": "Mean distances",
        "branch": "Branch lengths",
        "path": "Paths",
        "residual": "Residuals",
        "square": "Squares",
        "sum": "The sum of squares",
    }
    advice: ClassVar = {
        "mean": "Use every distance from a taxon of one group to a taxon of the other.",
        "branch": "Every way from a group at one end to a group at the other uses the branch.",
    }

    def __init__(self, walk: SquaresWalk) -> None:
        self.walk, self.fit, self.best, self.given = walk, walk.fit, walk.best, walk.given
        self.branches = range(walk.tree.root)
        self.arounds = {node: each for node in self.branches if (each := walk.fit.around(node))}

    @property
    def task(self) -> str:
        rest = "each pair's path, residual and square, and the sum of the squares, S."
        if not self.arounds:
            return f"The best lengths for this tree are given. Find {rest}"
        return f"Find the best length for each branch of this tree. Then find {rest}\n{ABOUT_MEANS}"

    @property
    def formulas(self) -> Mapping[str, str]:
        def squared(miss: Quantity, distance: Quantity) -> object:
            return self.fit.weighted(square(miss), distance)

        ways = "m(P,R)", "m(Q,T)", "m(P,T)", "m(Q,R)"
        lengths = {
            "branch": formula_text("tip's b", formulas.limb_length, "m(i,j)", "m(j,k)", "m(i,k)"),
            "inner": formula_text("inner b", formulas.inner_length, "across", "m(P,Q)", "m(R,T)"),
            "across": formula_text("across", formulas.evenly_across, *ways),
        }
        if any(each.uneven_weight for each in self.arounds.values()):
            lengths["across"] = formula_text("across", formulas.across, *ways, "λ")
            lengths["n"] = "n is the number of taxa in a group"
            lengths["λ"] = formula_text(
                "λ", formulas.pairing_weight, "n(P)", "n(Q)", "n(R)", "n(T)"
            )
        return (lengths if self.arounds else {}) | {
            "residual": formula_text("residual", residual, "path", "d"),
            "square": formula_text("square", squared, "residual", "d"),
        }

    def data(self) -> Iterator[Part]:
        yield from input_parts(self.given.matrix)
        shape = self.walk.shape_panel([]).tree
        names = [note.cells[0] for note in self.walk.branch_names()]
        yield Picture(shape, on_branches=names, width=70)

    def _tree(self, *fresh: int) -> TreePanel:
        notes = [
            Note(node, (branch,), (branch.name,), on_branch=True)
            for node, branch in enumerate(map(self.fit.branch, self.branches))
        ]
        return self.walk.shape_panel(notes, fresh)

    def ask(self) -> Iterator[Section]:
        yield Section("Branch lengths", list(self._lengths()))
        tables = [
            self._pairs("path", "Add up the branches on the path {}.", self._path_mistakes),
            self._pairs(
                "residual",
                "What is the residual of {}: its path less its distance?",
                self._residual_mistakes,
            ),
            self._pairs("square", "What does {} add to the sum of squares?", self._square_mistakes),
        ]
        panels = self.best.panel("residual"), self.best.panel("square"), self._tree()
        screen = self.showing("The sum of squares", "The fit", *panels)
        prompt = "Add up the squares. What is S?"
        total = self.blank("sum", self.best.total, prompt, screen, self._sum_mistakes())
        yield Section("The fit", [*tables, Sentence(["The sum of squares, S, is", total])])

    def _lengths(self) -> Iterator[Sentence]:
        """Each mean is asked for where it is first needed."""
        seen: set[str] = set()
        for node in self.branches:
            branch = self.fit.branch(node)
            if not (around := self.arounds.get(node)):
                yield Sentence([f"{branch.name} = {branch.written(self.walk.style)} is given."])
                continue
            panels = self.given.panel(), self.walk.means_table(around), self._tree(node)
            screen = self.showing(f"The length of {branch.name}", f"Branch {node + 1}", *panels)
            pieces: list[str | Blank] = []
            for (a, b), mean in around.means.items():
                one, other = around.groups[a], around.groups[b]
                if mean.derive and mean.key not in seen:
                    seen.add(mean.key)
                    prompt = f"What is the mean distance between {one.name} and {other.name}?"
                    mistakes = self._mean_mistakes(one, other)
                    blank = self.blank("mean", mean, prompt, screen, mistakes, node)
                    pieces += [f"{mean.name} =", blank]
            prompt = f"Work out {branch.name}, the branch to {self.fit.sides(node)[0].name}."
            blank = self.blank("branch", branch, prompt, screen, _length_mistakes(around))
            yield Sentence([*pieces, f"{branch.name} =", blank])

    def _pairs(
        self, kind: str, prompt: str, mistakes: Callable[[int, int], Iterator[Mistake]]
    ) -> SheetTable:
        panel = replace(self.best.panel(kind), focus=())
        before = {
            "path": [],
            "residual": [self.given.panel(), self.best.panel("path")],
            "square": [self.best.panel("residual")],
        }[kind]
        if kind == "square" and not self.fit.is_ordinary:
            before.insert(0, self.given.panel())
        trees = [self._tree()] if len(before) < 2 else []
        screen = self.showing(panel.title, "The fit", *before, panel, *trees)

        def cell(number: Quantity) -> Blank | None:
            a, b = number.nodes
            asked = prompt.format(self.given.pair_name((a, b)))
            return self.blank(kind, number, asked, screen, mistakes(a, b), kind) if a < b else None

        return matrix_table(panel, cell)

    def _mean_mistakes(self, one: Subtree, other: Subtree) -> Iterator[Mistake]:
        block = self.given.block(one.taxa, other.taxa)
        remedy = f"Add all {block.size} distances between the groups, and divide by {block.size}."
        yield Mistake("forgets to divide", [block.sum()], "added up but did not divide", remedy)
        by_taxa = formulas.mean(block.sum(), sum(block.shape))
        yield Mistake("divides by taxa", [by_taxa], "divided by the number of taxa", remedy)
        yield Mistake("one pair", list(block.flat), "used only one of the distances", remedy)

    def _path_mistakes(self, a: int, b: int) -> Iterator[Mistake]:
        path, remedy = self.best.path(a, b), "Add every branch on the way through the tree."
        distance = self.given.distance(a, b).value
        yield Mistake("distance as path", [distance], "copied the distance from the input", remedy)
        short = [path.value - self.fit.branch(node).value for node in path.branches]
        yield Mistake("misses a branch", short, "left out a branch", remedy)

    def _residual_mistakes(self, a: int, b: int) -> Iterator[Mistake]:
        total = self.best.path(a, b).value + self.given.distance(a, b).value
        yield Mistake("adds", [total], "added the two", "Take the distance from the path.")

    def _square_mistakes(self, a: int, b: int) -> Iterator[Mistake]:
        miss, distance = self.best.residual(a, b).value, self.given.distance(a, b).value
        remedy = "Multiply the residual by itself."
        plain, doubled = (
            [self.fit.weighted(times * each, distance) for each in (miss, -miss)]
            for times in (1, 2)
        )
        yield Mistake("forgets to square", plain, "did not square the residual", remedy)
        yield Mistake("doubles", doubled, "doubled the residual", remedy)
        if not self.fit.is_ordinary:
            remedy = "Divide the squared residual by the squared distance."
            yield Mistake("no weight", [square(miss)], "left out the weight", remedy)
            yield Mistake("weight 1/d", [square(miss) / distance], "divided by d, not d²", remedy)

    def _sum_mistakes(self) -> Iterator[Mistake]:
        remedy = "Add the squares, each pair once."
        twice = 2 * self.best.total.value
        yield Mistake("pairs twice", [twice], "counted each pair twice", remedy)
        misses = [self.best.residuals[pair] for pair in combinations(range(self.given.taxa), 2)]
        sums = [sum(misses), sum(map(abs, misses))]
        yield Mistake("adds residuals", sums, "added the residuals, not their squares", remedy)

    def finish(self) -> Step:
        return self.walk.squares()


def _length_mistakes(around: Around) -> Iterator[Mistake]:
    means = around.means
    if around.weight is None:
        yield from limb_mistakes(means[0, 1], means[0, 2], means[1, 2])
        return
    across, within = around.way_across.value, (means[0, 1].value, means[2, 3].value)
    remedy = f"From the average across, take half of {means[0, 1].name} + {means[2, 3].name}."
    yield Mistake("whole way across", [across], "stopped at the average across", remedy)
    cause = "took off all of both means, not half"
    yield Mistake("forgets to halve", [across - sum(within)], cause, remedy)
    if around.uneven_weight:
        _, ac, ad, bc, bd, _ = (each.value for each in means.values())
        even = formulas.inner_length(formulas.evenly_across(ac, bd, ad, bc), *within)
        remedy = "These groups differ in size, so weight the ways across by λ."
        yield Mistake("leaves out λ", [even], "let the four ways across count alike", remedy)
