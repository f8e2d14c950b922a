"""A tree as a student writes it, and as a set of groups that can be compared."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from phylostep.calculation.number_style import NumberStyle
from phylostep.data.tree import Tree
from phylostep.data.wording import listed
from phylostep.teaching.arithmetic import Unreadable
from phylostep.teaching.sheet import Picture

HOW = "A tree needs each name once, and a closing bracket for each opening one."
LENGTH = r":\s*[-−\d./]+(?:[eE]-\d+)?"
SHORTEST_STEM = 3


def groups_of(tree: Tree, clades: Iterable[int] | None = None) -> frozenset[int]:
    """Its clades if it is rooted, and otherwise its splits; or those that `clades` would give."""
    everything = (1 << len(tree.labels)) - 1
    sides = tree.clades() if clades is None else clades
    if not tree.rooted:
        sides = [side ^ everything if side & 1 else side for side in sides]
    return frozenset(s for s in sides if 1 < s.bit_count() < len(tree.labels) - (not tree.rooted))


def _plain(text: str) -> str:
    return " ".join(text.replace("_", " ").split())


def _tips(labels: Sequence[str]) -> tuple[Callable[[str], str], dict[str, int]]:
    """The loosest spelling that still tells the names apart, and each name's bit."""
    folds: list[Callable[[str], str]] = [lambda text: _plain(text).casefold(), str.casefold, _plain]
    fold = next((each for each in folds if len({*map(each, labels)} - {""}) == len(labels)), str)
    return fold, {fold(label): 1 << tip for tip, label in enumerate(labels)}


def _tokens(text: str, names: Iterable[str]) -> Iterator[str]:
    """Its brackets and names. Lengths and other words are passed over, with the letters in them."""
    name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    for run, ending, bracket in re.findall(
        rf"{LENGTH}|\sand\s|((?:{name})+)(\w*)|([][(){{}}])|\w+", text
    ):
        found = re.findall(name, run)
        # "cats" is the cat, but "each" is not E, A and C.
        if not ending or len(found[-1]) >= SHORTEST_STEM:
            yield from found
        if bracket:
            yield bracket


def read_groups(text: str, like: Tree) -> frozenset[int]:
    """More forgiving than Newick, since the names are known: case, quotes and commas are free."""
    fold, tips = _tips(like.labels)
    open_groups, clades = [0], []
    for token in _tokens(fold(text), tips):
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


def written(tree: Tree, lengths: Sequence[str] = ()) -> str:
    texts: list[str] = []
    for node, children in enumerate(tree.children):
        group = ", ".join(texts[child] for child in children)
        length = f":{lengths[node]}" if node < len(lengths) else ""
        texts.append((f"({group})" if children else tree.labels[node]) + length)
    return texts[-1]


def tree_in_words(picture: Picture, style: NumberStyle) -> str:
    """For where it cannot be drawn."""
    names = picture.names
    families = [
        f"{names[node]} is the parent of {listed([names[child] for child in children], 20)}."
        for node, children in enumerate(picture.tree.children[: len(names)])
        if children
    ]
    lengths = [each.written(style) for each in picture.on_branches]
    return " ".join(families) or written(picture.tree, lengths)
