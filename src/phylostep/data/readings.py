"""Input that can be read in two ways, and `read_as`, the one setting that says which is meant."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from phylostep.data.errors import InputError

Found = TypeVar("Found")
ReadAs = str | Iterable[str] | None
ReadAsAnswers = frozenset[str]

NO_ANSWERS: ReadAsAnswers = frozenset()
OF_MATRICES = {
    "distances": "distances",
    "similarities": "similarities, such as percent identities",
}
OF_CHARACTERS = {
    "characters": "characters, with a row for each taxon",
    "taxa-in-columns": "characters, with a column for each taxon",
}
OF_SEQUENCES = {"dna": "DNA", "rna": "RNA", "protein": "protein"}
OF_WEIGHTS = {
    "weighted": "ordered and weighted as the file says",
    "unweighted": "unordered and unweighted",
}
OF_ROSTERS = {"students": "students", "titles": "titles, which are left out"}
CONTENTS = OF_MATRICES | OF_CHARACTERS | OF_SEQUENCES
# The answers of one group exclude each other.
GROUPS = (
    CONTENTS,
    {"named": "names in the first column", "unnamed": "data in the first column"},
    {"header": "headings in the first row", "no-header": "a taxon in the first row"},
    {"decimals": "numbers with three decimals", "thousands": "whole numbers, in thousands"},
    OF_WEIGHTS,
    OF_ROSTERS,
    {"aligned": "sequences that are aligned already"},
)
READINGS = {answer: meaning for group in GROUPS for answer, meaning in group.items()}


class AmbiguousInput(InputError):
    """The content does not settle how it is to be read, so the user is asked."""

    def __init__(self, doubt: str, *answers: str) -> None:
        super().__init__(doubt, *answers)
        self.doubt = doubt
        self.choices = {answer: READINGS[answer] for answer in answers}

    def asked_with(self, setting: str) -> str:
        """`setting` is how an answer is written, with {} for its place."""
        ways = (f"as {meaning}, add {setting.format(a)}" for a, meaning in self.choices.items())
        return f"{self.doubt} To read it {'; '.join(ways)}."

    def __str__(self) -> str:
        return self.asked_with('read_as="{}"')


def answers_in(read_as: ReadAs) -> ReadAsAnswers:
    """
    >>> sorted(answers_in("Similarities, named"))
    ['named', 'similarities']
    """
    if read_as is None:
        return NO_ANSWERS
    if isinstance(read_as, Iterable) and not isinstance(read_as, str):
        read_as = ",".join(map(str, read_as))
    written = str(read_as).lower().replace("_", " ").split(",")
    answers = frozenset("-".join(answer.split()) for answer in written) - {""}
    for unknown in sorted(answers - READINGS.keys()):
        raise InputError(f'Data cannot be read as "{unknown:.40}". Use {", ".join(READINGS)}.')
    for group in GROUPS:
        if len(rivals := sorted(answers & group.keys())) > 1:
            raise InputError(f'Data cannot be read as both "{rivals[0]}" and "{rivals[1]}".')
    return answers


def first_that_reads(readings: Iterable[Callable[[], Found]]) -> Found:
    """Of several ways to read a text, the first that works or asks; else the first's error."""
    messages = []
    for reading in readings:
        try:
            return reading()
        except AmbiguousInput:
            raise
        except InputError as error:
            messages.append(str(error))
    raise InputError(messages[0])
