"""The names of Y-STR markers, however laboratories spell them."""

import re
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

DYS389_REST = "DYS389II−I"
# Whole DYS389II alleles run from about 24 up, and II − I to about 21.
SHORTEST_WHOLE_DYS389II = 23
BASES_IN_A_DYS389_REPEAT = 4
# One recombination can rewrite all of its copies, so counting them singly would overstate it.
COUNTED_ONCE = "DYS464"
MOST_USUAL_COPIES = 4
USUAL_COPIES = {
    COUNTED_ONCE: 4,
    "DYF399S1": 3,
    "DYF403S1a": 3,
    **dict.fromkeys(["DYS385", "DYS459", "DYS413", "DYS527", "YCAII", "CDY"], 2),
    **dict.fromkeys(["DYF387S1", "DYF395S1", "DYF404S1"], 2),
}
# Mutations a generation, from Chandler (2006).
RATES = {
    "DYS393": 0.00076,
    "DYS390": 0.00311,
    "DYS19": 0.00151,
    "DYS391": 0.00265,
    "DYS385a": 0.00226,
    "DYS385b": 0.00226,
    "DYS426": 0.00009,
    "DYS388": 0.00022,
    "DYS439": 0.00477,
    "DYS389I": 0.00186,
    "DYS392": 0.00052,
    "DYS389II": 0.00242,
}
# Each marker's other spellings, without case or punctuation.
SPELLINGS = {
    "DYS19": ["DYS394", "DYS19394", "DYS39419", "DYS19DYS394", "DYS394DYS19"],
    "DYS393": ["DYS395"],
    "DYS389I": ["DYS3891", "DYS389CD", "DYS389A"],
    "DYS389II": ["DYS3892", "DYS389ABCD"],
    DYS389_REST: ["DYS389III", "DYS38921", "DYS389IIDYS389I", "DYS389B", "DYS389AB"],
    "CDY": ["DYS724"],
    "YCAII": ["YCA2"],
    "DYF395S1": ["DYS395S1"],
    "DYF406S1": ["DYS406S1"],
    "DYF387S1": ["DYF387"],
    # These letters name two markers, not two copies.
    "DYF403S1a": ["DYF403S1A"],
    "DYF403S1b": ["DYF403S1B"],
    "DXYS156-Y": ["DXYS156Y"],
    "Y-GGAAT-1B07": ["GAAT1B07", "YGGAAT1B07"],
    "Y-GATA-H4": ["YGATAH4"],
    "Y-GATA-A10": ["YGATAA10"],
    "DYS439": ["YGATAA4"],
    "DYS460": ["YGATAA71"],
    "DYS461": ["YGATAA72"],
    "DYS635": ["YGATAC4"],
}
ALIASES = {spelling: marker for marker, others in SPELLINGS.items() for spelling in others}
KNOWN = {*ALIASES, *USUAL_COPIES, "DYS389I", "DYS389II"}
SYSTEMATIC = re.compile(r"DY[SFR](10\d\d|\d{2,3})(S1)?|FTY\d{1,4}")
COPY = re.compile(r"(?P<stem>.+?)(?:(?P<all>AB|ABCD|AD)|(?P<one>[A-H]|(?<=\d)II?|[1-8]))")
COPY_LETTERS = {"I": "a", "II": "b"} | dict(zip("12345678", "abcdefgh", strict=True))
PREFIXES_LEFT_OFF = ("", "Y", "YGATA", "YGGAAT")


class MarkerName(NamedTuple):
    family: str
    copy: str = ""
    """The letter of one copy; empty for a column that holds them all."""


@lru_cache(maxsize=4096)
def marker_named(heading: str, bare_numbers: bool = False) -> MarkerName | None:
    """The marker that a heading names, if any. With `bare_numbers`, "393" is DYS393."""
    without_remarks = re.sub(r"\(.{0,99}?\)", "", heading).upper()
    if name := _spelled(without_remarks, bare_numbers):
        return name
    # Two names of one marker, as in DYS393/395.
    first, _, second = without_remarks.replace("=", "/").partition("/")
    name = _spelled(first, bare_numbers) if second else None
    return name if name and name == _spelled(second, bare_numbers=True) else None


def copy_name(family: str, copy: int) -> str:
    """DYS385a for the first copy of DYS385, and DYF403S1a1 for that of DYF403S1a."""
    return family + (str(copy + 1) if family[-1].islower() else ascii_lowercase[copy])


def _spelled(name: str, bare_numbers: bool) -> MarkerName | None:
    spelling = re.sub(r"[^A-Z0-9]", "", name)
    if bare_numbers and re.match(r"19(?!\d)|19394|[3-7]\d\d", spelling):
        spelling = f"DYS{spelling}"
    if family := _family(spelling):
        return MarkerName(family)
    if (match := COPY.fullmatch(spelling)) and (family := _family(match["stem"])):
        copy = match["one"] or ""
        # DYS395 has one copy, so DYS395a is short for DYS395S1a.
        family = "DYF395S1" if match["stem"] == "DYS395" else family
        return MarkerName(family, COPY_LETTERS.get(copy, copy.lower()))
    return None


def _family(spelling: str) -> str | None:
    for prefix in PREFIXES_LEFT_OFF:
        if prefix + spelling in KNOWN:
            return ALIASES.get(prefix + spelling, prefix + spelling)
    return spelling if SYSTEMATIC.fullmatch(spelling) else None
