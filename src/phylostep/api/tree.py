"""A tree as users get it."""

from __future__ import annotations

from dataclasses import fields
from html import escape
from typing import TYPE_CHECKING, Any, Self

from phylostep.data import tree as data
from phylostep.data.errors import InputError
from phylostep.data.matrix import labelled_square
from phylostep.formats import newick
from phylostep.formats.limits import MOST_TAXA, check_limit

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go


class Tree(data.Tree):
    @classmethod
    def of(cls, tree: data.Tree) -> Self:
        return cls(**{field.name: getattr(tree, field.name) for field in fields(tree)})

    def to_newick(self) -> str:
        return newick.to_newick(self)

    def distances(self) -> pd.DataFrame:
        """The length of the path between each two tips."""
        if None in self.lengths[:-1]:
            raise InputError(
                "Some branches of this tree have no length. Give each one, as in A:0.1."
            )
        check_limit("This tree", len(self.labels), MOST_TAXA, "taxa for a matrix")
        return labelled_square(self.labels, self.path_lengths())

    def plot(self, layout: str | None = None) -> go.Figure:
        """A Plotly figure; `layout` is "unrooted" or "rectangular"."""
        from phylostep.views.figure import tree_figure

        return tree_figure(self, layout)

    def __repr__(self) -> str:
        text = self.to_newick()
        shown = f"<Tree of {len(self.labels):,} taxa: {text[:200]}{'…' if len(text) > 200 else ''}>"
        return "\n".join([shown, *self.notes])

    def _repr_html_(self) -> str:
        from phylostep.views.static import as_plain_text, tree_svg

        notes = "".join(f"<p>{escape(note)}</p>" for note in self.notes)
        return as_plain_text(tree_svg(self) + notes)


def read_tree(source: Any, *, index: int = 0, taxa: Any = None) -> Tree:
    """A tree from Newick, NEXUS or TNT: a path, the text itself, or Biopython's or scikit-bio's.

    `index` picks one of several trees in a file, from 0. For a TNT file whose tips are numbers,
    `taxa` is the matrix that TNT used, or a list of its names in order.
    """
    are_names = isinstance(taxa, list | tuple) and all(isinstance(name, str) for name in taxa)
    if taxa is not None and not are_names:
        from phylostep.formats.alignments import read_alignment

        taxa = read_alignment(taxa).labels
    return Tree.of(newick.read_tree(source, index=index, taxa=taxa))
