"""What the letters of an alignment stand for."""

import re
from collections import Counter
from collections.abc import Iterable

from phylostep.data.alignment import STATES, Kind, Symbol
from phylostep.data.readings import AmbiguousInput

NUCLEOTIDE_CODES = {
    **{"R": "AG", "Y": "CT", "S": "CG", "W": "AT", "K": "GT", "M": "AC"},
    **{"B": "CGT", "D": "AGT", "H": "ACT", "V": "ACG", "N": "ACGT", "X": "ACGT"},
}
PROTEIN_CODES = {"B": "DN", "Z": "EQ", "J": "IL", **dict.fromkeys("XUO*", STATES["protein"])}
MISSING = "-?.~"
SHORTEST_TELLING = 200
"""A protein of this length has some letter that DNA lacks."""
SEVERAL_STATES = r"[({][^(){}]*[)}]"


def likely_kind(where: str, counts: Counter[str], sites: int) -> Kind:
    """From how often each symbol occurs in a sample, with 0 for the others."""
    plain = sum(count for text, count in counts.items() if text.isalnum())
    letters = sum(count for text, count in counts.items() if text.isalpha() and len(text) == 1)
    if 2 * letters < plain:
        return "morphology"
    bases = sum(counts[base] for base in "ACGTUN")
    could_be = {text for text in counts if text.isalpha()} <= {*"ACGTU", *NUCLEOTIDE_CODES}
    if not could_be and bases < 0.9 * letters:
        return "protein"
    kind: Kind = "rna" if counts["U"] > counts["T"] else "dna"
    codes = letters - bases - counts["X"]
    if could_be and codes > max(1, letters / 10) and sites < SHORTEST_TELLING and not counts["U"]:
        raise AmbiguousInput(
            f"{where} has only letters that stand both for amino acids and for bases, some of them"
            " uncertain ones.",
            "dna",
            "protein",
        )
    return kind


def _members(text: str) -> list[str]:
    is_several = len(text) > 1 and re.fullmatch(SEVERAL_STATES, text)
    return re.findall(r"[^\s,/(){}]", text) if is_several else [text]


def morphology_states(texts: Iterable[str]) -> list[str]:
    states = {member for text in texts for member in _members(text) if re.match(r"\w", member)}
    return sorted(states, key=lambda state: (len(state), state)) or ["0"]


def symbol_of(text: str, kind: Kind, states: dict[str, int]) -> Symbol | None:
    codes = {"protein": PROTEIN_CODES, "morphology": {}}.get(kind, NUCLEOTIDE_CODES)
    swap = {"dna": {"U": "T"}, "rna": {"T": "U"}}.get(kind, {})
    meant: set[str] = set()
    for member in _members(text):
        meant.update(states if member in MISSING else codes.get(member, [member]))
    meant = {swap.get(state, state) for state in meant}
    if not meant or not meant <= states.keys():
        return None
    if len(_members(text)) < len(text) and text not in states:
        inside = "".join(sorted(meant, key=states.__getitem__))
        text = inside if len(meant) == 1 else text[0] + inside + text[-1]
    text = "-" if text in ".~" else swap.get(text, text)
    return Symbol(text, frozenset(map(states.__getitem__, meant)))
