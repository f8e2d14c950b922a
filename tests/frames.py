"""Checks on what the browser is sent, for any method."""

import json
import math
import re
from fractions import Fraction

import pytest

from phylostep.calculation.tiny import LEVEL, RAISED
from phylostep.calculation.worked_line import as_text
from phylostep.data.json_text import compact
from phylostep.views.frames import encode_frames

PYTHON_SIGNS = str.maketrans(
    {"−": "-", "×": "*", "[": "(", "]": ")", "∞": "inf", "²": "**2", "^": "**", "√": "sqrt"}
)
LOWERED = str.maketrans(RAISED, LEVEL)


def shown_lines(step):
    return [as_text(quantity, step.style) for quantity in step.featured]


def _calculated(written):
    """Python's own reading of a line, as a student would type it into a calculator."""
    if "{" in written:
        sets = re.sub(r"\w+", r"'\g<0>'", written)
        return eval(sets.replace("∩", "&").replace("∪", "|"))
    written = re.sub(r"(?<=\d),(?=\d{3})", "", written)
    written = re.sub(f"×10([{RAISED}]+)", lambda power: f"e{power[1].translate(LOWERED)}", written)
    source = re.sub(r"\|(.*?)\|", r"abs(\1)", written.translate(PYTHON_SIGNS))
    source = re.sub(r"[\d.]+(e-?\d+)?", r"Fraction('\g<0>')", source)
    functions = {"ln": math.log, "exp": math.exp, "sqrt": math.sqrt}
    return eval(source, {"Fraction": Fraction, **functions, "inf": math.inf})


def assert_every_line_is_true(run, tolerance=0, relative=0):
    """Each worked line of each frame, exactly as it is written, comes to the number it explains."""
    batch = json.loads(compact(encode_frames(run.steps, range(len(run.steps)))))
    assert len(batch["frames"]) == len(run.steps)
    texts = {key: each.get("exact", each["decimal"]) for key, each in batch["numbers"].items()}
    for key, number in batch["numbers"].items():
        if "formula" in number:
            template = batch["formulas"][number["formula"]]["numbers"]
            written = "".join(
                piece if isinstance(piece, str) else texts[number["operands"][piece]]
                for piece in template
            )
            if "…" not in written:
                expected = _calculated(texts[key])
                is_exact = not tolerance or isinstance(expected, set)
                close = expected if is_exact else pytest.approx(expected, relative, tolerance)
                assert _calculated(written) == close, f"{number['name']} = {written}"
