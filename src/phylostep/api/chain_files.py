"""The files of the chain's last link."""

from collections.abc import Iterator
from functools import partial
from pathlib import PurePath

from phylostep.api import routes
from phylostep.api.chain import DATA, Chain
from phylostep.data.tree import Tree
from phylostep.data.trees import Trees
from phylostep.exports.downloads import (
    Download,
    files_of_trees,
    given_table,
    table_downloads,
    tree_downloads,
)
from phylostep.formats.newick import to_newick


def _named(download: Download, stem: str) -> Download:
    name = "-".join(filter(None, [stem, download.layout])) + PurePath(download.name).suffix
    return download._replace(name=name)


def _as_newick(given: Tree | Trees) -> bytes:
    weighted = zip(given, given.weights, strict=True) if isinstance(given, Trees) else [(given, 1)]
    lines = (("" if w == 1 else f"[&W {w}] ") + to_newick(tree) + "\n" for tree, w in weighted)
    return "".join(lines).encode()


def chain_files(chain: Chain, python: str) -> Iterator[Download]:
    """The finished tree; any other link's picture or table; the data; and the Python."""
    if chain.result.run is not None:
        yield from (_named(each, "tree") for each in tree_downloads(chain.result.run.steps))
    elif chain.built.made and isinstance(tree := chain.built.made.value, Tree):
        yield from files_of_trees([tree], "tree")
    for link in chain.links.values():
        if link.run is None or not link.method:
            continue
        record, walk = routes.link_of(link.method), link.run.steps
        if record.follow and not routes.gives_tree(link.method):
            for figure in (each for each in tree_downloads(walk) if each.layout):
                yield _named(figure, record.variable)._replace(title=record.variable.capitalize())
        if walk.result_alignment:
            yield from table_downloads(walk)
        elif walk.result_rows:
            title = "Table" if link is chain.built else link.title
            yield from (each._replace(title=title) for each in table_downloads(walk))
    if data := chain.links[DATA].made:
        yield from given_table([data.value], "my", "Your data")
        if isinstance(data.value, Tree | Trees):
            yield Download("Your data", "my-data.nwk", partial(_as_newick, data.value))
        yield Download("Python", "analysis.py", f"{python}\n".encode)
