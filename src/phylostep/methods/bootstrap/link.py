"""In the app's chain, the bootstrap repeats whatever built the tree."""

from typing import Any

from phylostep.data.errors import InputError
from phylostep.data.matrix import DistanceMatrix
from phylostep.stepping.method import Link, SoFar


def _repeating(work: SoFar) -> tuple[list[Any], dict[str, str]]:
    if "alignment" not in work.inputs:
        raise InputError(
            "Support comes from drawing the sites afresh, and these data have no sites. It needs"
            " aligned sequences or a table of characters."
        )
    given = work.tree.steps.recipe.inputs.values()
    if any(isinstance(each, DistanceMatrix) and not each.measured for each in given):
        raise InputError(
            "Support comes from the sites, which know nothing of the distances that you changed."
            " To get it, undo your changes."
        )
    if "tree" in work.inputs:
        raise InputError(
            f"“{work.tree.steps.title}” is given its tree, so it has none to build again from other"
            " sites. For support, choose a method that builds the tree."
        )
    return [work.tree], {}


LINK = Link(
    "Support",
    "support",
    "How often does each group come back when the sites are drawn afresh?",
    asks={"replicates": "Replicates"},
    follow=_repeating,
    place=20,
)
