"""Telling text formats apart by how they begin."""

import re
from typing import Literal

from phylostep.formats.named_lines import are_named_sequences

Content = Literal["matrix", "alignment", "tree"]

# R's prompt or a title can look like the start of sequences, but then rows of numbers follow.
NO_TABLE = r"(?!(.*\n)?[^>;\n]*\d[,;\t ]+[\d.])"
ALIGNER = r"(clustal|muscle|probcons|kalign)\b.*(alignment|\d\.\d).*"
ANY_ALIGNER = r"(?![>#]).*(align|clustal|coffee|version|\d\.\d).*"
# A name, its letters and perhaps their count; or the marks of the conserved sites.
CLUSTAL_LINES = r"(?>[^\s>]\S*[ \t]+[-.?*~a-z]+([ \t]+\d+)?[ \t]*\n|[ \t*:.]+\n){2,}+"
# Each is matched at the start of a text's first lines, and the first that fits wins.
FORMATS: dict[str, tuple[str, Content | None]] = {
    "nexus": (r"#nexus|begin\s+(taxa|data|characters|distances|trees)\s*;", None),
    "mega distances": (r"#mega(?s:.*)datatype\s*=\s*distance", "matrix"),
    "mega sequences": (r"#mega", "alignment"),
    "tnt": (r"([^;]*+;){0,20}?\s*+(/\*(?s:.*?)\*/\s*+)?xread\s*+['\d]", "alignment"),
    "percent identity": (r"(#.*\n)*#\s*percent identity", "matrix"),
    "emboss": (r"distance matrix\s*\n-+\s*\n(?s:.*)\n\s+1\s+2\s", "matrix"),
    "stockholm": (r"# ?stockholm", "alignment"),
    "genbank": (r"(.*\n){0,20}? *locus +\S+ +\d+ +(bp|aa)\b", "alignment"),
    "clustal": (rf"{ALIGNER}\n{NO_TABLE}|{ANY_ALIGNER}\n{CLUSTAL_LINES}$", "alignment"),
    "fasta": (r"(.*\n){0,20}? *>.*\n(?=.)" + NO_TABLE, "alignment"),
    "phylip sequences": (
        r"(?!1\s+2\s)[1-9]\d{0,8}[ \t]+[1-9]\d{0,8}([ \t][ \ta-z]*)?\n(?![-+.,\d\s/]*$).",
        "alignment",
    ),
    "tnt trees": (r"(.*\n){0,20}?(.*;)? *tread\s*['(]", "tree"),
    "newick": (r"(\[[^\]]*\]\s*)*\((\s*\(|[^()]*:[\d.]|.*\n$|(?s:.*)\)[^,;\n]*;)", "tree"),
}
CONTENT_OF_FORMAT = {name: content for name, (_, content) in FORMATS.items()}
CONTENT_OF_FORMAT |= {"named sequences": "alignment", "table": None}


def format_of(head: list[str]) -> str:
    """A key of FORMATS, "named sequences" for a name and a sequence on each line, or "table"."""
    start = "\n".join(head).lstrip() + "\n"
    for name, (pattern, _) in FORMATS.items():
        if re.match(pattern, start, re.IGNORECASE):
            return name
    return "named sequences" if are_named_sequences(head) else "table"
