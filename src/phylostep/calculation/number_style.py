"""How the numbers of one run are written."""

from __future__ import annotations

import math
from dataclasses import dataclass

from phylostep.data.exact import Number, Numbers

MOST_PLACES = 6
LARGEST_DENOMINATOR_SHOWN = 10**6
MOST_ROWS_BY_HAND = 7
FLOAT_NOISE = 1e-11


def places_needed(value: Number) -> int | None:
    """The decimal places that write a Fraction or integer exactly, if a few do."""
    if isinstance(value, float):
        return None
    return next((p for p in range(MOST_PLACES + 1) if 10**p % value.denominator == 0), None)


def _signed(text: str) -> str:
    return "−" + text[1:] if text.startswith("-") else text


@dataclass(frozen=True)
class NumberStyle:
    places: int = 2
    noise: float = 0.0
    """Floats that differ by no more than this are equal: they tie, or count as zero."""
    prefers_fractions: bool = True
    is_exact: bool = True
    whole_digits: int = 2
    """How many digits to leave room for before the point."""

    @classmethod
    def suiting(cls, numbers: Numbers) -> NumberStyle:
        """About four significant digits, and all the places that the user typed."""
        largest = float(numbers.max(initial=0))
        places = max(2, 3 - math.floor(math.log10(largest))) if largest else 2
        digits = len(str(int(1.5 * largest)))
        if numbers.dtype != object:
            return cls(places, FLOAT_NOISE * largest, False, False, digits)
        typed = max((places_needed(value) or 0 for value in set(numbers.flat)), default=0)
        is_plain = typed <= 1 and largest >= 1
        by_hand = is_plain and len(numbers) <= MOST_ROWS_BY_HAND
        return cls(2 if is_plain else max(places, typed), 0, by_hand, True, digits)

    def decimal(self, value: Number) -> str:
        if self.sign(value) == 0:
            return "0"
        # Halves round away from zero, as they do by hand.
        scaled = value * 10**self.places
        units = int(2 * max(scaled, -scaled) + 1) // 2
        if units == 0:
            return _signed(f"{float(value):.1g}")
        whole, part = divmod(units, 10**self.places)
        text = f"{'−' if value < 0 else ''}{whole}.{part:0{self.places}}"
        return text if self.rounds(value) else text.rstrip("0").rstrip(".")

    def rounds(self, value: Number) -> bool:
        """Whether `decimal` loses anything."""
        units = value * 10**self.places
        return bool(abs(units - round(units)) > self.noise * 10**self.places)

    def exact(self, value: Number) -> str | None:
        """A short decimal or a fraction; None for a float, or a fraction too long to read."""
        if isinstance(value, float) or value.denominator > LARGEST_DENOMINATOR_SHOWN:
            return None
        places = places_needed(value)
        if places is None or places > max(self.places, 4):
            return _signed(str(value))
        return NumberStyle(max(places, 1)).decimal(value)

    def text(self, value: Number) -> str:
        return (self.prefers_fractions and self.exact(value)) or self.decimal(value)

    def denoised(self, value: Number) -> Number:
        """Rounding must not turn a branch of length 0 into a negative one."""
        return 0.0 if isinstance(value, float) and self.sign(value) == 0 else value

    def sign(self, value: Number) -> int:
        return int(value > self.noise) - int(value < -self.noise)
