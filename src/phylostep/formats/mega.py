"""MEGA's .meg files of sequences or of distances."""

import re
from collections.abc import Iterator
from itertools import islice

from phylostep.data.alignment import Kind
from phylostep.data.errors import InputError
from phylostep.data.names import name_key
from phylostep.formats.cells import count_in
from phylostep.formats.interleaved import matched_blocks
from phylostep.formats.limits import check_shape
from phylostep.formats.rows import NumberRows, row_of, triangle_widths
from phylostep.formats.separators import words_of
from phylostep.formats.sequences import Sequences, check_announced, translated
from phylostep.formats.sources import Source
from phylostep.formats.tables import RawMatrix

COMMENT = r"\[(?:[^\[\]]++|\[[^\]]*+\]?)*+\]?"
COMMAND_OR_COMMENT = rf"(?im)![^;]*;?|{COMMENT}|^title\b.*"
LONGEST_HEADING = 100_000
SYNONYMS = {"matchchar": "identical", "ntaxa": "nseqs", "gap": "indel"}
USUAL_SYMBOLS = {"identical": ".", "missing": "?", "indel": "-"}
KINDS: dict[str, Kind | None] = {"": None, "dna": "dna", "rna": "rna", "protein": "protein"}


def _data(text: str) -> str:
    return re.sub(COMMAND_OR_COMMENT, "", text.lstrip()[len("#mega") :])


def _format(text: str) -> dict[str, str]:
    commands = (each[0] for each in re.finditer(COMMAND_OR_COMMENT, text[:LONGEST_HEADING]))
    said = " ".join(each for each in commands if re.match(r"(?i)!\s*format", each))
    settings = re.findall(r"\b(\w++)\s*=\s*([^\s;]+)", re.sub(COMMENT, " ", said))
    return {SYNONYMS.get(key.lower(), key.lower()): value for key, value in settings}


def _first_block(names: list[str]) -> int:
    """It ends where a name comes again, as it may without the {group} that it first had."""
    seen: set[str] = set()
    for place, name in enumerate(names):
        if name_key(name) in seen:
            return place
        seen |= {name_key(name), name_key(name.partition("{")[0])}
    return len(names)


def mega_sequences(source: Source) -> Sequences:
    text = source.text()
    data, said = _data(text), _format(text)
    taxa, sites = count_in(said.get("nseqs", "")), count_in(said.get("nsites", ""))

    def pairs() -> Iterator[tuple[str, str]]:
        records = ([*each[1].split(maxsplit=1), "", ""] for each in re.finditer("#([^#]*)", data))
        return ((name, "".join(row.split())) for name, row, *_ in records)

    names, rows = matched_blocks(source.name, pairs, lambda names: taxa or _first_block(names))
    symbols = {said[key][0]: usual for key, usual in USUAL_SYMBOLS.items() if key in said}
    rows = translated(rows, symbols)
    datatype = said.get("datatype", "").lower()
    if datatype == "nucleotide":
        datatype = "rna" if any("U" in row or "u" in row for row in rows) else "dna"
    if datatype not in KINDS:
        raise InputError(
            f"{source.name} has DataType={said['datatype'][:20]}. For sequences, write DNA, RNA, "
            "Nucleotide or Protein."
        )
    found = Sequences(source.name, names, rows, KINDS[datatype])
    check_announced(found, taxa, sites)
    return found


def mega_table(source: Source) -> RawMatrix:
    text = source.text()
    data = _data(text)
    check_shape(source.name, data.count("#"))
    names = [name.strip() for name in re.findall(r"#([^#\n]*)", data)]
    shape = "upper" if re.search(r"(?i)dataformat\s*=\s*upper", text) else "lower"
    widths = triangle_widths(len(names), shape, diagonal=False)
    cells = words_of(data.rpartition("#")[2].partition("\n")[2])
    rows = NumberRows(source.name, (row_of(list(islice(cells, width))) for width in widths))
    if list(map(len, rows)) != widths or next(cells, None):
        raise InputError(
            f"{source.name} names {len(names)} taxa, so it needs {sum(widths)} distances, but it "
            "has another number of them. Check that the file is complete, or export it again."
        )
    return RawMatrix(source.name, rows, names)
