"""Questions on one tree in its several forms: drawings, Newick, splits and a table of traits."""

import re
from dataclasses import replace
from random import Random

from phylostep.data.tree import Tree
from phylostep.formats.newick import to_newick
from phylostep.methods.tree_reading.puzzle import (
    Board,
    Drawn,
    Misreading,
    Puzzle,
    Slip,
    Trap,
    in_words,
    just,
)
from phylostep.methods.tree_reading.shapes import (
    forks_of,
    regrouped,
    rotated,
    shuffled,
    tips_of,
    without_node_names,
    without_root,
)
from phylostep.methods.tree_reading.stock import Sample
from phylostep.stepping.panels import Target
from phylostep.stepping.tables import LinesPanel, Row, TablePanel
from phylostep.trees.rerooting import rerooted
from phylostep.trees.splits import inner_splits, smaller_side, tree_of_groups

NUMBERS = ("1", "2", "3")
SAME_CLADES = "Two trees are the same if they have the same clades, in whatever order."
BRACKETS = "Each pair of brackets holds one clade."
BUILD = "Build it."


def _newick(tree: Tree) -> str:
    """With a space after each comma that is not part of a name."""
    return re.sub("('[^']*')|,", lambda found: found[1] or ", ", to_newick(tree))


def _new_clade(tree: Tree, before: Tree) -> int:
    """Of a `regrouped` tree."""
    return next(node for node in forks_of(tree) if tree.clades()[node] not in before.clades())


def other_tree(sample: Sample, random: Random) -> Puzzle:
    tree = without_node_names(sample.tree)
    forks = sorted(random.sample(forks_of(tree), 2))
    odd, turned = regrouped(tree, random), rotated(rotated(tree, forks[0]), forks[1])
    trees = random.sample([tree, odd, turned], 3)
    plain_at, odd_at, turned_at = map(trees.index, (tree, odd, turned))
    drawings = [
        Drawn(each, f"Drawing {number}", targets=[Target(number, each.root, "drawing")])
        for number, each in zip(NUMBERS, trees, strict=True)
    ]

    def with_one(at: int, drawn: Drawn) -> Board:
        return Board([*drawings[:at], drawn, *drawings[at + 1 :]])

    arms = [child for node in forks for child in tree.children[node]]
    title = f"Drawing {NUMBERS[turned_at]}, rotated"
    turned_back = with_one(
        turned_at, replace(drawings[turned_at], tree=tree, title=title, lit=arms)
    )
    remedy = (
        f"Here is drawing {NUMBERS[turned_at]} again, rotated at the two coloured forks. No branch"
        f" was cut, and now it is just like drawing {NUMBERS[plain_at]}."
    )
    new = _new_clade(odd, tree)
    return Puzzle(
        prompt="Two of these drawings show the same tree. Which one shows a different tree?",
        how="Click it.",
        board=Board(drawings),
        right=just(NUMBERS[odd_at]),
        rule=f"A tree can turn at every node, like a hanging mobile. {SAME_CLADES}",
        pointer="List the clades of each drawing, the smallest first.",
        why=f"Only there do {in_words(odd, odd.tips_below(new))} make a clade.",
        solved=with_one(odd_at, replace(drawings[odd_at], lit=list(odd.preorder(new))[1:])),
        traps=[Trap(Misreading.ROTATION, [just(NUMBERS[turned_at])], remedy, turned_back)],
    )


def drawing_to_newick(sample: Sample, random: Random) -> Puzzle | None:
    tree = without_node_names(sample.tree)
    odd, same = regrouped(tree, random), shuffled(tree, random)
    other = shuffled(regrouped(same, random), random)
    if tree.labels in (same.labels, other.labels):
        return None
    trees = random.sample([same, odd, other], 3)
    number = dict(zip(trees, NUMBERS, strict=True))
    lines = LinesPanel("Newick", list(map(_newick, trees)), NUMBERS)
    board, new = Board([Drawn(tree)], given=lines), _new_clade(odd, tree)
    remedy = (
        f"Line {number[odd]} has the names in the same order, but it is the second drawing, where"
        f" {in_words(odd, odd.tips_below(new))} make a clade. The right line may be in any order."
    )
    drawn = Drawn(odd, f"Line {number[odd]}", list(odd.preorder(new))[1:])
    return Puzzle(
        prompt="Newick writes a tree with brackets. Which line is the tree that is drawn?",
        how="Click it.",
        board=board,
        right=just(number[same]),
        rule=f"{BRACKETS} {SAME_CLADES}",
        pointer="Begin with the innermost brackets of each line. Are those names a clade?",
        why="Its brackets hold the same clades as the drawing, though in another order.",
        solved=board.showing(beside=Drawn(same, f"Line {number[same]}")),
        traps=[Trap(Misreading.ROTATION, [just(number[odd])], remedy, board.showing(beside=drawn))],
    )


def newick_to_drawing(sample: Sample, _random: Random) -> Puzzle:
    tree = without_node_names(sample.tree)
    ladder = tree_of_groups([(2 << tip) - 1 for tip in tips_of(tree)], tree.labels, rooted=True)
    remedy = f"Go by the brackets. {BRACKETS}"
    line = LinesPanel("Newick", [_newick(tree)])
    is_ladder = set(ladder.clades()) == set(tree.clades())
    return Puzzle(
        prompt="Which tree does this line of Newick describe?",
        how=BUILD,
        board=Board([], given=line),
        right=tree,
        rule=f"{BRACKETS} A comma parts the two branches of its node.",
        pointer="Join the names in the innermost brackets first, and work outwards.",
        why=BRACKETS,
        solved=Board([Drawn(tree)], given=line),
        traps=[] if is_ladder else [Trap(Slip.IN_WRITTEN_ORDER, [ladder], remedy)],
    )


def tree_from_splits(sample: Sample, random: Random) -> Puzzle:
    tree = without_root(sample.tree)
    lines = []
    for split in inner_splits(tree).values():
        side = sorted(tree.labels[tip] for tip in smaller_side(split, tree))
        lines.append(f"{', '.join(side)} | {', '.join(sorted({*tree.labels} - {*side}))}")
    splits = LinesPanel("Splits", random.sample(lines, len(lines)))
    return Puzzle(
        prompt="Each inner branch splits the tips in two. Which unrooted tree has these splits?",
        how=BUILD,
        board=Board([], given=splits),
        right=tree,
        rule="Each split is one branch, with the names before the bar at one end of it.",
        pointer="Begin with a split that has just two names on one side, and join those two.",
        why="Each split is one of its inner branches.",
        solved=Board([Drawn(tree, lit=forks_of(tree)[:-1])], given=splits),
    )


def tree_from_traits(sample: Sample, random: Random) -> Puzzle | None:
    tree, traits = without_node_names(sample.tree), sample.traits
    if any(node not in traits for node in forks_of(tree)[:-1]):
        return None
    branches = random.sample(forks_of(tree)[:-1], len(forks_of(tree)) - 1)
    rows = [
        Row(tree.labels[tip], ["yes" if tip in tree.tips_below(b) else "no" for b in branches])
        for tip in sorted(tips_of(tree), key=tree.label)
    ]
    table = TablePanel("Traits", [traits[node] for node in branches], rows)
    hung = [rerooted(tree, node, None) for node in branches if tree.parents[node] != tree.root]
    remedy = "To lack it is the old state, and shows no kinship. Only a new trait marks a clade."
    return Puzzle(
        prompt="The ancestor of all these had none of the traits. Each arose once, and none was"
        " lost. What is the tree?",
        how=BUILD,
        board=Board([], given=table),
        right=tree,
        rule="The tips that share a new trait inherited it from one ancestor, and so make a clade.",
        pointer="Begin with the trait that the fewest have, and join those tips.",
        why="Each shared new trait, or synapomorphy, marks one clade.",
        solved=Board([Drawn(tree, tags={node: traits[node] for node in branches})], given=table),
        traps=[Trap(Slip.BY_ABSENCE, hung, remedy)],
    )
