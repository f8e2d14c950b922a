"""The user's own tree and characters, as a stock for questions."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from phylostep.api.inputs import alignment_in, credited_tree
from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.names import match_names
from phylostep.data.readings import ReadAs
from phylostep.data.species import shown_names
from phylostep.data.tree import Tree
from phylostep.data.wording import counted, listed
from phylostep.methods.tree_reading.shapes import ancestor_of
from phylostep.methods.tree_reading.stock import FEWEST_TIPS, Stock, Trait
from phylostep.trees.splits import groups_by_branch, tree_of_groups

# The tree and the characters are stored with each student's progress.
MOST_TIPS, MOST_SITES = 60, 200
PRESENT, ABSENT = ("1", "present", "yes"), ("0", "absent", "no")


def read_inputs(tree: Any, table: Any, read_as: ReadAs) -> tuple[Tree | None, Alignment | None]:
    characters = None if table is None else alignment_in(table, read_as)
    return None if tree is None else credited_tree(tree), characters


def stored_inputs(tree: Tree | None, characters: Alignment | None) -> dict[str, Any]:
    if tree is not None:
        tree, characters = _cut_to_size(tree, characters)
        return {"tree": tree, "alignment": characters} if characters else {"tree": tree}
    if characters is not None:
        raise InputError("Characters need the tree that they are to be put on. Give it too.")
    return {}


def _cut_to_size(tree: Tree, characters: Alignment | None) -> tuple[Tree, Alignment | None]:
    """A user's tree as it is stored, and the characters of its tips in the same order."""
    count = len(tree.labels)
    if count < FEWEST_TIPS:
        raise InputError(
            f"This tree has {counted(count, 'tip')}, and questions need at least {FEWEST_TIPS}."
            " Give a larger tree, or none for the built-in organisms."
        )
    ((label, times),) = Counter(tree.labels).most_common(1)
    if times > 1:
        raise InputError(f'This tree has {times:,} tips called "{label}". Give each its own name.')
    tree = replace(tree, lengths=(None,) * len(tree.parents), inner_labels=())
    if characters is not None:
        rows, notes = match_names(tree.labels, characters.labels, "The table of characters")
        if absent := sorted({*range(len(characters))} - {*rows}):
            notes += (f"Not in the tree: {listed([characters.labels[row] for row in absent])}.",)
        codes, notes = characters.codes[rows], characters.notes + notes
        characters = replace(characters, labels=tree.labels, codes=codes, notes=notes)
        if characters.n_sites > MOST_SITES:
            characters = characters.sites(last=characters.number(MOST_SITES - 1))
    if count > MOST_TIPS:
        rows = [node for node in tree.preorder() if node < count]
        kept = sorted(rows[at * count // MOST_TIPS] for at in range(MOST_TIPS))
        note = f"Of the tree's {count:,} tips, {MOST_TIPS} are used, spread evenly over it."
        tree = replace(tree.among(kept), notes=(*tree.notes, note))
        characters = characters and characters.among(kept)
    return tree, characters


def _trait_name(characters: Alignment, site: int, state: int) -> str:
    word, heading = characters.state_words(site)[state], characters.heading(site)
    return heading if word.casefold() in PRESENT else f"{heading}: {word}"


def _traits_in(tree: Tree, characters: Alignment) -> Iterator[Trait]:
    """The states that just one clade has, where it is clear that they are the new ones."""
    oldest = (tree.root, *tree.children[tree.root])
    for site, codes in enumerate(characters.codes.T.tolist()):
        known = {tip: code for tip, code in enumerate(codes) if code < len(characters.states)}
        unclear = frozenset(label for tip, label in enumerate(tree.labels) if tip not in known)
        states = sorted(set(known.values()))
        for state in states if len(states) == 2 else ():
            holders = [tip for tip, code in known.items() if code == state]
            top, word = ancestor_of(tree, holders), characters.state_words(site)[state].casefold()
            is_new = top not in oldest or word in PRESENT
            is_clade = all(known.get(tip, state) == state for tip in tree.tips_below(top))
            if is_new and is_clade and word not in ABSENT:
                names = frozenset(tree.labels[tip] for tip in holders)
                yield Trait(_trait_name(characters, site, state), names, unclear)


def own_stock(tree: Tree, characters: Alignment | None) -> Stock:
    """Its tips have the names that are shown, since those are what a student types."""
    labels = tuple(name.text for name in shown_names(tree.labels))
    # Made afresh, it has no nodes that do not fork.
    named = tree_of_groups(set(groups_by_branch(tree).values()), labels, tree.rooted)
    traits = _traits_in(named, characters) if characters and tree.rooted else ()
    return Stock(named, list({trait.name: trait for trait in traits}.values()))
