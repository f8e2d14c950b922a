"""What the user said about scoring. `scores.py` chooses whatever was left unsaid."""

from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from phylostep.data.errors import InputError
from phylostep.methods.align.substitution import MOST_SCORE, as_setting
from phylostep.stepping.settings import Setting, Settings, bounded, flag, number_within, one_of

GUIDES = {"upgma": "UPGMA", "nj": "neighbor joining"}
TRIMS = {"nothing": "nothing", "ends": "ragged ends", "gappy": "gappy columns"}


def _setting(setting: Setting) -> Any:
    return field(default=None, metadata={"setting": setting})


def _score(about: str, most: int = MOST_SCORE) -> Any:
    def check(name: str, value: Any) -> float:
        given: Any = value
        if isinstance(value, Real) and most == 0 < given:
            raise InputError(
                f"{name} is a score that is added, so a penalty of {float(given):g} is written"
                f" {name}=-{float(given):g}. A gap of k sites scores gap_open + k × gap."
            )
        return float(number_within(name, value, -MOST_SCORE, most))

    return _setting(Setting(about, check, {"type": float, "metavar": "N"}))


@dataclass(frozen=True)
class AlignSettings(Settings):
    match: float | None = _score("the score of two equal letters")
    mismatch: float | None = _score("the score of two different letters")
    matrix: str | None = _setting(
        Setting(
            "a score for each pair of letters, in place of match and mismatch",
            lambda _, given: as_setting(given),
            {"metavar": "blosum62|FILE"},
        )
    )
    gap: float | None = _score("the score of each site of a gap, 0 or less", most=0)
    gap_open: float | None = _score("added once for each gap, 0 or less", most=0)
    local: bool = flag("align only the best-matching parts of two sequences")
    ends: str | None = one_of(None, ("free", "scored"), "whether gaps at either end cost anything")
    guide: str = one_of("upgma", GUIDES, "what builds the guide tree of three or more")
    trim: str = one_of("nothing", TRIMS, "cut the ragged ends, or every gappy column")
    most_gaps: float = bounded(40.0, 0, 100, "a column is gappy if more than this % of it is gaps")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.matrix and (self.match, self.mismatch) != (None, None):
            raise InputError(
                "A matrix already scores every pair of letters. Give either matrix, or match and"
                " mismatch."
            )
        if self.local and self.ends == "scored":
            raise InputError('A local alignment leaves the ends out. Remove ends="scored".')
        match, mismatch = 1 if self.match is None else self.match, self.mismatch or 0
        if mismatch > 0 and mismatch >= match:
            raise InputError(
                f"A mismatch ({mismatch:g}) must score less than a match ({match:g}). Scores are"
                f" added, so a penalty of {mismatch:g} is written mismatch=-{mismatch:g}."
            )
