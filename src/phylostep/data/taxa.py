"""Renaming taxa and leaving them out, in every kind of data."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import Field, replace
from typing import Any, ClassVar, Self

from phylostep.data.errors import InputError
from phylostep.data.names import match_names
from phylostep.data.wording import listed_in_quotes


class HasTaxa:
    """For a frozen dataclass. Names are matched as everywhere, so a part of a long one will do."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]
    reader: ClassVar[str]
    """The public function that reads this kind of data."""
    labels: tuple[str, ...]
    notes: tuple[str, ...]

    def among(self, places: Sequence[int]) -> Self:
        """With only the taxa in these places, which are in rising order."""
        raise NotImplementedError

    def rename(self, names: Mapping[str, str]) -> Self:
        """A copy with new names, given as {"old": "new"}."""
        if not hasattr(names, "items"):
            raise InputError('Give each old name with its new one, as in rename({"old": "new"}).')
        wanted = {str(old): new for old, new in names.items()}
        places, notes = match_names(list(wanted), self.labels, "This data set")
        labels = list(self.labels)
        for place, new in zip(places, wanted.values(), strict=True):
            labels[place] = _checked_name(new, labels[place])
        # Figures and Newick files take an underscore for a space.
        spaced = [label.replace("_", " ") for label in labels]
        times = Counter(spaced)
        if shared := [labels[place] for place in places if times[spaced[place]] > 1]:
            raise InputError(f'Two taxa would be called "{shared[0]}". Give each its own name.')
        whole = self.among(range(len(labels)))
        return replace(whole, labels=tuple(labels), notes=whole.notes + notes)

    def without(self, *taxa: str | Iterable[str]) -> Self:
        """A copy with these taxa left out, and a note that says so."""
        names = dict.fromkeys(str(name) for each in taxa for name in one_or_several(each))
        if not names:
            return self
        gone = set(match_names(list(names), self.labels, "This data set").places)
        if len(self.labels) - len(gone) < 2:
            raise InputError("That would leave fewer than two taxa. Keep at least two.")
        rest = self.among([place for place in range(len(self.labels)) if place not in gone])
        note = f"Left out: {listed_in_quotes(self.labels[place] for place in sorted(gone))}."
        return replace(rest, notes=(*rest.notes, note))


def one_or_several(given: object) -> Iterable[object]:
    return given if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _checked_name(given: object, old: str) -> str:
    # Half a character could not be shown or saved.
    name = " ".join(str(given).split()).encode(errors="replace").decode()
    if not name or given is None or given != given:
        raise InputError(f'The new name for "{old}" is blank. Give it one.')
    return name
