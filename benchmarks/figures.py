"""Time to save a simulated tree as a figure, with every tip named, beside toytree.

Usage: python benchmarks/figures.py [TIPS …]
"""

import shutil
import sys
import tempfile
from _measure import output_of, row, seconds, speed, table
from functools import partial
from pathlib import Path

import toytree

import phylostep as ps

# toytree draws a circular tree only with straight branches.
THEIR_LAYOUTS = {
    "phylogram": {"scale_bar": True},
    "circular": {"layout": "c", "edge_type": "c"},
    "unrooted": {"layout": "unrooted"},
}
JOBS = [*((layout, "svg") for layout in THEIR_LAYOUTS), ("phylogram", "pdf"), ("phylogram", "png")]
WHOLE_PROGRAMS = [
    "import sys, phylostep as ps\nps.read_tree(sys.argv[1]).save(sys.argv[2], replace=True)",
    "import sys, toytree\ntoytree.save(toytree.tree(sys.argv[1]).draw()[0], sys.argv[2])",
]


def save_theirs(tree, path, layout):
    toytree.save(tree.draw(tip_labels=True, **THEIR_LAYOUTS[layout])[0], str(path))


table("Saving a figure", "tips", "figure", "seconds", "toytree", "our speed")
with tempfile.TemporaryDirectory() as folder:
    for tips in map(int, sys.argv[1:] or (12, 300, 1000)):
        newick = Path(folder, "tree.nwk")
        newick.write_text(toytree.rtree.rtree(tips, seed=0).write())
        ours, theirs = ps.read_tree(newick), toytree.tree(str(newick))
        for layout, suffix in JOBS:
            path, job = Path(folder, f"tree.{suffix}"), f"{layout}, {suffix.upper()}"
            mine = seconds(partial(ours.save, path, layout=layout, replace=True))
            if suffix == "png" and not shutil.which("gs"):
                row(f"{tips:,}", job, mine, "needs Ghostscript", "–")
            else:
                other = seconds(partial(save_theirs, theirs, path, layout))
                row(f"{tips:,}", job, mine, other, speed(mine, other))
        files = newick, Path(folder, "tree.svg")
        mine, other = (
            seconds(partial(output_of, sys.executable, "-c", code, *files))
            for code in WHOLE_PROGRAMS
        )
        row(f"{tips:,}", "a new process, Newick to SVG", mine, other, speed(mine, other))
