"""One cell of a haplotype table, read as the alleles that it lists."""

from __future__ import annotations

import re

from phylostep.data.haplotypes import NULL, Allele, Call
from phylostep.formats.cells import NO_VALUE

LONGEST_ALLELE = 70
MOST_COPIES = 12
NOT_TESTED = NO_VALUE | {"nan", "nd", "n.d.", "nr", "nt", "x"}
ALLELE = re.compile(r"(\d{1,2})(?:\.([0-5])0*)?")
BETWEEN_COPIES = re.compile(r"\s*[-–—−,;/|]\s*|\s+")
# No allele is as short as 5 repeats, so 14,2 is a microvariant and 11,14 is two copies.
DECIMAL_COMMA = re.compile(r"(?<=\d),(?=([0-5]|00)(?!\d))")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
DAY_AND_MONTH = re.compile(r"(\d\d?)[-. ]+([a-z]{3})|([a-z]{3})[-. ]+(\d\d?)")
WHOLE_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?([/.])\d\d?\1\d{2,4}|\d\d?-\w+-\d{4}")


class UnreadableCell(ValueError):
    """Says what is wrong with a cell; the caller knows where it is."""


def read_call(cell: str) -> Call:
    # Spreadsheets are told to leave 11-14 alone by writing '11-14 or ="11-14".
    text = cell.lower().removeprefix("=").strip("\"' ")
    if text == "null":
        return (NULL,)
    if text in NOT_TESTED:
        return ()
    if (date := DAY_AND_MONTH.fullmatch(text)) and (month := date[2] or date[3]) in MONTHS:
        text = f"{MONTHS.index(month) + 1}-{date[1] or date[4]}"
    if WHOLE_DATE.fullmatch(text):
        raise UnreadableCell(
            "looks like a date, which is what spreadsheets make of two copies such as 11-14."
            " Format the column as text and enter the copies again."
        )
    copies = [ALLELE.fullmatch(copy) for copy in BETWEEN_COPIES.split(DECIMAL_COMMA.sub(".", text))]
    call = sorted(Allele(int(copy[1]), int(copy[2] or 0)) for copy in copies if copy)
    if len(call) < len(copies) or len(call) > MOST_COPIES or call[-1].repeats > LONGEST_ALLELE:
        raise UnreadableCell(
            "is not a number of repeats. Write 14, or 14.2 for a partial repeat, 13-16 for two"
            " copies or 0 for a null allele; leave the cell empty if it was not tested."
        )
    return tuple(call)
