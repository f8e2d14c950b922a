"""The numbers of the table, each with its worked line."""

from functools import partial

from phylostep.calculation.expression import Constant, Expression, Phrase, Quantity
from phylostep.calculation.memory import remembered
from phylostep.methods.align.paths import neighbour
from phylostep.methods.align.recurrence import best, gap_extended, gap_of, gap_opened, paired
from phylostep.methods.align.table import Table
from phylostep.stepping.grid import Move

GAP_LAYERS: dict[Move, str] = {"up": "U", "left": "L"}


class TableNumbers:
    def __init__(self, table: Table) -> None:
        self.table, self.scores = table, table.scores
        self.is_affine = self.scores.gap_open != 0
        self._gap = Phrase("gap", Constant(self.scores.number(self.scores.gap)))
        self._open = Phrase("open", Constant(self.scores.number(self.scores.gap_open)))

    def letters(self, i: int, j: int) -> tuple[str, str]:
        return self.table.first[i - 1], self.table.second[j - 1]

    @remembered
    def pair_score(self, a: str, b: str) -> Quantity:
        scores, place = self.scores, self.scores.letters.index
        meaning = f"the score for pairing {a} with {b}"
        value = scores.number(scores.pairs[place(a), place(b)])
        return Quantity(f"s:{a}:{b}", f"s({a},{b})", value, meaning=meaning, editable=True)

    @remembered
    def cell(self, i: int, j: int) -> Quantity:
        key, name, value = f"F:{i}:{j}", f"F({i},{j})", self.scores.number(self.table.best(i, j))
        if i and j:
            return Quantity(key, name, value, partial(self._best_way_in, i, j))
        if not (i or j):
            return Quantity(key, name, value, meaning="nothing is aligned yet")
        if self.scores.local or self.scores.free_ends:
            meaning = "letters before the alignment begins cost nothing"
            return Quantity(key, name, value, meaning=meaning)
        return Quantity(key, name, value, partial(self._along_an_edge, i, j))

    def _along_an_edge(self, i: int, j: int) -> Expression:
        edge: Expression = (
            gap_of(i + j, self._open, self._gap)
            if self.is_affine
            else gap_extended(self.cell(*neighbour(i, j, "up" if i else "left")), self._gap)
        )
        return edge

    def _best_way_in(self, i: int, j: int) -> Expression:
        floor = [0] if self.scores.local else []
        highest: Expression = best(*self._ways_in(i, j).values(), *floor)
        return highest

    def _ways_in(self, i: int, j: int) -> dict[Move, Expression]:
        diagonal = paired(self.cell(i - 1, j - 1), self.pair_score(*self.letters(i, j)))
        in_gaps: dict[Move, Expression] = {
            move: self.in_gap(i, j, move)
            if self.is_affine
            else gap_extended(self.cell(*neighbour(i, j, move)), self._gap)
            for move in GAP_LAYERS
        }
        return {"diagonal": diagonal, **in_gaps}

    def candidates(self, i: int, j: int) -> dict[Move, Quantity]:
        """What each way into a cell comes to."""
        names = {"diagonal": "from the diagonal", "up": "from above", "left": "from the left"}
        return {
            move: way
            if isinstance(way, Quantity)
            else Quantity.worked(f"{move}:{i}:{j}", names[move], way)
            for move, way in self._ways_in(i, j).items()
        }

    @remembered
    def in_gap(self, i: int, j: int, move: Move) -> Quantity:
        """U or L: a gap is opened here, or one that reached the neighbour goes on."""
        symbol, before = GAP_LAYERS[move], neighbour(i, j, move)

        def derive() -> Expression:
            ways = [gap_opened(self.cell(*before), self._open, self._gap)]
            ways += [gap_extended(self.in_gap(*before, move), self._gap)] if all(before) else []
            highest: Expression = best(*ways)
            return highest

        value = self.scores.number(self.table.layers(i, j)[1 if move == "up" else 2])
        return Quantity(f"{symbol}:{i}:{j}", f"{symbol}({i},{j})", value, derive)

    def gaps(self, count: int, sites: int) -> Expression:
        """What so many gaps score, with so many sites in all."""
        length = Quantity("gap sites", "gap sites", sites)
        if not self.is_affine:
            return length * self._gap
        total: Expression = gap_of(length, Quantity("gaps", "gaps", count) * self._open, self._gap)
        return total

    def small(self, i: int, j: int) -> tuple[Quantity, ...]:
        """U and L, where a cell has them."""
        if not (self.is_affine and i and j):
            return ()
        return tuple(self.in_gap(i, j, move) for move in GAP_LAYERS)
