"""Circular genomes, such as those of mitochondria, which can be written from any start."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from phylostep.data.exact import Indices
from phylostep.data.progress import tracked
from phylostep.data.unaligned import Unaligned
from phylostep.data.wording import listed, listed_in_quotes
from phylostep.methods.align.anchors import anchors_of
from phylostep.methods.align.words import shared, states_of, vocabulary

SHORTEST_CIRCLE = 1_000
LEAST_ANCHORS_GAINED = 4
LEAST_SHARE_OF_A_WHOLE = 0.75


def _cut(model: Indices, states: Indices) -> int:
    """The place that matches the model's start, if starting there brings more into line; or 0."""

    def matching(start: int) -> int:
        return len(anchors_of(model, np.roll(states, -start), is_protein=False).first)

    twice = anchors_of(model, np.tile(states, 2), is_protein=False)
    enough = matching(0) + LEAST_ANCHORS_GAINED
    if len(twice.first) < enough:
        return 0
    # The middle one of three, in case one is a stray.
    start = int(np.median((twice.second - twice.first)[:3] % len(states)))
    return start if matching(start) >= enough else 0


def _cuts(
    states: Sequence[Indices], likeness: Indices, order: list[int]
) -> tuple[dict[int, int], list[int]]:
    """Where whole genomes are to start; and the parts of genomes that lie across that start."""
    cuts: dict[int, int] = {}
    across = []
    for done, at in enumerate(tracked("Comparing starts", order[1:]), 1):
        relative = order[likeness[at, order[:done]].argmax()]
        model = np.roll(states[relative], -cuts.get(relative, 0))
        if len(model) >= SHORTEST_CIRCLE and (cut := _cut(model, states[at])):
            if len(states[at]) >= LEAST_SHARE_OF_A_WHOLE * len(model):
                cuts[at] = cut
            else:
                across.append(at)
    return dict(sorted(cuts.items())), sorted(across)


def with_one_start(sequences: Unaligned) -> Unaligned:
    """They must be on one strand. A note tells of any that had to start elsewhere."""
    texts, labels = sequences.letters, sequences.labels
    if sequences.kind == "protein" or max(map(len, texts)) < SHORTEST_CIRCLE:
        return sequences
    states = [states_of(text, is_protein=False) for text in texts]
    words = [vocabulary(text, range(10)) for text in texts]
    likeness = shared(words, words)
    # The whole genomes come first, in the order given.
    whole = LEAST_SHARE_OF_A_WHOLE * max(map(len, texts))
    order = sorted(range(len(texts)), key=lambda at: -min(len(texts[at]), whole))
    cuts, across = _cuts(states, likeness, order)
    if 2 * len(cuts) > sum(len(text) >= whole for text in texts):
        order.sort(key=lambda at: at != min(cuts))
        cuts, across = min((cuts, across), _cuts(states, likeness, order), key=lambda c: len(c[0]))
    notes = []
    if cuts:
        starts = listed([f'"{labels[at]}" at its base {cut + 1:,}' for at, cut in cuts.items()])
        notes.append(
            "These look like circular genomes, written from different starts. To match the rest,"
            f" we start {starts}, and put the bases before that at the end."
        )
    if across:
        names = listed_in_quotes(labels[at] for at in across)
        notes.append(
            "Part of a circular genome can lie across the place where the whole ones start, and is"
            f" then aligned on one side only. Check {names}."
        )
    letters = (text[cuts.get(at, 0) :] + text[: cuts.get(at, 0)] for at, text in enumerate(texts))
    return replace(sequences, letters=tuple(letters), notes=(*sequences.notes, *notes))
