"""Cutting tips off a tree, so that the paths between the rest keep their lengths."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from phylostep.data.exact import Number
from phylostep.data.inner_labels import inner_label, name_and_support


@dataclass(eq=False)
class Twig:
    """A node that stays, with the branch above it."""

    length: Number | None
    name: str = ""
    support: str = ""
    children: list["Twig"] = field(default_factory=list)

    def lengthen(self, other: "Twig") -> None:
        """The node between the two branches has gone."""
        known = self.length is not None and other.length is not None
        self.length = (self.length or 0) + (other.length or 0) if known else None
        self.support = self.support or other.support

    @property
    def label(self) -> str:
        return inner_label(self.name, self.support)


def pruned(
    children: Sequence[Sequence[int]],
    lengths: Sequence[Number | None],
    inner_labels: Sequence[str],
    tips: Sequence[int],
    rooted: bool,
) -> list[Twig]:
    """These tips and then the forks between them, each child before its parent."""
    twigs = [Twig(lengths[tip]) for tip in tips]
    standing_for = dict(zip(tips, twigs, strict=True))
    forks = [node for node, below in enumerate(children) if below]
    for node, label in zip(forks, inner_labels or [""] * len(forks), strict=True):
        below = [standing_for[child] for child in children[node] if child in standing_for]
        twig = Twig(lengths[node], *name_and_support(label), below)
        if len(below) == 1:
            below[0].lengthen(twig)
            standing_for[node] = below[0]
        elif below:
            twigs.append(twig)
            standing_for[node] = twig
    top = twigs[-1]
    top.length, top.support = None, ""
    inner = [child for child in top.children if child.children]
    if not rooted and len(top.children) == 2 and inner:
        # Two branches at the top would pass for a root.
        merged = min(inner, key=lambda child: bool(child.name))
        top.children.remove(merged)
        top.children[0].lengthen(merged)
        top.children += merged.children
        twigs.remove(merged)
    return twigs
