"""The blocks that a page is made of, as the JSON that `page.typ` typesets."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Generic, Literal, TypeVar

from phylostep.calculation.expression import Quantity
from phylostep.calculation.worked_line import as_text
from phylostep.data.alignment import Alignment
from phylostep.data.wording import listed
from phylostep.stepping.panels import MatrixPanel
from phylostep.teaching.exercise import Exercise

Block = dict[str, Any]
# A "label" is a heading that the student writes, and "void" a place where nothing goes.
Look = Literal["head", "given", "letter", "void", "answer", "label", "chosen", "tied"]
Cell = tuple[str, Look]
ExerciseT = TypeVar("ExerciseT", bound=Exercise)

MOST_ROWS, MOST_ROWS_KEPT_TOGETHER = 24, 16
VOID: Cell = ("", "void")


def text(words: str) -> Block:
    return {"is": "text", "text": words}


def heads(*names: object) -> list[Cell]:
    return [(str(name), "head") for name in names]


def table(
    caption: str, header: Sequence[Cell], rows: Sequence[Sequence[Cell]], is_roomy: bool = False
) -> list[Block]:
    """In several parts, if it is too long for a page. A roomy one has wide cells for labels."""
    parts = -(-len(rows) // MOST_ROWS)
    size = -(-len(rows) // parts)
    return [
        {
            "is": "table",
            "caption": caption,
            "is_roomy": is_roomy,
            "rows": [header, *rows[start : start + size]],
        }
        for start in range(0, len(rows), size)
    ]


def beside(*blocks: Block) -> Block:
    """Side by side, as far as they fit."""
    return {"is": "beside", "blocks": blocks}


def sentence(*parts: str | Cell) -> Block:
    """Words with boxes to fill in."""
    return {"is": "sentence", "parts": parts}


def section(title: str, *blocks: Block) -> Block:
    """Kept on one page, unless its tables are long."""
    rows = sum(len(part.get("rows", ())) for each in blocks for part in each.get("blocks", ()))
    is_long = rows > MOST_ROWS_KEPT_TOGETHER
    return {"is": "section", "title": title, "blocks": blocks, "is_long": is_long}


def formulas(*lines: str) -> Block:
    return {"is": "formulas", "lines": lines}


def sequences(alignment: Alignment) -> list[Block]:
    sites = range(alignment.n_sites)
    rows: list[list[Cell]] = [
        [*heads(label), *((word, "letter") for word in map(alignment.in_words, sites, codes))]
        for label, codes in zip(alignment.labels, alignment.codes.tolist(), strict=True)
    ]
    return table("", heads(alignment.noun, *(site_name(alignment, site) for site in sites)), rows)


def site_name(alignment: Alignment, site: int) -> str:
    return f"{alignment.number(site)} {alignment.character(site).name}".strip()


def about_characters(alignment: Alignment, for_parsimony: bool = True) -> Iterator[Block]:
    """What the table of `sequences` cannot show: order, weights, and states' longer names."""
    for site, each in enumerate(alignment.characters):
        counts_otherwise = for_parsimony and (each.ranks or each.weight != 1)
        has_long_names = alignment.key(site) and alignment.state_words(site) == alignment.states
        if counts_otherwise or has_long_names:
            yield text(f"{alignment.number(site)}. {alignment.described(site)}")


class Layout(ABC, Generic[ExerciseT]):
    """A worksheet, or if `solved` its key. Every answer must go through a method of this class."""

    def __init__(self, exercise: ExerciseT, solved: bool) -> None:
        self.exercise, self.solved, self.style = exercise, solved, exercise.walk.style

    @property
    def title(self) -> str:
        return self.exercise.walk.title

    @property
    def notes(self) -> Sequence[str]:
        return self.exercise.walk.notes

    @abstractmethod
    def task(self) -> Iterator[Block]:
        """What is to be done."""

    @abstractmethod
    def data(self) -> Iterator[Block]:
        """What it is done on."""

    @abstractmethod
    def work(self) -> Iterator[Block]:
        """Where it is done. On a worksheet, its shape must follow from the input's size alone."""

    def blocks(self) -> list[Block]:
        return [*self.task(), *self.data(), *self.work()]

    def given(self, number: Quantity) -> Cell:
        return number.written(self.style), "given"

    def answer(self, answer: Quantity | str, look: Look = "answer") -> Cell:
        if not self.solved:
            return "", "label" if look == "label" else "answer"
        return answer if isinstance(answer, str) else answer.written(self.style), look

    def working(self, numbers: Iterable[Quantity]) -> Iterator[Block]:
        if self.solved and (lines := [as_text(each, self.style) for each in numbers]):
            yield {"is": "lines", "lines": lines}

    def tie(self, taken: str, right: Sequence[str], where: str = "") -> Iterator[Block]:
        others = [each for each in right if each != taken]
        if self.solved and others:
            names, verb = listed(others, 12), "is" if len(others) == 1 else "are"
            said = (
                f"A tie{where}: {names} {verb} right too. This key goes on from {taken}."
                if taken in right
                else f"This key goes on from {taken}, but the method itself takes {others[0]}."
            )
            yield {"is": "remark", "text": said}

    def picture(self, draw: Callable[[], Block], instruction: str, height: int = 48) -> Block:
        return draw() if self.solved else {"is": "space", "text": instruction, "height": height}

    def matrix(
        self,
        panel: MatrixPanel,
        cell: Callable[[Quantity], Cell],
        names_are_known: bool = True,
    ) -> list[Block]:
        """`cell` writes all but the diagonal and the margins, which are answers."""
        nodes, number = panel.nodes.tolist(), panel.cell
        assert number
        names = [
            (name, "head") if names_are_known else self.answer(name, "label")
            for name in (panel.names[node] for node in nodes)
        ]
        rows: list[list[Any]] = []
        for row, a in enumerate(nodes):
            rows.append([names[row]])
            for column, b in enumerate(nodes):
                is_void = panel.upper_only and column <= row
                quantity = None if is_void else number(a, b)
                rows[-1].append((self.given if a == b else cell)(quantity) if quantity else VOID)
            rows[-1] += [self.answer(each.cell(a) or "") for each in panel.margins if each.cell]
        header: list[Any] = [*heads(panel.symbol), *names]
        header += heads(*(each.symbol for each in panel.margins))
        if panel.upper_only:
            header, *rows = ([row[0], *row[2:]] for row in (header, *rows[:-1]))
        is_roomy = len(nodes) < 7 and max(map(len, panel.names)) > 4
        return table(panel.title, header, rows, is_roomy)
