"""Reading every tree of a file, or of several sources, with their weights."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from phylostep.data.errors import InputError
from phylostep.data.names import fitting, match_names
from phylostep.data.progress import task
from phylostep.data.tree import Tree
from phylostep.data.trees import Trees
from phylostep.data.wording import counted, listed_in_quotes
from phylostep.formats.limits import MOST_NODES_OF_TREES, MOST_TREES_READ, check_limit
from phylostep.formats.newick import read_tree, trees_of_text
from phylostep.formats.recognition import source_holding

WEIGHT = re.compile(r"\d{1,20}/[1-9]\d{0,19}|(\d{1,20}\.?\d{0,30}|\.\d{1,30})([eE][-+]?\d\d?)?")
ONE = Fraction(1)


class Entry(NamedTuple):
    tree: Tree
    weight: Fraction
    where: str


def entries_in(source: object, name: str, taxa: Sequence[str] | None = None) -> Iterator[Entry]:
    """`name` is for a source that has none of its own."""
    if (text := source_holding("tree", source, None)) is None:
        yield Entry(read_tree(source, name=name), ONE, name)
        return
    for number, (nodes, named) in enumerate(trees_of_text(text, taxa), 1):
        nodes.where = where = f"{text.name}, tree {number:,}"
        if nodes.weight is not None and not WEIGHT.fullmatch(nodes.weight):
            raise InputError(
                f'{where}: "{nodes.weight[:40]}" is no weight. Write one such as 0.5 or 1/3.'
            )
        yield Entry(named(nodes.tree()), Fraction(nodes.weight) if nodes.weight else ONE, where)


def gathered(entries: Iterable[Entry], notes: Iterable[str] = ()) -> Trees:
    """The trees must all have the taxa of the first."""
    members: list[Tree] = []
    taxa: set[str] = set()
    weights, nodes = [], 0
    with task("Reading trees") as advance:
        for tree, weight, where in entries:
            nodes += len(tree.parents)
            check_limit("The list of trees", len(members) + 1, MOST_TREES_READ, "trees")
            check_limit("The list of trees", nodes, MOST_NODES_OF_TREES, "nodes in all")
            own = set(tree.labels)
            if len(own) < len(tree.labels):
                twice = Counter(tree.labels).most_common(1)[0][0]
                raise InputError(f'{where}: two tips are called "{twice}". Give each its own name.')
            taxa = taxa or own
            members.append(tree if own == taxa else _named_like(members[0], tree, where))
            weights.append(weight)
            advance()
    if not members:
        raise InputError("There are no trees here. Give a file of trees, or a list of them.")
    said = [*(note for tree in members for note in tree.notes), *notes]
    if weighted := sum(weight != 1 for weight in weights):
        said.append(f"Weights are given for {counted(weighted, 'tree')}. A consensus uses them.")
    return Trees(tuple(members), tuple(weights), members[0].labels, tuple(dict.fromkeys(said)))


def _named_like(first: Tree, tree: Tree, where: str) -> Tree:
    remedy = "All the trees must have the same taxa: correct the name, or leave that tree out."
    fits = fitting(tree.labels, first.labels)
    if extra := [name for name in tree.labels if not fits[name]]:
        names = listed_in_quotes(extra)
        raise InputError(f"{where} has {names}, which the first tree lacks. {remedy}")
    try:
        places, notes = match_names(tree.labels, first.labels, "The first tree", "tip")
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    labels = tuple(first.labels[place] for place in places)
    if missing := sorted(set(first.labels).difference(labels)):
        names = listed_in_quotes(missing)
        raise InputError(f"{where} lacks {names}, which the first tree has. {remedy}")
    return replace(tree, labels=labels, notes=tree.notes + notes)
