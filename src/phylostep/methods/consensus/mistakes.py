"""What students get wrong in a consensus, as other counts and rules on the same trees."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction

from phylostep.methods.consensus.engine import Consensus, GroupTable, first_conflict
from phylostep.methods.consensus.formulas import per_cent
from phylostep.methods.consensus.lesson import ConsensusWalk
from phylostep.teaching.questions import Mistake

APART, SIDE_BY_SIDE = "complement apart", "side by side"
OTHER_RULES = {
    "strict": ("kept only the groups that every tree has", "That is the strict rule."),
    "majority": ("kept just the groups of more than half the trees", "That is the majority rule."),
    "extended": ("went on to add rarer groups that fit", "That is the extended rule."),
}


def _sides_as_written(table: GroupTable) -> Counter[int]:
    found: Counter[int] = Counter()
    for tree, weight in zip(table.trees, table.trees.weights, strict=True):
        found.update(dict.fromkeys(table.clades(tree), weight))
    return found


def _apart(answers: Iterable[object]) -> Mistake:
    cause = "counted the two sides of a split apart"
    remedy = "One branch makes both sides, so it counts whichever side is drawn as a group."
    return Mistake(APART, list(answers), cause, remedy)


def in_counting(walk: ConsensusWalk, group: int) -> Iterator[Mistake]:
    table = walk.groups
    right, other_side = table.found(group), group ^ table.everyone
    if table.rooted:
        unrooted = GroupTable(table.trees, rooted=False)
        if (found := unrooted.found(other_side if group & 1 else group)) > right:
            remedy = "A clade is all that descends from one node, so the root cannot lie within it."
            yield Mistake("root ignored", [found], "ignored the root", remedy)
    else:
        written = _sides_as_written(table)
        if counts := {written[group], written[other_side]} - {right, 0}:
            yield _apart(counts)
    side, side_by_side = table.side(group), Fraction(0)
    for at, weight in enumerate(table.trees.weights):
        tree = walk.numbers.given_tree(at)
        tips = [node for node in tree.preorder() if node < len(tree.labels)]
        places = [place for place, tip in enumerate(tips) if side >> tip & 1]
        if places[-1] - places[0] < len(places) or group in table.groups_in(at):
            side_by_side += weight
    if side_by_side != right:
        cause = "counted trees in which these taxa only stand side by side"
        remedy = "They are a group only where one branch parts them from all the others."
        yield Mistake(SIDE_BY_SIDE, [side_by_side], cause, remedy)


def in_per_cent(walk: ConsensusWalk, group: int) -> Iterator[Mistake]:
    table, found = walk.groups, walk.groups.found(group)
    yield Mistake("a fraction", [found / table.total], "gave a fraction", "Multiply it by 100.")
    if len(table) != table.total:
        cause, remedy = "divided by the number of rows", "Divide by the number of trees."
        yield Mistake("per row", [per_cent(found, len(table))], cause, remedy)


def _fitting(groups: Iterable[int]) -> frozenset[int]:
    kept: dict[int, int] = {}
    for group in groups:
        if first_conflict(group, kept) is None:
            kept[group] = len(kept)
    return frozenset(kept)


def in_the_tree(walk: ConsensusWalk, right: Iterable[frozenset[int]]) -> Iterator[Mistake]:
    """Where two misreadings of the rule give one tree, only the likelier is named."""
    table, rule, taken = walk.groups, walk.settings.rule, set(right)

    def trees(*answers: Iterable[int]) -> list[object]:
        new = set(map(frozenset, answers)) - taken
        taken.update(new)
        return [walk.numbers.tree_of(each) for each in sorted(new, key=sorted)]

    if rule == "majority":
        kept = list(walk.result.kept)
        halves = [group for group in table.ranked if 2 * table.found(group) == table.total]
        added = [more for half in halves for more in ([half], [half, *halves])]
        answers = trees(*(_fitting([*kept, *more]) for more in added))
        cause = "kept a group that is in exactly half of the trees"
        yield Mistake("exactly half", answers, cause, "A majority is more than half.")
    for other, (cause, remedy) in OTHER_RULES.items():
        yield Mistake(f"{other} rule", trees(Consensus(table, other).kept), cause, remedy)
    if not table.rooted and rule != "extended":
        written = _sides_as_written(table)
        kept = [
            group
            for group in walk.result.kept
            if table.is_enough(max(written[group], written[group ^ table.everyone]), rule)
        ]
        if len(kept) < len(walk.result.kept):
            yield _apart([walk.numbers.tree_of(kept)])
    cause = "picked one of the given trees"
    remedy = "The consensus is built group by group, and need not be any of them."
    given = map(table.groups_in, range(len(table.trees)))
    yield Mistake("a whole tree", trees(*given), cause, remedy)
