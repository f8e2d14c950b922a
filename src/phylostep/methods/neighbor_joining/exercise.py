"""Neighbor joining by hand, in either notation."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import ClassVar

from phylostep.data.exact import Number
from phylostep.methods.joining.exercise import (
    ANY_TIE,
    JoiningExercise,
    branch_lengths,
    named,
    placed,
)
from phylostep.methods.joining.rounds import RoundTables
from phylostep.methods.joining.walk import JoiningWalk
from phylostep.methods.neighbor_joining.formulas import adjusted_distance
from phylostep.methods.neighbor_joining.lesson import NeighborJoiningWalk
from phylostep.methods.neighbor_joining.mistakes import Mistakes, last_edge_mistakes
from phylostep.methods.neighbor_joining.notation import DIVERGENCES
from phylostep.stepping.panels import MatrixPanel
from phylostep.stepping.step import Step
from phylostep.teaching.questions import ChoiceQuestion, Mistake, Question, Screen
from phylostep.teaching.sheet import Blank, Clause, Heading, Part, SheetCell, SheetTable
from phylostep.teaching.sheet_parts import headings
from phylostep.teaching.ties import QuizAnswers


class NeighborJoiningExercise(JoiningExercise):
    walk: NeighborJoiningWalk
    kinds: ClassVar = {
        "divergence": "Divergences and row sums",
        "adjusted": "Adjusted distances",
        "pair": "Picking the pair",
        "branch": "Branch lengths",
        "distance": "New distances",
    }

    @property
    def task(self) -> str:
        L, D = self.walk.symbols["L"], self.walk.criterion_symbol
        task = (
            f"Build the tree. In each round, with {L} nodes left, join the pair i, j with the"
            f" lowest {D} to a new node k, and find its distance to every other node m. {ANY_TIE}"
        )
        return f"{task} Set negative branches to 0." if self.walk.clamp else task

    def stand_in(self, node: int) -> Number:
        largest = float(self.history.matrix.values.max()) or 1
        return largest / (3 if node < self.history.taxa else 6)

    def own_numbers(self, round_: int) -> Iterator[Number]:
        history, nodes = self.history, self.history.active(round_)
        divergences = history.rule.divergences(history.row_sums(round_, nodes), len(nodes))
        r = dict(zip(nodes.tolist(), divergences, strict=True))
        yield from divergences
        for a, b in self.pairs(round_):
            yield adjusted_distance(history.entry(a, b), r[a], r[b])

    def advice(self, round_: int, kind: str) -> str:
        divides_early = self.walk.notation is DIVERGENCES
        if kind not in (("divergence",) if divides_early else ("adjusted", "branch")):
            return ""
        return f"{self.walk.symbols['L']} is the number of rows in the table of distances."

    def before_the_pick(self, round_: int, plan: RoundTables) -> list[SheetTable]:
        return [self._divergences(round_), self._adjusted_distances(round_)]

    def _divergences(self, round_: int) -> SheetTable:
        walk, mistakes, r = self.walk, Mistakes(self.walk, round_), self.walk.margin_symbol
        screen = self.screen_of(partial(walk.divergences, round_), round_)

        def question(node: int) -> Question:
            margin, name = walk.margin(round_, node), self.names[node]
            prompt = f"Work out {margin.name}: how far is {name} from all the others?"
            slips = mistakes.margin(node)
            return self.number(round_, "divergence", name, prompt, margin, screen, slips)

        nodes, names = (
            self.history.active(round_).tolist(),
            (named(r, s) for s in self.slots(round_)),
        )
        caption = (
            f"Distances {walk.distance_symbol}, and {walk.notation.margin_title.lower()} {r},"
            f" with {walk.symbols['L']} = {len(nodes)}"
        )
        return self.distances(round_, caption, {r: placed(round_, map(question, nodes), names)})

    def _adjusted_distances(self, round_: int) -> SheetTable:
        walk, mistakes, D = self.walk, Mistakes(self.walk, round_), self.walk.criterion_symbol
        screen = self.screen_of(partial(walk.adjusted_distances, round_), round_)

        def question(pair: tuple[int, int]) -> Question:
            value, name = walk.criterion(round_, *pair), walk.pair_name(pair)
            prompt = f"Work out {value.name}, the adjusted distance of {name}."
            slips = mistakes.criterion(*pair)
            return self.number(round_, "adjusted", name, prompt, value, screen, slips)

        slots = self.slots(round_)
        pairs = list(combinations(slots, 2))
        blanks = placed(round_, map(question, self.pairs(round_)), (named(D, *p) for p in pairs))
        cells = dict(zip(pairs, blanks, strict=True))
        rows: list[list[SheetCell]] = [[*headings(D), *(Heading([b]) for b in slots[1:])]]
        rows += [[Heading([a]), *(cells.get((a, b)) for b in slots[1:])] for a in slots[:-1]]
        return self.table(f"Adjusted distances {D}", rows)

    def pick(self, round_: int, plan: RoundTables) -> tuple[ChoiceQuestion, str]:
        walk, D = self.walk, self.walk.criterion_symbol

        def mistakes() -> Iterator[Mistake]:
            closest = self.lowest(round_, self.history.entry)
            least = self.lowest(round_, lambda a, b: abs(float(walk.criterion(round_, a, b).value)))
            yield from Mistakes(walk, round_).pick(closest, nearest_zero=least)

        screen = self.screen_of(partial(self._picking, round_), round_)
        wanted = f"the pair with the lowest {D}"
        rule = f"Join {wanted}: the one farthest below zero."
        return self.pick_from(round_, plan.scores, screen, D, rule, mistakes()), wanted

    def _picking(self, round_: int) -> Step:
        """A student who goes by the raw distances clicks among those, and needs a reply."""
        step = self.walk.pick(round_)
        distances, *rest = step.panels
        assert isinstance(distances, MatrixPanel)
        return replace(step, panels=(replace(distances, pickable=True, invites_picks=False), *rest))

    def after_the_pick(self, round_: int) -> Iterator[Clause]:
        walk, mistakes = self.walk, Mistakes(self.walk, round_)
        pair, new = walk.pair(round_), self.names[self.history.taxa + round_]
        screen = self.screen_of(partial(walk.branches, round_), round_ + 1, True, unknown=pair)

        def question(node: int, sibling: int) -> Question:
            branch, name = walk.branch(node), self.names[node]
            prompt = f"Work out {branch.name}, the branch from {name} to its new parent {new}."
            slips = mistakes.branch(node, sibling)
            return self.number(round_, "branch", name, prompt, branch, screen, slips)

        slots = self.slots(round_, is_picked=True)[:2]
        names = (named(walk.distance_symbol, each, new) for each in slots)
        yield branch_lengths(*placed(round_, map(question, pair, pair[::-1]), names))

    def new_distance(self, round_: int, other: int, screen: Screen) -> Question:
        new, slips = self.history.taxa + round_, Mistakes(self.walk, round_).distance(other)
        distance, name = self.walk.distance(new, other), self.names[other]
        prompt = f"Work out {distance.name}, from the new node {self.names[new]} to {name}."
        return self.number(round_, "distance", name, prompt, distance, screen, slips)

    def last_parts(self) -> Iterator[Part]:
        walk, rounds = self.walk, self.history.rounds
        (edge,), (one, other) = walk.round_tables(rounds).branches, self.slots(rounds)
        prompt = (
            f"Only {walk.pair_name(walk.last_pair)} is left. How long is the last edge,"
            " which joins them?"
        )
        screen = self.screen_of(walk.last_edge, rounds, picked=True)
        slips = last_edge_mistakes(edge.value)
        question = self.number(rounds, "branch", "last edge", prompt, edge, screen, slips)
        (length,) = placed(rounds, [question], [(one, " to ", other)])
        i, j = (Blank.for_name(self.names[node]) for node in walk.last_pair)
        words: list[str | Blank] = ["The last edge joins", i, "and", j, "and its length is", length]
        yield Clause("The last edge", words)
        yield from super().last_parts()

    def tie_safe(self) -> QuizAnswers:
        walk, tips = self.walk, range(self.history.taxa)
        first = [walk.margin(0, tip) for tip in tips] + [walk.criterion(0, 0, b) for b in tips[1:]]

        def branches(way: JoiningWalk) -> QuizAnswers:
            return {
                f"The length of the branch to {way.names[t]}": way.branch(t).value for t in tips
            }

        answers = {f"{each.name} in the first round": each.value for each in first}
        return answers | self.safe_at_the_end(branches)
