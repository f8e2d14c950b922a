"""GenBank flat files, whose sequences are named as in GenBank's own FASTA files."""

import re

from phylostep.data.alignment import Kind
from phylostep.data.errors import InputError
from phylostep.formats.limits import check_shape
from phylostep.formats.sequences import Sequences
from phylostep.formats.sources import Source


def genbank_sequences(source: Source) -> Sequences:
    text = source.text()
    check_shape(source.name, text.count("\nLOCUS"))
    names, rows, units = [], [], set()
    title, *records = re.split(r"(?m)^[ \t]*(?=LOCUS\s)", text)
    if "ORIGIN" in title:
        raise InputError(f"{source.name}: the first record has no LOCUS line. Download it again.")
    for record in records:
        about, *origin = re.split(r"(?m)^[ \t]*ORIGIN\b.*", record, maxsplit=1)
        fields = (_field(about, key) for key in ("VERSION", "ACCESSION", "LOCUS"))
        accession = next(filter(None, fields), "?").split()[0]
        row = re.sub(r"[\d\s]+", "", "".join(origin).partition("//")[0])
        size = re.search(r"(?i)\s(\d{1,12}) +(bp|aa)\b", about.partition("\n")[0])
        if not row or (size and int(size[1]) != len(row)):
            raise InputError(
                f"{source.name}: the record of {accession:.40} does not hold its whole sequence."
                " Download it again, as GenBank (full) or FASTA."
            )
        names.append(f"{accession} {_field(about, 'DEFINITION').removesuffix('.')}".strip())
        rows.append(row)
        units.add(size[2].lower() if size else "")
    if units >= {"aa", "bp"}:
        raise InputError(f"{source.name} has both proteins and DNA. Keep one kind in a file.")
    kind: Kind | None = "protein" if "aa" in units else "dna" if "bp" in units else None
    return Sequences(source.name, names, rows, kind)


def _field(about: str, keyword: str) -> str:
    """A field runs on over the deeply indented lines below it."""
    found = re.search(rf"(?m)^[ \t]{{0,4}}{keyword}\b(.*(?:\n+[ \t]{{8}}.*)*)", about)
    return " ".join(found[1].split()) if found else ""
