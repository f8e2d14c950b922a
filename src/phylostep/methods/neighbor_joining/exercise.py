"""Neighbor joining by hand, in either notation."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import ClassVar

from phylostep.data.exact import Number
from phylostep.methods.joining.exercise import ANY_TIE, JoiningExercise, place
from phylostep.methods.joining.rounds import RoundTables
from phylostep.methods.joining.walk import JoiningWalk
from phylostep.methods.neighbor_joining.formulas import adjusted_distance
from phylostep.methods.neighbor_joining.lesson import NeighborJoiningWalk
from phylostep.methods.neighbor_joining.mistakes import Mistakes, last_edge_mistakes
from phylostep.methods.neighbor_joining.notation import DIVERGENCES
from phylostep.stepping.panels import MatrixPanel
from phylostep.stepping.step import Step
from phylostep.teaching.questions import Mistake, NumberQuestion
from phylostep.teaching.sheet import Blank, Part, Sentence, SheetTable, Slot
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
    prompts: ClassVar = {
        "divergence": "Work out {number}: how far is {name} from all the others?",
        "adjusted": "Work out {number}, the adjusted distance of {name}.",
        "branch": "Work out {number}, the branch from {name} to its new parent {new}.",
        "distance": "Work out {number}, from the new node {new} to {name}.",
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

    def advice(self, kind: str) -> str:
        divides_early = self.walk.notation is DIVERGENCES
        if kind not in (("divergence",) if divides_early else ("adjusted", "branch")):
            return ""
        return f"{self.walk.symbols['L']} is the number of rows in the table of distances."

    @property
    def about_picking(self) -> tuple[str, str, str]:
        wanted = f"the pair with the lowest {self.walk.criterion_symbol}"
        return self.walk.criterion_symbol, wanted, f"Join {wanted}: the one farthest below zero."

    def mistakes(self, round_: int, kind: str, *nodes: int) -> Iterator[Mistake]:
        slips, D = Mistakes(self.walk, round_), partial(self.walk.criterion, round_)
        match kind:
            case "divergence":
                yield from slips.margin(*nodes)
            case "adjusted":
                yield from slips.criterion(*nodes)
            case "pair":
                nearest_zero = self.lowest(round_, lambda a, b: abs(float(D(a, b).value)))
                yield from slips.pick(self.lowest(round_, self.history.entry), nearest_zero)
            case "branch":
                yield from slips.branch(*nodes)
            case "distance":
                yield from slips.distance(*nodes)

    def step_for(self, round_: int, kind: str) -> Step:
        walk = self.walk
        if round_ == self.history.rounds:
            return walk.last_edge()
        steps = walk.divergences, walk.adjusted_distances, self._picking, walk.branches, walk.reduce
        return dict(zip(self.kinds, steps, strict=True))[kind](round_)

    def _picking(self, round_: int) -> Step:
        """A student who goes by the raw distances clicks among those, and needs a reply."""
        step = self.walk.pick(round_)
        distances, *rest = step.panels
        assert isinstance(distances, MatrixPanel)
        return replace(step, panels=(replace(distances, pickable=True, invites_picks=False), *rest))

    def before_the_pick(self, round_: int, plan: RoundTables) -> list[SheetTable]:
        walk, nodes, pairs = self.walk, plan.scores.nodes.tolist(), self.pairs(round_)
        r, D, L = walk.margin_symbol, walk.criterion_symbol, walk.symbols["L"]
        margins = self.blanks(
            round_, "divergence", r, {(n,): walk.margin(round_, n) for n in nodes}
        )
        caption = f"Distances {walk.distance_symbol}, and {walk.notation.margin_title.lower()} {r}"
        distances = self.distances(round_, f"{caption}, with {L} = {len(nodes)}", {r: margins})
        blanks = self.blanks(round_, "adjusted", D, {p: walk.criterion(round_, *p) for p in pairs})
        cells = dict(zip(pairs, blanks, strict=True))
        whole = self.table(round_, f"Adjusted distances {D}", D, lambda a, b: cells.get((a, b)), {})
        # Only the upper triangle is filled, so the first column and the last row are empty.
        return [distances, replace(whole, rows=[[row[0], *row[2:]] for row in whole.rows[:-1]])]

    def last_parts(self) -> Iterator[Part]:
        walk, rounds, pair = self.walk, self.history.rounds, self.walk.last_pair
        (edge,), left = walk.round_tables(rounds).branches, walk.pair_name(pair)
        question = NumberQuestion(
            name=f"round {rounds + 1}, branch, last edge",
            kind="branch",
            prompt=f"Only {left} is left. How long is the last edge, which joins them?",
            group=rounds,
            quantity=edge,
            style=walk.style,
            advice=self.advice("branch"),
            mistakes=tuple(last_edge_mistakes(edge.value)),
        )
        name = Slot(2 * rounds, 0), " to ", Slot(2 * rounds, 1)
        i, j = (Blank.for_name(self.names[node]) for node in pair)
        length = Blank.of(question, name, place(rounds, "branch"))
        yield Sentence(
            ("The last edge joins", i, "and", j, "and its length is", length), "The last edge"
        )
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
