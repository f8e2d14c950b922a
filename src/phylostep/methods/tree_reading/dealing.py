"""Which questions are asked, and finding a tree for each on which its misreadings show."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import inf
from random import Random
from typing import NamedTuple

from phylostep.methods.tree_reading import clades, forms, relatives
from phylostep.methods.tree_reading.puzzle import Misreading, Puzzle
from phylostep.methods.tree_reading.stock import FEWEST_TIPS, Sample, Stock
from phylostep.stepping.settings import MOST_SEED, Settings, bounded, one_of

MOST_DRAFTS, DRAFTS_AT_FULL_SIZE = 300, 200
MOST_DRAWN = 7
SHARE_LETTERED = {"easy": 0, "medium": 0.25, "hard": 0.6}

KINDS = {
    "related": "Closer relatives",
    "ancestor": "Common ancestors",
    "sister": "Sister groups",
    "time": "Time on a tree",
    "clade": "Clades",
    "traits": "Inherited traits",
    "same": "Rotated trees",
    "root": "Roots",
    "newick": "Newick",
    "splits": "A tree from splits",
    "table": "A tree from traits",
}


@dataclass(frozen=True)
class ReadingSettings(Settings):
    taxa: int = bounded(5, FEWEST_TIPS, MOST_DRAWN, "the tips in each drawing", whole=True)
    difficulty: str = one_of("medium", SHARE_LETTERED, "how often letters stand for the names")
    seed: int = bounded(0, 0, MOST_SEED, "the same seed gives the same questions", whole=True)
    rounds: int = bounded(1, 1, 5, "how many times to go through the kinds", whole=True)


class Wanted(NamedTuple):
    kind: str
    draft: Callable[[Sample, Random], Puzzle | None]
    catches: Sequence[Misreading] = ()
    """Each should lead to a wrong answer, if the stock has a tree on which it does."""
    needs_root: bool = True
    is_built: bool = False
    most_tips: int = MOST_DRAWN
    most_letters: float = inf
    """In all its names together. Longer ones would leave it no room, and give way to letters."""


EVERY_QUESTION = (
    Wanted("related", relatives.related, [Misreading.ALONG_THE_TIPS]),
    Wanted("related", relatives.related, [Misreading.COUNTING_NODES]),
    Wanted("related", relatives.related, [Misreading.BY_LOOKS]),
    Wanted("ancestor", relatives.common_ancestor),
    Wanted("sister", relatives.sister_group, [Misreading.ALONG_THE_TIPS]),
    Wanted("time", relatives.longest_evolving, [Misreading.MAIN_LINE, Misreading.UNCHANGED]),
    Wanted("clade", clades.clade, [Misreading.ALONG_THE_TIPS]),
    Wanted("clade", clades.clade),
    Wanted("clade", clades.clade_without_a_root, needs_root=False),
    Wanted("traits", relatives.traits_of_a_tip, [Misreading.MAIN_LINE, Misreading.UNCHANGED]),
    Wanted("same", forms.other_tree),
    Wanted("root", clades.place_of_the_root, needs_root=False, most_tips=5, most_letters=45),
    Wanted("root", clades.sister_under_a_root, needs_root=False),
    Wanted("newick", forms.drawing_to_newick, most_letters=60),
    Wanted("newick", forms.newick_to_drawing, is_built=True),
    Wanted("splits", forms.tree_from_splits, needs_root=False, is_built=True),
    Wanted("table", forms.tree_from_traits, is_built=True),
)


def _drafts(
    wanted: Wanted, stocks: Sequence[Stock], settings: ReadingSettings, random: Random
) -> Iterator[Puzzle]:
    """Those on which no two misreadings give the same wrong answer."""
    is_lettered = random.random() < SHARE_LETTERED[settings.difficulty]
    # Of a small stock, the tree to be built would be on show in the other questions.
    is_lettered |= wanted.is_built and len(stocks[0].tree.labels) <= 2 * settings.taxa
    for drafts in range(MOST_DRAFTS):
        stock, size = random.choice(stocks), min(settings.taxa, wanted.most_tips)
        if drafts >= DRAFTS_AT_FULL_SIZE:
            size = random.randint(FEWEST_TIPS, size)
        pairs = list(stock.look_alikes) if Misreading.BY_LOOKS in wanted.catches else []
        if not (sample := stock.sample(random, size, random.choice(pairs) if pairs else ())):
            continue
        if (is_lettered and not pairs) or sum(map(len, sample.tree.labels)) > wanted.most_letters:
            sample = sample.lettered(random)
        draft = wanted.draft(sample, random)
        if draft and (puzzle := draft.told_apart()):
            yield puzzle


def _puzzle(
    wanted: Wanted, stocks: Sequence[Stock], settings: ReadingSettings, random: Random
) -> Puzzle | None:
    if wanted.needs_root and not stocks[0].tree.rooted:
        return None
    catches, best = set(wanted.catches), None
    if not stocks[0].look_alikes:
        catches.discard(Misreading.BY_LOOKS)
    for puzzle in _drafts(wanted, stocks, settings, random):
        if catches <= puzzle.misreadings:
            return puzzle
        best = max(best or puzzle, puzzle, key=lambda each: len(catches & each.misreadings))
    return best


def dealt(stocks: Sequence[Stock], settings: ReadingSettings) -> Iterator[tuple[str, Puzzle]]:
    """Each with its kind. Those of one kind come in any order, so that none can be foreseen."""
    for round_ in range(settings.rounds):
        for kind in KINDS:
            random = Random(f"{settings.seed} {round_} {kind}")
            alike = [each for each in EVERY_QUESTION if each.kind == kind]
            for wanted in random.sample(alike, len(alike)):
                if puzzle := _puzzle(wanted, stocks, settings, random):
                    yield kind, puzzle
