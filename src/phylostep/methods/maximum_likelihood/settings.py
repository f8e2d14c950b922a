from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from phylostep.data.alignment import Kind
from phylostep.stepping.settings import MOST_SEED, bounded, one_of
from phylostep.substitution.settings import ModelSettings

NJ, RANDOM = "NJ", "random"
NNI, SPR = "NNI", "SPR"


@dataclass(frozen=True)
class ClimbSettings(ModelSettings):
    usual: ClassVar[Mapping[Kind, str]] = {
        "dna": "gtr+g",
        "rna": "gtr+g",
        "protein": "lg+g",
        "morphology": "mk",
    }

    search: str = one_of(SPR, (NNI, SPR), "swaps alone, or also moves of subtrees", label="Search")
    start: str = one_of(NJ, (NJ, RANDOM), "the first tree", label="Start")
    seed: int = bounded(0, 0, MOST_SEED, "for a random first tree", whole=True)
