"""Two short simulated sequences, whose table can be filled by hand and has something to teach."""

from collections.abc import Mapping
from random import Random
from typing import Any

from phylostep.data.alignment import Kind
from phylostep.data.errors import InputError
from phylostep.data.unaligned import Unaligned
from phylostep.methods.align import mistakes
from phylostep.methods.align.exercise import MOST_LETTERS, PairExercise
from phylostep.methods.align.pair_walk import PairWalk
from phylostep.methods.align.scores import SCORING
from phylostep.methods.align.settings import AlignSettings
from phylostep.methods.align.substitution import pairs_in
from phylostep.teaching.exercise import check_by_hand
from phylostep.teaching.order import SIMULATED, Order
from phylostep.teaching.subjects import Data, Problem, Subject

AMINO_ACIDS = "ACDEFGHIKLMNPQRSTVWY"
LABELS = ("first", "second")
DRAFTS = 150


def _letters(settings: AlignSettings) -> tuple[Kind, list[str]]:
    if not settings.matrix:
        return "dna", list("ACGT")
    known = {row for row, _ in pairs_in(settings.matrix)}
    bases = known & set("ACGT" if "T" in known else "ACGU")
    if len(bases) == 4 and not known & set("EFILPQ"):
        return "dna" if "T" in bases else "rna", sorted(bases)
    return "protein", sorted(known & set(AMINO_ACIDS) or known)


def _draft(random: Random, order: Order, letters: list[str]) -> tuple[str, str]:
    """The second is the first with a letter lost, and if not easy, one gained and one changed."""
    first = random.choices(letters, k=order.taxa)
    second = first.copy()
    del second[random.randrange(len(second))]
    if order.difficulty != "easy":
        second.insert(random.randrange(order.taxa), random.choice(letters))
        second[random.randrange(order.taxa)] = random.choice(letters)
    return "".join(first), "".join(second)


def _merits(walk: PairWalk, order: Order) -> tuple[bool, ...]:
    """The most important first. Some scores allow only a few of them."""
    moves, ways = walk.path.moves, walk.ways
    misleads = any(
        slip.name == "highest neighbour" and not set(slip.answers) & ways.onward(place).keys()
        for place in walk.path.places
        for slip in mistakes.on_the_way_back(ways, place)
    )
    return (
        ways.ties.alignments in ((2, 3) if order.twist == "tie" else (1,)),
        sum(a == b for a, b in zip(*walk.rows, strict=True)) >= 2,
        set(moves) != {"diagonal"},
        len(set(ways.table.first)) >= 3,
        order.difficulty != "hard" or misleads,
    )


class AlignSubject(Subject):
    """An order's `taxa` is the number of letters in the first sequence."""

    exercise = PairExercise
    twists = ("tie",)
    size_noun = "letters"
    settings = (*SCORING, "local")
    has_homework = False

    def make(self, order: Order, model: Problem) -> Data:
        known = {name: each for name, each in model.settings.items() if name in self.settings}
        random, settings = Random(order.seed), AlignSettings(**known)
        (kind, letters), drafts = _letters(settings), []
        for _ in range(DRAFTS):
            sequences = Unaligned(LABELS, kind, _draft(random, order, letters), (SIMULATED,))
            drafts.append((merits := _merits(PairWalk(sequences, settings), order), sequences))
            if all(merits):
                break
        merits, sequences = max(drafts, key=lambda draft: draft[0])
        if order.twist and not merits[0]:
            raise InputError("No problem with a tie was found for these scores. Try others.")
        return {"sequences": sequences}

    def check_size(self, data: Mapping[str, Any]) -> None:
        sequences: Unaligned = data["sequences"]
        if len(sequences) != 2:
            raise InputError(
                f"Practice aligns two sequences, and this run has {len(sequences):,}."
                ' Use two of them, or let ps.practice("align") make a problem.'
            )
        check_by_hand(max(map(len, sequences.letters)), "letters in a sequence", 1, MOST_LETTERS)


SUBJECT = AlignSubject()
