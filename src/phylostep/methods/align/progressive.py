"""Progressive alignment: merge the two most alike, and so on up the guide tree."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from phylostep.data.errors import InputError
from phylostep.data.progress import task
from phylostep.data.tree import Tree
from phylostep.data.unaligned import Unaligned
from phylostep.data.wording import listed_in_quotes
from phylostep.methods.align.circles import with_one_start
from phylostep.methods.align.guide import WordCounts, guide_tree
from phylostep.methods.align.merging import LARGEST_TOTAL, BestMerge, TooUnlike, best_merge
from phylostep.methods.align.profiles import Moves, Profile
from phylostep.methods.align.scores import LONGEST_WORD, Scores
from phylostep.methods.align.settings import AlignSettings
from phylostep.methods.align.strands import opposite_strands, reverse_complement, turned
from phylostep.methods.align.words import UNSURE, states_of

MOST_SEQUENCES, LONGEST_SEQUENCE, MOST_LETTERS = 500, 50_000, 1_000_000
# With the usual scores, unrelated sequences seldom reach these.
CHANCE_SCORE_OF_DNA, CHANCE_SCORE_OF_PROTEIN = 70, 45
# DNA that is rich in A and T matches more often by chance. This much more for each such match was
# enough for random sequences of 50% to 90% A and T.
FOR_A_CHANCE_MATCH = 9


class Merged(NamedTuple):
    """What became of one fork of the guide tree."""

    first: tuple[int, ...]
    second: tuple[int, ...]
    moves: Moves
    is_doubtful: bool
    """Whether the two groups are no more alike than chance."""

    @property
    def smaller(self) -> tuple[int, ...]:
        return min(self.second, self.first, key=len)


@dataclass(frozen=True, eq=False)
class Progression:
    sequences: Unaligned
    """On one strand, and from one start."""
    scores: Scores
    words: WordCounts
    tree: Tree
    merges: list[Merged]
    """In the order of the tree's forks."""
    whole: Profile

    @property
    def doubts(self) -> tuple[str, ...]:
        doubtful = {at for each in self.merges if each.is_doubtful for at in each.smaller}
        if not doubtful:
            return ()
        names = listed_in_quotes(self.sequences.labels[at] for at in sorted(doubtful))
        return (
            f"The likeness of {names} to the rest is no more than chance, so that part of the"
            " alignment cannot be trusted. Check that all are the same gene, and leave out any that"
            " is not.",
        )

    @property
    def notes(self) -> tuple[str, ...]:
        return self.sequences.notes + self.scores.notes + self.doubts


def progression(given: Unaligned, settings: AlignSettings) -> Progression:
    _check(given, settings)
    against = opposite_strands(given)
    done = _progression(with_one_start(turned(given, against)), settings)
    missed: set[int] = set()
    for merge in done.merges:
        if merge.is_doubtful and _fits_turned(done.sequences, merge):
            missed ^= set(merge.smaller)
    if not missed:
        return done
    again = _progression(with_one_start(turned(given, against ^ missed)), settings)
    return min(done, again, key=lambda each: sum(merge.is_doubtful for merge in each.merges))


def _check(sequences: Unaligned, settings: AlignSettings) -> None:
    if settings.local:
        raise InputError(
            f"A local alignment is of two sequences, and these are {len(sequences):,}. Leave out"
            " local, or give two."
        )
    lengths = list(map(len, sequences.letters))
    longest = sequences.labels[lengths.index(max(lengths))]
    for count, most, what, remedy in (
        (len(lengths), MOST_SEQUENCES, "There are {:,} sequences", "Take fewer"),
        (max(lengths), LONGEST_SEQUENCE, '"{1}" has {0:,} letters', "Take one gene"),
        (sum(lengths), MOST_LETTERS, "The sequences have {:,} letters in all", "Take fewer"),
    ):
        if count > most:
            raise InputError(
                f"{what.format(count, longest)}, and {most:,} is the most that phylostep aligns."
                f" {remedy}, or align them with a program such as MAFFT."
            )


def _check_scores(scores: Scores, longest: int) -> None:
    if (scores.pairs != scores.pairs.T).any():
        raise InputError(
            "Among three or more sequences none comes first, so the matrix must give two letters"
            " the same score either way round. Make it symmetric."
        )
    largest = max(int(abs(scores.pairs).max()), -scores.gap - scores.gap_open)
    if largest * longest > LARGEST_TOTAL:
        raise InputError("These scores have too many digits for sequences this long. Round them.")


def _progression(sequences: Unaligned, settings: AlignSettings) -> Progression:
    texts, kind = sequences.letters, sequences.kind
    scores, usual = (Scores.chosen(each, texts, kind) for each in (settings, AlignSettings()))
    _check_scores(scores, max(map(len, texts)))
    words = WordCounts.of(sequences)
    tree = guide_tree(words.matrix(sequences.labels), settings.guide)
    profiles = {at: Profile.of(at, text, scores) for at, text in enumerate(texts)}
    merges = []
    with task("Aligning", len(texts) - 1) as advance:
        for fork in range(len(texts), len(tree.parents)):
            first, second = map(profiles.pop, tree.children[fork])
            merges.append(_merge(sequences, first, second, usual))
            profiles[fork] = first.merged(second, merges[-1].moves)
            advance()
    return Progression(sequences, scores, words, tree, merges, profiles[tree.root])


def _merge(sequences: Unaligned, first: Profile, second: Profile, usual: Scores) -> Merged:
    scores, is_protein = first.scores, sequences.kind == "protein"
    try:
        best = best_merge(first, second, is_protein)
        if max(map(len, sequences.letters)) <= LONGEST_WORD:
            return Merged(first.members, second.members, best.moves, is_doubtful=False)
        if scores.described == usual.described:
            is_doubtful = _is_chance(best, first, second, is_protein)
        else:
            rescored = replace(first, scores=usual), replace(second, scores=usual)
            is_doubtful = _is_chance(best_merge(*rescored, is_protein), *rescored, is_protein)
        if is_doubtful and scores.free_ends:
            # They would slide apart, end to end. Distant relatives do better side by side.
            bonus = round(float(np.mean(scores.pairs.diagonal())) / 5)
            best = best_merge(first, second, is_protein, bonus)
    except TooUnlike:
        smaller = min(second.members, first.members, key=len)
        raise InputError(
            f"The likeness of {listed_in_quotes(sequences.labels[at] for at in smaller)} to the"
            " rest is too slight for sequences this long. Leave out what is not related, or align"
            " one gene."
        ) from None
    return Merged(first.members, second.members, best.moves, is_doubtful)


def _is_chance(best: BestMerge, first: Profile, second: Profile, is_protein: bool) -> bool:
    """For profiles with the usual scores."""
    if is_protein:
        return best.score < CHANCE_SCORE_OF_PROTEIN
    is_base = states_of(first.scores.letters, is_protein) != UNSURE
    one, other = (each.counts[:, :-1].sum(axis=0)[is_base] for each in (first, second))
    extra_matches = max(one @ other / max(one.sum() * other.sum(), 1) - 1 / 4, 0)
    allowance = FOR_A_CHANCE_MATCH * extra_matches * best.moves.all(axis=0).sum()
    return bool(best.score < CHANCE_SCORE_OF_DNA + allowance)


def _fits_turned(sequences: Unaligned, merge: Merged) -> bool:
    """For relatives so distant that their shared words did not show which strand they are on."""
    if sequences.kind == "protein":
        return False
    groups = merge.first, merge.second
    first, second = (max((sequences.letters[at] for at in each), key=len) for each in groups)
    texts = first, reverse_complement(second, sequences.kind == "rna")
    scores = Scores.chosen(AlignSettings(), texts, sequences.kind)
    pair = Profile.of(0, texts[0], scores), Profile.of(1, texts[1], scores)
    with suppress(TooUnlike):
        return not _is_chance(best_merge(*pair, is_protein=False), *pair, is_protein=False)
    return False
