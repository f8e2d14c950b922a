"""Making a user's tree ready to have its likelihood taken, and saying what that took."""

from dataclasses import replace

import numpy as np

from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.tree import NO_PARENT, Tree
from phylostep.data.wording import counted
from phylostep.methods.evolution.fitting import check_size, fitted, without_specks
from phylostep.methods.evolution.partials import Sites
from phylostep.methods.evolution.pruning import Pruned
from phylostep.methods.scoring.columns import Columns
from phylostep.methods.scoring.given_tree import columns_for, in_drawn_order
from phylostep.substitution.model import SubstitutionModel
from phylostep.substitution.settings import ModelSettings
from phylostep.trees.lengths import lengths_of

FIRST_GUESS = 0.1
VERY_LONG = 2


def tree_of_two(alignment: Alignment) -> Tree:
    if len(alignment) != 2:
        raise InputError(
            f"Without a tree, likelihood takes just two sequences, and there are"
            f" {len(alignment):,}. Give a tree first, as in ps.likelihood(tree, alignment), or let"
            " ps.maximum_likelihood(alignment) find one."
        )
    return Tree(alignment.labels, (2, 2, NO_PARENT), (None,) * 3, rooted=True)


def without_counts(tree: Tree) -> Tree:
    note = "The run's lengths are not changes per site, so only the shape of its tree is used."
    return replace(tree, lengths=(None,) * len(tree.lengths), notes=(*tree.notes, note))


def has_no_lengths(tree: Tree) -> bool:
    return all(length is None for length in tree.lengths[:-1])


def prepared(tree: Tree, alignment: Alignment, settings: ModelSettings) -> tuple[Tree, Columns]:
    """Every branch gets a length of 0 or more. The columns' alignment has the notes."""
    columns, tree = columns_for(tree, alignment), in_drawn_order(tree)
    model = SubstitutionModel.of(settings, columns.alignment)
    check_size(columns.patterns, model)
    given, note = tree.lengths[:-1], ""
    if has_no_lengths(tree):
        guess = np.full(len(given), FIRST_GUESS)
        best = fitted(Pruned(Sites.of(columns.patterns), model, tree.children, guess), [])
        lengths = without_specks(best.lengths)
        note = f"No branch lengths were given, so the likeliest under {model.title} were found."
    else:
        lengths = lengths_of(replace(tree, lengths=tuple(t and max(t, 0) for t in tree.lengths)))
        if negative := sum((length or 0) < 0 for length in given):
            which = counted(negative, "negative branch length")
            note = f"No chance of change follows from a length below 0, so {which} became 0."
    if note:
        columns = columns_for(replace(tree, notes=(note,)), columns.alignment)
    return replace(tree, lengths=(*lengths.tolist(), None)), columns


def on_values(tree: Tree, model: SubstitutionModel, settings: ModelSettings) -> tuple[str, ...]:
    """What might pass for estimated, or be in other units."""
    notes = []
    usual = [
        f"{name} = {value:g}" if isinstance(value, float) else f"equal {name}"
        for name, value in model.parameters.items()
        if name not in (*settings.given, "frequencies")
    ]
    if usual:
        notes.append(f"Not given, and so assumed rather than estimated: {', '.join(usual)}.")
    if (longest := lengths_of(tree).max()) >= VERY_LONG:
        notes.append(
            f"Lengths are read as changes per site, and {longest:g} is very many. If you gave"
            " lengths in other units, leave them out."
        )
    return tuple(notes)
