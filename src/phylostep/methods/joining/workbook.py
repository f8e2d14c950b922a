"""A joining method as a workbook of live formulas.

Each round looks up its pair, whichever that is, and copies their numbers to fixed cells. The
walk's own expressions are written with those cells as operands, so they hold for any input.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import combinations

from xlsxwriter import Workbook

from phylostep.calculation.number_style import FLOAT_NOISE
from phylostep.calculation.worked_line import WorkedLine
from phylostep.data.errors import InputError
from phylostep.exports.cell_formulas import cell_formula
from phylostep.exports.live_tab import FIRST, CellSquare, Entry, LiveTab, address
from phylostep.exports.spreadsheet import xlsx_bytes
from phylostep.methods.joining.history import History
from phylostep.methods.joining.rounds import RoundTables, beside, entry, row_key
from phylostep.stepping.panels import Margin, MatrixPanel

FEWEST_TAXA, MOST_TAXA = 3, 50
HOW = (
    "Change a green cell, and all that follows is worked again, the picks included.",
    "Blue numbers are worked out, and black ones looked up. Click one to see how.",
)


def _row_numbers(rows: list[int], nodes: Iterable[int], formulas: Iterable[str]) -> list[Entry]:
    """Where each node stands now, with the formula that finds it for any input."""
    return [(rows.index(node) + 1, formula) for node, formula in zip(nodes, formulas, strict=True)]


class RoundsWriter:
    """Writes the rounds down a tab, keeping track of where the last one's results stand."""

    def __init__(self, tab: LiveTab, history: History, names: Sequence[str]) -> None:
        self.tab, self.history, self.names = tab, history, names
        self.tables: list[CellSquare] = []
        """One for each of the round's `tables`."""
        self.new_rows: list[list[str]] = []
        """For each table, the cells of the new node's entries."""
        self.pair = ["", ""]
        """The cells that hold the row numbers of the pair."""
        self.noise = self.new_name = ""
        self.branches: list[list[Entry]] = []

    def write(self, round_tables: Callable[[int], RoundTables]) -> None:
        history, tab = self.history, self.tab
        for round_, join in enumerate(history.joins):
            plan, pair = round_tables(round_), (join.left, join.right)
            tab.band(f"Round {round_ + 1}")
            self.matrices(round_, plan)
            self.pick(round_, plan, pair)
            self.join(history.taxa + round_, plan, pair)
            if round_ + 2 < history.taxa:
                self.reduce(history.taxa + round_, plan, pair)
        if len(last := history.active(history.rounds).tolist()) == 2:
            tab.band("The last edge")
            self.matrices(history.rounds, plan := round_tables(history.rounds))
            self.branches.append([*self._names_in(self.tables[0], last), *plan.branches])
        tab.band("The tree")
        tab.line("branch from", ["to", "length"], "head")
        for node, *rest in self.branches:
            tab.line(node, rest)

    def _was(self, at: int) -> str:
        """The new node takes the row of the first of the pair, and the second's row goes."""
        return f"{at + 1}+({self.pair[1]}<={at + 1})"

    def _carried(self, at: int, new: str, column: str) -> str:
        return f"=IF({self.pair[0]}={at + 1},{new},INDEX({column},{self._was(at)}))"

    def matrices(self, round_: int, plan: RoundTables) -> None:
        tab, earlier, self.tables = self.tab, self.tables, []
        nodes = self.history.active(round_).tolist()
        for kind, panel in enumerate(plan.tables):
            names = [(self.names[node], "") for node in nodes]
            if kind:
                names = self._names_in(self.tables[0], nodes)
            elif round_:
                column = earlier[0].column(-1)
                names = [
                    (n, self._carried(at, self.new_name, column)) for at, (n, _) in enumerate(names)
                ]
            table = tab.frame(panel.title, panel.symbol, names)
            self.tables.append(table)
            for at in range(len(nodes)):
                tab.put(table.top + at, FIRST + at, 0.0)
            for p, q in combinations(range(len(nodes)), 2):
                number = entry(panel, nodes[p], nodes[q])
                formula = f"={self.tables[0].cell(p, q)}" if kind else ""
                if round_:
                    new, i = self.new_rows[kind], self.pair[0]
                    old = f"INDEX({earlier[kind].whole},{self._was(p)},{self._was(q)})"
                    formula = f"=IF({i}={p + 1},{new[q - 1]},IF({i}={q + 1},{new[p]},{old}))"
                look = "copied" if formula else "input"
                cell = tab.put(table.top + p, FIRST + q, (number, formula), look)
                tab.put(table.top + q, FIRST + p, (number.value, f"={cell}"))
            if plan.node_count and not kind:
                tab.line(plan.node_count.name, [(plan.node_count, f"=ROWS({table.whole})")])
            self.margins(round_, panel, table, earlier if plan.keeps_margins else [])
        self.noise = self.noise or f"{FLOAT_NOISE:G}*MAX({self.tables[0].whole})"

    def _names_in(self, table: CellSquare, nodes: Sequence[int]) -> list[tuple[str, str]]:
        return [(self.names[node], f"={table.cell(at, -1)}") for at, node in enumerate(nodes)]

    def margins(
        self, round_: int, panel: MatrixPanel, table: CellSquare, earlier: list[CellSquare]
    ) -> None:
        """They are carried over from the `earlier` tables, if there are any."""
        tab, nodes = self.tab, panel.nodes.tolist()
        for column, margin in enumerate(panel.margins, len(nodes)):
            tab.put(table.top - 1, FIRST + column, margin.symbol, "head")
            newest = self.history.taxa + round_ - 1
            source = tab.cells[beside(margin, newest).key] if earlier else ""
            for at, node in enumerate(nodes):
                number = beside(margin, node)
                tab.cells[row_key(panel.symbol, node)] = table.row(at)
                carried = source and self._carried(at, source, earlier[0].column(column + 1))
                tab.put(table.top + at, FIRST + column, (number, carried) if source else number)

    def scores(self, panel: MatrixPanel) -> CellSquare:
        nodes = panel.nodes.tolist()
        table = self.tab.frame(panel.title, panel.symbol, self._names_in(self.tables[0], nodes))
        for p, q in combinations(range(len(nodes)), 2):
            self.tab.put(table.top + p, FIRST + q, entry(panel, nodes[p], nodes[q]))
        return table

    def pick(self, round_: int, plan: RoundTables, taken: tuple[int, int]) -> None:
        tab, nodes, score = self.tab, plan.scores.nodes.tolist(), partial(entry, plan.scores)
        table = self.tables[0] if plan.scores is plan.tables[0] else self.scores(plan.scores)
        column, symbol = table.size + len(plan.scores.margins), plan.scores.symbol
        tab.put(table.top - 1, FIRST + column, "lowest", "head")
        for at, node in enumerate(nodes[:-1]):
            least = min(score(node, other).value for other in nodes[at + 1 :])
            tab.put(table.top + at, FIRST + column, (least, f"=MIN({table.row(at, at + 1)})"))
        lows = f"{table.cell(0, column)}:{table.cell(table.size - 2, column)}"
        first_lowest = self.history.ties(round_)[0][0]
        tab.caption("Pick the pair")
        (lowest,) = tab.line(f"lowest {symbol}", [(score(*first_lowest).value, f"=MIN({lows})")])
        bound = f"{lowest}+{self.noise}"
        tab.light_up(table, bound)
        row = address(tab.row, FIRST)
        in_row = f"(INDEX({table.whole},{row},0)<={bound})*(COLUMN({table.row(0)})-{FIRST}>{row})"
        searches = f"{{=MATCH(TRUE,{lows}<={bound},0)}}", f"{{=MATCH(1,{in_row},0)}}"
        found = tab.line("found in rows", _row_numbers(nodes, first_lowest, searches))
        rows = [nodes.index(node) + 1 for node in taken]
        typed: Sequence[Entry] = ["", ""] if taken == first_lowest else rows
        advice = "To take another pair, type its two row numbers."
        own = tab.ask_for_rows("or your own", typed, len(nodes), advice)
        is_own = f"AND(COUNT({own[0]}:{own[1]})=2,{own[0]}<>{own[1]})"
        tab.caption("Join them")
        tab.line("", ["i", "j"], "head")
        both = ":".join(own)
        picks = f"=IF({is_own},MIN({both}),{found[0]})", f"=IF({is_own},MAX({both}),{found[1]})"
        self.pair = tab.line("row", _row_numbers(nodes, taken, picks))

    def look_up(
        self, label: str, margin: Margin, column: str, rows: Sequence[tuple[int, str]]
    ) -> None:
        """`rows` has nodes, each with the cell that holds its row number."""
        self.tab.line(label, [(beside(margin, n), f"=INDEX({column},{row})") for n, row in rows])

    def join(self, new: int, plan: RoundTables, pair: tuple[int, int]) -> None:
        tab, table, panels = self.tab, self.tables[0], plan.tables
        picked = list(zip(pair, self.pair, strict=True))
        names = tab.line(
            "name", [(self.names[n], f"=INDEX({table.column(-1)},{row})") for n, row in picked]
        )
        for column, margin in enumerate(panels[0].margins, table.size):
            self.look_up(margin.symbol, margin, table.column(column), picked)
        for panel, each in zip(panels, self.tables, strict=True):
            between = f"=INDEX({each.whole},{','.join(self.pair)})"
            tab.line(f"{panel.symbol}(i,j)", [(entry(panel, *pair), between)])
        (self.new_name,) = tab.line("new node k", [self.names[new]])
        *_, cells = (tab.line(label, numbers) for label, numbers in plan.results.items())
        parent = self.names[new], f"={self.new_name}"
        self.branches += [
            [(self.names[node], f"={name}"), parent, (branch.value, f"={cell}")]
            for node, name, branch, cell in zip(pair, names, plan.branches, cells, strict=True)
        ]

    def reduce(self, new: int, plan: RoundTables, pair: tuple[int, int]) -> None:
        tab, (i, j), panels = self.tab, self.pair, plan.tables
        nodes = panels[0].nodes.tolist()
        others = [node for node in nodes if node not in pair]
        tab.caption("From the new node k to each other node m")
        skipping = (f"={k}+({i}<={k})+({j}<={k + 1})" for k in range(1, len(others) + 1))
        rows = tab.line("row", _row_numbers(nodes, others, skipping))
        placed, names = list(zip(others, rows, strict=True)), self.tables[0].column(-1)
        tab.line("m", [(self.names[m], f"=INDEX({names},{row})") for m, row in placed], "head")
        for panel, table in zip(panels, self.tables, strict=True):
            for letter, node, own in zip("ij", pair, self.pair, strict=True):
                copies = [
                    (entry(panel, node, m), f"=INDEX({table.whole},{own},{row})")
                    for m, row in placed
                ]
                cells = tab.line(f"{panel.symbol}({letter},m)", copies)
                tab.cells[row_key(panel.symbol, node)] = f"{cells[0]}:{cells[-1]}"
        derive = entry(panels[0], new, others[0]).derive
        used = [each.key for each in WorkedLine.of(derive()).operands] if derive else []
        for column, margin in enumerate(panels[0].margins, len(nodes)):
            if beside(margin, others[0]).key in used:
                self.look_up(f"{margin.symbol}(m)", margin, self.tables[0].column(column), placed)
        if plan.weight:
            number, expression, divisor, otherwise = plan.weight
            formula = cell_formula(expression, tab.cells).removeprefix("=")
            guarded = f"=IF({tab.cells[divisor.key]}=0,{otherwise},{formula})"
            tab.line(number.name, [(number, guarded)], "worked")
        self.new_rows = [
            tab.line(f"{panel.symbol}(k,m)", [entry(panel, new, m) for m in others])
            for panel in panels
        ]


def rounds_xlsx(
    title: str,
    notes: Sequence[str],
    history: History,
    names: Sequence[str],
    round_tables: Callable[[int], RoundTables],
) -> bytes:
    if not FEWEST_TAXA <= history.taxa <= MOST_TAXA:
        raise InputError(
            f"A workbook takes from {FEWEST_TAXA} to {MOST_TAXA} taxa, and this run has"
            f" {history.taxa:,}. Save its tree as .nwk instead."
        )

    def fill(book: Workbook) -> None:
        # With a fixed date the same run gives the same file, and so may be saved over it anywhere.
        book.set_properties({"created": datetime(1980, 1, 1, tzinfo=UTC)})
        tab = LiveTab(book, title, names, history.taxa + 3, history.style.places)
        for note in (*HOW, *notes):
            tab.note(note)
        RoundsWriter(tab, history, names).write(round_tables)

    return xlsx_bytes(fill)
