"""Taxa of which nothing is known but their names."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class TaxaAlone:
    labels: tuple[str, ...]
