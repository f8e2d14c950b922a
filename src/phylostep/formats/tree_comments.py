"""The supports and clade names that programs write into a tree's comments."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from phylostep.data.inner_labels import NUMBER, SUPPORT, inner_label, name_and_support
from phylostep.data.wording import listed_in_quotes

BARE = ""
# Of those that a tree has, the first is used throughout, so that scales are never mixed.
# BEAST writes posterior, MrBayes prob, NHX b, FigTree label, and RAxML the bare number.
SUPPORT_KEYS = (
    *("posterior", "prob", "pp", "bootstrap", "boot", "bs", "b", "support", "confidence"),
    *("label", BARE),
)
NAME_KEYS = "!name", "name", "label"
ANNOTATION = r"""(?:^&+|[,:])\s*([^=,:{}"]++)=\s*(?:"([^"]*)"|(\{[^}]*\}|[^,:]*))"""


def _tidy(support: str) -> str:
    """MrBayes writes 0.97 as 9.70000000e-01."""
    return repr(float(support)).removesuffix(".0") if re.fullmatch(NUMBER, support) else support


@dataclass
class Comments:
    supports: dict[str, dict[int, str]] = field(default_factory=dict)
    """By key, and then by node."""
    names: dict[int, str] = field(default_factory=dict)
    keys: dict[str, str] = field(default_factory=dict)
    """Those met but for the keys of names, each in lower case and as written."""

    def add(self, text: str, inner_node: int | None) -> None:
        """`text` is what stands between the brackets; only an inner node's is kept."""
        found = re.findall(ANNOTATION, text) if text.startswith("&") else []
        for written, quoted, plain in found or [(BARE, "", text)]:
            key, value = written.strip().lower(), (quoted or plain).strip()
            if inner_node is not None and key in SUPPORT_KEYS and SUPPORT.fullmatch(value):
                self.supports.setdefault(key, {})[inner_node] = _tidy(value)
            elif inner_node is not None and key in NAME_KEYS:
                self.names.setdefault(inner_node, value)
                continue
            if key != BARE:
                self.keys.setdefault(key, written.strip())

    @property
    def _support_key(self) -> str | None:
        return next((key for key in SUPPORT_KEYS if key in self.supports), None)

    def labelled(self, labels: list[str]) -> list[str]:
        """The nodes' own labels, with what their comments add. Node 0, the root, has no branch."""
        supports = self.supports.get(self._support_key or BARE, {})
        merged = list(labels)
        for node in supports.keys() | self.names.keys():
            name, own = name_and_support(labels[node])
            told = supports.get(node, "") if node else ""
            support = "/".join(filter(None, [own] if _tidy(own) == told else [own, told]))
            merged[node] = inner_label(name or self.names.get(node, ""), support)
        return merged

    @property
    def notes(self) -> tuple[str, ...]:
        used, notes = self._support_key, []
        if used is not None:
            which = f'the "{self.keys[used]}" values' if used else "the numbers"
            notes.append(f"Supports are {which} in the tree's square brackets.")
        if others := [written for key, written in self.keys.items() if key != used]:
            notes.append(f"Left out of the tree's annotations: {listed_in_quotes(others, 4)}.")
        return tuple(notes)
