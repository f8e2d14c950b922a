"""Taxon names: default ones, given ones, and checking them."""

from collections.abc import Iterable, Sequence
from itertools import islice
from string import ascii_uppercase

from phylostep.data.errors import InputError
from phylostep.data.names import fitting
from phylostep.formats.cells import writable
from phylostep.formats.limits import MOST_TAXA, check_limit

GivenLabels = Iterable[object] | str | None


def default_names(count: int) -> list[str]:
    if count <= len(ascii_uppercase):
        return list(ascii_uppercase[:count])
    return [f"T{number}" for number in range(1, count + 1)]


def given_names(labels: GivenLabels) -> list[str] | None:
    """`labels=` as a list. A string may be "ABCD", "A B C D" or "A, B, C, D"."""
    if isinstance(labels, str):
        labels = [name.strip() for name in labels.split("," if "," in labels else None)]
        labels = labels[0] if len(labels) == 1 else labels
    if not isinstance(labels, Iterable | None) or getattr(labels, "ndim", 1) == 0:
        raise InputError('labels= takes a name for each taxon, as in labels=["A", "B", "C"].')
    if labels is None:
        return None
    names = [writable(str(label)) for label in islice(labels, MOST_TAXA + 1)]
    check_limit("labels=", len(names), MOST_TAXA, "names")
    return names


def check_names(where: str, names: Sequence[str], what: str) -> None:
    """Every one of `names` must be there, and only once; `what` is "row", "sequence", …"""
    seen: dict[str, int] = {}
    for number, name in enumerate(names, 1):
        if not name.strip():
            after = f', after "{names[number - 2]}",' if number > 1 else ""
            raise InputError(f"{where}: {what} {number}{after} has no name. Give it one.")
        if seen.setdefault(name, number) != number:
            raise InputError(
                f'{where}: the name "{name}" is repeated, in {what}s {seen[name]} and {number}. '
                "Give each taxon a name of its own. If names have spaces in them, put tabs or "
                "commas between the cells."
            )


def check_labels(where: str, labels: list[str], taxa: int) -> None:
    if len(labels) != taxa:
        raise InputError(
            f"{where} has {taxa} taxa, but labels= has {len(labels)} names. Give one for each."
        )
    check_names("labels=", labels, "label")


def order_for(where: str, own: Sequence[str], labels: list[str]) -> list[int]:
    """The taxon that each label is for: the one that it names, or else the one in its place."""
    check_labels(where, labels, len(own))
    fits = fitting(labels, own)
    places = [fits[label][0] for label in labels if len(fits[label]) == 1]
    if len(set(places)) == len(own):
        return places
    for place, label in enumerate(labels):
        if len(fits[label]) == 1 and fits[label][0] != place:
            raise InputError(
                f'{where}: labels= would rename "{own[place]}" to "{label}", which is another '
                "taxon. To reorder the taxa, spell every name as the data do."
            )
    return list(range(len(own)))
