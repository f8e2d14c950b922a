"""The two ways that courses write neighbor joining, and the letters they use."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from phylostep.calculation.expression import Term
from phylostep.data.errors import InputError
from phylostep.data.exact import Numbers
from phylostep.data.wording import listed
from phylostep.methods.joining.rule import Rounds
from phylostep.methods.neighbor_joining import formulas
from phylostep.stepping.settings import Settings, flag, one_of

SYMBOLS = ("d", "L", "r", "D", "R", "Q")


@dataclass(frozen=True)
class Notation:
    name: str
    margin_symbol: str
    margin_title: str
    margin: Callable[[Term, Term], Term]
    """Of a row's sum, and L."""
    criterion_symbol: str
    criterion: Callable[[Term, Term, Term, Term], Term]
    """Of d(i,j), the margins of i and j, and L; so is `branch`."""
    branch: Callable[[Term, Term, Term, Term], Term]
    about_margin: str
    about_criterion: str

    def branches(self, rounds: Rounds, taxa: int) -> Numbers:
        active = taxa - np.arange(len(rounds.pairs))[:, None]
        margins = self.margin(rounds.row_sums, active)
        lengths: Numbers = self.branch(rounds.between[:, None], margins, margins[:, ::-1], active)
        return lengths


DIVERGENCES = Notation(
    "r/D",
    "r",
    "Divergences",
    formulas.divergence,
    "D",
    lambda d, r_i, r_j, _L: formulas.adjusted_distance(d, r_i, r_j),
    lambda d, r_i, r_j, _L: formulas.branch_length(d, r_i, r_j),
    "A node's divergence, {r}, says how far it lies from all the others: "
    "add up its row, then divide by {L} − 2.",
    "Taking both divergences off each distance gives {D}, "
    "which is lowest for two nodes that are close to each other but far from the rest.",
)
ROW_SUMS = Notation(
    "Q",
    "R",
    "Row sums",
    lambda row_sum, _L: row_sum,
    "Q",
    formulas.q_criterion,
    formulas.branch_length_from_sums,
    "Adding up a node's row gives {R}, which says how far it lies from all the others.",
    "Multiplying each distance by {L} − 2 and taking off both row sums gives {Q}, "
    "which is lowest for two nodes that are close to each other but far from the rest.",
)
NOTATIONS = {notation.name: notation for notation in (DIVERGENCES, ROW_SUMS)}


@dataclass(frozen=True)
class NeighborJoiningSettings(Settings):
    notation: str = one_of("r/D", NOTATIONS, "how the arithmetic is written", label="Notation")
    symbols: Mapping[str, str] | None = None
    """Other letters for any of SYMBOLS."""
    clamp_negative: bool = flag("set negative branches to 0")

    only_for_show = ("notation", "symbols")

    def __post_init__(self) -> None:
        super().__post_init__()
        renamed = self.symbols or {}
        for symbol in renamed:
            if symbol not in SYMBOLS:
                raise InputError(
                    f'There is no symbol "{symbol}" to rename; there are {listed(SYMBOLS)}.'
                )
        every = {symbol: str(renamed.get(symbol, symbol)) for symbol in SYMBOLS}
        object.__setattr__(self, "symbols", every)
