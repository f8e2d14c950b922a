"""What a text or an object holds, and saying so when a reader is given the wrong thing."""

import re
from collections.abc import Mapping
from typing import Any

from phylostep.calculation.memory import remembered
from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.tree import Tree
from phylostep.data.unaligned import Unaligned
from phylostep.formats.grids import is_frame
from phylostep.formats.limits import MOST_TEXT_BYTES
from phylostep.formats.signatures import CONTENT_OF_FORMAT, Content
from phylostep.formats.sources import Source, as_source
from phylostep.formats.workbooks import SheetChoice

NEXUS_BLOCKS: dict[Content, str] = {
    "matrix": "distances",
    "alignment": "data|characters",
    "tree": "trees",
}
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


def contents_of(given: Any) -> list[Content]:
    """What a Source or an object holds, as far as that can be told without reading it."""
    if isinstance(given, Source):
        return _text_contents(given)
    if isinstance(given, Tree) or hasattr(given, "get_terminals") or hasattr(given, "tips"):
        return [] if is_frame(given) else ["tree"]
    if isinstance(given, DistanceMatrix):
        return ["matrix"]
    return ["alignment"] if _is_alignment(given) else []


@remembered
def _text_contents(source: Source) -> list[Content]:
    if source.format == "nexus":
        return _nexus_contents(source)
    if source.format == "tnt" and re.search(r"(?i)tread(?<!\wtread)\s*['(]", source.text()):
        return ["alignment", "tree"]
    return [content] if (content := CONTENT_OF_FORMAT[source.format]) else []


def _nexus_contents(source: Source) -> list[Content]:
    source.check_size(MOST_TEXT_BYTES)
    begun, text = set(), ""
    for block in source.blocks(MOST_TEXT_BYTES):
        text = text[-100:] + block.lower()
        begun.update(re.findall(r"begin(?<!\wbegin)\s+(\w+)\s*;", text))
    return [kind for kind, names in NEXUS_BLOCKS.items() if re.search(names, " ".join(begun))]


def _is_alignment(given: Any) -> bool:
    marks = ("get_alignment_length", "coordinates", "consensus")  # Biopython's two, scikit-bio's
    if isinstance(given, Alignment | Unaligned) or any(hasattr(type(given), m) for m in marks):
        return True
    if hasattr(given, "coordinates") and hasattr(given, "sequences"):
        return True
    if not isinstance(given, Mapping | list | tuple) or not given:
        return False
    rows = given.values() if isinstance(given, Mapping) else given
    return all(map(is_sequence, rows))


def is_sequence(given: object) -> bool:
    """Text, or a sequence of Biopython's or scikit-bio's."""
    return isinstance(given, str) or hasattr(given, "reverse_complement") or hasattr(given, "degap")


def source_holding(
    wanted: Content, given: object, name: str | None, sheet: SheetChoice = None
) -> Source | None:
    """As `as_source`, but an error if `given` plainly holds something else."""
    source = as_source(given, name)
    if sheet is not None and not (source and source.is_workbook):
        raise InputError("sheet= is only for .xlsx workbooks, and this is not one. Leave it out.")
    contents = contents_of(source or given)
    if contents and wanted not in contents:
        raise wrong_kind(source.name if source else "This", contents[0], wanted)
    return source


def wrong_kind(where: str, found: Content, wanted: Content) -> InputError:
    description, reader = DESCRIPTIONS[found]
    remedy = REMEDIES.get((found, wanted), f"Read it with {reader}(…).")
    return InputError(f"{where} holds {description}, not {DESCRIPTIONS[wanted][0]}. {remedy}")
