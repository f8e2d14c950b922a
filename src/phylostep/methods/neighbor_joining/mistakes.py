"""What goes wrong in neighbor joining. Each mistake is other arithmetic on the same operands."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import cast

from phylostep.data.exact import Number
from phylostep.methods.neighbor_joining import formulas
from phylostep.methods.neighbor_joining.lesson import NeighborJoiningWalk
from phylostep.methods.neighbor_joining.notation import DIVERGENCES, ROW_SUMS
from phylostep.teaching.questions import Mistake

IMPERATIVES = {"divided": "Divide", "multiplied": "Multiply"}


def last_edge_mistakes(distance: Number) -> Iterator[Mistake]:
    remedy = "One edge joins the last two nodes, and its length is just their distance."
    yield Mistake("last edge twice", [2 * distance], "counted the last edge twice", remedy)
    cause = "shared the distance between two branches"
    yield Mistake("halves equally", [distance / 2], cause, remedy)


def _not_halved(right: Number) -> Mistake:
    return Mistake("forgets to halve", [2 * right], "forgot to divide by 2", "Halve it.")


class Mistakes:
    def __init__(self, walk: NeighborJoiningWalk, round_: int) -> None:
        self.walk, self.round, self.history = walk, round_, walk.history
        self.L = walk.history.taxa - round_
        self.notation, self.symbols = walk.notation, walk.symbols
        self.other = ROW_SUMS if walk.notation is DIVERGENCES else DIVERGENCES

    def _sum(self, node: int, rounds_ago: int = 0) -> Number:
        return cast(Number, self.history.row_sums(self.round - rounds_ago, node))

    def _margins(self, *nodes: int) -> list[Number]:
        return [self.walk.margin(self.round, node).value for node in nodes]

    def _other_margins(self, *nodes: int) -> list[Number]:
        return [self.other.margin(self._sum(node), self.L) for node in nodes]

    def _wrong_count(self, work: Callable[[int], Number], verb: str) -> Iterator[Mistake]:
        """`work` does the sum with another L."""
        L, letter = self.L, self.symbols["L"]
        if work(L + 1) == work(L):
            return
        remedy = f"{IMPERATIVES[verb]} by {letter} − 2, which is {L - 2} here."
        yield Mistake("divides by L", [work(L + 2)], f"{verb} by {letter}", remedy)
        yield Mistake("divides by L − 1", [work(L + 1)], f"{verb} by {letter} − 1", remedy)
        if self.round:
            yield Mistake("old L", [work(L + 1)], f"kept last round's {letter} of {L + 1}", remedy)

    def _mixed_scales(self, *answers: Number) -> Mistake:
        r, R, D, Q, L = (self.symbols[letter] for letter in "rRDQL")
        remedy = (
            f"Here we use {r}, a row's sum divided by {L} − 2, and with it {D}."
            if self.notation is DIVERGENCES
            else f"Here we use {R}, a row's plain sum, and with it {Q}."
        )
        return Mistake("mixes scales", answers, f"mixed the two notations, {r}/{D} and {Q}", remedy)

    def margin(self, node: int) -> Iterator[Mistake]:
        work, L = self.notation.margin, self.L
        yield from self._wrong_count(lambda count: work(self._sum(node), count), "divided")
        if self.round and node != self.history.taxa + self.round - 1:
            old = [work(self._sum(node, rounds_ago=1), count) for count in (L, L + 1)]
            remedy = "The matrix has changed, so add up the row afresh."
            yield Mistake("old sums", old, "kept last round's sum", remedy)
        if self.notation is DIVERGENCES:
            remedy = f"Divide it by {self.symbols['L']} − 2, which is {L - 2} here."
            yield Mistake("mixes scales", [self._sum(node)], "stopped at the row's sum", remedy)
            active = self.history.active(self.round)
            last = self.history.entry(node, active[active != node][-1])
            unbracketed = self._sum(node) - last + work(last, L)
            remedy = "Put brackets round the whole sum before you divide."
            yield Mistake("no brackets", [unbracketed], "divided only the last number", remedy)
        else:
            yield self._mixed_scales(*self._other_margins(node))

    def criterion(self, a: int, b: int) -> Iterator[Mistake]:
        work, d, L = self.notation.criterion, self.history.entry(a, b), self.L
        (m_a, m_b), (other_a, other_b) = self._margins(a, b), self._other_margins(a, b)
        yield from self._wrong_count(lambda count: work(d, m_a, m_b, count), "multiplied")
        yield self._mixed_scales(
            work(d, other_a, other_b, L),
            self.other.criterion(d, m_a, m_b, L),
            self.other.criterion(d, other_a, other_b, L),
        )
        symbol = self.walk.margin_symbol
        added = [work(d, m_a, -m_b, L), work(d, -m_a, m_b, L), work(d, -m_a, -m_b, L)]
        remedy = f"Both values of {symbol} are taken away; if you add them first, use brackets."
        yield Mistake("adds a divergence", added, f"added an {symbol}", remedy)

    def pick(self, closest: Sequence[object], nearest_zero: Sequence[object]) -> Iterator[Mistake]:
        d, D = self.symbols["d"], self.walk.criterion_symbol
        remedy = (
            f"Neighbor joining goes by {D}, which allows for how far each node is from the rest."
        )
        yield Mistake("smallest raw distance", closest, f"picked the smallest distance {d}", remedy)
        remedy = "Lowest means farthest below zero: −9 is lower than −2."
        yield Mistake("nearest zero", nearest_zero, f"picked the {D} nearest to zero", remedy)

    def branch(self, node: int) -> Iterator[Mistake]:
        walk, sibling = self.walk, self.walk.sibling(self.round, node)
        work, d, L = self.notation.branch, self.history.entry(node, sibling), self.L
        own, other = self._margins(node, sibling)
        own_name, other_name = (walk.margin(self.round, each).name for each in (node, sibling))
        remedy = f"For the branch to {walk.names[node]}, add {own_name} and take away {other_name}."
        yield Mistake("adds r(j)", [work(d, own, -other, L)], f"added {other_name}", remedy)
        yield Mistake("swaps lengths", [work(d, other, own, L)], "swapped the two branches", remedy)
        remedy = "The node that is farther from the rest takes the longer branch."
        yield Mistake("halves equally", [d / 2], "shared the distance equally", remedy)
        yield _not_halved(work(d, own, other, L))
        m_i, m_j = self._other_margins(node, sibling)
        yield self._mixed_scales(work(d, m_i, m_j, L), self.other.branch(d, own, other, L))
        yield from self._wrong_count(lambda count: work(d, own, other, count), "divided")

    def distance(self, other: int) -> Iterator[Mistake]:
        d_im, d_jm, d_ij = self.walk.triangle(self.history.entry, self.round, other)
        work = partial(formulas.distance_to_parent, d_im, d_jm)
        between = self.walk.distance(*self.walk.pair(self.round)).name
        remedy = f"Both paths pass the new node, and together they cover {between} once too often."
        yield Mistake("forgets d(i,j)", [work(0)], f"forgot to take away {between}", remedy)
        yield Mistake("adds d(i,j)", [work(-d_ij)], f"added {between}", "Take it away instead.")
        yield _not_halved(work(d_ij))
