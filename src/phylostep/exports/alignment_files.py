"""An alignment as FASTA, PHYLIP or NEXUS."""

import re
from collections.abc import Callable, Sequence

from phylostep.data.alignment import Alignment
from phylostep.data.unaligned import Unaligned
from phylostep.exports.nexus import nexus_word

STRICT_NAME = 10


def to_fasta(data: Alignment | Unaligned) -> str:
    return "".join(f">{label}\n{row}\n" for label, row in data.sequences.items())


def phylip_names(labels: Sequence[str]) -> list[str]:
    """A name ends at a space there, and programs that write Newick refuse its punctuation."""
    plain = [re.sub(r"[\s()\[\]:;,']+", "_", label) for label in labels]
    taken = {label for label, name in zip(labels, plain, strict=True) if label == name}
    names = []
    for label, name in zip(labels, plain, strict=True):
        while name != label and name in taken:
            name += "_"
        taken.add(name)
        names.append(name)
    return names


def renamed_for_phylip(labels: Sequence[str]) -> str:
    """A sentence, if any name has to change."""
    for label, name in zip(labels, phylip_names(labels), strict=True):
        if name != label:
            return (
                f'PHYLIP has no spaces or punctuation in names, so they became _, as in "{name}".'
                " FASTA and NEXUS keep names as they are."
            )
    return ""


def _lines(names: Sequence[str], alignment: Alignment) -> str:
    width = max(STRICT_NAME - 1, *map(len, names))
    rows = zip(names, alignment.sequences.values(), strict=True)
    return "".join(f"{name:{width}} {row}\n" for name, row in rows)


def to_phylip(alignment: Alignment) -> str:
    """Relaxed, with whole names. If they are all short, it is strict PHYLIP too."""
    lines = _lines(phylip_names(alignment.labels), alignment)
    return f" {len(alignment)} {alignment.n_sites}\n{lines}"


def to_nexus_data(alignment: Alignment) -> str:
    return (
        f"#NEXUS\n\nBEGIN DATA;\n  DIMENSIONS NTAX={len(alignment)} NCHAR={alignment.n_sites};\n"
        f"  FORMAT DATATYPE={alignment.kind.upper()} MISSING=? GAP=-;\n  MATRIX\n"
        f"{_lines(list(map(nexus_word, alignment.labels)), alignment)}  ;\nEND;\n"
    )


WRITERS: dict[str, Callable[[Alignment], str]] = {
    **dict.fromkeys((".fasta", ".fa", ".fas"), to_fasta),
    **dict.fromkeys((".phy", ".phylip"), to_phylip),
    **dict.fromkeys((".nex", ".nexus"), to_nexus_data),
}


def alignment_file(alignment: Alignment, suffix: str) -> bytes:
    return WRITERS[suffix](alignment).encode()
