"""Saving a walk in the format that a file's suffix asks for."""

from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name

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


# These also take the position. Each is named by its module, which is imported when first needed.
STEP_WRITERS = {
    ".html": "phylostep.exports.lesson_page:lesson_page",
    ".json": "phylostep.exports.runs:run_json",
    ".svg": "phylostep.views.slides.slide:slide_svg",
}


def save(walk: Walk, path: Path, position: int = 0) -> None:
    suffix = path.suffix.lower()
    if suffix in STEP_WRITERS:
        content = resolve_name(STEP_WRITERS[suffix])(walk, position)
    elif suffix in WRITERS:
        content = WRITERS[suffix](walk)
    else:
        suffixes = ", ".join([*WRITERS, *STEP_WRITERS])
        raise InputError(f"{path}: the suffix says what to save. Use one of {suffixes}.")
    if suffix == ".json" and path.is_file() and path.stat().st_size:
        from phylostep.exports.runs import is_same_work

        if not is_same_work(path.read_bytes(), content):
            raise InputError(
                f"{path} already holds other work: not this method on this input."
                " Save under another name, or delete that file first."
            )
    path.write_bytes(content)
