"""Trees as Newick text, written and read without recursion."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import repeat
from typing import Any

from phylostep.data.errors import InputError
from phylostep.data.exact import Number, short_decimal
from phylostep.data.inner_labels import inner_label, name_and_support
from phylostep.data.matrix import LARGEST_DISTANCE
from phylostep.data.tree import NO_PARENT, Tree
from phylostep.data.trees import Trees
from phylostep.formats.nexus import nexus_namer, nexus_newick
from phylostep.formats.nexus_blocks import QUOTED, tree_blocks
from phylostep.formats.plain_newick import read_plain
from phylostep.formats.recognition import source_holding
from phylostep.formats.sources import Source
from phylostep.formats.tnt import tnt_namer, tnt_trees
from phylostep.formats.tree_nodes import Nodes

# Other programs read a bare underscore as a space, so names that hold one are quoted too.
BARE_LABEL = r"""[^\s()\[\]{}'",:;=\\_]+"""
DECIMAL_COMMA = r",\d+\s*[,);]"
TOKEN = rf"""\[[^\]]*\]|{QUOTED}|"[^"]*"(?=\s*[,:);\[])|[^\s()\[\],:;'][^()\[\],:;\n]*|\S"""
ANOTHER_TREE = r"\s*+(?:\[[^\]]*\]\s*)*+\("
SEVERAL_TREES = "The file holds several trees; this is the first. read_tree’s index= picks one."


def to_newick(tree: Tree) -> str:
    """The tree on one line. Names are quoted where another program could misread them."""
    parts = []
    stack: list[int | str] = [";", tree.root]
    while stack:
        item = stack.pop()
        if isinstance(item, str):
            parts.append(item)
            continue
        stack.append(label_and_length(tree, item))
        if children := tree.children[item]:
            parts.append("(")
            stack.append(")")
            for child in reversed(children):
                stack += [child, ","]
            stack.pop()
    return "".join(parts)


def label_and_length(tree: Tree, node: int) -> str:
    length = tree.lengths[node]
    return _quoted(tree.label(node)) + ("" if length is None else f":{_tidy(length)}")


def _quoted(label: str) -> str:
    if not label or re.fullmatch(BARE_LABEL, label):
        return label
    return "'" + label.replace("'", "''") + "'"


def _tidy(length: Number) -> str:
    value = float(length) + 0.0
    return repr(float(short_decimal(value) or value)).removesuffix(".0")


def read_tree(
    source: object, *, index: int = 0, name: str | None = None, taxa: Sequence[str] | None = None
) -> Tree:
    """Read a Newick, NEXUS or TNT tree from a path, text or bytes, or Biopython's or scikit-bio's.

    Of a file with several trees, `index` says which to read, counting from 0.
    `name` is what messages call the source, and `taxa` what the numbers in a TNT tree stand for.

    >>> to_newick(read_tree("((A:1.0, B:3.0)95:2, 'C c':2, D:7);"))
    "((A:1,B:3)95:2,'C c':2,D:7);"
    """
    if isinstance(source, Tree):
        return source
    text = source_holding("tree", source, name)
    if text is None:
        return _from_object(source, name or "the tree").tree()
    count = 0
    for count, (nodes, named) in enumerate(trees_of_text(text, taxa), 1):
        if count - 1 == index:
            tree = named(nodes.tree())
            notes = () if index or nodes.is_last else (SEVERAL_TREES,)
            return replace(tree, notes=notes + tree.notes)
    raise InputError(f"{text.name} holds {count} trees, so it has none with index={index}.")


def trees_of_text(
    text: Source, taxa: Sequence[str] | None
) -> Iterator[tuple[Nodes, Callable[[Tree], Tree]]]:
    """Each tree's nodes, with the function that gives its tips their true names."""
    if text.format.startswith("tnt"):
        yield from zip(tnt_trees(text), repeat(tnt_namer(text, taxa)))
    elif text.format == "nexus":
        blocks = tree_blocks(text)
        for block in blocks:
            named = nexus_namer(block)
            for nodes in _parsed(text.name, nexus_newick(block)):
                nodes.is_last &= block is blocks[-1]
                yield nodes, named
    else:
        newick = text.text()
        if text.format == "table" and not re.match(r"\s*[(\[']|.*;\s*$", newick):
            raise InputError(
                f"{text.name} has no tree. Give Newick text such as ((A,B),C,D); or, if these are "
                "distances, build a tree from them with neighbor_joining(…).tree."
            )
        yield from zip(_parsed(text.name, newick), repeat(lambda tree: tree))


def _from_object(given: Any, where: str) -> Nodes:
    if isinstance(given, Trees):
        raise InputError(
            "This needs one tree, and was given a list of them. Pick one, as in trees[0], or sum"
            " them up with consensus(trees)."
        )
    root = given.root if hasattr(given, "rooted") and hasattr(given, "clade") else given
    is_biopython = hasattr(root, "clades")
    if not is_biopython and not (hasattr(root, "children") and hasattr(root, "length")):
        raise InputError(
            f"This {type(given).__name__} is not a tree. Give a file's name or Newick text, such "
            'as "((A,B),C,D);".'
        )
    nodes = Nodes(where, rooted=True if is_biopython and getattr(given, "rooted", False) else None)
    stack = [(root, NO_PARENT)]
    while stack:
        node, parent = stack.pop()
        length = node.branch_length if is_biopython else node.length
        support = getattr(node, "confidence" if is_biopython else "support", None)
        children = node.clades if is_biopython else node.children
        label = "" if node.name is None else str(node.name)
        if support is not None and (not label or (children and not name_and_support(label)[1])):
            label = inner_label(label, _tidy(support))
        if length is not None and (length := _length(written := str(length))) is None:
            raise InputError(f'{where}: "{written[:40]}" is no branch length. Correct it.')
        number = nodes.add(parent, label, length)
        if isinstance(comment := getattr(node, "comment", None), str):
            nodes.add_comment(comment.strip("[]"), number if children else None)
        stack += [(child, number) for child in reversed(children)]
    return nodes


def _parsed(where: str, text: str) -> Iterator[Nodes]:
    """Each tree of the text in turn."""

    def fault(at: int, problem: str) -> InputError:
        line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
        return InputError(f"{where}, line {line}, character {column}: {problem}")

    nodes = Nodes(where)
    node = nodes.add(NO_PARENT)
    stage = "start"  # of the current node; then "closed", "named", "colon" and "measured"
    tokens, ended, position = re.compile(TOKEN), text + ";", 0
    while match := tokens.search(ended, position):
        token, (at, position) = match[0].rstrip(), match.span()
        if token in ("[", "]", "'"):
            raise fault(at, f"this {token} has no partner. Add it, or remove this one.")
        if token[0] == "[":
            if token.upper() in ("[&R]", "[&U]"):
                nodes.rooted = token.upper() == "[&R]"
            else:
                nodes.add_comment(token[1:-1].strip(), node if nodes.is_inner(node) else None)
        elif stage == "colon":
            nodes.lengths[node] = _length(token)
            if nodes.lengths[node] is None:
                raise fault(at, f'"{token[:40]}" is no branch length. Write one such as 0.25.')
            if token.isdecimal() and re.compile(DECIMAL_COMMA).match(text, match.end()):
                raise fault(at, "this length seems to have a decimal comma. Write 0.25, not 0,25.")
            stage = "measured"
        elif token == "(" and stage == "start":
            if node == 0 and (end := read_plain(text, at, nodes)):
                position, stage = end, "closed"
            else:
                node = nodes.add(node)
        elif token in ",)":
            if node == 0:
                raise fault(at, f'this "{token}" is outside all brackets. Check that they match.')
            parent = nodes.parents[node]
            node, stage = (nodes.add(parent), "start") if token == "," else (parent, "closed")
        elif token == ";":
            if node != 0:
                raise fault(at, 'the tree ends with a "(" still open. Add the missing ")".')
            if stage != "start":
                nodes.is_last = not re.compile(ANOTHER_TREE).match(text, match.end())
                yield nodes
                nodes = Nodes(where)
                node, stage = nodes.add(NO_PARENT), "start"
        elif token == ":" and stage != "measured":
            stage = "colon"
        elif token not in "(:" and stage in ("start", "closed"):
            quote = token[0] if token[0] in "'\"" and token[0] == token[-1] else ""
            nodes.labels[node] = token[1:-1].replace(quote * 2, quote) if quote else token
            stage = "named"
        else:
            raise fault(
                at,
                f'"{token[:40]}" cannot stand here. Add the missing comma or semicolon, or put '
                "the whole name in 'single quotes'.",
            )


def _length(token: str) -> float | None:
    try:
        return length if abs(length := float(token)) <= LARGEST_DISTANCE else None
    except ValueError:
        return None
