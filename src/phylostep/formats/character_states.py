"""What the cells of a table of characters mean: digits, words, ticks, or nothing known."""

import re
from collections.abc import Iterable, Sequence
from unicodedata import normalize

from phylostep.data.errors import InputError
from phylostep.formats.cells import is_number, number_in

UNKNOWN = {"", "?", "-", "--", "–", "—", "−", "na", "n/a", "#n/a", "nan", "unknown", "inapplicable"}
NO = ("no", "n", "absent", "false", "0", "✗", "✘")
YES = ("yes", "y", "present", "true", "1", "+", "✓", "✔")
DASHES = {"-", "–", "—", "−"}
BASES = set("acgtu")
ACCENTS = "[\u0300-\u036f\ufe0f]"
SLIP = r"#|inf$|o$|.*\d"
"""A spreadsheet's error, the letter O, or a digit with something beside it."""
SEVERAL = r"\s*(?:[/&,|]| or | and )\s*"


def state_key(cell: str) -> str:
    """Letter case, accents and a full stop do not matter, and a spreadsheet's 1.0 is 1."""
    key = " ".join(re.sub(ACCENTS, "", normalize("NFKD", cell)).casefold().split())
    if re.fullmatch(r"\d{1,9}([.,]0+)?(e\+?0\d?)?", key):
        return str(int(number_in(key)))
    return key.removesuffix(".") or key


def is_usual_state(cell: str) -> bool:
    key = state_key(cell)
    return key.isdecimal() or key in UNKNOWN or key in YES or key in NO


def is_measurement(key: str) -> bool:
    return not key.isdecimal() and is_number(key) and not re.fullmatch(r"\d/\d", key)


def ticks_in(columns: Iterable[Iterable[str]]) -> set[str]:
    """The marks, such as x, that are always alone in their columns, where a blank means absent."""
    alone, shared, beside_blanks = set[str](), set[str](), set[str]()
    for column in columns:
        keys = set(map(state_key, set(column)))
        marks = keys - UNKNOWN
        (alone if len(marks) == 1 else shared).update(marks)
        beside_blanks |= marks if keys & {"", *DASHES} else set()
    return set(filter(_could_be_tick, (alone - shared) & beside_blanks))


def _could_be_tick(key: str) -> bool:
    return key in (*YES, "x") or (len(key) == 1 and not key.isalnum() and key not in (*NO, "."))


def are_bases(keys: set[str]) -> bool:
    letters = keys - UNKNOWN
    return len(letters & BASES) > 2 and letters <= BASES | {*"nryswkm."}


def coded_column(
    where: str, cells: Sequence[str], ticks: set[str]
) -> tuple[list[str], tuple[str, ...]]:
    """Each cell as "0", "1", "(01)" or "?", and the words that those digits stand for."""
    keys = {cell: state_key(cell) for cell in dict.fromkeys(cells)}
    known = set(keys.values())
    is_ticked = bool(ticks) and known - UNKNOWN <= ticks
    if is_ticked or known - UNKNOWN == {"+"}:
        absent = {"", *DASHES} if is_ticked else DASHES
        meant = dict.fromkeys(known - UNKNOWN, "present") | dict.fromkeys(absent, "absent")
        keys = {cell: meant.get(key, key) for cell, key in keys.items()}
        spelled = {"absent": "absent", "present": "present"}
    else:
        spelled = {key: cell for cell, key in reversed(keys.items())}
    members = {key: _members(key, known) for key in keys.values() if key not in UNKNOWN}
    states = list(dict.fromkeys(state for each in members.values() for state in each))
    for number in filter(is_measurement, states):
        raise InputError(
            f'{where}: "{spelled.get(number, number):.40}" is a measurement, not a state. Sort the'
            " values into classes, such as small and large, or remove the column."
        )
    if any(map(str.isdecimal, states)):
        for slip in (key for key in states if re.match(SLIP, key) and not key.isdecimal()):
            raise InputError(
                f'{where}: "{spelled.get(slip, slip):.40}" stands among digits. Write one state,'
                " several as in 0/1, or ? for any."
            )
    codes, words = _numbered(states)

    def written(key: str) -> str:
        digits = sorted({codes[state] for state in members.get(key, ())}) or ["?"]
        if len(digits) > 1 and max(map(len, digits)) > 1:
            raise InputError(
                f'{where}: a cell such as "{key:.40}" can list several states only where there'
                " are ten at most. Give one state, or ? for any."
            )
        return digits[0] if len(digits) == 1 else f"({''.join(digits)})"

    texts = {cell: written(key) for cell, key in keys.items()}
    return [texts[cell] for cell in cells], tuple(spelled.get(word, word) for word in words)


def _members(key: str, known: set[str]) -> list[str]:
    """0/1, (01) and red or blue are two states each; "hook and loop" may be the name of one."""
    if re.fullmatch(r"[(\[{][\d\s,/&]+[)\]}]|\d(\s*[/&]\s*\d)+", key):
        return re.findall(r"\d", key)
    parts = re.split(SEVERAL, key)
    is_several = any(part in known or part in YES for part in parts)
    return parts if is_several and all(parts) and not is_number(key) else [key]


def _numbered(states: list[str]) -> tuple[dict[str, str], list[str]]:
    """Each state's digit, and the word for each digit unless the states are digits already."""
    if all(map(str.isdecimal, states)):
        return {state: state for state in states}, []
    if set(states) <= {*NO, *YES}:
        sides = [found for side in (NO, YES) if (found := [s for s in states if s in side])]
        codes = {state: str(code) for code, side in enumerate(sides) for state in side}
        return codes, [side[0] for side in sides]
    return {state: str(code) for code, state in enumerate(states)}, states
