"""Someone on a class list."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Student:
    id: str
    name: str
    columns: Mapping[str, str] = field(default_factory=dict)
    """The roster's cells that say who this is, by heading. The gradebook repeats them."""

    @property
    def label(self) -> str:
        """Tells namesakes apart."""
        return self.name if self.id == self.name else f"{self.name} ({self.id})"
