"""Saving a walk in the format that a file's suffix asks for. Each writer is imported when used."""

from pathlib import Path

from phylostep.data.errors import InputError
from phylostep.formats.newick import to_newick
from phylostep.stepping.walk import Walk


def _content(walk: Walk, path: Path, position: int, worksheet: bool) -> bytes:
    match path.suffix.lower():
        case ".pdf":
            from phylostep.exports.pdf import walk_pdf

            return walk_pdf(walk, not worksheet)
        case _ if worksheet:
            raise InputError(f"{path}: a worksheet is a PDF, so end its name in .pdf.")
        case ".nwk":
            if not walk.trees:
                raise InputError(f"{walk.title} gives no tree to save.")
            return "".join(f"{to_newick(tree)}\n" for tree in walk.trees).encode()
        case ".csv":
            from phylostep.exports.results import results_csv

            return results_csv(walk)
        case ".xlsx":
            from phylostep.exports.workbook import walk_xlsx

            return walk_xlsx(walk)
        case ".html":
            from phylostep.exports.lesson_page import lesson_page

            return lesson_page(walk, position)
        case ".svg":
            from phylostep.views.slides.slide import slide_svg

            return slide_svg(walk, position)
        case ".json":
            from phylostep.exports.runs import is_same_work, run_json

            content = run_json(walk, position)
            if (
                path.is_file()
                and path.stat().st_size
                and not is_same_work(path.read_bytes(), content)
            ):
                raise InputError(
                    f"{path} already holds other work: not this method on this input."
                    " Save under another name, or delete that file first."
                )
            return content
    raise InputError(
        f"{path}: the suffix says what to save. Use .nwk, .html, .svg, .pdf or .json;"
        " .xlsx for a joining method; or .csv for clusters."
    )


def save(walk: Walk, path: Path, position: int, worksheet: bool) -> None:
    if not path.parent.is_dir():
        raise InputError(f'There is no folder "{path.parent}" to save in. Make it first.')
    path.write_bytes(_content(walk, path, position, worksheet))
