"""Answers that a quiz can mark on its own, since they are the same along every way through ties."""

import math
from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from phylostep.data.exact import Number

QuizAnswers = dict[str, Number]
"""By the words that ask for each."""
WayT = TypeVar("WayT")
MOST_WAYS = 200


def agreed(
    ways: Iterable[WayT], answers: Callable[[WayT], QuizAnswers], noise: float
) -> QuizAnswers:
    """Where there are too many ways to try, nothing is known to be safe."""
    tried = list(islice(ways, MOST_WAYS + 1))
    if len(tried) > MOST_WAYS:
        return {}
    first, *others = map(answers, tried)
    return {
        asked: value
        for asked, value in first.items()
        if all(abs(float(other.get(asked, math.inf) - value)) <= noise for other in others)
    }
