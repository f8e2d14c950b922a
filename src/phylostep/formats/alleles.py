"""One cell of a haplotype table, read as the alleles that it lists."""

import re

from phylostep.data.haplotypes import NULL, UNTESTED, Allele, Call
from phylostep.formats.cells import NO_VALUE

LONGEST_ALLELE = 70
MOST_COPIES = 12
NOT_TESTED = NO_VALUE | {"nan", "nd", "n.d.", "nr", "nt", "x"}
ALLELE = re.compile(r"(\d{1,2})(?:\.([0-5])0*)?")
BETWEEN_COPIES = re.compile(r"\s*[-–—−,;/|]\s*|\s+")
# No allele is as short as 5 repeats, so 14,2 is a microvariant and 11,14 is two copies.
DECIMAL_COMMA = re.compile(r"(?<=\d),(?=([0-5]|00)(?!\d))")
COMMA_BETWEEN_COPIES = re.compile(r"\d,(?!00)([6-9]|\d\d)")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
DAY_AND_MONTH = re.compile(r"(\d\d?)[-. ]+([a-z]{3})|([a-z]{3})[-. ]+(\d\d?)")
WHOLE_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?([/.])\d\d?\1\d{2,4}|\d\d?-\w+-\d{4}")


class UnreadableCell(ValueError):
    """Says what is wrong with a cell; the caller knows where it is."""


def _allele(text: str) -> Allele | None:
    if text == "null":
        return NULL
    if text in ("?", "na", "nd"):
        return UNTESTED
    if (found := ALLELE.fullmatch(text)) and int(found[1]) <= LONGEST_ALLELE:
        return Allele(int(found[1]), int(found[2] or 0))
    return None


def read_call(cell: str, commas_part_copies: bool = False) -> Call:
    """In a column of cells such as 11,14, the cell 11,0 has a null copy and no decimal comma."""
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
    if commas_part_copies:
        text = re.sub(r",0(?![\d,.])", "-0", text)
    copies = [_allele(copy) for copy in BETWEEN_COPIES.split(DECIMAL_COMMA.sub(".", text))]
    call = sorted(filter(None, copies))
    if len(call) < len(copies) or len(call) > MOST_COPIES:
        raise UnreadableCell(
            "is not a number of repeats. Write 14, or 14.2 for a partial repeat, 13-16 for two"
            " copies or 0 for a null allele; leave the cell empty if it was not tested."
        )
    return () if call[0] == UNTESTED else tuple(call)
