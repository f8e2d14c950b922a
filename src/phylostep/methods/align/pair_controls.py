"""The controls above a pair's table, and the settings that using one leads to."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from phylostep.data.errors import InputError
from phylostep.data.unaligned import Unaligned
from phylostep.methods.align.scores import SCORING, Scores, filled_in
from phylostep.methods.align.settings import AlignSettings
from phylostep.methods.align.substitution import BLOSUM62, Pairs, as_text, pairs_in
from phylostep.stepping.controls import Control, stops
from phylostep.stepping.settings import option_named

MODES: dict[str, dict[str, Any]] = {
    "global": {"local": False, "ends": "scored"},
    "free ends": {"local": False, "ends": "free"},
    "local": {"local": True, "ends": None},
}
PLAIN, STANDARD, OWN = "match, mismatch", "BLOSUM62", "own table"
SLIDERS = {
    "match": ("Match", stops(0, 10, 1), "What two equal letters score"),
    "mismatch": ("Mismatch", stops(-10, 0, 1), "What two different letters score"),
    "gap": ("Gap", [*stops(-12, -1, 1), -0.5, 0], "What each site of a gap scores"),
    "gap_open": ("Gap opening", stops(-20, 0, 1), "Added once for each gap, however long it is"),
}


def controls(scores: Scores, is_protein: bool) -> tuple[Control, ...]:
    settings = scores.settings
    mode = "local" if scores.local else "free ends" if scores.free_ends else "global"
    letters = {None: PLAIN, BLOSUM62: STANDARD}.get(settings.matrix, OWN)
    tables = [PLAIN, STANDARD, OWN] if is_protein or letters == STANDARD else [PLAIN, OWN]
    sliders = [
        Control("slider", name, label, value, sorted({*options, value}), hint)
        for name, (label, options, hint) in SLIDERS.items()
        if (value := getattr(settings, name)) is not None
    ]
    return (
        Control("toggle", "mode", "", mode, list(MODES), "Kind of alignment"),
        Control("menu", "letters", "Letters", letters, tables, "How a pair of letters is scored"),
        *sliders,
    )


def own_pairs(scores: Scores) -> Pairs:
    """What each pair scores now, with the rest of the user's table if there is one."""
    matrix = scores.settings.matrix
    return (pairs_in(matrix) if matrix and matrix != BLOSUM62 else {}) | {
        (a, b): float(scores.number(scores.pairs[row, column]))
        for row, a in enumerate(scores.letters)
        for column, b in enumerate(scores.letters)
    }


def with_pair_score(scores: Scores, a: str, b: str, score: float) -> str:
    """A table in which that pair has this score, both ways round unless they differed."""
    pairs = own_pairs(scores)
    twins = [(a, b), (b, a)] if pairs[a, b] == pairs[b, a] else [(a, b)]
    return as_text(pairs | dict.fromkeys(twins, score))


def changes(name: str, value: Any, scores: Scores, set_aside: str) -> dict[str, Any]:
    """The settings that a control stands for. `set_aside` is a table that the user had before."""
    if name == "mode":
        return MODES[option_named(name, value, MODES)]
    if name == "letters":
        letters = option_named(name, value, [PLAIN, STANDARD, OWN])
        if letters == PLAIN:
            return {"match": 1, "mismatch": -1, "matrix": None} if scores.settings.matrix else {}
        name = "matrix"
        value = BLOSUM62 if letters == STANDARD else set_aside or as_text(own_pairs(scores))
    if name == "matrix":
        return {"match": None, "mismatch": None, "matrix": value}
    if name == "local":
        return MODES["local" if value else "global"]
    if name not in AlignSettings.described():
        raise InputError(f'An alignment has no setting "{name}".')
    return {name: value}


def changed(given: AlignSettings, sequences: Unaligned, wanted: dict[str, Any]) -> AlignSettings:
    """No other score moves, and one that was left to us still is, if it comes out the same."""

    def full(settings: AlignSettings) -> AlignSettings:
        return filled_in(settings, sequences.letters, sequences.kind)

    target = full(replace(full(given), **wanted))

    def if_the_same(settings: AlignSettings, fields: dict[str, Any]) -> AlignSettings | None:
        with suppress(InputError):
            if full(other := replace(settings, **fields)) == target:
                return other
        return None

    settings = if_the_same(given, wanted) or target
    for name in reversed(SCORING):
        if getattr(given, name) is None or name in wanted:
            settings = if_the_same(settings, {name: None}) or settings
    return settings
