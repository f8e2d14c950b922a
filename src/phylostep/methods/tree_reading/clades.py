"""Questions on clades, and on how they depend on the root."""

from random import Random

from phylostep.data.tree import Tree
from phylostep.methods.tree_reading.puzzle import (
    CLICK_SEVERAL,
    WRITE_SEVERAL,
    Board,
    Drawn,
    Misreading,
    Puzzle,
    Slip,
    Trap,
    asking,
    in_words,
    just,
    named,
)
from phylostep.methods.tree_reading.relatives import rotation_trap
from phylostep.methods.tree_reading.shapes import (
    forks_of,
    shuffled,
    sister_of,
    tips_of,
    without_node_names,
    without_root,
)
from phylostep.methods.tree_reading.stock import Sample
from phylostep.stepping.panels import Target
from phylostep.trees.rerooting import rerooted
from phylostep.trees.splits import smaller_side

YES, CANNOT_TELL = "Yes", "Cannot tell"
A_CLADE = "A clade is an ancestor with all of its descendants."
HOW_TO_SAY = "If they leave a tip out, click that tip."
HOW_TO_WRITE = f"Write “{YES}”, “{CANNOT_TELL}”, or the tip that they leave out:"


def _is_it_a_clade(tree: Tree, group: list[int]) -> tuple[str, Board]:
    others = (tip for tip in tips_of(tree) if tip not in group)
    return f"Does this tree show that {in_words(tree, group)} make a clade?", asking(
        tree, group, others
    )


def clade(sample: Sample, random: Random) -> Puzzle:
    tree, name = sample.tree, sample.tree.label
    top = random.choice(forks_of(tree))
    whole = tree.tips_below(top)
    # Without a tip that hangs from the top itself, the rest would be a clade too.
    missing = random.choice([tip for tip in whole if tree.parents[tip] != top] or [None])
    if random.random() < 0.4 and top != tree.root:
        missing = None
    group = [tip for tip in whole if tip != missing]
    prompt, board = _is_it_a_clade(tree, group)
    solved = board.showing(list(tree.preorder(top))[1:], [top])
    if missing is None:
        why = "They are all that descends from one ancestor: a clade, or monophyletic group."
    else:
        why = (
            f"Their common ancestor also gave rise to {name(missing)}. A group that leaves out"
            " descendants in this way is paraphyletic."
        )
    has_root = f"This tree has one, node {name(tree.root)}, so its clades can be read off."
    traps = [
        Trap(Slip.OVERLOOKED_ROOT, [just(CANNOT_TELL)], has_root, board.showing((), [tree.root]))
    ]
    if group[-1] - group[0] < len(group):
        more = f"Look at all that grows from their common ancestor, {name(top)}."
        traps.append(
            rotation_trap(
                board, [just(YES)], lambda row: max(map(row, group)) - min(map(row, group)), more
            )
        )
    return Puzzle(
        prompt=prompt,
        how=HOW_TO_SAY,
        on_paper=HOW_TO_WRITE,
        board=board,
        buttons=[YES, CANNOT_TELL],
        right=just(YES if missing is None else name(missing)),
        rule=f"{A_CLADE} One snip of the scissors would cut it off the tree.",
        pointer=f"Their most recent common ancestor is {name(top)}. Does it lead to anything else?",
        why=why,
        solved=solved,
        traps=traps,
    )


def _rooted_on(tree: Tree, branch: int, title: str) -> Drawn:
    return Drawn(shuffled(rerooted(tree, branch, None), Random(branch)), title)


def clade_without_a_root(sample: Sample, random: Random) -> Puzzle:
    tree = without_root(sample.tree)
    group = smaller_side(tree.splits()[random.choice(forks_of(tree)[:-1])], tree)
    prompt, board = _is_it_a_clade(tree, group)
    within = random.choice(group)
    solved = board.showing([within], (), _rooted_on(tree, within, "One possible root"))
    remedy = (
        "It does not say which way time runs. If the root is on the coloured branch, the tree is"
        " the second drawing, and they are no clade. With another root they could be one."
    )
    return Puzzle(
        prompt=prompt,
        how=HOW_TO_SAY,
        on_paper=HOW_TO_WRITE,
        board=board,
        buttons=[YES, CANNOT_TELL],
        right=just(CANNOT_TELL),
        rule=f"{A_CLADE} To know which nodes are ancestors, you must know where the root is.",
        pointer=f"Would they be a clade if the root were on the branch to {tree.labels[within]}?"
        " And if it were at the other end of the tree?",
        why="An unrooted tree has no clades. Whether they make one depends on where the root is.",
        solved=solved,
        traps=[Trap(Misreading.UNROOTED, [just(YES)], remedy, solved)],
    )


def sister_under_a_root(sample: Sample, random: Random) -> Puzzle | None:
    tree = without_root(sample.tree)
    tip, branch = random.choice(tips_of(tree)), random.randrange(tree.root)
    name = tree.labels[tip]
    from_tip = rerooted(tree, tip, None)
    sides = map(from_tip.tips_below, from_tip.children[sister_of(from_tip, tip)])
    nearer, farther = sorted(sides, key=len)
    rooted = rerooted(tree, branch, None)
    group = rooted.tips_below(sister_of(rooted, tip))
    if len(nearer) == len(farther) or group == nearer:
        return None
    targets = [Target(label, each) for each, label in enumerate(tree.labels)]
    board = Board([Drawn(tree, "", [branch], {branch: "root"}, targets)], {tip: "chosen"})
    solved = board.showing([branch], (), _rooted_on(tree, branch, "Hung from that root"))
    remedy = (
        "Neighbors need not be sisters. Pick the tree up by its root and let it hang, and it is the"
        " second drawing."
    )
    return Puzzle(
        prompt=f"Suppose that the root is on the marked branch. Which tips then make up the sister"
        f" group of {name}?",
        how=CLICK_SEVERAL,
        on_paper=WRITE_SEVERAL,
        board=board,
        right=named(tree, group),
        takes_several=True,
        rule="Time runs away from the root, along every branch.",
        pointer=f"Walk from the root to {name}. At the last fork, take the other way instead.",
        why=f"Coming from that root, that is the other way at the last fork before {name}.",
        solved=solved,
        traps=[Trap(Misreading.UNROOTED, [named(tree, nearer)], remedy, solved)],
    )


def place_of_the_root(sample: Sample, random: Random) -> Puzzle:
    tree = without_root(sample.tree)
    branches = list(tree.preorder())[1:]
    numbers = {node: str(number) for number, node in enumerate(branches, 1)}
    if sample.tree.rooted:
        goal = shuffled(sample.tree, random)
        first_split = sample.tree.splits()[sample.tree.children[-1][0]]
        branch = next(node for node, split in tree.splits().items() if split == first_split)
    else:
        branch = random.choice(branches)
        goal = shuffled(rerooted(tree, branch, None), random)
    one, other = (in_words(goal, goal.tips_below(child)) for child in goal.children[-1])
    targets = [Target(number, node, "branch") for node, number in numbers.items()]
    board = Board([Drawn(tree, tags=numbers, targets=targets), Drawn(without_node_names(goal))])
    traps = [
        Trap(
            Slip.OTHER_BRANCH,
            [just(number)],
            f"A root on branch {number} gives the third drawing. Compare the first forks.",
            board.showing([node], (), _rooted_on(tree, node, f"Rooted on {number}")),
        )
        for node, number in numbers.items()
    ]
    return Puzzle(
        prompt="On which branch of the unrooted tree must the root go, to give the rooted one?",
        how="Click its number.",
        board=board,
        right=just(numbers[branch]),
        rule="A root cuts one branch in two, and the two sides become the two oldest lineages.",
        pointer=f"Find the branch that has {one} on one side, and all the rest on the other.",
        why=f"That branch parts {one} from {other}, as the first fork of the rooted tree does.",
        solved=board.showing([branch]),
        traps=traps,
    )
