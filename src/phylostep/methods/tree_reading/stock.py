"""The large tree from which the small tree of each question is cut."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import permutations
from random import Random
from string import ascii_uppercase
from typing import NamedTuple

from phylostep.data.tree import Tree
from phylostep.formats.newick import read_tree
from phylostep.methods.tree_reading.organisms import EVERY_GROUP, Organisms
from phylostep.methods.tree_reading.shapes import ancestor_of, shuffled, with_named_nodes

FEWEST_TIPS = 4


class Trait(NamedTuple):
    name: str
    holders: frozenset[str]
    unclear: frozenset[str]


class Sample(NamedTuple):
    tree: Tree
    """Without lengths, and with two branches from each node."""
    traits: Mapping[int, str]
    """By the branch on which each arose."""
    look_alikes: Mapping[tuple[int, int], str]

    def lettered(self, random: Random) -> Sample:
        """With nothing to go by but the drawing."""
        count = len(self.tree.labels)
        letters = tuple(random.sample(ascii_uppercase[:count], count))
        return Sample(with_named_nodes(replace(self.tree, labels=letters)), self.traits, {})


@dataclass(frozen=True)
class Stock:
    tree: Tree
    traits: Sequence[Trait] = ()
    look_alikes: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """Each pair both ways round."""

    @property
    def is_resolved(self) -> bool:
        count = len(self.tree.labels)
        return len(self._resolved_tips(range(count), count)) == count

    def _resolved_tips(self, wanted: Sequence[int], size: int) -> list[int]:
        """The first of them that never bring three branches together, but at an unrooted top."""
        tree, taken = self.tree, []
        used: dict[int, set[int]] = {}
        for tip in wanted:
            way = [(tree.parents[node], node) for node in tree.path(tip, tree.root)]
            if all(
                len(used.get(fork, set()) | {node}) <= (2 if tree.rooted or fork < tree.root else 3)
                for fork, node in way
            ):
                taken.append(tip)
                for fork, node in way:
                    used.setdefault(fork, set()).add(node)
            if len(taken) == size:
                break
        return sorted(taken)

    def sample(self, random: Random, size: int, including: Sequence[str] = ()) -> Sample | None:
        labels = self.tree.labels
        wanted = random.sample(range(len(labels)), len(labels))
        tips = self._resolved_tips(sorted(wanted, key=lambda t: labels[t] not in including), size)
        if len(tips) < FEWEST_TIPS:
            return None
        tree = with_named_nodes(shuffled(self.tree.among(tips), random))
        row = {label: tip for tip, label in enumerate(tree.labels)}
        traits = {
            ancestor_of(tree, map(row.__getitem__, trait.holders & row.keys())): trait.name
            for trait in random.sample(self.traits, len(self.traits))
            if trait.holders & row.keys() and not trait.unclear & row.keys()
        }
        traits.pop(tree.root, "")
        alike = {
            (row[a], row[b]): how
            for (a, b), how in self.look_alikes.items()
            if a in row and b in row
        }
        return Sample(tree, traits, alike)


def _stock_of(group: Organisms) -> Stock:
    tree = read_tree(group.newick)

    def trait(name: str) -> Trait:
        top = ancestor_of(tree, map(tree.labels.index, group.traits[name]))
        holders = frozenset(tree.labels[tip] for tip in tree.tips_below(top))
        return Trait(name, holders, frozenset(group.unclear.get(name, ())))

    alike = {
        pair: how for names, how in group.look_alikes.items() for pair in permutations(names, 2)
    }
    return Stock(tree, list(map(trait, group.traits)), alike)


@cache
def built_in_stocks() -> list[Stock]:
    return list(map(_stock_of, EVERY_GROUP))
