"""Parts that many sheets have: tables of their data, and a line for a question."""

from collections.abc import Callable, Iterator, Sequence

from phylostep.calculation.expression import Quantity
from phylostep.data.alignment import Alignment
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.tree import Tree
from phylostep.stepping.panels import MatrixPanel
from phylostep.teaching.questions import ChoiceQuestion, Question
from phylostep.teaching.sheet import Blank, Given, Part, Picture, Sentence, SheetCell, SheetTable


def square(
    corner: str, names: Sequence[SheetCell], cell: Callable[[int, int], SheetCell]
) -> list[list[SheetCell]]:
    """The rows of a matrix. `cell` takes a row and a column."""
    places = range(len(names))
    rows = [[names[row], *(cell(row, column) for column in places)] for row in places]
    return [[corner, *names], *rows]


def matrix_table(panel: MatrixPanel, cell: Callable[[Quantity], SheetCell] = Given) -> SheetTable:
    nodes = panel.nodes.tolist()

    def entry(row: int, column: int) -> SheetCell:
        number = panel.cell and panel.cell(nodes[row], nodes[column])
        return cell(number) if number else None

    names = [panel.names[node] for node in nodes]
    return SheetTable(panel.title, square(panel.symbol, names, entry))


def site_name(alignment: Alignment, site: int) -> str:
    return f"{alignment.number(site)} {alignment.character(site).name}".strip()


def alignment_table(alignment: Alignment, note: str = "") -> SheetTable:
    sites = range(alignment.n_sites)
    rows: list[list[SheetCell]] = [
        [label, *map(Given, map(alignment.in_words, sites, codes))]
        for label, codes in zip(alignment.labels, alignment.codes.tolist(), strict=True)
    ]
    top = [alignment.noun, *(site_name(alignment, site) for site in sites)]
    caption = "Aligned sequences" if alignment.noun == "site" else "Characters"
    return SheetTable(caption, [top, *rows], note, is_alignment=True)


def about_characters(alignment: Alignment, with_order_and_weight: bool = True) -> Iterator[str]:
    """What `alignment_table` cannot show: order, weights, and states' longer names."""
    for site, each in enumerate(alignment.characters):
        counts_otherwise = with_order_and_weight and (each.ranks or each.weight != 1)
        has_long_names = alignment.key(site) and alignment.state_words(site) == alignment.states
        if counts_otherwise or has_long_names:
            yield f"{alignment.number(site)}. {alignment.described(site)}"


def input_parts(data: object) -> Iterator[Part]:
    """A matrix, an alignment or a tree as it was given."""
    if isinstance(data, DistanceMatrix):
        rows = square("d", data.labels, lambda a, b: Given(f"{data.values[a, b]:g}"))
        yield SheetTable("Distances", rows)
    elif isinstance(data, Alignment):
        yield alignment_table(data)
        yield from about_characters(data)
    elif isinstance(data, Tree):
        lengths = data.lengths[:-1]
        known = [Quantity("", "length", length) for length in lengths if length is not None]
        yield Picture(data, on_branches=known if len(known) == len(lengths) else (), width=90)


def prompted(question: Question) -> Sentence:
    """A question's own words, and a blank."""
    words, blank = question.prompt, Blank.of(question, [question.prompt])
    if not isinstance(question, ChoiceQuestion):
        return Sentence([words, blank])
    if question.options:
        words += f" Write one of: {'; '.join(each.label for each in question.options)}."
    return Sentence([words, Blank.of(question)._replace(holds_name=True)])
