"""All that a page is told about a tree that the student is to build."""

from phylostep.data.json_text import Json
from phylostep.data.tree import Tree
from phylostep.teaching.homework.brackets import in_alphabetical_order
from phylostep.views.names import name_entries


def encode_tree_wanted(tree: Tree) -> Json:
    """As js/src/builder/brackets.ts declares it."""
    labels = in_alphabetical_order(tree).labels
    names = [(label, list(name), list(key)) for label, name, key in name_entries(labels)]
    return {"labels": labels, "rooted": tree.rooted, "names": names}
