"""A tree as a student writes it, and as a set of groups that can be compared.

js/src/builder/brackets.ts reads and writes the same, for pages that have no Python behind them.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from phylostep.calculation.number_style import NumberStyle
from phylostep.data.tree import Tree
from phylostep.data.wording import listed
from phylostep.teaching.arithmetic import Unreadable
from phylostep.teaching.sheet import Picture

HOW = "A tree needs each name once, and a closing bracket for each opening one."
LENGTH = r":\s*[-−\d./]+(?:[eE]-\d+)?"
SHORTEST_STEM = 3
NEEDS_QUOTES = r"[][(){},:']|^(?i:and)[\s_]"
Groups = frozenset[int]


def in_alphabetical_order(tree: Tree) -> Tree:
    """For showing a tree's names to someone who is to find its shape."""
    return tree.with_tips(tuple(sorted(tree.labels, key=lambda name: (name.casefold(), name))))


def groups_of(tree: Tree, clades: Iterable[int] | None = None) -> Groups:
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


def _tokens(text: str, tips: Mapping[str, int]) -> Iterator[str | int]:
    """Its brackets and tips. Lengths and other words are passed over, with the letters in them."""
    name = "|".join(map(re.escape, sorted(tips, key=len, reverse=True)))
    for quoted, run, ending, bracket in re.findall(
        rf"'({name})'|{LENGTH}|\sand\s|((?:{name})+)(\w*)|([][(){{}}])|\w+", text
    ):
        found = re.findall(name, quoted or run)
        # "cats" is the cat, but "each" is not E, A and C.
        if not ending or len(found[-1]) >= SHORTEST_STEM:
            yield from (tips[each] for each in found)
        if bracket:
            yield bracket


def read_groups(text: str, like: Tree) -> Groups:
    """More forgiving than Newick, since the names are known: case, quotes and commas are free."""
    fold, tips = _tips(like.labels)
    open_groups, clades = [0], []
    for token in _tokens(fold(text), tips):
        if isinstance(token, int):
            if sum(open_groups) & token:
                raise Unreadable(HOW)
            open_groups[-1] |= token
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
    """If one name could be taken for part of the tree, all are put in quotes."""
    quote = "'" if any(re.search(NEEDS_QUOTES, label) for label in tree.labels) else ""
    texts: list[str] = []
    for node, children in enumerate(tree.children):
        group = ", ".join(texts[child] for child in children)
        length = f":{lengths[node]}" if node < len(lengths) else ""
        texts.append((f"({group})" if children else quote + tree.labels[node] + quote) + length)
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
