"""Pools of problems as quizzes: Moodle XML, and QTI 1.2 as Canvas writes and reads it."""

from __future__ import annotations

import hashlib
import html
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from xml.etree.ElementTree import Element, indent, tostring
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from phylostep.exports.paper import layout_of
from phylostep.exports.paper.blocks import Block, text
from phylostep.teaching.exercise import Exercise
from phylostep.teaching.questions import tolerance
from phylostep.teaching.tie_safe import tie_safe

# A name, the points for it, and variants of one problem, from which a student is dealt one.
Pool = tuple[str, float, Sequence[Exercise]]

ROUNDING = (
    "Answer in decimals, not fractions. Round only at the end, and keep at least two decimal"
    " places and two significant digits."
)
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
CELL_STYLE = 'style="border: 1px solid #9aa4b1; padding: 2px 8px; text-align: center"'


def _tag(tag: str, /, *content: Element | str, **attributes: str) -> Element:
    element = Element(tag, attributes)
    element.text = "".join(each for each in content if isinstance(each, str))
    element.extend(each for each in content if isinstance(each, Element))
    return element


def _xml(root: Element) -> bytes:
    indent(root)
    body = NOT_IN_XML.sub(" ", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'.encode()


def _escaped(words: str) -> str:
    """Also keeps a label from being read as one of Moodle's embedded answers."""
    return html.escape(words).replace("{", "&#123;").replace("}", "&#125;")


def _html(block: Block) -> str:
    match block["is"]:
        case "beside":
            return "".join(map(_html, block["blocks"]))
        case "formulas":
            return f"<p>{'<br>'.join(map(_escaped, block['lines']))}</p>"
        case "drawing":
            return f"<p>The tree: {_escaped(block['in_words'])}</p>"
        case "table":
            rows = "".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in block["rows"])
            caption = f"<caption>{_escaped(block['caption'])}</caption>" * bool(block["caption"])
            return f'<table style="border-collapse: collapse">{caption}{rows}</table>'
    return f"<p>{_escaped(block['text'])}</p>"


def _cell(cell: tuple[str, str]) -> str:
    tag = "th" if cell[1] == "head" else "td"
    return f"<{tag} {CELL_STYLE}>{_escaped(cell[0])}</{tag}>"


def _statement(exercise: Exercise) -> str:
    layout = layout_of(exercise, solved=False)
    # Data rounded as on screen would put a small answer outside its tolerance.
    layout.style = replace(layout.style, places=layout.style.places + 4)
    blocks = [*layout.task(), *layout.data(), *map(text, layout.notes), text(ROUNDING)]
    return f"<p><strong>{_escaped(layout.title)}</strong></p>{''.join(map(_html, blocks))}"


def _blanks(exercise: Exercise) -> Iterator[tuple[str, Decimal, Decimal]]:
    """What is asked, its answer, and the margin allowed."""
    for asked, answer in tie_safe(exercise).items():
        value = exercise.walk.style.denoised(answer)
        margin = tolerance(value)
        yield asked, round(Decimal(float(value)), 4 - margin.adjusted()).normalize() + 0, margin


def _moodle_questions(number: int, pool: Pool) -> Iterator[Element]:
    name, points, variants = pool
    # The number keeps pools of one name apart, and Moodle reads a lone slash as a subcategory.
    path = f"$course$/top/{number}. {name.replace('/', '//')}"
    advice = f"Add one random question from this category, and set its mark to {points:g}."
    yield _tag(
        "question",
        _tag("category", _tag("text", path)),
        _tag("info", _tag("text", advice), format="html"),
        type="category",
    )
    for count, exercise in enumerate(variants, 1):
        blanks = "".join(
            f"<p>{_escaped(asked)}: {{1:NUMERICAL:={answer:f}:{margin:f}}}</p>"
            for asked, answer, margin in _blanks(exercise)
        )
        yield _tag(
            "question",
            _tag("name", _tag("text", f"{name}, variant {count}")),
            _tag("questiontext", _tag("text", _statement(exercise) + blanks), format="html"),
            type="cloze",
        )


def moodle_xml(pools: Sequence[Pool]) -> bytes:
    """A category for each pool, and in it an Embedded answers question for each variant."""
    questions = (each for at, pool in enumerate(pools, 1) for each in _moodle_questions(at, pool))
    return _xml(_tag("quiz", *questions))


def _ident(*parts: object) -> str:
    """Canvas overwrites what it has under the same identifier, so that follows the content."""
    return "p" + hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def _qti_item(name: str, points: float, exercise: Exercise, place: object) -> Element:
    *_, (asked, answer, margin) = _blanks(exercise)
    question = f"{_statement(exercise)}<p><strong>{_escaped(asked)}:</strong></p>"
    fields = (
        _tag("qtimetadatafield", _tag("fieldlabel", label), _tag("fieldentry", entry))
        for label, entry in (
            ("question_type", "numerical_question"),
            ("points_possible", f"{points:g}"),
        )
    )
    equal, least, most = (
        _tag(test, f"{answer + offset:f}", respident="response1")
        for test, offset in (("varequal", 0), ("vargte", -margin), ("varlte", margin))
    )
    blank = _tag("render_fib", _tag("response_label", ident="answer1"), fibtype="Decimal")
    score = _tag("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    return _tag(
        "item",
        _tag("itemmetadata", _tag("qtimetadata", *fields)),
        _tag(
            "presentation",
            _tag("material", _tag("mattext", f"<div>{question}</div>", texttype="text/html")),
            _tag("response_str", blank, ident="response1", rcardinality="Single"),
        ),
        _tag(
            "resprocessing",
            _tag("outcomes", score),
            _tag(
                "respcondition",
                _tag("conditionvar", _tag("or", equal, _tag("and", least, most))),
                _tag("setvar", "100", action="Set", varname="SCORE"),
                **{"continue": "No"},
            ),
        ),
        ident=_ident(place, question),
        title=name,
    )


def _qti_group(title: str, number: int, pool: Pool) -> Element:
    name, points, variants = pool
    items = [_qti_item(name, points, each, (title, number, at)) for at, each in enumerate(variants)]
    selection = _tag(
        "selection",
        _tag("selection_number", "1"),
        _tag("selection_extension", _tag("points_per_item", f"{points:g}")),
    )
    ident = _ident(*(item.get("ident") for item in items))
    return _tag("section", _tag("selection_ordering", selection), *items, ident=ident, title=name)


def qti_zip(pools: Sequence[Pool], title: str) -> bytes:
    """One quiz, with a group for each pool. A numerical question has room for just one answer."""
    groups = [_qti_group(title, number, pool) for number, pool in enumerate(pools)]
    quiz = _ident(title, *(group.get("ident") for group in groups))
    questions, settings = f"{quiz}/{quiz}.xml", f"{quiz}/assessment_meta.xml"
    resources = (
        _tag(
            "resource",
            _tag("file", href=questions),
            _tag("dependency", identifierref=f"{quiz}_meta"),
            identifier=quiz,
            type="imsqti_xmlv1p2",
        ),
        _tag(
            "resource",
            _tag("file", href=settings),
            identifier=f"{quiz}_meta",
            type="associatedcontent/imscc_xmlv1p1/learning-application-resource",
            href=settings,
        ),
    )
    files = {
        "imsmanifest.xml": _tag(
            "manifest",
            _tag("metadata", _tag("schema", "IMS Content"), _tag("schemaversion", "1.1.3")),
            _tag("organizations"),
            _tag("resources", *resources),
            identifier=f"{quiz}_manifest",
            xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
        ),
        questions: _tag(
            "questestinterop",
            _tag(
                "assessment",
                _tag("section", *groups, ident="root_section"),
                ident=quiz,
                title=title,
            ),
            xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2",
        ),
        settings: _tag(
            "quiz",
            _tag("title", title),
            _tag("quiz_type", "assignment"),
            _tag("points_possible", f"{sum(points for _, points, _ in pools):g}"),
            _tag("show_correct_answers", "false"),
            identifier=quiz,
            xmlns="http://canvas.instructure.com/xsd/cccv1p0",
        ),
    }
    package = io.BytesIO()
    with ZipFile(package, "w") as archive:
        for path, root in files.items():
            archive.writestr(ZipInfo(path), _xml(root), ZIP_DEFLATED)
    return package.getvalue()
