"""Saving a walk in the format that a file's suffix asks for."""

from collections.abc import Callable
from pathlib import Path

from phylostep.data.errors import InputError
from phylostep.exports.results import results_csv
from phylostep.formats.newick import to_newick
from phylostep.stepping.walk import Walk


def _newick(walk: Walk) -> bytes:
    if not walk.trees:
        raise InputError(f"{walk.title} gives no tree to save.")
    return "".join(f"{to_newick(tree)}\n" for tree in walk.trees).encode()


def _pdf(walk: Walk, solved: bool = True) -> bytes:
    from phylostep.exports.pdf import walk_pdf

    return walk_pdf(walk, solved)


def _xlsx(walk: Walk) -> bytes:
    from phylostep.exports.workbook import walk_xlsx

    return walk_xlsx(walk)


def save_worksheet(walk: Walk, path: Path) -> None:
    if path.suffix.lower() != ".pdf":
        raise InputError(f"{path}: a worksheet is a PDF, so end its name in .pdf.")
    path.write_bytes(_pdf(walk, solved=False))


WRITERS: dict[str, Callable[[Walk], bytes]] = {".nwk": _newick, ".csv": results_csv}
WRITERS |= {".pdf": _pdf, ".xlsx": _xlsx}


def save(walk: Walk, path: Path) -> None:
    writer = WRITERS.get(path.suffix.lower())
    if writer is None:
        raise InputError(f"{path}: the suffix says what to save. Use {' or '.join(WRITERS)}.")
    path.write_bytes(writer(walk))
