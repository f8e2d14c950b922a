"""What the user does to a tree, said by the names of tips, and what comes of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from phylostep.data.errors import InputError
from phylostep.data.inner_labels import name_and_support
from phylostep.data.names import place_of
from phylostep.data.wording import listed
from phylostep.trees.handling import Handled
from phylostep.trees.splits import tips_in

Kind = Literal["rotate", "reroot", "collapse", "move", "pick"]


@dataclass(frozen=True)
class Move:
    kind: Kind
    tips: tuple[str, ...]
    onto: tuple[str, ...] = ()


class Outcome(NamedTuple):
    handled: Handled
    title: str
    sentence: str
    fresh: Sequence[int] = ()
    """The ids of the nodes to point out."""


def tips_named(handled: Handled, names: Sequence[str]) -> int:
    """A clade's name stands for its tips."""
    tree, tips = handled.tree, 0
    inner = enumerate(tree.inner_labels, len(tree.labels))
    clades = {name_and_support(label)[0]: handled.clades[node] for node, label in inner}
    for name in names:
        if name and name in clades and name not in tree.labels:
            tips |= clades[name]
        else:
            tips |= 1 << place_of(name, tree.labels, "The tree", "tip")
    return tips


def _called(handled: Handled, tips: int) -> str:
    """For example "frog", "Mammals" or "(mouse and bat)"."""
    tree = handled.tree
    if tips.bit_count() == 1:
        return tree.labels[tips_in(tips)[0]]
    name = tips in handled.clades and name_and_support(tree.label(handled.clades.index(tips)))[0]
    return name or f"({listed([tree.labels[tip] for tip in handled.in_order(tips)], most=3)})"


def _parting(handled: Handled, tips: int) -> int:
    if (branch := handled.branch_parting(tips)) is None:
        raise InputError(
            f"No one branch parts {_called(handled, tips)} from the rest of this tree. Name tips"
            " that are together, or just one."
        )
    return branch


def _branch(handled: Handled, tips: int) -> int:
    """In a rooted tree, that above their common ancestor."""
    return handled.ancestor(tips) if handled.tree.rooted else _parting(handled, tips)


def _rotate(handled: Handled, tips: int) -> Outcome:
    if tips.bit_count() == 1:
        raise InputError("A tip has nothing to turn. Name two tips, to turn the fork between them.")
    fork = handled.ancestor(tips)
    sides = listed([_called(handled, handled.clades[each]) for each in handled.children[fork]], 3)
    sentence = f"We turn round the fork between {sides}. It is the same tree, drawn another way."
    return Outcome(handled.rotated(fork), "Rotate", sentence, [handled.ids[fork]])


def _reroot(handled: Handled, tips: int) -> Outcome:
    tree, branch = handled.tree, _parting(handled, tips)
    if tree.rooted and tree.parents[branch] == tree.root and len(tree.children[-1]) == 2:
        raise InputError("The root is on that branch already. Choose another.")
    new = handled.rerooted(branch)
    where = "on" if tree.lengths[branch] is None else "halfway along"
    effect = "the clades change" if tree.rooted else "now there are ancestors and clades"
    sentence = f"The root goes {where} the branch to {_called(handled, tips)}."
    return Outcome(new, "Reroot", f"{sentence} The splits stay, but {effect}.", new.ids[-1:])


def _collapse(handled: Handled, tips: int) -> Outcome:
    tree, branch = handled.tree, _branch(handled, tips)
    if not tree.children[branch] or branch == tree.root:
        raise InputError("Only a branch between two forks can be collapsed. Choose one of those.")
    sentence = (
        f"Without the branch to {_called(handled, handled.clades[branch])}, two forks become one:"
        " a polytomy, which does not say who branched off first."
    )
    if tree.rooted and tree.parents[branch] == tree.root:
        sentence += " Read back from Newick, a root with three or more branches counts as no root."
    fresh = [handled.ids[tree.parents[branch]]]
    return Outcome(handled.collapsed(branch), "Collapse", sentence, fresh)


def _move(handled: Handled, tips: int, beside: int) -> Outcome:
    branch, onto = _branch(handled, tips), _branch(handled, beside)
    carried = handled.moved_side(branch, onto)
    if branch == onto or (handled.tree.rooted and carried != handled.clades[branch]):
        raise InputError("A branch cannot be moved onto a part of itself. Choose one outside it.")
    new = handled.regrafted(branch, onto)
    if new.groups == handled.groups:
        raise InputError("It joins that branch already, so the tree is the same. Choose another.")
    rest = handled.clades[onto] & ~carried
    sentence = f"We cut off {_called(handled, carried)} and join it to the branch to"
    fresh = set(new.ids).difference(handled.ids)
    return Outcome(new, "Move a branch", f"{sentence} {_called(handled, rest)}.", [*fresh])


def made(handled: Handled, move: Move) -> Outcome:
    """For any move but a pick, which leaves the tree alone."""
    tips, beside = tips_named(handled, move.tips), tips_named(handled, move.onto)
    if not tips or bool(beside) != (move.kind == "move"):
        raise InputError(f"Name at least one tip, to say where to {move.kind}.")
    if move.kind == "move":
        return _move(handled, tips, beside)
    return {"rotate": _rotate, "reroot": _reroot, "collapse": _collapse}[move.kind](handled, tips)
