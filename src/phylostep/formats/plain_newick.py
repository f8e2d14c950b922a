"""A short cut through the brackets of a tree as programs write them, for files of many trees.

It takes a whole node at a time, and leaves all that is unusual or wrong to `newick`.
"""

import re
from sys import intern

from phylostep.data.matrix import LARGEST_DISTANCE
from phylostep.data.tree import NO_PARENT
from phylostep.formats.limits import MOST_TREE_NODES
from phylostep.formats.tree_nodes import Nodes

BRACKETS = re.compile(r"\(([^\[;]*\))")
# Opening brackets, a name, a length and what ends the node; or else all the rest, with none.
NODE = re.compile(
    r"""\s*+((?:\(\s*+)*+)([^\s()\[\],:;'"]++|'[^']*+'|)(?::([-+.0-9eE]++))?\s*+([,)])|.+""",
    re.DOTALL,
)


def read_plain(text: str, start: int, nodes: Nodes) -> int | None:
    """Gives the root its descendants, and says where its closing bracket ends, if all is plain."""
    brackets = BRACKETS.match(text, start)
    if not brackets or (count := 2 + sum(map(brackets[1].count, "(,"))) > MOST_TREE_NODES:
        return None
    parents, labels, written = [NO_PARENT, 0], [""] * count, [""] * count
    node, last_end = 1, ","
    for opening, label, length, end in NODE.findall(brackets[1]):
        if not (end and node):
            return None
        if opening:
            if last_end == ")":
                return None
            for _ in range(opening.count("(")):
                parents.append(node)
                node = len(parents) - 1
        labels[node], written[node], node, last_end = label, length, parents[node], end
        if end == ",":
            parents.append(node)
            node = len(parents) - 1
    if node or len(parents) < count or (lengths := _lengths(written[1:])) is None:
        return None
    if "'" in brackets[1]:
        labels = [label.strip("'") for label in labels]
    nodes.parents, nodes.labels, nodes.lengths = parents, list(map(intern, labels)), lengths
    return brackets.end()


def _lengths(written: list[str]) -> list[float | None] | None:
    """The root's comes first. Where only some branches have one, a comma may be a decimal one."""
    if not any(written):
        return [None] * (1 + len(written))
    try:
        lengths = list(map(float, written))
    except ValueError:
        return None
    return [None, *lengths] if max(max(lengths), -min(lengths)) <= LARGEST_DISTANCE else None
