"""The distances that went in: reading them, and showing them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from phylostep.api.inputs import held_by, made_alignment
from phylostep.calculation.expression import Quantity
from phylostep.calculation.memory import remembered
from phylostep.calculation.number_style import NumberStyle
from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.exact import Indices, Numbers
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.readings import ReadAs
from phylostep.formats import read_data
from phylostep.methods.distance_input import MODELS, distance_matrix
from phylostep.methods.joining.walk import MOST_TAXA_SHOWN_WHOLE
from phylostep.stepping.panels import MatrixPanel

MOST_TAXA_SENT_AHEAD = 10


def modelled_matrix(
    source: Any,
    labels: Sequence[str] | None,
    model: str | None,
    alpha: float | None,
    read_as: ReadAs,
) -> DistanceMatrix:
    if model is None and alpha is None:
        return distance_matrix(source, labels, read_as=read_as)
    data = read_data(held_by(made_alignment(source), "matrix"), labels, read_as=read_as)
    if not isinstance(data, Alignment):
        raise InputError(
            "A model says how sequences become distances, and these data are not sequences."
            " Leave out model= and alpha=, or give the alignment."
        )
    return distance_matrix(data, model=model or MODELS.usual, alpha=alpha)


def check_taxa(title: str, taxa: int, most: int) -> None:
    if taxa < 3:
        raise InputError(f"{title} needs at least three taxa: two have only the one branch.")
    if taxa > most:
        raise InputError(
            f"{title} takes up to {most:,} taxa, and there are {taxa:,}. Use a part of the data,"
            " or neighbor joining."
        )


class GivenDistances:
    def __init__(self, matrix: DistanceMatrix, most_exact: int, is_editable: bool = True) -> None:
        self.matrix, self.labels, self.taxa = matrix, matrix.labels, len(matrix)
        self.numbers = matrix.numbers if self.taxa <= most_exact else matrix.values
        self.style = NumberStyle.suiting(self.numbers)
        self._is_editable = is_editable and matrix.is_editable

    def named(self, symbol: str, *taxa: int) -> str:
        return f"{symbol}({','.join(self.labels[taxon] for taxon in taxa)})"

    def pair_name(self, pair: Iterable[int]) -> str:
        return "–".join(self.labels[taxon] for taxon in pair)

    @remembered
    def distance(self, one: int, other: int) -> Quantity:
        a, b = sorted((one, other))
        given = Quantity(f"d:{a}:{b}", self.named("d", a, b), self.numbers.item(a, b), nodes=(a, b))
        if a == b:
            return replace(given, meaning="a taxon is no distance from itself")
        return replace(given, meaning="given in the input", editable=self._is_editable)

    def edited(self, key: str, value: float) -> DistanceMatrix:
        _, a, b = key.split(":")
        return self.matrix.changed(int(a), int(b), value)

    def block(self, rows: Indices, columns: Indices) -> Numbers:
        return self.numbers[np.ix_(rows, columns)]

    def panel(self, focus: Iterable[int] = (), taxa: int | None = None) -> MatrixPanel:
        """Of all the taxa, or of the first so many."""
        nodes, is_large = np.arange(taxa or self.taxa), self.taxa > MOST_TAXA_SHOWN_WHOLE
        whole = MatrixPanel("Distances", "d", nodes, self.labels, self.distance, self.block)
        return replace(whole, windowed=is_large, focus=tuple(focus))


def pairs_panel(
    like: MatrixPanel,
    title: str,
    symbol: str,
    cell: Callable[[int, int], Quantity | None],
    values: Callable[[Indices, Indices], Numbers],
) -> MatrixPanel:
    """Another number for each pair of the same taxa."""
    return replace(like, title=title, symbol=symbol, cell=cell, values=values, upper_only=True)
