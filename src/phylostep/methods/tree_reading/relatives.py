"""Questions on who is related to whom, and on what lineages inherit."""

from collections.abc import Callable, Sequence
from random import Random

from phylostep.data.tree import Tree
from phylostep.data.wording import listed
from phylostep.methods.tree_reading.puzzle import (
    CLICK_SEVERAL,
    WRITE_SEVERAL,
    Answer,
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
from phylostep.methods.tree_reading.shapes import (
    ancestor_of,
    forks_of,
    in_order,
    lineage,
    rotated,
    sister_of,
    tips_of,
)
from phylostep.methods.tree_reading.stock import Sample
from phylostep.stepping.panels import Target

EQUALLY, ALL_THE_SAME = "Both equally", "All the same"
COUNT_IS_CHANCE = "That count depends on which other species happen to be drawn."


def rotation_trap(
    board: Board, answers: Sequence[Answer], apart: Callable[[Callable[[int], int]], int], more: str
) -> Trap:
    """Shows the rotation that makes `apart` largest. That is given each tip's new row."""
    tree = board.drawings[0].tree

    def parting(node: int) -> int:
        rows = rotated(tree, node).labels
        return apart(lambda tip: rows.index(tree.labels[tip]))

    node = max(forks_of(tree), key=parting)
    name = tree.label(node)
    remedy = f"Their order means nothing: rotated at node {name}, it is still the same tree. {more}"
    turned = Drawn(rotated(tree, node), f"Rotated at {name}")
    return Trap(Misreading.ALONG_THE_TIPS, answers, remedy, board.showing((), [node], turned))


def related(sample: Sample, random: Random) -> Puzzle:
    tree, name = sample.tree, sample.tree.label
    pairs = list(sample.look_alikes)
    tip, one = random.choice(pairs) if pairs else random.sample(tips_of(tree), 2)
    other = random.choice([each for each in tips_of(tree) if each not in (tip, one)])
    both = random.sample([one, other], 2)

    def lowest(score: Callable[[int], int]) -> Answer:
        return just(EQUALLY if score(one) == score(other) else name(min(both, key=score)))

    # Of two nodes on one lineage, the more recent has the lower number.
    meets = {each: ancestor_of(tree, [tip, each]) for each in both}
    near, far = sorted(both, key=meets.__getitem__)
    board = asking(tree, [tip], sorted(both))
    solved = board.showing([*tree.path(tip, one), *tree.path(tip, other)], meets.values())
    if meets[near] == meets[far]:
        meeting = f"{name(tip)} meets both of them at the same node, {name(meets[near])}."
        why = f"{name(tip)} has the same most recent common ancestor with each of them."
    else:
        meeting = (
            f"{name(tip)} meets {name(far)} at node {name(meets[far])}, but {name(near)} at node"
            f" {name(meets[near])}, which is more recent."
        )
        why = (
            f"{name(tip)} shares a more recent common ancestor with {name(near)} than with"
            f" {name(far)}."
        )
    beside, beyond = sorted(both, key=lambda each: abs(each - tip))
    traps = [
        rotation_trap(
            board,
            [lowest(lambda each: abs(each - tip))],
            lambda row: abs(row(beside) - row(tip)) - abs(row(beyond) - row(tip)),
            "Look for the common ancestors instead.",
        ),
        Trap(
            Misreading.COUNTING_NODES,
            [lowest(lambda each: len(tree.path(tip, each)))],
            f"{COUNT_IS_CHANCE} Compare common ancestors: {meeting}",
            solved,
        ),
    ]
    alike = [each for each in both if (tip, each) in sample.look_alikes]
    if len(alike) == 1:
        how = sample.look_alikes[tip, alike[0]]
        remedy = f"{name(tip)} and {name(alike[0])} {how}, but looks can mislead. {meeting}"
        traps.append(Trap(Misreading.BY_LOOKS, [named(tree, alike)], remedy, solved))
    return Puzzle(
        prompt=f"Which is more closely related to {name(tip)}: {name(both[0])} or {name(both[1])}?",
        how="Click it on the tree.",
        board=board,
        on_paper=f"Write a name, or “{EQUALLY}”:",
        buttons=[EQUALLY],
        right=lowest(meets.__getitem__),
        rule="The closer relative is the one that shares the more recent common ancestor. Time"
        " runs from the root, at the left, to the tips.",
        pointer=f"Follow the line from {name(tip)} back towards the root. Which of the two does it"
        " meet first?",
        why=why,
        solved=solved,
        traps=traps,
    )


def common_ancestor(sample: Sample, random: Random) -> Puzzle | None:
    tree, name = sample.tree, sample.tree.label
    pair = random.sample(tips_of(tree), 2)
    top, way, both = ancestor_of(tree, pair), tree.path(*pair), in_words(tree, pair)
    if len(way) == 2:
        return None
    board = asking(tree, pair, range(len(tree.parents)))
    older = [tree.parents[node] for node in lineage(tree, top)]
    lit = [*way, *lineage(tree, top)]
    traps = [
        Trap(
            Misreading.LIVING_ANCESTOR,
            [just(label) for label in tree.labels],
            "Tips are cousins, and none descends from another. The ancestors are the nodes on the"
            " coloured lines.",
            board.showing(lit, {tree.parents[node] for node in lit}),
        ),
        Trap(
            Slip.NOT_RECENT,
            [just(name(node)) for node in older],
            "That node is an ancestor of both, but their lines meet sooner.",
            board.showing(lit),
        ),
        *(
            Trap(
                Slip.NOT_SHARED,
                [just(name(node))],
                f"Node {name(node)} leads only to {in_words(tree, tree.tips_below(node))}.",
                board.showing(list(tree.preorder(node))[1:], [node]),
            )
            for node in forks_of(tree)
        ),
    ]
    return Puzzle(
        prompt=f"Which is the most recent common ancestor of {both}?",
        how="Click it on the tree.",
        board=board,
        right=just(name(top)),
        rule="Each node, where a line forks, stands for an ancestor of all that grows from it.",
        pointer=f"Follow the lines from {both} back towards the root, until they meet.",
        why=f"Followed back in time, the lineages of {both} first meet there.",
        solved=board.showing(way, [top]),
        traps=traps,
    )


def sister_group(sample: Sample, random: Random) -> Puzzle:
    tree, name = sample.tree, sample.tree.label
    tip = random.choice(tips_of(tree))
    parent, sister = tree.parents[tip], sister_of(tree, tip)
    group, others = tree.tips_below(sister), [each for each in tips_of(tree) if each != tip]
    board = asking(tree, [tip], tips_of(tree))
    solved = board.showing(tree.preorder(sister), [parent])
    beside = [each for each in others if abs(each - tip) == 1]
    fewest = min(len(tree.path(tip, each)) for each in others)
    nearest = [each for each in others if len(tree.path(tip, each)) == fewest]
    whole = f"The sister group is all that grows from the other branch of node {name(parent)}."
    traps = [
        rotation_trap(
            board,
            [named(tree, beside), *(just(name(each)) for each in beside)],
            lambda row: sum(abs(row(each) - row(tip)) for each in beside),
            whole,
        ),
        Trap(
            Misreading.COUNTING_NODES, [named(tree, nearest)], f"{COUNT_IS_CHANCE} {whole}", solved
        ),
        Trap(Slip.WITH_ITSELF, [named(tree, [tip, *group])], whole, solved),
        Trap(
            Slip.PART_OF_SISTER,
            [named(tree, tree.tips_below(node)) for node in tree.preorder(sister)],
            whole,
            solved,
        ),
    ]
    return Puzzle(
        prompt=f"Which tips make up the sister group of {name(tip)}?",
        how=CLICK_SEVERAL,
        on_paper=WRITE_SEVERAL,
        board=board,
        right=named(tree, group),
        takes_several=True,
        rule="Two branches grow from each node, and each is the sister group of the other. A"
        " sister group can be one tip or many.",
        pointer=f"Go back from {name(tip)} to node {name(parent)}, and then down its other branch.",
        why=f"That is everything on the other branch from the last fork before {name(tip)}.",
        solved=solved,
        traps=traps,
    )


def longest_evolving(sample: Sample, _random: Random) -> Puzzle:
    sizes = sample.tree.count_below(tips_of(sample.tree))
    tree = in_order(sample.tree, sizes.__getitem__)
    name, last = tree.label, tips_of(tree)[-1]
    board = asking(tree, (), tips_of(tree))
    same_time = "Every line from the root to a living tip spans the same time."
    fork = min(forks_of(tree), key=lambda n: _from_the_middle(rotated(tree, n), name(last)))
    turned = Drawn(rotated(tree, fork), f"Rotated at {name(fork)}")
    traps = [
        Trap(
            Misreading.MAIN_LINE,
            [just(name(tip)) for tip in tree.tips_below(tree.parents[last])],
            f"A tree has no end point: rotated at node {name(fork)}, the same tree ends in"
            f" {turned.tree.labels[-1]}. {same_time}",
            board.showing((), [fork], turned),
        )
    ]
    if tree.parents[0] == tree.root:
        remedy = (
            f"The line to {name(0)} went on evolving, though none of its forks are drawn. The two"
            " coloured lines begin together and end together."
        )
        shown = board.showing(tree.path(0, last), [tree.root])
        traps.append(Trap(Misreading.UNCHANGED, [just(name(0))], remedy, shown))
    return Puzzle(
        prompt="Suppose that all of these are alive today. Whose lineage has been evolving for"
        f" longest since node {name(tree.root)}?",
        how="Click it on the tree.",
        board=board,
        on_paper=f"Write a name, or “{ALL_THE_SAME}”:",
        buttons=[ALL_THE_SAME],
        right=just(ALL_THE_SAME),
        rule="Time runs from the root, at the left, to the present, at the tips.",
        pointer=f"When does the line to {name(0)} begin and end? And the line to {name(last)}?",
        why=f"{same_time} No living species is older or more advanced than another.",
        solved=board.showing(range(tree.root), [tree.root]),
        traps=traps,
    )


def _from_the_middle(tree: Tree, label: str) -> int:
    return abs(2 * tree.labels.index(label) + 1 - len(tree.labels))


def traits_of_a_tip(sample: Sample, random: Random) -> Puzzle | None:
    tree, traits = sample.tree, sample.traits
    tip = random.choice(tips_of(tree))
    name, way = tree.label(tip), lineage(tree, tip)
    own = [node for node in way if node in traits]
    if not own or len(own) == len(traits):
        return None

    def on(branches: Sequence[int]) -> Answer:
        return frozenset(traits[node] for node in branches if node in traits)

    targets = [Target(traits[node], node, "branch") for node in tree.preorder() if node in traits]
    board = Board([Drawn(tree, tags=traits, targets=targets)], {tip: "chosen"})
    solved = board.showing(way)
    earlier = [node for node in traits if tree.tips_below(node)[-1] < tip]
    aside = listed(sorted(on(earlier)))
    traps = [
        Trap(
            Misreading.UNCHANGED,
            [on(way[1:])],
            f"{name} is not its ancestor {tree.label(tree.parents[tip])}. Its line went on"
            " changing after that last fork.",
            solved,
        ),
        Trap(
            Misreading.MAIN_LINE,
            [on([*way, *earlier])],
            f"{name} does not descend from the tips above it, and so did not inherit {aside}. Its"
            " own history is the coloured line.",
            solved,
        ),
        Trap(Slip.LATEST_ONLY, [on(own[:1])], "Follow the whole line from the root.", solved),
    ]
    return Puzzle(
        prompt="Each trait is written on the branch where it arose, and none was lost. Which of"
        f" them does {name} have?",
        how=CLICK_SEVERAL,
        on_paper=WRITE_SEVERAL,
        board=board,
        right=on(way),
        takes_several=True,
        rule="A trait is handed down to all that grows from its branch, and to nothing else.",
        pointer=f"Follow the line from the root to {name}, and collect the traits that you pass.",
        why=f"{name} has what arose on its own line from the root, and nothing from other lines.",
        solved=solved,
        traps=traps,
    )
