"""The names of Y-STR markers, however laboratories spell them."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

DYS389_REST = "DYS389II−I"
# One recombination can rewrite all of its copies, so counting them singly would overstate it.
COUNTED_ONCE = "DYS464"
USUAL_COPIES = {
    "DYS385": 2,
    "DYS459": 2,
    "DYS413": 2,
    "DYS527": 2,
    "DYF387S1": 2,
    "DYF395S1": 2,
    "DYF404S1": 2,
    "YCAII": 2,
    "CDY": 2,
}
# By spelling without case or punctuation.
ALIASES = {
    "DYS394": "DYS19",
    "DYS19394": "DYS19",
    "DYS39419": "DYS19",
    "DYS19DYS394": "DYS19",
    "DYS394DYS19": "DYS19",
    "DYS3891": "DYS389I",
    "DYS389CD": "DYS389I",
    "DYS389A": "DYS389I",
    "DYS3892": "DYS389II",
    "DYS389ABCD": "DYS389II",
    "DYS389III": DYS389_REST,
    "DYS38921": DYS389_REST,
    "DYS389IIDYS389I": DYS389_REST,
    "DYS389B": DYS389_REST,
    "DYS389AB": DYS389_REST,
    "DYS724": "CDY",
    "YCA2": "YCAII",
    "DYS395S1": "DYF395S1",
    "DYS406S1": "DYF406S1",
    "DYF387": "DYF387S1",
    "YGATAH4": "Y-GATA-H4",
    "YGATAA10": "Y-GATA-A10",
    "YGGAAT1B07": "Y-GGAAT-1B07",
    "YGATAA4": "DYS439",
    "YGATAA71": "DYS460",
    "YGATAA72": "DYS461",
    "YGATAC4": "DYS635",
}
KNOWN = {*ALIASES, *USUAL_COPIES, "DYS389I", "DYS389II"}
SYSTEMATIC = re.compile(r"DY[SFR]\d{2,3}(S1)?|FTY\d{1,4}")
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
    spelling = re.sub(r"[^A-Z0-9]", "", without_remarks)
    if bare_numbers and re.match(r"19(?!\d)|19394|[3-7]\d\d", spelling):
        spelling = f"DYS{spelling}"
    if family := _family(spelling):
        return MarkerName(family)
    if (match := COPY.fullmatch(spelling)) and (family := _family(match["stem"])):
        copy = match["one"] or ""
        return MarkerName(family, COPY_LETTERS.get(copy, copy.lower()))
    return None


def _family(spelling: str) -> str | None:
    for prefix in PREFIXES_LEFT_OFF:
        if prefix + spelling in KNOWN:
            return ALIASES.get(prefix + spelling, prefix + spelling)
    return spelling if SYSTEMATIC.fullmatch(spelling) else None
