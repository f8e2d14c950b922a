"""A quiz as QTI 1.2, as Canvas writes and reads it."""

import hashlib
import io
from collections.abc import Sequence
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from phylostep.exports.quizzes.parts import Pool, blanks_of, escaped, statement, tag, xml_bytes
from phylostep.teaching.exercise import Exercise


def _ident(*parts: object) -> str:
    """Canvas overwrites what it has under the same identifier, so that follows the content."""
    return "p" + hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def _item(name: str, points: float, exercise: Exercise, place: object) -> Element:
    *_, (asked, answer, margin) = blanks_of(exercise)
    question = f"{statement(exercise)}<p><strong>{escaped(asked)}:</strong></p>"
    about = {"question_type": "numerical_question", "points_possible": f"{points:g}"}
    fields = (
        tag("qtimetadatafield", tag("fieldlabel", label), tag("fieldentry", entry))
        for label, entry in about.items()
    )
    equal, least, most = (
        tag(test, f"{answer + offset:f}", respident="response1")
        for test, offset in (("varequal", 0), ("vargte", -margin), ("varlte", margin))
    )
    blank = tag("render_fib", tag("response_label", ident="answer1"), fibtype="Decimal")
    score = tag("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    return tag(
        "item",
        tag("itemmetadata", tag("qtimetadata", *fields)),
        tag(
            "presentation",
            tag("material", tag("mattext", f"<div>{question}</div>", texttype="text/html")),
            tag("response_str", blank, ident="response1", rcardinality="Single"),
        ),
        tag(
            "resprocessing",
            tag("outcomes", score),
            tag(
                "respcondition",
                tag("conditionvar", tag("or", equal, tag("and", least, most))),
                tag("setvar", "100", action="Set", varname="SCORE"),
                **{"continue": "No"},
            ),
        ),
        ident=_ident(place, question),
        title=name,
    )


def _group(title: str, number: int, pool: Pool) -> Element:
    name, points, variants = pool
    items = [_item(name, points, each, (title, number, at)) for at, each in enumerate(variants)]
    selection = tag(
        "selection",
        tag("selection_number", "1"),
        tag("selection_extension", tag("points_per_item", f"{points:g}")),
    )
    ident = _ident(*(item.get("ident") for item in items))
    return tag("section", tag("selection_ordering", selection), *items, ident=ident, title=name)


def qti_zip(pools: Sequence[Pool], title: str) -> bytes:
    """One quiz, with a group for each pool. A numerical question has room for just one answer."""
    groups = [_group(title, number, pool) for number, pool in enumerate(pools)]
    quiz = _ident(title, *(group.get("ident") for group in groups))
    questions, settings = f"{quiz}/{quiz}.xml", f"{quiz}/assessment_meta.xml"
    resources = (
        tag(
            "resource",
            tag("file", href=questions),
            tag("dependency", identifierref=f"{quiz}_meta"),
            identifier=quiz,
            type="imsqti_xmlv1p2",
        ),
        tag(
            "resource",
            tag("file", href=settings),
            identifier=f"{quiz}_meta",
            type="associatedcontent/imscc_xmlv1p1/learning-application-resource",
            href=settings,
        ),
    )
    files = {
        "imsmanifest.xml": tag(
            "manifest",
            tag("metadata", tag("schema", "IMS Content"), tag("schemaversion", "1.1.3")),
            tag("organizations"),
            tag("resources", *resources),
            identifier=f"{quiz}_manifest",
            xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
        ),
        questions: tag(
            "questestinterop",
            tag(
                "assessment",
                tag("section", *groups, ident="root_section"),
                ident=quiz,
                title=title,
            ),
            xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2",
        ),
        settings: tag(
            "quiz",
            tag("title", title),
            tag("quiz_type", "assignment"),
            tag("points_possible", f"{sum(points for _, points, _ in pools):g}"),
            tag("show_correct_answers", "false"),
            identifier=quiz,
            xmlns="http://canvas.instructure.com/xsd/cccv1p0",
        ),
    }
    with ZipFile(package := io.BytesIO(), "w") as archive:
        for path, root in files.items():
            archive.writestr(ZipInfo(path), xml_bytes(root), ZIP_DEFLATED)
    return package.getvalue()
