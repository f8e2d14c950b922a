"""How the numbers of one run are written."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

import numpy as np

from phylostep.calculation.tiny import Tiny, is_tiny, scientific, with_power_of_ten
from phylostep.data.exact import Number, Numbers

MOST_PLACES = 6
LARGEST_DENOMINATOR_SHOWN = 10**6
MOST_PLACES_WRITTEN_OUT = 8
MOST_DIGITS = 15
MOST_ROWS_BY_HAND = 7
LARGEST_FRIENDLY_NUMERATOR = 1000
FLOAT_NOISE = 1e-11

_PLACES = {
    2**twos * 5**fives: max(twos, fives)
    for twos, fives in product(range(MOST_PLACES + 1), repeat=2)
}


def places_needed(value: Number) -> int | None:
    """The decimal places that write a Fraction or integer exactly, if a few do."""
    if isinstance(value, float):
        return None
    return _PLACES.get(value.denominator)


def _fractions_stay_small(rows: int, largest_numerator: float) -> bool:
    """Joining divides by rows − 2, then by one less, and so on; denominators multiply up."""
    if rows > MOST_ROWS_BY_HAND:
        return False
    return largest_numerator * math.factorial(max(rows - 2, 0)) <= LARGEST_FRIENDLY_NUMERATOR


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
    digits: int | None = None
    """Significant digits in place of decimal places, for numbers that may be of any smallness."""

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
        by_hand = is_plain and _fractions_stay_small(len(numbers), largest * 10**typed)
        return cls(2 if is_plain else max(places, typed), 0, by_hand, True, digits)

    def with_places(self, places: int | None) -> NumberStyle:
        return self if places is None else replace(self, places=places, noise=FLOAT_NOISE)

    def with_digits(self, digits: int | None) -> NumberStyle:
        return self if digits is None else replace(self, digits=digits, prefers_fractions=False)

    def _in_units(self, value: Number) -> tuple[int, bool]:
        """How many of the last decimal place make up its size, and whether that is rounded."""
        exact = value.item() if isinstance(value, np.generic) else value
        numerator, denominator = exact.as_integer_ratio()
        scale = 10**self.places
        # Halves round away from zero, as they do by hand.
        units = (2 * abs(numerator) * scale + denominator) // (2 * denominator)
        lost = abs(abs(numerator) * scale - units * denominator)
        return units, bool(lost / (scale * denominator) > self.noise)

    def decimal(self, value: Number) -> str:
        return _signed(with_power_of_ten(self._plain(value)))

    def _in_digits(self, value: Number, digits: int) -> str:
        size, power = scientific(value, digits).split("e")
        if is_tiny(value):
            power = f"e{power}"
        else:
            size, power = f"{float(value):.{max(digits - 1 - int(power), 0)}f}", ""
        is_whole = "." not in size or self.rounds(value)
        return (size if is_whole else size.rstrip("0").rstrip(".")) + power

    def _plain(self, value: Number) -> str:
        if abs(value) == math.inf:
            return "∞" if value > 0 else "-∞"
        if self.digits:
            return self._in_digits(value, self.digits)
        units, is_rounded = self._in_units(value)
        if units == 0:
            return f"{float(value):.{2 if is_tiny(value) else 1}g}" if is_rounded else "0"
        if self.places > MOST_PLACES_WRITTEN_OUT:
            digits = min(max(5, len(str(units))), MOST_DIGITS)
            return f"{math.copysign(units / 10**self.places, value):.{digits}g}"
        whole, part = divmod(units, 10**self.places)
        text = f"{'-' if value < 0 else ''}{whole}.{part:0{self.places}}"
        return text if is_rounded else text.rstrip("0").rstrip(".")

    def as_shown(self, value: Number) -> Fraction:
        """The number that `decimal` writes."""
        return Fraction(self._plain(value))

    def tells_apart(self, one: Number, other: Number) -> bool:
        """Whether they are written as different numbers, which 193.00 and 193 are not."""
        return self.as_shown(one) != self.as_shown(other)

    def rounds(self, value: Number) -> bool:
        """Whether `decimal` loses anything. Infinity and NaN have no digits to lose."""
        if not -math.inf < value < math.inf:
            return False
        if self.digits:
            is_long = abs(value) >= 10**self.digits
            shown = round(value) if is_long else float(scientific(value, self.digits))
            return isinstance(value, Tiny) or not math.isclose(shown, value, rel_tol=FLOAT_NOISE)
        return self._in_units(value)[1]

    def exact(self, value: Number) -> str | None:
        """A short decimal or a fraction; None for a float, or a fraction too long to read."""
        if isinstance(value, float) or value.denominator > LARGEST_DENOMINATOR_SHOWN:
            return None
        places = places_needed(value)
        if places is None or places > max(self.places, 4):
            return _signed(str(value))
        return (self if places <= self.places else NumberStyle(places)).decimal(value)

    def text(self, value: Number) -> str:
        return (self.prefers_fractions and self.exact(value)) or self.decimal(value)

    def denoised(self, value: Number) -> Number:
        """Rounding must not turn a branch of length 0 into a negative one."""
        return 0.0 if isinstance(value, float) and self.sign(value) == 0 else value

    def sign(self, value: Number) -> int:
        return int(value > self.noise) - int(value < -self.noise)
