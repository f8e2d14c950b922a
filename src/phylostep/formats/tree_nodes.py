"""A tree while it is being read, with the supports and clade names that its comments give."""

import re
from dataclasses import dataclass, field

from phylostep.data.errors import InputError
from phylostep.data.inner_labels import NUMBER, SUPPORT, inner_label, name_and_support
from phylostep.data.tree import NO_PARENT, Tree
from phylostep.data.wording import listed_in_quotes
from phylostep.formats.limits import MOST_TREE_NODES, check_limit

BARE = ""
# Of those that a tree has, the first is used throughout, so that scales are never mixed.
# BEAST writes posterior, MrBayes prob, NHX b, FigTree label, and RAxML the bare number.
SUPPORT_KEYS = (
    *("posterior", "prob", "pp", "bootstrap", "boot", "bs", "b", "support", "confidence"),
    *("label", BARE),
)
NAME_KEYS = "!name", "name", "label"
WEIGHT_MARK = r"^&[Ww](?![A-Za-z_=])\s*"
ANNOTATION = r"""(?:^&+|[,:])\s*([^=,:{}"]++)=\s*(?:"([^"]*)"|(\{[^}]*\}|[^,:]*))"""


@dataclass
class Nodes:
    """The nodes as they are met, each before its children."""

    where: str
    parents: list[int] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    lengths: list[float | None] = field(default_factory=list)
    supports: dict[str, dict[int, str]] = field(default_factory=dict)
    """From comments: by key, and then by node."""
    clade_names: dict[int, str] = field(default_factory=dict)
    keys: dict[str, str] = field(default_factory=dict)
    """Those met in comments but for the keys of names, each in lower case and as written."""
    rooted: bool | None = None
    is_last: bool = True
    weight: str | None = None
    """How much the tree counts among others, as written."""

    def add(self, parent: int, label: str = "", length: float | None = None) -> int:
        check_limit(self.where, len(self.parents) + 1, MOST_TREE_NODES, "nodes")
        self.parents.append(parent)
        self.labels.append(label)
        self.lengths.append(length)
        return len(self.parents) - 1

    def is_inner(self, node: int) -> bool:
        """Whether it has a child yet."""
        return node + 1 < len(self.parents) and self.parents[node + 1] == node

    def tree(self) -> Tree:
        inner = sorted(set(self.parents[1:]), reverse=True)
        tips = sorted(set(range(len(self.parents))).difference(inner))
        support_key = next((key for key in SUPPORT_KEYS if key in self.supports), None)
        labels = self._merged_labels(support_key)
        names = tuple([labels[tip] for tip in tips])
        if "" in names:
            raise InputError(
                f"{self.where}: tip {names.index('') + 1} of the tree has no name. Give it one, "
                "or remove the comma that is too many."
            )
        order = tips + inner
        numbers = {node: at for at, node in enumerate(inner, len(tips))} | {NO_PARENT: NO_PARENT}
        inner_labels = tuple([labels[node] for node in inner])
        return Tree(
            labels=names,
            parents=tuple([numbers[self.parents[node]] for node in order]),
            lengths=(*[self.lengths[node] for node in order[:-1]], None),
            rooted=self.parents.count(0) <= 2 if self.rooted is None else self.rooted,
            inner_labels=inner_labels if any(inner_labels) else (),
            notes=self._notes(support_key),
        )

    def add_comment(self, text: str, inner_node: int | None) -> None:
        """`text` is what stands between the brackets; only an inner node's is kept."""
        # PHYLIP writes a bare weight after the tree. A bare support would not be the only one.
        may_be_weight = inner_node == 0 and BARE not in self.supports
        if (may_be_weight and re.fullmatch(NUMBER, text)) or re.match(WEIGHT_MARK, text):
            self.weight = re.sub(WEIGHT_MARK, "", text)
            return
        found = re.findall(ANNOTATION, text) if text.startswith("&") else []
        for written, quoted, plain in found or [(BARE, "", text)]:
            key, value = written.strip().lower(), (quoted or plain).strip()
            if inner_node is not None and key in SUPPORT_KEYS and SUPPORT.fullmatch(value):
                self.supports.setdefault(key, {})[inner_node] = _tidy(value)
            elif inner_node is not None and key in NAME_KEYS:
                self.clade_names.setdefault(inner_node, value)
                continue
            if key != BARE:
                self.keys.setdefault(key, written.strip())

    def _merged_labels(self, support_key: str | None) -> list[str]:
        """The nodes' own labels, with what their comments add. Node 0, the root, has no branch."""
        supports = self.supports.get(support_key or BARE, {})
        merged = list(self.labels)
        for node in supports.keys() | self.clade_names.keys():
            name, own = name_and_support(self.labels[node])
            told = supports.get(node, "") if node else ""
            support = "/".join(filter(None, [own] if _tidy(own) == told else [own, told]))
            merged[node] = inner_label(name or self.clade_names.get(node, ""), support)
        return merged

    def _notes(self, used: str | None) -> tuple[str, ...]:
        notes = []
        if used is not None:
            which = f'the "{self.keys[used]}" values' if used else "the numbers"
            notes.append(f"Supports are {which} in the tree's square brackets.")
        if others := [written for key, written in self.keys.items() if key != used]:
            notes.append(f"Left out of the tree's annotations: {listed_in_quotes(others, 4)}.")
        return tuple(notes)


def _tidy(support: str) -> str:
    """MrBayes writes 0.97 as 9.70000000e-01."""
    return repr(float(support)).removesuffix(".0") if re.fullmatch(NUMBER, support) else support
