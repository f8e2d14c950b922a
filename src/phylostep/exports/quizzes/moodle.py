"""A quiz as Moodle XML."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from phylostep.exports.quizzes.parts import Pool, blanks_of, escaped, statement, tag, xml_bytes


def _questions(number: int, pool: Pool) -> Iterator[Element]:
    name, points, variants = pool
    # The number keeps pools of one name apart, and Moodle reads a lone slash as a subcategory.
    path = f"$course$/top/{number}. {name.replace('/', '//')}"
    advice = f"Add one random question from this category, and set its mark to {points:g}."
    yield tag(
        "question",
        tag("category", tag("text", path)),
        tag("info", tag("text", advice), format="html"),
        type="category",
    )
    for count, exercise in enumerate(variants, 1):
        blanks = "".join(
            f"<p>{escaped(asked)}: {{1:NUMERICAL:={answer:f}:{margin:f}}}</p>"
            for asked, answer, margin in blanks_of(exercise)
        )
        yield tag(
            "question",
            tag("name", tag("text", f"{name}, variant {count}")),
            tag("questiontext", tag("text", statement(exercise) + blanks), format="html"),
            type="cloze",
        )


def moodle_xml(pools: Sequence[Pool]) -> bytes:
    """A category for each pool, and in it an Embedded answers question for each variant."""
    questions = (each for at, pool in enumerate(pools, 1) for each in _questions(at, pool))
    return xml_bytes(tag("quiz", *questions))
