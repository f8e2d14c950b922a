"""All that a page is told about a tree that the student is to build."""

from phylostep.data.json_text import Json
from phylostep.data.tree import Tree
from phylostep.teaching.homework.brackets import in_alphabetical_order


def encode_tree_wanted(tree: Tree) -> Json:
    """As js/src/builder/brackets.ts declares it."""
    return {"labels": in_alphabetical_order(tree).labels, "rooted": tree.rooted}
