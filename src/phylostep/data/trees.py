"""Several trees of the same taxa."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Self

from phylostep.data.errors import InputError
from phylostep.data.taxa import HasTaxa
from phylostep.data.tree import Tree
from phylostep.data.wording import counted

TREES_SHOWN = 5


@dataclass(frozen=True, eq=False, repr=False)
class Trees(HasTaxa, Sequence[Any]):
    """Like a list of trees. A slice, such as `trees[250:]`, keeps their weights."""

    members: tuple[Tree, ...]
    """At least one. Each numbers its tips in its own order."""
    weights: tuple[Fraction, ...]
    """How much each counts: 1, unless its file said otherwise."""
    labels: tuple[str, ...]
    notes: tuple[str, ...] = ()
    made_by: Any = None
    """The walk whose trees these are, if they are all of one walk's."""

    reader = "read_trees"

    def __len__(self) -> int:
        return len(self.members)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.members)

    def __getitem__(self, place: Any) -> Any:
        if not isinstance(place, slice):
            return self.members[place]
        if not (members := self.members[place]):
            raise InputError(f"That would leave none of the {len(self):,} trees. Keep some.")
        return replace(self, members=members, weights=self.weights[place], made_by=None)

    @property
    def is_weighted(self) -> bool:
        return any(weight != 1 for weight in self.weights)

    def among(self, places: Sequence[int]) -> Self:
        labels = tuple(self.labels[at] for at in places)
        kept = set(labels)
        members = tuple(
            tree.among([tip for tip, label in enumerate(tree.labels) if label in kept])
            for tree in self.members
        )
        return replace(self, members=members, labels=labels, made_by=None)

    def rename(self, names: Any) -> Self:
        renamed = super().rename(names)
        new = dict(zip(self.labels, renamed.labels, strict=True))
        members = (replace(tree, labels=tuple(map(new.get, tree.labels))) for tree in self)
        return replace(renamed, members=tuple(members))

    def __repr__(self) -> str:
        heading = f"{counted(len(self), 'tree')} of {counted(len(self.labels), 'taxon', 'taxa')}"
        first = [repr(tree).partition("\n")[0] for tree in self.members[:TREES_SHOWN]]
        more = ["…"] if len(self) > TREES_SHOWN else []
        return "\n".join([heading, *first, *more, *self.notes])
