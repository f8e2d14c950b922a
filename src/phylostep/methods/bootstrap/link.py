"""In the app's chain, the bootstrap repeats the model and the method that built the tree."""

from typing import Any

import numpy as np

from phylostep.data.errors import InputError
from phylostep.data.wording import listed
from phylostep.methods.bootstrap.lesson import BUILDERS, JOINING
from phylostep.methods.distances import DistancesRun
from phylostep.stepping.method import Link, SoFar


def _why_not_this_tree(built: Any) -> str:
    history = built.history
    picked = {round_: history.joins[round_] for round_, *_ in built.joins.joins}
    if all((join.left, join.right) in history.ties(at)[0] for at, join in picked.items()):
        return (
            "You took another pair at a tie. That is just as good, but the bootstrap can only put"
            " its supports on the tree that takes the first pair of every tie. To get support,"
            " take the first pair again under Tree, or undo your changes."
        )
    return (
        "You joined other pairs than the method would, and the bootstrap can only repeat the"
        " method. To get support, undo your changes."
    )


def _repeating(work: SoFar) -> tuple[list[Any], dict[str, str]]:
    if "alignment" not in work.inputs:
        raise InputError(
            "Support comes from drawing the sites afresh, and these data have no sites. It needs"
            " aligned sequences or a table of characters."
        )
    built, distances = work.tree.steps, work.inputs.get("matrix")
    if (method := built.recipe.method) not in BUILDERS:
        raise InputError(
            f"The bootstrap cannot repeat {built.title}. For support, choose one of the methods"
            f" that it can: {listed(list(JOINING.values()))}."
        )
    if not isinstance(distances, DistancesRun):
        raise InputError(
            "Support comes from the sites, which know nothing of the distances that you changed."
            " To get it, undo your changes."
        )
    if built.joins.joins:
        plain = BUILDERS[method].start(distances.matrix, built.settings)
        ours, theirs = (each.tree.path_lengths().astype(float) for each in (built, plain))
        if not np.allclose(ours, theirs, atol=0):
            raise InputError(_why_not_this_tree(built))
    return [distances], {"method": method}


LINK = Link(
    "Support",
    "support",
    "How often does each group come back when the sites are drawn afresh?",
    asks={"replicates": "Replicates"},
    follow=_repeating,
    place=20,
)
