"""The step on which a method that builds a tree ends."""

from dataclasses import replace

from phylostep.calculation.number_style import NumberStyle
from phylostep.stepping.panels import TreePanel
from phylostep.stepping.step import Step

# A larger tree has no room for inner names, and renaming it would mean sending it again.
MOST_TIPS_RENAMED = 500


def finished_tree(panel: TreePanel, style: NumberStyle) -> Step:
    """The tree alone, without marks or the names that the working gave to its inner nodes."""
    tree = panel.tree
    reading = (
        "Time runs from the root to the tips, and each fork is a common ancestor."
        if tree.rooted
        else "It shows how the tips are related but, having no root, not which way time runs."
    )
    prose = (f"This is the finished tree. {reading}",)
    names = tree.drawn_labels if len(tree.labels) <= MOST_TIPS_RENAMED else panel.names
    clean = replace(panel, names=names, title="", fresh=(), notes=(), bold_names=False)
    return Step("The finished tree", "Finish", prose, (clean,), style)
