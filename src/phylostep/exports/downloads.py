"""The files that a Download menu offers. Each is made only when it is asked for."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from phylostep.data.alignment import Alignment
from phylostep.data.haplotypes import Haplotypes, call_text
from phylostep.data.json_text import Json
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.tree import Tree
from phylostep.data.unaligned import Unaligned
from phylostep.exports.alignment_files import alignment_file, renamed_for_phylip, to_fasta
from phylostep.exports.spreadsheet import csv_bytes
from phylostep.exports.tree_files import MOST_TREES_DRAWN, tree_file
from phylostep.exports.typesetting import as_png
from phylostep.stepping.panels import TreePanel
from phylostep.stepping.walk import Walk
from phylostep.views.figure.content import usual_layout
from phylostep.views.figure.options import LAYOUTS
from phylostep.views.slides import slide

if TYPE_CHECKING:
    from phylostep.teaching.subjects import Problem
    from phylostep.teaching.tutor import Tutor

A_DRAWN_TIP, A_WRITTEN_TIP, A_CELL = 300, 50, 10
PICTURES = ".png", ".svg", ".pdf"
FORMATS = {".nwk": "Newick", ".nex": "NEXUS"}
LABELS = FORMATS | {".phy": "PHYLIP"}


class Download(NamedTuple):
    title: str
    """Those with one title share a row of the menu."""
    name: str
    """Of the file."""
    content: Callable[[], bytes]
    size: int = 0
    """Roughly, in characters, for a file of text."""
    layout: str = ""

    def offer(self) -> Json:
        """As js/src/download.ts declares it."""
        suffix = PurePath(self.name).suffix
        label = LABELS.get(suffix, suffix[1:].upper())
        return {"title": self.title, "name": self.name, "label": label, "layout": self.layout}

    def held(self) -> Json:
        """For a page that cannot ask Python. It must be text."""
        return self.offer() | {"text": self.content().decode()}


def _stem(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower()))


def tree_downloads(walk: Walk, pictures: Sequence[str] = PICTURES) -> list[Download]:
    return files_of_trees(walk.trees, walk.title, walk.tree_titles, pictures)


def files_of_trees(
    trees: Sequence[Tree],
    name: str,
    titles: Sequence[str] = (),
    pictures: Sequence[str] = PICTURES,
) -> list[Download]:
    """The layout that suits the tree comes first."""
    if not trees:
        return []

    def download(title: str, name: str, size: int, **options: str) -> Download:
        content = partial(tree_file, trees, PurePath(name), options, titles)
        return Download(title, name, content, size, **options)

    stem, title = _stem(name), "Tree" if len(trees) == 1 else "Trees"
    tips = [len(trees[at].labels) for at in range(min(len(trees), MOST_TREES_DRAWN))]
    figures = [
        download("Figure", f"{stem}-{layout}{suffix}", A_DRAWN_TIP * sum(tips), layout=layout)
        for layout in dict.fromkeys([usual_layout(trees[0]), *LAYOUTS])
        for suffix in pictures
    ]
    size = A_WRITTEN_TIP * len(trees) * sum(tips) // len(tips)
    return [*figures, *(download(title, stem + suffix, size) for suffix in FORMATS)]


def _rows(data: DistanceMatrix | Alignment | Haplotypes) -> Iterator[Sequence[str | float]]:
    match data:
        case DistanceMatrix():
            yield ["", *data.labels]
            for label, row in zip(data.labels, data.values, strict=True):
                yield [label, *(int(each) if each % 1 == 0 else each for each in row.tolist())]
        case Alignment():
            sites = range(data.n_sites)
            yield ["", *map(data.heading, sites)]
            for label, codes in zip(data.labels, data.codes.tolist(), strict=True):
                yield [label, *map(data.in_words, sites, codes)]
        case Haplotypes():
            yield ["", *data.columns, *(marker.name for marker in data.markers)]
            for sample, label in enumerate(data.labels):
                about = (column[sample] for column in data.columns.values())
                yield [label, *about, *(call_text(marker[sample]) for marker in data.markers)]


def _alignment_downloads(alignment: Alignment) -> list[Download]:
    """A menu has no room for a remark, so a file in which names change has a row that says so."""
    titles = dict.fromkeys((".fasta", ".nex", ".phy"), "Alignment")
    if renamed_for_phylip(alignment.labels):
        titles[".phy"] = "Alignment, with _ in names"
    size = alignment.codes.size
    return [
        Download(title, f"alignment{suffix}", partial(alignment_file, alignment, suffix), size)
        for suffix, title in titles.items()
    ]


def given_table(inputs: Iterable[object], name: str, title: str = "") -> list[Download]:
    """The data that a method starts from, which give away no answer."""
    kinds = DistanceMatrix, Alignment, Unaligned, Haplotypes
    tables = [each for each in inputs if isinstance(each, kinds)]
    if not tables:
        return []
    data, stem = tables[0], f"{_stem(name)}-data"
    if isinstance(data, Unaligned) or (isinstance(data, Alignment) and data.kind != "morphology"):
        size = sum(map(len, data.letters)) if isinstance(data, Unaligned) else data.codes.size
        title = title or "Sequences"
        return [Download(title, f"{stem}.fasta", lambda: to_fasta(data).encode(), size)]
    size = A_CELL * len(data) * len(next(_rows(data)))
    return [Download(title or "Table", f"{stem}.csv", lambda: csv_bytes(_rows(data)), size)]


def table_downloads(walk: Walk) -> list[Download]:
    """The result if that is a table or an alignment, and otherwise the data."""
    if alignment := walk.result_alignment:
        return _alignment_downloads(alignment)
    if not (rows := list(walk.result_rows)):
        return given_table(walk.recipe.inputs.values(), walk.title)
    size = A_CELL * len(rows) * len(rows[0])
    return [Download("Table", f"{_stem(walk.title)}.csv", partial(csv_bytes, rows), size)]


def practice_downloads(tutor: Tutor, problem: Problem) -> list[Json]:
    """Held ready. The tree is an answer, so it is not there until nothing is left to ask."""
    walk = tutor.exercise.walk
    panels = () if tutor.question else tutor.exercise.finish().panels
    drawn = [each.tree for each in panels if isinstance(each, TreePanel)]
    trees = files_of_trees(drawn, walk.title, walk.tree_titles, [".svg"])
    data = () if tutor.exercise.hides_data else problem.data.values()
    return [each.held() for each in (*trees, *given_table(data, walk.title))]


def homework_downloads(problems: Sequence[Problem], title: str) -> list[Json]:
    """Held ready: each problem's data, and nothing that is worked out from them."""
    return [
        each.held()
        for at, problem in enumerate(problems, 1)
        for each in given_table(problem.data.values(), f"{title} {at}", f"Data of problem {at}")
    ]


def downloads(walk: Walk, position: int) -> list[Download]:
    """The figure, the tree, the table and the step at `position`, as far as the walk has them."""
    title, name = "This step as a slide", f"{_stem(walk.title)}-step-{position + 1}"
    svg = partial(slide.slide_svg, walk, position)
    return [
        *tree_downloads(walk.as_of(position)),
        *table_downloads(walk),
        Download(title, f"{name}.png", lambda: as_png(svg(), name, slide.WIDTH, slide.HEIGHT)),
        Download(title, f"{name}.svg", svg),
    ]
