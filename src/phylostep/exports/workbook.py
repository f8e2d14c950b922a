"""A joining method as a workbook of live formulas.

Each round looks up its pair, whichever that is, and copies their numbers to fixed cells. The
walk's own expressions are written with those cells as operands, so they hold for any input.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import combinations

from xlsxwriter import Workbook

from phylostep.calculation.expression import Quantity
from phylostep.calculation.number_style import FLOAT_NOISE
from phylostep.data.errors import InputError
from phylostep.exports.cell_formulas import cell_formula
from phylostep.exports.live_sheet import FIRST, Entry, LiveSheet, Table, address
from phylostep.exports.spreadsheet import xlsx_bytes
from phylostep.methods.bionj import formulas as bionj
from phylostep.methods.bionj.lesson import BionjWalk
from phylostep.methods.linkage.lesson import LinkageWalk
from phylostep.methods.neighbor_joining.lesson import NeighborJoiningWalk
from phylostep.stepping.panels import MatrixPanel
from phylostep.stepping.walk import Walk
from phylostep.teaching.formulas import formulas_of

FEWEST_TAXA, MOST_TAXA = 3, 50


class Rounds:
    """Writes the rounds down a sheet, keeping track of where the last one's results stand."""

    def __init__(self, sheet: LiveSheet, walk: NeighborJoiningWalk | LinkageWalk) -> None:
        self.sheet, self.walk, self.history, self.names = sheet, walk, walk.history, walk.names
        self.tables: list[Table] = []
        """The distances, and for BIONJ the variances."""
        self.new_rows: list[list[str]] = []
        """For each table, the cells of the new node's entries."""
        self.pair = ["", ""]
        """The cells that hold the row numbers of the pair."""
        self.noise = self.new_name = ""
        self.branches: list[list[Entry]] = []

    def write(self) -> None:
        sheet, walk = self.sheet, self.walk
        for round_ in range(self.history.rounds):
            sheet.band(f"Round {round_ + 1}")
            self.matrices(round_)
            if isinstance(walk, LinkageWalk):
                self.pick(round_, self.tables[0], walk.distance, "d")
            else:
                self.pick(round_, *self.adjusted(walk, round_), walk.criterion_symbol)
            self.join(round_)
            if round_ + 2 < self.history.taxa:
                self.reduce(round_)
        if isinstance(walk, NeighborJoiningWalk):
            self.last_edge(walk)
        sheet.band("The tree")
        sheet.line("branch from", ["to", "length"], "head")
        for node, *rest in self.branches:
            sheet.line(node, rest)

    def panels(self, round_: int) -> list[MatrixPanel]:
        walk = self.walk
        if isinstance(walk, LinkageWalk):
            return [walk.distance_panel(round_, margins=walk.margins)]
        if round_ == self.history.rounds:
            return [walk.distance_panel(round_)]
        distances = walk.distance_panel(round_, margins=walk.margins(round_))
        if isinstance(walk, BionjWalk):
            return [distances, walk.variance_panel(round_)]
        return [distances]

    def _was(self, at: int) -> str:
        """The new node takes the row of the first of the pair, and the second's row goes."""
        return f"{at + 1}+({self.pair[1]}<={at + 1})"

    def _carried(self, at: int, new: str, column: str) -> str:
        return f"=IF({self.pair[0]}={at + 1},{new},INDEX({column},{self._was(at)}))"

    def matrices(self, round_: int) -> None:
        sheet, earlier, self.tables = self.sheet, self.tables, []
        nodes = self.history.active(round_).tolist()
        for kind, panel in enumerate(self.panels(round_)):
            names = [(self.names[node], "") for node in nodes]
            if kind:
                names = self._names_in(self.tables[0], nodes)
            elif round_:
                column = earlier[0].column(-1)
                names = [
                    (n, self._carried(at, self.new_name, column)) for at, (n, _) in enumerate(names)
                ]
            table = sheet.frame(panel.title, panel.symbol, names)
            self.tables.append(table)
            for at in range(len(nodes)):
                sheet.put(table.top + at, FIRST + at, 0.0)
            for p, q in combinations(range(len(nodes)), 2):
                number = _entry(panel, nodes[p], nodes[q])
                formula = f"={self.tables[0].cell(p, q)}" if kind else ""
                if round_:
                    new, i = self.new_rows[kind], self.pair[0]
                    old = f"INDEX({earlier[kind].whole},{self._was(p)},{self._was(q)})"
                    formula = f"=IF({i}={p + 1},{new[q - 1]},IF({i}={q + 1},{new[p]},{old}))"
                look = "copied" if formula else "input"
                cell = sheet.put(table.top + p, FIRST + q, (number, formula), look)
                sheet.put(table.top + q, FIRST + p, (number.value, f"={cell}"))
            self.margins(round_, panel, table, earlier)
        self.noise = self.noise or f"{FLOAT_NOISE:G}*MAX({self.tables[0].whole})"

    def _names_in(self, table: Table, nodes: Sequence[int]) -> list[tuple[str, str]]:
        return [(self.names[node], f"={table.cell(at, -1)}") for at, node in enumerate(nodes)]

    def margins(self, round_: int, panel: MatrixPanel, table: Table, earlier: list[Table]) -> None:
        sheet, walk, nodes = self.sheet, self.walk, panel.nodes.tolist()
        if panel.margins and isinstance(walk, NeighborJoiningWalk):
            count = walk.active_count(round_)
            sheet.line(count.name, [(count, f"=ROWS({table.whole})")])
        for column, margin in enumerate(panel.margins, len(nodes)):
            assert margin.cell
            sheet.put(table.top - 1, FIRST + column, margin.symbol, "head")
            # A cluster's size and height are carried over; a divergence is worked out afresh.
            is_carried = round_ and isinstance(walk, LinkageWalk)
            new = margin.cell(self.history.taxa + round_ - 1) if is_carried else None
            source = sheet.cells[new.key] if new else ""
            for at, node in enumerate(nodes):
                number = margin.cell(node)
                assert number
                sheet.cells[f"sum of row {self.names[node]}"] = table.row(at)
                carried = source and self._carried(at, source, earlier[0].column(column + 1))
                sheet.put(table.top + at, FIRST + column, (number, carried) if source else number)

    def adjusted(
        self, walk: NeighborJoiningWalk, round_: int
    ) -> tuple[Table, Callable[[int, int], Quantity]]:
        panel, nodes = walk.criterion_panel(round_), self.history.active(round_).tolist()
        table = self.sheet.frame(panel.title, panel.symbol, self._names_in(self.tables[0], nodes))
        for p, q in combinations(range(len(nodes)), 2):
            self.sheet.put(table.top + p, FIRST + q, walk.criterion(round_, nodes[p], nodes[q]))
        return table, lambda a, b: walk.criterion(round_, a, b)

    def pick(
        self, round_: int, table: Table, score: Callable[[int, int], Quantity], symbol: str
    ) -> None:
        sheet, nodes = self.sheet, self.history.active(round_).tolist()
        column = table.size + 2 * isinstance(self.walk, LinkageWalk)
        sheet.put(table.top - 1, FIRST + column, "lowest", "head")
        for at, node in enumerate(nodes[:-1]):
            least = min(score(node, other).value for other in nodes[at + 1 :])
            sheet.put(table.top + at, FIRST + column, (least, f"=MIN({table.row(at, at + 1)})"))
        lows = f"{table.cell(0, column)}:{table.cell(table.size - 2, column)}"
        first_lowest, taken = self.history.ties(round_)[0][0], self.walk.pair(round_)
        sheet.caption("Pick the pair")
        (lowest,) = sheet.line(f"lowest {symbol}", [(score(*first_lowest).value, f"=MIN({lows})")])
        bound = f"{lowest}+{self.noise}"
        sheet.light_up(table, bound)
        row = address(sheet.row, FIRST)
        in_row = f"(INDEX({table.whole},{row},0)<={bound})*(COLUMN({table.row(0)})-{FIRST}>{row})"
        searches = f"{{=MATCH(TRUE,{lows}<={bound},0)}}", f"{{=MATCH(1,{in_row},0)}}"
        found = sheet.line(
            "found in rows",
            [(nodes.index(n) + 1, f) for n, f in zip(first_lowest, searches, strict=True)],
        )
        rows = [nodes.index(node) + 1 for node in taken]
        typed: Sequence[Entry] = ["", ""] if taken == first_lowest else rows
        advice = "To take another pair, type its two row numbers."
        own = sheet.ask_for_rows("or your own", typed, len(nodes), advice)
        is_own = f"AND(COUNT({own[0]}:{own[1]})=2,{own[0]}<>{own[1]})"
        sheet.caption("Join them")
        sheet.line("", ["i", "j"], "head")
        self.pair = sheet.line(
            "row",
            [
                (row, f"=IF({is_own},{extreme}({own[0]}:{own[1]}),{cell})")
                for row, extreme, cell in zip(rows, ("MIN", "MAX"), found, strict=True)
            ],
        )

    def join(self, round_: int) -> None:
        sheet, walk, table = self.sheet, self.walk, self.tables[0]
        pair, new, panels = walk.pair(round_), self.history.taxa + round_, self.panels(round_)
        picked = list(zip(pair, self.pair, strict=True))
        names = sheet.line(
            "name", [(self.names[n], f"=INDEX({table.column(-1)},{row})") for n, row in picked]
        )
        for column, margin in enumerate(panels[0].margins, table.size):
            assert margin.cell
            numbers = [
                (margin.cell(n), f"=INDEX({table.column(column)},{row})") for n, row in picked
            ]
            sheet.line(margin.symbol, numbers)  # type: ignore[arg-type]
        for panel, each in zip(panels, self.tables, strict=True):
            between = f"=INDEX({each.whole},{','.join(self.pair)})"
            sheet.line(f"{panel.symbol}(i,j)", [(_entry(panel, *pair), between)])
        (self.new_name,) = sheet.line("new node k", [self.names[new]])
        if isinstance(walk, LinkageWalk):
            sheet.line("n(k)", [walk.size(new)])
            sheet.line("h(k)", [walk.height(new)])
            cells = sheet.line("branch to k", [walk.branch(node) for node in pair])
        else:
            free = [walk.unclamped_branch(node) for node in pair]
            cells = sheet.line("branch to k", free)
            sheet.cells |= {f"unclamped {n.key}": c for n, c in zip(free, cells, strict=True)}
            if walk.clamp:
                cells = sheet.line("not below 0", [_clamped(walk, each) for each in free])
        parent = self.names[new], f"={self.new_name}"
        self.branches += [
            [(self.names[node], f"={name}"), parent, (walk.branch(node).value, f"={cell}")]
            for node, name, cell in zip(pair, names, cells, strict=True)
        ]

    def reduce(self, round_: int) -> None:
        sheet, walk, (i, j) = self.sheet, self.walk, self.pair
        pair, new, panels = walk.pair(round_), self.history.taxa + round_, self.panels(round_)
        nodes = self.history.active(round_).tolist()
        others = [node for node in nodes if node not in pair]
        sheet.caption("From the new node k to each other node m")
        rows = sheet.line(
            "row",
            [
                (nodes.index(m) + 1, f"={k}+({i}<={k})+({j}<={k + 1})")
                for k, m in enumerate(others, 1)
            ],
        )
        placed, names = list(zip(others, rows, strict=True)), self.tables[0].column(-1)
        sheet.line("m", [(self.names[m], f"=INDEX({names},{row})") for m, row in placed], "head")
        copies = [
            sheet.line(
                f"{panel.symbol}({letter},m)",
                [
                    (_entry(panel, node, m), f"=INDEX({table.whole},{own},{row})")
                    for m, row in placed
                ],
            )
            for panel, table in zip(panels, self.tables, strict=True)
            for letter, node, own in zip("ij", pair, self.pair, strict=True)
        ]
        if isinstance(walk, LinkageWalk) and "n_m" in walk.rule.uses:
            sizes = self.tables[0].column(self.tables[0].size)
            sheet.line("n(m)", [(walk.size(m), f"=INDEX({sizes},{row})") for m, row in placed])
        if isinstance(walk, BionjWalk):
            self.weigh(walk, round_, *(f"SUM({row[0]}:{row[-1]})" for row in copies[2:]))
        self.new_rows = [
            sheet.line(f"{panel.symbol}(k,m)", [_entry(panel, new, m) for m in others])
            for panel in panels
        ]

    def weigh(self, walk: BionjWalk, round_: int, sum_i: str, sum_j: str) -> None:
        """The walk's λ leaves out the guards that its own input does not need."""
        known = walk.variance(*walk.pair(round_)), walk.active_count(round_)
        between, count = (self.sheet.cells[each.key] for each in known)
        cells = sum_j, sum_i, between, count
        weight = bionj.held(bionj.weight(*(Quantity(each, each, 3) for each in cells)))
        formula = cell_formula(weight, {each: each for each in cells})[1:]
        guarded = f"=IF({between}=0,{bionj.EQUAL_WEIGHT},{formula})"
        self.sheet.line("λ", [(walk.weight(round_), guarded)], "worked")

    def last_edge(self, walk: NeighborJoiningWalk) -> None:
        rounds = self.history.rounds
        self.sheet.band("The last edge")
        self.matrices(rounds)
        nodes = self.history.active(rounds).tolist()
        edge = _clamped(walk, walk.distance(*nodes))
        self.branches.append([*self._names_in(self.tables[0], nodes), edge])


def _entry(panel: MatrixPanel, a: int, b: int) -> Quantity:
    number = panel.cell(a, b) if panel.cell else None
    assert number
    return number


def _clamped(walk: NeighborJoiningWalk, length: Quantity) -> Quantity:
    return Quantity.worked(f"clamped {length.key}", length.name, walk.clamped(length))


def _fill(walk: NeighborJoiningWalk | LinkageWalk, book: Workbook) -> None:
    # With a fixed date the same run gives the same file, and so may be saved over it anywhere.
    book.set_properties({"created": datetime(1980, 1, 1, tzinfo=UTC)})
    sheet = LiveSheet(book, walk.title, walk.names, walk.history.taxa + 3, walk.style.places)
    for note in (
        "Change a green cell, and all that follows is worked again, the picks included.",
        "Blue numbers are worked out, and black ones looked up. Click one to see how.",
        *walk.notes,
        "",
        *formulas_of(walk).values(),
    ):
        sheet.note(note)
    Rounds(sheet, walk).write()


def walk_xlsx(walk: Walk) -> bytes:
    if not isinstance(walk, NeighborJoiningWalk | LinkageWalk):
        raise InputError(
            f"{walk.title} has no workbook. Neighbor joining, BIONJ and the linkages, such as"
            " UPGMA, have one."
        )
    if not FEWEST_TAXA <= walk.history.taxa <= MOST_TAXA:
        raise InputError(
            f"A workbook takes from {FEWEST_TAXA} to {MOST_TAXA} taxa, and this run has"
            f" {walk.history.taxa:,}. Save its tree as .nwk instead."
        )
    return xlsx_bytes(partial(_fill, walk))
