"""Worksheets and worked keys as PDF, typeset by Typst."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from importlib.resources import files

import orjson

from phylostep.data.errors import InputError
from phylostep.exports.paper.blocks import Printout
from phylostep.exports.typesetting import fonts
from phylostep.stepping.walk import Walk
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.homework.sets import in_points
from phylostep.teaching.subjects import exercise_of


def _pdf(
    solved: bool,
    exercises: Sequence[Exercise],
    title: str,
    student: str = "",
    points: Sequence[float] = (),
    instructions: str = "",
) -> bytes:
    import typst

    if points and len(points) != len(exercises):
        raise InputError(f"Give points for all {len(exercises)} problems, or for none.")
    problems = [
        {
            "title": f"{at + 1}. {each.title}" if len(exercises) > 1 else each.title,
            "points": in_points(points[at]) if points else "",
            "notes": each.notes,
            "blocks": Printout(each, each.walk.style, solved).blocks(),
        }
        for at, each in enumerate(exercises)
    ]
    document = {"title": title, "student": student, "solved": solved, "problems": problems}
    document["instructions"] = instructions
    page = files("phylostep.exports.paper").joinpath("page.typ").read_bytes()
    inputs = {"doc": orjson.dumps(document).decode()}
    return typst.compile(page, font_paths=fonts(), sys_inputs=inputs)


worksheet_pdf = partial(_pdf, False)
"""The problems, with room to work. Nothing in it depends on the answers."""
key_pdf = partial(_pdf, True)
"""The worksheet filled in, with the worked lines, the trees and the ties."""


def walk_pdf(walk: Walk, solved: bool = True) -> bytes:
    try:
        exercise = exercise_of(walk)
        return _pdf(solved, [exercise], exercise.title)
    except InputError as error:
        raise InputError(f"A PDF shows a run as practice, worked by hand. {error}") from None
