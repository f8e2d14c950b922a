"""A tree as a student writes it, and as a set of groups that can be compared."""

import re
from collections.abc import Iterable

from phylostep.data.tree import Tree
from phylostep.teaching.arithmetic import Unreadable

HOW = "A tree needs each name once, and a closing bracket for each opening one."


def groups_of(tree: Tree, clades: Iterable[int] | None = None) -> frozenset[int]:
    """Its clades if it is rooted, and otherwise its splits; or those that `clades` would give."""
    everything = (1 << len(tree.labels)) - 1
    sides = tree.clades() if clades is None else clades
    if not tree.rooted:
        sides = [side ^ everything if side & 1 else side for side in sides]
    return frozenset(s for s in sides if 1 < s.bit_count() < len(tree.labels) - (not tree.rooted))


def read_groups(text: str, like: Tree) -> frozenset[int]:
    """More forgiving than Newick, since the names are known: case, quotes and commas are free."""
    fold = str.casefold if len(set(map(str.casefold, like.labels))) == len(like.labels) else str
    tips = {fold(label): 1 << tip for tip, label in enumerate(like.labels)}
    names = "|".join(map(re.escape, sorted(tips, key=len, reverse=True)))
    # Lengths and "and" are matched only to be passed over.
    tokens = re.findall(rf":\s*[-−\d./]+|\sand\s|({names}|[][(){{}}])", fold(text))
    open_groups, clades = [0], []
    for token in filter(None, tokens):
        if token in tips:
            if sum(open_groups) & tips[token]:
                raise Unreadable(HOW)
            open_groups[-1] |= tips[token]
        elif token in "([{":
            open_groups.append(0)
        elif len(open_groups) > 1:
            clades.append(open_groups.pop())
            open_groups[-1] |= clades[-1]
        else:
            raise Unreadable(HOW)
    if open_groups != [sum(tips.values())]:
        raise Unreadable(HOW)
    return groups_of(like, clades)


def written(tree: Tree) -> str:
    texts = list(tree.labels)
    for children in tree.children[len(texts) :]:
        texts.append(f"({', '.join(texts[child] for child in children)})")
    return texts[-1]
