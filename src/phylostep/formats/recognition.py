"""Telling formats apart by their content, and saying so when a reader is given the wrong thing."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.tree import Tree
from phylostep.formats.sources import Source

Content = Literal["matrix", "alignment", "tree"]

# R's prompt or a title can look like the start of sequences, but then rows of numbers follow.
NO_TABLE = r"(?!(.*\n)?[^>;\n]*\d[,;\t ]+[\d.])"
# Each is matched at the start of a text's first lines, and the first that fits wins.
FORMATS: dict[str, tuple[str, Content | None]] = {
    "nexus": (r"#nexus|begin\s+(taxa|data|characters|distances|trees)\s*;", None),
    "mega distances": (r"#mega(?s:.*)datatype\s*=\s*distance", "matrix"),
    "mega sequences": (r"#mega", "alignment"),
    "percent identity": (r"(#.*\n)*#\s*percent identity", "matrix"),
    "emboss": (r"distance matrix\s*\n-+\s*\n(?s:.*)\n\s+1\s+2\s", "matrix"),
    "stockholm": (r"# ?stockholm", "alignment"),
    "clustal": (
        r"(clustal|muscle|probcons|kalign)\b.*(alignment|\d\.\d).*\n" + NO_TABLE,
        "alignment",
    ),
    "fasta": (r"(.*\n){0,20}? *>.*\n(?=.)" + NO_TABLE, "alignment"),
    "phylip sequences": (
        r"(?!1\s+2\s)[1-9]\d{0,8}[ \t]+[1-9]\d{0,8}([ \t][ \ta-z]*)?\n(?![-+.,\d\s/]*$).",
        "alignment",
    ),
    "newick": (r"(\[[^\]]*\]\s*)*\((\s*\(|[^()]*:[\d.]|.*\n$|(?s:.*)\)[^,;\n]*;)", "tree"),
}
NEXUS_BLOCKS: dict[Content, str] = {
    "matrix": "distances",
    "alignment": "data|characters",
    "tree": "trees",
}
HEADING = re.compile(
    r"(?i)sequences?|seq|alignment|characters|states|sites|(1[,;\t])?2[,;\t]3([,;\t]\d+)+"
)
IN_CELLS = re.compile(r"[-?A-Za-z]([,;\t][-?A-Za-z])+")
# Anything in upper case, or bases in lower case with at most one ambiguity code to a word.
ALPHABETS = [re.compile(each) for each in ("[-?.~*A-Z]*", "[-?.~acgtun]*[a-z]?[-?.~acgtun]*")]
DESCRIPTIONS: dict[Content, tuple[str, str]] = {
    "matrix": ("a distance matrix", "read_matrix"),
    "alignment": ("an alignment", "read_alignment"),
    "tree": ("a tree", "read_tree"),
}
REMEDIES: dict[tuple[Content, Content], str] = {
    ("alignment", "matrix"): "Turn it into one with distances(…).matrix.",
    ("tree", "matrix"): "Give the distances or sequences that the tree was built from.",
    ("matrix", "alignment"): "Give the sequences themselves, as in a FASTA file.",
    ("matrix", "tree"): "Build one from it with neighbor_joining(…).tree.",
    ("alignment", "tree"): "Build one from it with neighbor_joining(…).tree.",
}


def format_of(source: Source) -> str:
    """A key of FORMATS, "named sequences" for a name and a sequence on each line, or "table"."""
    if source.is_workbook:
        return "table"
    start = "\n".join(source.head).lstrip() + "\n"
    for name, (pattern, _) in FORMATS.items():
        if re.match(pattern, start, re.IGNORECASE):
            return name
    return "named sequences" if _are_named_sequences(source.head) else "table"


def named_sequences(lines: Iterable[str]) -> list[tuple[str, str]]:
    """Each line's name and what follows it, below the heading if there is one."""
    pairs = []
    for line in filter(None, (line.strip(" \t,;") for line in lines)):
        cut = re.match(r'"([^"]+)"|([^,;:\t]+?)(?=[,;:\t]|  )|\S+', line)
        name, end = (cut[1] or cut[0], cut.end()) if cut else ("", 0)
        row = line[end:].strip(' \t,;:"')
        pairs.append((name.strip(), re.sub(r"[,;\t]", "", row) if IN_CELLS.fullmatch(row) else row))
    headings = [at for at, (_, row) in enumerate(pairs[:5], 1) if HEADING.fullmatch(row)]
    pairs = pairs[max(headings, default=0) :]
    if len(pairs) > 2 and pairs[0][1].istitle() and all(row.isupper() for _, row in pairs[1:]):
        pairs = pairs[1:]
    return _with_whole_names(pairs)


def _with_whole_names(pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """In "Bos taurus ACGT", a word that is written unlike the sequences is part of the name."""
    ends = [row.rpartition(" ")[2] for _, row in pairs]
    alphabet = next((each for each in ALPHABETS if all(map(each.fullmatch, ends))), None)
    whole = []
    for name, row in pairs:
        words = row.split(" ")
        unlike = [
            at for at, word in enumerate(words, 1) if alphabet and not alphabet.fullmatch(word)
        ]
        more = max(unlike, default=0)
        whole.append((" ".join([name, *words[:more]]), " ".join(words[more:])))
    return whole


def _are_named_sequences(lines: list[str]) -> bool:
    """Letters in every row, or digits without spaces, which no table of distances has."""
    rows = [row for _, row in named_sequences(line[:200] for line in lines)]
    if all(re.fullmatch(r"[-?.*~ ]*[A-Za-z][-A-Za-z?.*~ ]*|\.{2,}", row) for row in rows):
        return len(rows) > 1
    return len(rows) > 1 and all(re.fullmatch(r"[-\d?(){}]{2,}", row) for row in rows)


def contents_of(given: Any) -> list[Content]:
    """What a Source or an object holds, as far as that can be told without reading it."""
    if isinstance(given, Source):
        name = format_of(given)
        if name == "nexus":
            blocks = " ".join(re.findall(r"(?i)\bbegin\s+(\w+)\s*;", given.text())).lower()
            return [kind for kind, block in NEXUS_BLOCKS.items() if re.search(block, blocks)]
        content = "alignment" if name == "named sequences" else FORMATS.get(name, ("", None))[1]
        return [content] if content else []
    if isinstance(given, Tree) or hasattr(given, "get_terminals") or hasattr(given, "tips"):
        return [] if hasattr(given, "iloc") and hasattr(given, "columns") else ["tree"]
    if isinstance(given, DistanceMatrix):
        return ["matrix"]
    return ["alignment"] if _is_alignment(given) else []


def _is_alignment(given: Any) -> bool:
    marks = ("get_alignment_length", "coordinates", "consensus")  # Biopython's two, scikit-bio's
    if isinstance(given, Alignment) or any(hasattr(type(given), mark) for mark in marks):
        return True
    if hasattr(given, "coordinates") and hasattr(given, "sequences"):
        return True
    if not isinstance(given, Mapping | list | tuple) or not given:
        return False
    rows = given.values() if isinstance(given, Mapping) else given
    return all(
        isinstance(row, str) or hasattr(row, "reverse_complement") or hasattr(row, "degap")
        for row in rows
    )


def check_holds(given: object, wanted: Content) -> None:
    contents = contents_of(given)
    if contents and wanted not in contents:
        raise wrong_kind(given.name if isinstance(given, Source) else "This", contents[0], wanted)


def wrong_kind(where: str, found: Content, wanted: Content) -> InputError:
    description, reader = DESCRIPTIONS[found]
    remedy = REMEDIES.get((found, wanted), f"Read it with {reader}(…).")
    return InputError(f"{where} holds {description}, not {DESCRIPTIONS[wanted][0]}. {remedy}")
