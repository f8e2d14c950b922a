"""The TREES block of a NEXUS file."""

from __future__ import annotations

import re
from dataclasses import replace

from phylostep.data.errors import InputError
from phylostep.data.tree import Tree
from phylostep.formats.nexus_blocks import DOUBLE_QUOTED, QUOTED, NexusBlock, unquoted

TREE_NAME = rf"^(?:\[[^\]]*\]|{QUOTED}|{DOUBLE_QUOTED}|[^=])*+="


def nexus_newick(block: NexusBlock) -> str:
    trees = block.commands.get("tree", []) + block.commands.get("utree", [])
    return "".join(re.sub(TREE_NAME, "", tree, count=1) + ";\n" for tree in trees)


def with_nexus_names(tree: Tree, block: NexusBlock) -> Tree:
    """With the names that its tips stand for, by TRANSLATE or else by the TAXA block."""
    table = block.text("translate")
    # Where commas part the entries, a name typed without quotes can still have spaces.
    bare = r"[^,\n]+" if "," in table else r"\S+"
    entries = re.findall(rf"(?<![^\s,])([^\s,]++)\s+({QUOTED}|{DOUBLE_QUOTED}|{bare})", table)
    names = {unquoted(key): unquoted(name.strip()) for key, name in entries}
    names = names or block.taxa_by_number
    known = {*names, *names.values(), *block.taxa}
    for label in tree.labels if names else ():
        if label.isdecimal() and label not in known:
            raise InputError(
                f"{block.where}: the tree has a tip {label[:40]}, but no taxon has that number. "
                f"Check the list after {'TRANSLATE' if entries else 'TAXLABELS'}, and its commas."
            )
    labels = tuple(names.get(label, label) for label in tree.labels)
    return replace(tree, labels=labels, notes=tree.notes + block.notes)
