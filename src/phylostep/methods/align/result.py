"""The last steps: what trimming cuts, and the alignment with its conservation."""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from phylostep.calculation.expression import Quantity, Term
from phylostep.calculation.number_style import NumberStyle
from phylostep.data.alignment import Alignment
from phylostep.data.wording import counted
from phylostep.methods.align.trimming import Mask
from phylostep.stepping.panels import AlignmentPanel, Margin, SiteKind
from phylostep.stepping.step import Prose, Step

MOST_ROWS, MOST_COLUMNS = 20, 48


def conservation(commonest: Term, sequences: Term) -> Term:
    return 100 * commonest / sequences


def whole_panel(title: str, alignment: Alignment, kind: SiteKind, focus: int) -> AlignmentPanel:
    rows = range(len(alignment))
    return AlignmentPanel(
        title,
        alignment,
        rows,
        (kind,),
        most_rows=MOST_ROWS,
        focus=focus,
        most_sites=MOST_COLUMNS,
        has_overview=True,
    )


def cut_step(untrimmed: Alignment, cut: Mask, about: str, style: NumberStyle) -> Step:
    kind = SiteKind("trimmed", "×", None, cut)
    edge = int(np.diff(cut).argmax()) if len(cut) > 1 else 0
    why = "A column that is mostly gaps says little, and is the likeliest to be aligned wrongly."
    panel = whole_panel("Before trimming", untrimmed, kind, edge)
    return Step("Trimming", "Finish", (f"{why} {about}",), (panel,), style)


def result_step(alignment: Alignment, ending: Prose, style: NumberStyle) -> Step:
    taxa, states = len(alignment), alignment.states
    counts = np.array([(alignment.codes == code).sum(axis=0) for code in range(len(states))])
    most = counts.max(axis=0)
    sequences = Quantity("sequences", "sequences", taxa)

    def conserved(column: int) -> Quantity:
        name = f"with {states[counts[:, column].argmax()]}" if most[column] else "with one letter"
        commonest = Quantity(
            f"commonest:{column}", f"sequences {name}", Fraction(int(most[column]))
        )
        return Quantity.worked(
            f"conservation:{column}",
            f"conservation of column {column + 1}",
            conservation(commonest, sequences),
            meaning="the per cent of the sequences that have its commonest letter",
            places=0,
        )

    is_same = most == taxa
    same = Quantity("same", "conserved columns", int(is_same.sum()))
    # The window opens where all the sequences have begun.
    begun = int((counts.sum(axis=0) == counts.sum(axis=0).max()).argmax())
    kind = SiteKind("the same in all", "*", "tied", is_same, same)
    panel = whole_panel("The alignment", alignment, kind, begun + MOST_COLUMNS // 3)
    panel = replace(panel, bars=Margin("conservation", conserved), tallest_bar=100)
    prose = (
        "Letters in one column are taken to come from one letter of an ancestor. All the sequences"
        " agree in ",
        same,
        f" of the {counted(alignment.n_sites, 'column')}.",
        *ending,
    )
    return Step("The alignment", "Finish", prose, (panel,), style)
