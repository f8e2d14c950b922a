"""The log likelihood as one number varies and all the others stay."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from phylostep.data.exact import Numbers
from phylostep.data.progress import task
from phylostep.methods.evolution.pruning import Pruned
from phylostep.stepping.plots import ChartPanel, Series

STOPS, ROUNDS = 100, 24
GOLDEN = (math.sqrt(5) - 1) / 2
# Which stops the curve is drawn through: it bends most at the start.
DRAWN = [*range(12), *range(12, 40, 2), *range(40, STOPS + 1, 5)]

Height = Callable[[float], float]


def along_length(pruned: Pruned, node: int) -> Height:
    """All but the one branch is pruned only once."""
    outside = next(partial for child, partial in pruned.outsides() if child == node)

    def height(length: float) -> float:
        whole = outside.joined(pruned.partials[node].along(pruned.model.changes(length)))
        with np.errstate(divide="ignore"):
            return pruned.sites.total(np.log(whole.values.sum(axis=(0, 1))) + whole.log_scale)

    return height


def peak_of(height: Height, least: float, most: float) -> float:
    """By golden sections, on a scale of logarithms."""
    near, far = math.log(max(least, 1e-6)), math.log(most)
    best = far + GOLDEN * (near - far)
    top = height(math.exp(best))
    with task("Finding the peak", ROUNDS) as advance:
        for _ in range(ROUNDS):
            tried = near + GOLDEN * (far - near)
            # Far out, a curve is flat but for noise.
            if (there := height(math.exp(tried))) > top + 1e-9 * (best - tried < 0):
                near, best, top = best, tried, there
            else:
                near, far = tried, near
            advance()
    return next((end for end in (least, most) if height(end) >= top - 1e-9), math.exp(best))


def stops_to(reach: float, least: float = 0, most: float = math.inf) -> list[float]:
    """From 0 to a round number that is at least `reach`."""
    power = 10.0 ** math.floor(math.log10(reach))
    end = next(times * power for times in (1, 2, 3, 5, 10) if times * power >= reach)
    return [min(max(float(f"{end * at / STOPS:.6g}"), least), most) for at in range(STOPS + 1)]


class Curve(NamedTuple):
    stops: list[float]
    """For its slider."""
    x: Numbers
    y: Numbers
    peak: float
    top: float
    start: float
    """The value that it was drawn for, which stays in the picture."""

    @classmethod
    def of(cls, height: Height, stops: list[float], peak: float, start: float) -> "Curve":
        x, y = np.unique([min(peak, stops[-1]), start, *(stops[at] for at in DRAWN)]), []
        with task("Drawing the curve", len(x)) as advance:
            for each in x.tolist():
                y.append(height(each))
                advance()
        return cls(list(dict.fromkeys(stops)), x, np.array(y), peak, height(peak), start)

    def chart(self, x_title: str, at: float, height: float, peak_name: str) -> ChartPanel:
        """The plunge towards 0 would flatten the rest, so it leaves the picture."""
        if self.top == -math.inf:
            return ChartPanel("The likelihood is 0 at every value", x_title, "ln L", [])
        later = self.y[(self.x >= min(self.x[-1] / 25, self.start)) & np.isfinite(self.y)]
        drop = max(self.top - later.min(initial=self.top), 0.01)
        span = self.top - 1.1 * drop, self.top + 0.2 * drop
        series = [
            Series(self.x, self.y),
            Series([at], [max(height, self.top - 1.09 * drop)], "bead"),
        ]
        if self.peak <= self.x[-1]:
            series.append(Series([self.peak], [self.top], "dots"))
        level = (peak_name, self.top) if peak_name else None
        return ChartPanel("Log likelihood", x_title, "ln L", series, level, y_span=span)
