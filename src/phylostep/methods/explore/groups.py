"""Whether some tips are a clade, and if not, what they are.

A shape cannot show what a group's ancestor was like, so paraphyly is told from polyphyly by the
simpler account of membership, after Farris (1974): one origin and some losses, or several origins.
"""

from typing import Literal, NamedTuple

from phylostep.data.wording import listed
from phylostep.stepping.sketches import Picked
from phylostep.trees.handling import Handled
from phylostep.trees.splits import tips_in

Kind = Literal["clade", "paraphyletic", "polyphyletic", "unresolved", "unrooted"]

RING = "The ring ◎ marks where picked tips meet: their most recent common ancestor."
RULE = (
    "A clade is an ancestor with all its descendants. We call any other group paraphyletic if it"
    " comes in more pieces than it leaves out, and otherwise polyphyletic."
)


class PickedGroup(NamedTuple):
    kind: Kind
    tips: tuple[str, ...]
    left_out: tuple[str, ...]
    """The other descendants of their common ancestor."""


def _pieces(handled: Handled, tips: int) -> int:
    """The largest clades within these tips. Sisters at a many-way fork count as one."""
    clades, parents = handled.clades, handled.tree.parents
    is_within = [clade | tips == tips for clade in clades]
    return len({up for node, up in enumerate(parents) if is_within[node] and not is_within[up]})


def _verdict(handled: Handled, tips: int, others: int) -> tuple[Kind, str, str]:
    if not others:
        if tips.bit_count() == 1:
            return "clade", "One tip", "Pick more, to see their common ancestor."
        why = "They are all the descendants of their common ancestor (◎)."
        return "clade", "A clade (monophyletic)", why
    names = listed([handled.tree.labels[tip] for tip in tips_in(others)], most=4)
    why = f"Their common ancestor (◎) also leads to {names}."
    pieces, gaps = _pieces(handled, tips), _pieces(handled, others)
    if pieces == 1:
        return "unresolved", "Unresolved", f"{why} That fork does not say who branched off first."
    why += f" They come in {pieces} pieces and leave out {gaps}:"
    if gaps < pieces:
        return "paraphyletic", "Paraphyletic", f"{why} a clade with a part cut away."
    return "polyphyletic", "Polyphyletic", f"{why} separate lineages put together."


def judged(handled: Handled, tips: int) -> tuple[PickedGroup, Picked]:
    """For Python, and for the figure."""
    tree, ids, members = handled.tree, handled.ids, tips_in(tips)
    top = handled.ancestor(tips)
    others = handled.clades[top] ^ tips if tree.rooted else 0
    if tree.rooted:
        kind, title, why = _verdict(handled, tips, others)
    else:
        kind, title = "unrooted", "No root, so no clades"
        why = "No one branch parts them from the rest. Only a root can say what group they are."
        if handled.branch_parting(tips) is not None:
            why = "One branch parts them from the rest: with a root outside them, they are a clade."
        elif tips == handled.clades[-1]:
            why = "All the tips together are a clade, wherever the root lies."
    between = [ids[node] for node, clade in enumerate(handled.clades) if 0 < clade & tips < tips]
    ancestor = ids[top] if tree.rooted and len(members) > 1 else None
    names = (tuple(tree.labels[tip] for tip in tips_in(each)) for each in (tips, others))
    return PickedGroup(kind, *names), Picked(
        members, title, why, ancestor, between, tips_in(others)
    )
