"""The step that checks how well the tree's path lengths match the distances that went in."""

from dataclasses import replace

import numpy as np

from phylostep.calculation.expression import Quantity, Sum, Term
from phylostep.calculation.memory import remembered
from phylostep.data.exact import Indices, Numbers
from phylostep.methods.joining.walk import JoiningWalk
from phylostep.stepping.step import Prose, Step, Tip


def residual(path_length: Term, distance: Term) -> Term:
    return path_length - distance


@remembered
def worst_pair(walk: JoiningWalk) -> tuple[int, int] | None:
    """The pair with the largest residual, or None if the tree fits exactly."""
    distances, noise = walk.history.numbers, walk.history.style.noise

    def misses(rows: Indices, columns: Indices, lengths: Numbers) -> Term:
        return abs(residual(lengths, distances[np.ix_(rows, columns)]))

    if distances.dtype == object:
        return walk.tree.highest_pair(misses, noise)
    # A quick pass along the rows leaves only a few tips to be compared with care.
    worst = np.zeros(len(distances))
    for tip, lengths in walk.tree.path_rows():
        row = abs(residual(lengths, distances[tip]))
        worst[tip] = row[row.argmax()]
    suspects = np.flatnonzero(worst >= max(worst.max(), noise) - noise / 2)
    return walk.tree.highest_pair(misses, noise, suspects)


@remembered
def path_length(walk: JoiningWalk, a: int, b: int) -> Quantity:
    branches = walk.tree.path(a, b)
    length = sum(walk.tree.lengths[branch] or 0 for branch in branches)
    total = Sum.over("sum of its branches", branches, walk.branch, length)
    name = walk.named("path", a, b)
    return Quantity.worked(f"path:{a}:{b}", name, total, nodes=(a, b), branches=tuple(branches))


def residual_between(walk: JoiningWalk, a: int, b: int) -> Quantity:
    difference = residual(path_length(walk, a, b), walk.distance(a, b))
    name = walk.named("residual", a, b)
    return Quantity.worked(f"residual:{a}:{b}", name, difference, nodes=(a, b))


def fit_step(walk: JoiningWalk, if_exact: str, if_not: str) -> Step:
    """The two sentences say what an exact fit, or the lack of one, means for this method."""
    worst, history = worst_pair(walk), walk.history
    pair = worst or (0, history.taxa - 1)
    path = path_length(walk, *pair)

    def cell(a: int, b: int) -> Quantity | None:
        if worst and a > b:
            return residual_between(walk, b, a)
        return path_length(walk, min(a, b), max(a, b)) if a != b else None

    def path_lengths(rows: Indices, columns: Indices) -> Numbers:
        tips = np.union1d(rows, columns)
        square = walk.tree.path_lengths(tips.tolist())
        return square[np.ix_(tips.searchsorted(rows), tips.searchsorted(columns))]

    given = walk.distance_panel(0, pair, title="Input distances")
    title = "Paths (above) and residuals (below)" if worst else "Paths through the tree"
    paths = replace(given, title=title, symbol="path", cell=cell, values=path_lengths)
    prose: Prose = (
        f"Every path through the tree is exactly as long as the input says. {if_exact}",
        Tip(" Point at a path length to follow it."),
    )
    featured = [path]
    overruled = [round_ for round_, _, _ in walk.joins.joins]
    if any(walk.pair(round_) not in history.ties(round_)[0] for round_ in overruled):
        if_not = "You joined a pair that was not the lowest, which may well be the cause."
    if worst:
        featured.append(residual_between(walk, *worst))
        prose = (
            f"The tree's paths differ from the input, most of all for {walk.pair_name(pair)}: ",
            path,
            " against ",
            walk.distance(*pair),
            f". Such a difference is called a residual. {if_not}",
        )
        if not walk.style.tells_apart(path.value, walk.distance(*pair).value):
            prose = (
                "The tree's paths match the input to the places shown. The largest difference,"
                " or residual, is ",
                featured[-1],
                f", for {walk.pair_name(pair)}.",
            )
    panels = given, paths, walk.tree_panel(None, path.branches)
    return replace(
        walk.round_step(history.rounds, "Check the tree", prose, panels, *featured),
        marks={path.key: "chosen", walk.distance(*pair).key: "chosen"},
        node_marks=dict.fromkeys(pair, "chosen"),
        distances=walk.distance_panel(history.rounds),
    )
