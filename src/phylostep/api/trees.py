"""Many trees, from wherever users have them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from phylostep.api.run import Run
from phylostep.api.tree import Tree, names_of_taxa
from phylostep.data.errors import InputError
from phylostep.data.trees import Trees
from phylostep.data.wording import counted
from phylostep.formats.tree_lists import ONE, Entry, entries_in, gathered
from phylostep.stepping.method import Input


def _entries(source: Any, name: str, taxa: Sequence[str] | None) -> Iterator[Entry]:
    if isinstance(source, Run):
        if not (trees := source.steps.sample_of_trees):
            raise InputError(f'The run "{source.steps.title}" has no trees. Give one that has.')
        return (Entry(tree, ONE, f'{name}, the run "{source.steps.title}",') for tree in trees)
    if isinstance(source, Trees):
        return map(Entry, source, source.weights, [name] * len(source))
    return entries_in(source, name, taxa)


def _notes(source: Any) -> tuple[str, ...]:
    if not isinstance(source, Run):
        return source.notes if isinstance(source, Trees) else ()
    walk, count = source.steps, len(source.steps.sample_of_trees)
    if count == 1:
        return tuple(walk.notes)
    return *walk.notes, f"{walk.title}: {walk.summary or counted(count, 'tree') + '.'}"


def read_trees(source: Any, *, taxa: Any = None) -> Trees:
    """Every tree of a Newick, NEXUS or TNT file or text, as a sequence with `weights`.

    A run gives its equally good trees, and a bootstrap those of its resamples. A list may hold
    any of these, and single trees. All must have the same taxa. `taxa` is as for `read_tree`.

    >>> trees = read_trees("[&W 1/2] ((a,b),c,d); ((a,c),b,d);")
    >>> trees[1].to_newick(), trees.weights[0]
    ('((a,c),b,d);', Fraction(1, 2))
    """
    if isinstance(source, Trees):
        return source
    is_list = isinstance(source, list | tuple | Iterator) and not hasattr(source, "read")
    sources, names = list(source) if is_list else [source], names_of_taxa(taxa)
    entries = (
        entry
        for number, each in enumerate(sources, 1)
        for entry in _entries(each, f"Item {number:,} of the list" if is_list else "This", names)
    )
    trees = gathered(entries, (note for each in sources for note in _notes(each)))
    members = tuple(tree if isinstance(tree, Tree) else Tree.of(tree) for tree in trees)
    made_by = source.steps if isinstance(source, Run) else None
    return replace(trees, members=members, made_by=made_by)


TREES = Input("trees", (Trees,), lambda source, read_as=None: read_trees(source))
