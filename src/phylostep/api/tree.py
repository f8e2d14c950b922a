"""A tree as users get it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import fields
from html import escape
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, cast

from phylostep.data import tree as data
from phylostep.data.errors import InputError
from phylostep.data.matrix import labelled_square
from phylostep.formats import newick
from phylostep.formats.limits import MOST_TAXA, check_limit

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

MOST_NAMES_PLOTTED = 300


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

    def plot(self, layout: str | None = None, **options: Any) -> go.Figure:
        """A Plotly figure, with the options of `save`. Past 300 tips, point at one for its name."""
        from phylostep.views.figure.composition import compose
        from phylostep.views.figure.interactive import plotly_figure
        from phylostep.views.figure.options import FigureOptions

        usual = {"layout": layout, "names": len(self.labels) <= MOST_NAMES_PLOTTED}
        return plotly_figure(compose(self, FigureOptions.of(usual | options)))

    def save(self, path: str | PathLike[str], *, replace: bool = False, **options: Any) -> None:
        """Save by suffix: a figure as .svg, .png or .pdf, or the tree itself as .nwk or .nex.

        layout       "phylogram", "cladogram", "unrooted" or "circular"
        ladderize    True puts the larger clade of each fork first
        min_support  supports below this are left out
        lengths      True writes its length on each branch
        clades       {"Apes": ["Human", "Gibbon"]} colours the smallest clade with those tips
        collapse     the same, for a clade to be drawn as a triangle
        groups       each tip's group, or each group's tips, to be marked
        colours      {"Apes": "green"}, for a clade or a group
        pies         shares for named nodes, such as a likelihood's `ancestors(site)`
        width        in millimetres; and font_size, in points

        Set to_scale, names, italics, scale_bar or footnote to False to do without.
        A file that holds other work stays, unless `replace` is set.
        """
        from phylostep.exports.files import write_file
        from phylostep.exports.tree_files import tree_file

        write_file(Path(path), tree_file([self], Path(path), options), replace=replace)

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
    return Tree.of(newick.read_tree(source, index=index, taxa=names_of_taxa(taxa)))


def names_of_taxa(taxa: Any) -> Sequence[str] | None:
    are_names = isinstance(taxa, list | tuple) and all(isinstance(name, str) for name in taxa)
    if taxa is None or are_names:
        return cast(Sequence[str] | None, taxa)
    from phylostep.formats.alignments import read_alignment

    return read_alignment(taxa, read_as="aligned").labels
