"""What students get wrong in the table, as other arithmetic on the same numbers."""

from collections.abc import Iterator

from phylostep.methods.align.paths import Place, WaysBack, neighbour
from phylostep.methods.align.recurrence import best, gap_extended, gap_of, gap_opened, paired
from phylostep.methods.align.table import Table
from phylostep.stepping.grid import Move
from phylostep.teaching.questions import Mistake

STOP = "stop"
MOVES: tuple[Move, ...] = ("diagonal", "up", "left")
# For each name, what follows "It looks as if you", and the remedy.
WORDS = {
    "first row of zeros": (
        "started the first row or column with zeros",
        "That is for a local alignment. Here each letter faces a gap, and pays for it.",
    ),
    "first row not added up": (
        "counted just one gap site",
        "Every letter so far faces a gap, so their scores add up along the edge.",
    ),
    "first row charged": (
        "charged for gaps in the first row or column",
        "Here the letters before the alignment begins are left out for free.",
    ),
    "sign of a gap": (
        "counted a gap as a gain",
        "A gap’s score is below zero, so it lowers the neighbour’s number.",
    ),
    "gap left out": (
        "took a neighbour’s number without paying for the gap",
        "Coming from above or from the left always adds the score of a gap.",
    ),
    "wrong neighbour": (
        "added the letters’ score to the wrong neighbour",
        "That score goes only with the diagonal. From above or the left, add the gap’s.",
    ),
    "match for mismatch": (
        "mixed up a match and a mismatch",
        "Compare the letter of this row with the letter of this column.",
    ),
    "takes the lowest": ("took the lowest way in", "These are scores, so the highest wins."),
    "only the diagonal": (
        "tried only the diagonal",
        "Work out all three ways in: here one with a gap does better.",
    ),
    "below zero": (
        "let the cell fall below zero",
        "A local alignment can start afresh, so 0 is always one of the choices.",
    ),
    "held at zero": (
        "would not let the cell fall below zero",
        "Only a local alignment can start afresh at 0.",
    ),
    "opening left out": (
        "left out the score for opening the gap",
        "A gap that starts from F adds both open and gap.",
    ),
    "opened again": (
        "paid again for opening a gap that is open already",
        "A gap that goes on adds only gap.",
    ),
    "stops early": (
        "stopped early",
        "Go on for as long as the cell’s number came from a neighbour.",
    ),
    "goes past zero": (
        "went on past a 0",
        "A local alignment begins at the first 0 that you meet.",
    ),
    "highest neighbour": (
        "went to the neighbour with the highest number",
        "Go to the one that this cell’s number was worked out from, which may be a lower one.",
    ),
    "leaves the gap": (
        "left the gap too soon",
        "This gap was opened further back, so follow U or L here, and not F.",
    ),
    "wrong start": (
        "used the rule for another kind of alignment",
        "A global one uses up both sequences, one with free ends just one, and a local neither.",
    ),
    "gap in the wrong sequence": (
        "put the gap in the wrong sequence",
        "Going up uses a letter from the side, and going left one from the top.",
    ),
}


def mistake(name: str, *answers: object) -> Mistake:
    return Mistake(name, answers, *WORDS[name])


def _named(table: Table, slips: dict[str, int], right: int) -> Iterator[Mistake]:
    """Small whole numbers often coincide, so each is put down to the two likeliest causes."""
    given = [right, right]
    for name, units in slips.items():
        if given.count(units) < 2:
            given.append(units)
            yield mistake(name, table.scores.number(units))


def in_an_edge(table: Table, i: int, j: int) -> Iterator[Mistake]:
    gap, gap_open = table.scores.gap, table.scores.gap_open
    slips = {"first row charged": gap_of(i + j, gap_open, gap)}
    if not (table.scores.local or table.scores.free_ends):
        slips = {
            "first row of zeros": 0,
            "first row not added up": gap_of(1, gap_open, gap),
            "opening left out": gap_of(i + j, 0, gap),
            "opened again": gap_of(i + j, 0, gap_open + gap),
        }
        if not gap_open:
            before = table.best(*neighbour(i, j, "up" if i else "left"))
            slips["sign of a gap"] = gap_extended(before, -gap)
    return _named(table, slips, table.best(i, j))


def in_a_cell(table: Table, i: int, j: int) -> Iterator[Mistake]:
    scores, pair = table.scores, table.pair_score(i, j)
    corner, above, beside = (table.best(*neighbour(i, j, move)) for move in MOVES)
    right, up, left = table.layers(i, j)
    diagonal, floor = paired(corner, pair), [0] if scores.local else []
    slips = {"below zero": best(diagonal, up, left)} if scores.local else {}
    slips["wrong neighbour"] = best(paired(best(corner, above, beside), pair), *floor)
    if not scores.gap_open:
        gained = gap_extended(best(above, beside), -scores.gap)
        slips["sign of a gap"] = best(diagonal, gained, *floor)
        slips["gap left out"] = best(diagonal, above, beside, *floor)
    if not scores.settings.matrix:
        match, mismatch = scores.settings.match or 0, scores.settings.mismatch or 0
        other = round((match + mismatch) * scores.units_in_one) - pair
        slips["match for mismatch"] = best(paired(corner, other), up, left, *floor)
    slips["only the diagonal"] = best(diagonal, *floor)
    slips["takes the lowest"] = min(diagonal, up, left)
    slips["held at zero"] = best(right, 0)
    return _named(table, slips, right)


def in_a_gap(table: Table, i: int, j: int, move: Move) -> Iterator[Mistake]:
    gap, gap_open, layer = table.scores.gap, table.scores.gap_open, MOVES.index(move)
    before = table.layers(*neighbour(i, j, move))
    across = table.layers(*neighbour(i, j, "left" if move == "up" else "up"))
    slips = {
        "opening left out": gap_extended(before[0], gap),
        "opened again": gap_opened(before[0], gap_open, gap),
        "sign of a gap": gap_opened(before[0], -gap_open, -gap),
    }
    yield from _named(table, slips, table.layers(i, j)[layer])
    cause, remedy = "used the wrong neighbour", "U comes from above, and L from the left."
    number = table.scores.number(gap_opened(across[0], gap_open, gap))
    yield Mistake("wrong neighbour", [number], cause, remedy)


def on_the_way_back(ways: WaysBack, place: Place) -> Iterator[Mistake]:
    if not ways.onward(place):
        if ways.table.scores.local:
            yield mistake("goes past zero", *MOVES)
        return
    yield mistake("stops early", STOP)
    if not place.is_free:
        yield mistake("leaves the gap", *ways.arrows(*place.cell))
    elif all(place.cell):
        numbers = {move: ways.table.best(*neighbour(*place.cell, move)) for move in MOVES}
        highest = (move for move in MOVES if numbers[move] == max(numbers.values()))
        yield mistake("highest neighbour", *highest)
