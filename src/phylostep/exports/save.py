"""Saving a walk in the format that a file's suffix asks for. Each writer is imported when used."""

import sys
from collections.abc import Container, Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from phylostep.data.errors import InputError
from phylostep.exports.alignment_files import WRITERS, alignment_file, renamed_for_phylip, to_phylip
from phylostep.exports.files import unless_ours, write_file
from phylostep.exports.spreadsheet import csv_bytes
from phylostep.exports.tree_files import tree_file
from phylostep.stepping.walk import Walk


def _trees(walk: Walk, path: Path, options: Mapping[str, Any]) -> bytes:
    if not walk.trees:
        raise InputError(walk.why_no_result or f"{walk.title} gives no tree to save.")
    return tree_file(walk.trees, path, options, walk.tree_titles)


def _content(walk: Walk, path: Path, position: int, worksheet: bool) -> bytes:
    match path.suffix.lower():
        case ".pdf":
            from phylostep.exports.pdf import walk_pdf

            return walk_pdf(walk, not worksheet)
        case _ if worksheet:
            raise InputError(f"{path}: a worksheet is a PDF, so end its name in .pdf.")
        case suffix if suffix in WRITERS and (alignment := walk.result_alignment):
            return alignment_file(alignment, suffix)
        case suffix if suffix in WRITERS and walk.why_no_alignment:
            raise InputError(f"{path} was not saved. {walk.why_no_alignment}")
        case ".nwk" | ".nex" | ".png":
            return _trees(walk.as_of(position), path, {})
        case ".csv":
            if not (rows := list(walk.result_rows)):
                raise InputError(
                    f"{walk.title} gives no table to save as CSV. Save a tree as .nwk."
                )
            return csv_bytes(rows)
        case ".xlsx":
            return walk.workbook()
        case ".html":
            from phylostep.exports.lesson_page import lesson_page

            return lesson_page(walk, position)
        case ".svg":
            from phylostep.views.slides.slide import slide_svg

            return slide_svg(walk, position)
        case ".json":
            from phylostep.exports.runs import run_json

            return run_json(walk, position)
    raise InputError(
        f"{path}: the suffix says what to save. Use .nwk, .nex, .png, .html, .svg, .pdf or .json;"
        " .xlsx for a joining method; .csv for distances or clusters; or .fasta, .phy or .nex for"
        " what align gives."
    )


def save(
    walk: Walk,
    path: Path,
    position: int,
    *,
    worksheet: bool = False,
    replace: bool = False,
    own: Container[bytes] = (),
    may_be_input: bool = True,
    figure: Mapping[str, Any] | None = None,
) -> bytes:
    """Gives the file's checksum. `own` has those of the run's earlier saves, which may go.

    With a figure's options, even none, .svg and .pdf are its trees and not a slide and a key.
    """
    suffix = path.suffix.lower()
    if figure is None:
        content = _content(walk, path, position, worksheet)
    else:
        content = _trees(walk.as_of(position), path, figure)

    def objection(_: Path) -> str | None:
        reason = unless_ours(path)
        if not reason and sha256(path.read_bytes()).digest() in own:
            return None
        if suffix == ".json":
            from phylostep.exports.runs import unless_same_run

            return unless_same_run(path.read_bytes(), content, walk.recipe)
        if (
            not reason
            and suffix in (".nwk", ".nex")
            and may_be_input
            and walk.may_start_from(path.read_bytes())
        ):
            return "holds a tree that may be this run's input"
        return reason

    write_file(path, content, replace=replace, objection=objection)
    alignment = walk.result_alignment if WRITERS.get(suffix) is to_phylip else None
    if alignment and (remark := renamed_for_phylip(alignment.labels)):
        print(remark, file=sys.stderr)
    return sha256(content).digest()
