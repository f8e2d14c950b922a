"""Trees as NEXUS, which also says whether each is rooted."""

import re
from collections.abc import Sequence
from dataclasses import replace

from phylostep.data.tree import Tree
from phylostep.formats.newick import to_newick


def nexus_word(name: str) -> str:
    """NEXUS takes more signs for punctuation than Newick does."""
    is_plain = re.fullmatch("[A-Za-z][A-Za-z0-9.]*", name)
    return name if is_plain else "'" + name.replace("'", "''") + "'"


def to_nexus(trees: Sequence[Tree], titles: Sequence[str] = ()) -> str:
    """Tips are numbered by a table, so that one whose name is a number is not taken for another."""
    taxa = dict.fromkeys(label for tree in trees for label in tree.labels)
    numbers = {label: str(number) for number, label in enumerate(taxa, 1)}
    lines = ["#NEXUS", "", "BEGIN TAXA;", f"  DIMENSIONS NTAX={len(taxa)};", "  TAXLABELS"]
    lines += [*(f"    {nexus_word(label)}" for label in taxa), "  ;", "END;", ""]
    table = ",\n".join(f"    {number} {nexus_word(label)}" for label, number in numbers.items())
    lines += ["BEGIN TREES;", "  TRANSLATE", table, "  ;"]
    for at, tree in enumerate(trees):
        numbered = replace(tree, labels=tuple(numbers[label] for label in tree.labels))
        name, rooting = titles[at] if titles else f"tree{at + 1}", "R" if tree.rooted else "U"
        lines.append(f"  TREE {nexus_word(name)} = [&{rooting}] {to_newick(numbered)}")
    return "\n".join([*lines, "END;", ""])
