"""Letting every method take its input in every form."""

from dataclasses import replace
from typing import Any

from phylostep.api.run import Run
from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.readings import ReadAs
from phylostep.data.tree import Tree
from phylostep.data.unaligned import Unaligned
from phylostep.formats.newick import read_tree
from phylostep.stepping.method import Input


def held_by(source: Any, attribute: str) -> Any:
    """A run stands for what it holds."""
    if not isinstance(source, Run):
        return source
    if not hasattr(source, attribute):
        raise InputError(
            f'The run "{source.steps.title}" has no {attribute}. Give the {attribute} itself.'
        )
    return getattr(source, attribute)


def made_alignment(source: Any) -> Any:
    """A run that makes an alignment will do wherever one would. Anything else is left as it is."""
    return (isinstance(source, Run) and source.steps.result_alignment) or source


def alignment_in(source: Any, read_as: ReadAs = None) -> Alignment:
    from phylostep.formats.alignments import read_alignment

    return read_alignment(held_by(source, "alignment"), read_as=read_as)


def sequences_in(source: Any, read_as: ReadAs = None) -> Unaligned:
    from phylostep.formats.unaligned import read_sequences

    return read_sequences(held_by(source, "alignment"), read_as=read_as)


def _if_one_of_several(run: Run[Any]) -> tuple[str, ...]:
    count = len(run.steps.trees)
    note = f"{run.steps.title} found {count:,} equally good trees. This is the first."
    return (note,) if count > 1 else ()


def tree_in(source: Any) -> Tree:
    tree = read_tree(held_by(source, "tree"))
    if isinstance(source, Run):
        return replace(tree, notes=tree.notes + _if_one_of_several(source))
    return tree


def credited_tree(source: Any) -> Tree:
    """A run's tree, with what the run says of its data; or any other tree as it is."""
    tree = tree_in(source)
    if isinstance(source, Run):
        return replace(tree, notes=(*source.steps.notes, *_if_one_of_several(source)))
    return tree


ALIGNMENT = Input("alignment", (Alignment,), alignment_in)
SEQUENCES = Input("sequences", (Unaligned, Alignment), sequences_in)
TREE = Input("tree", (Tree,), lambda source, read_as=None: credited_tree(source))
