"""What both kinds of quiz are made of: a problem in HTML, its answers, and XML elements."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from xml.etree.ElementTree import Element, indent, tostring

from phylostep.data.errors import InputError
from phylostep.data.json_text import Json
from phylostep.exports.paper.blocks import Printout
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.questions import tolerance

# A name, the points for it, and variants of one problem, from which a student is dealt one.
Pool = tuple[str, float, Sequence[Exercise]]

ROUNDING = (
    "Answer in decimals, not fractions. Round only at the end, and keep at least two decimal"
    " places and two significant digits."
)
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
CELL_STYLE = 'style="border: 1px solid #9aa4b1; padding: 2px 8px; text-align: center"'


def tag(name: str, /, *content: Element | str, **attributes: str) -> Element:
    element = Element(name, attributes)
    element.text = "".join(each for each in content if isinstance(each, str))
    element.extend(each for each in content if isinstance(each, Element))
    return element


def xml_bytes(root: Element) -> bytes:
    indent(root)
    body = NOT_IN_XML.sub(" ", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'.encode()


def escaped(words: str) -> str:
    """Also keeps a label from being read as one of Moodle's embedded answers."""
    return html.escape(words).replace("{", "&#123;").replace("}", "&#125;")


def _html(block: Json) -> str:
    match block["is"]:
        case "beside":
            return "".join(map(_html, block["blocks"]))
        case "formulas":
            return f"<p>{'<br>'.join(map(escaped, block['lines']))}</p>"
        case "drawing":
            return f"<p>The tree: {escaped(block['in_words'])}</p>"
        case "table":
            rows = "".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in block["rows"])
            caption = f"<caption>{escaped(block['caption'])}</caption>" if block["caption"] else ""
            return f'<table style="border-collapse: collapse">{caption}{rows}</table>'
    return f"<p>{escaped(block['text'])}</p>"


def _cell(cell: tuple[str, str]) -> str:
    name = "th" if cell[1] == "head" else "td"
    return f"<{name} {CELL_STYLE}>{escaped(cell[0])}</{name}>"


def statement(exercise: Exercise) -> str:
    # Data rounded as on screen would put a small answer outside its tolerance.
    style = replace(exercise.walk.style, places=exercise.walk.style.places + 4)
    printout = Printout(exercise, style, is_key=False)
    blocks = [*printout.task(), *printout.parts([*exercise.data(), *exercise.notes, ROUNDING])]
    return f"<p><strong>{escaped(exercise.title)}</strong></p>{''.join(map(_html, blocks))}"


def blanks_of(exercise: Exercise) -> Iterator[tuple[str, Decimal, Decimal]]:
    """What is asked, its answer, and the margin allowed."""
    if not (answers := exercise.tie_safe()):
        raise InputError(f"{exercise.title} has no number that a quiz can ask for.")
    for asked, answer in answers.items():
        value = exercise.walk.style.denoised(answer)
        margin = tolerance(value)
        yield asked, round(Decimal(float(value)), 4 - margin.adjusted()).normalize() + 0, margin
