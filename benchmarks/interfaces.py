"""Every feature, small and large, through Python, the widget's kernel side, the command line and
each export. The data are simulated, and start as a file."""

import sys
import tempfile
from _measure import COMMAND, output_of, row, seconds, table
from functools import partial
from pathlib import Path

from simulated import tree_like

import phylostep as ps
from phylostep.api.example_data.haplotypes import simulate_haplotypes
from phylostep.views.frames import encode_frames

SUFFIXES = ("html", "svg", "pdf", "xlsx", "json")
BUDGET = 0.2


def matrix(taxa, path):
    ps.read_matrix(tree_like(taxa, 11).round(3)).to_pandas().to_csv(path)


def alignment(taxa, path):
    sequences = ps.simulate(ps.upgma(tree_like(taxa, 11) / 4), 10 * taxa).sequences
    path.write_text("".join(f">{name}\n{bases}\n" for name, bases in sequences.items()))


def haplotypes(samples, path):
    sizes = samples // 2, samples // 3, samples - samples // 2 - samples // 3
    simulate_haplotypes(sizes, seed=11).to_pandas().to_csv(path)


def on_its_tree(method):
    return lambda path: method(ps.upgma(path), path)


# What runs it, its input, the large size, and its command, if that takes just the one file.
FEATURES = {
    "distances": (ps.distances, alignment, 500, "distances"),
    "neighbor joining": (ps.neighbor_joining, matrix, 1000, "nj"),
    "BIONJ": (ps.bionj, matrix, 1000, "bionj"),
    "UPGMA": (ps.upgma, matrix, 1000, "upgma"),
    "additivity": (ps.check_additive, matrix, 1000, "check-additive"),
    "rooting": (lambda path: ps.root(ps.bionj(path)), matrix, 1000, "bionj --midpoint"),
    "comparison": (lambda path: ps.compare(ps.bionj(path), ps.upgma(path)), matrix, 1000, None),
    "bootstrap": (ps.bootstrap, alignment, 200, "bootstrap"),
    "parsimony": (ps.parsimony, alignment, 200, "parsimony"),
    "Fitch": (on_its_tree(ps.fitch), alignment, 200, None),
    "Sankoff": (on_its_tree(ps.sankoff), alignment, 200, None),
    "MDS": (ps.mds, haplotypes, 1000, "mds"),
    "farthest first": (ps.farthest_first, haplotypes, 1000, "farthest-first"),
    "fuzzy c-means": (ps.fuzzy_c_means, haplotypes, 1000, "fuzzy-c-means"),
    "FN-DBSCAN": (ps.fn_dbscan, haplotypes, 1000, "fn-dbscan"),
    "Y-STR": (ps.ystr, haplotypes, 1000, "ystr"),
}


def slowest_step(walk):
    """Of the first, last and some middle steps, each made once as the widget gets it."""
    middle = len(walk) // 2
    positions = {0, *range(middle, min(middle + 5, len(walk))), len(walk) - 1}
    return max(seconds(partial(encode_frames, walk, [at], set(), None), 0) for at in positions)


def saving(run, path):
    def save():
        path.unlink(missing_ok=True)
        run.save(path)

    try:
        return seconds(save, BUDGET)
    except ps.InputError:
        return "–"


def measure(name, size, folder):
    method, write, _, command = FEATURES[name]
    path = folder / "input.txt"
    write(size, path)
    ran = seconds(lambda: len(method(path).steps), BUDGET)
    run = method(path)
    typed = command and seconds(partial(output_of, COMMAND, *command.split(), path), BUDGET)
    saved = (saving(run, folder / f"run.{suffix}") for suffix in SUFFIXES)
    row(name, f"{size:,}", ran, slowest_step(run.steps), typed or "–", *saved)


if __name__ == "__main__":
    columns = "feature", "taxa", "Python", "slowest step", "command", *(f".{s}" for s in SUFFIXES)
    table("Every feature through every interface, in seconds", *columns)
    with tempfile.TemporaryDirectory() as temporary:
        for feature in sys.argv[1:] or FEATURES:
            for taxa in (7, FEATURES[feature][2]):
                measure(feature, taxa, Path(temporary))
