"""CPU time and peak memory of every reader on simulated data, beside the usual library for it.

Usage: python benchmarks/reading.py [WORD ...]

Words pick the inputs whose names hold one. The two readers take turns, and the best time of each
counts. Peak memory is how far the resident set grows in one further reading (Linux only).
"""

import ctypes
import re
import sys
import tempfile
import time
from _measure import table
from functools import partial
from pathlib import Path

import dendropy
import numpy as np
import pandas as pd
import skbio
from Bio import AlignIO, Phylo

import phylostep as ps


def distances(taxa):
    points = np.random.default_rng(0).uniform(0, 100, (taxa, 3))
    return np.array([abs(points - point).sum(axis=1) for point in points])


def names(taxa):
    return [f"t{row}" for row in range(taxa)]


def matrix_file(path, taxa, number="%.6f", mark=",", lower=False):
    with path.open("w") as file:
        print(*([taxa] if mark == " " else ["", *names(taxa)]), sep=mark, file=file)
        for at, row in enumerate(distances(taxa)):
            cells = tuple(row[: at + 1 if lower else taxa].tolist())
            text = (mark + number) * len(cells) % cells
            print(f"t{at}", text.replace(".", ",") if mark == ";" else text, sep="", file=file)
    return path


def frame(_, taxa):
    return pd.DataFrame(distances(taxa), names(taxa), names(taxa))


def workbook(path, taxa):
    frame(path, taxa).round(6).to_excel(path := path.with_suffix(".xlsx"))
    return path


def alignment_file(path, size, format_):
    taxa, sites = size
    letters = np.random.default_rng(0).choice(np.frombuffer(b"ACGT-", "u1"), (taxa, sites))
    rows = list(zip(names(taxa), (row.tobytes().decode() for row in letters), strict=True))
    if format_ == "fasta":
        cuts = range(0, sites, 60)
        lines = [
            line for name, row in rows for line in (f">{name}", *(row[c : c + 60] for c in cuts))
        ]
    else:
        lines = [f"{name:10}{row}" for name, row in rows]
    start, end = {
        "fasta": ([], []),
        "phylip": ([f"{taxa} {sites}"], []),
        "nexus": (
            [
                f"#NEXUS\nbegin data;\ndimensions ntax={taxa} nchar={sites};",
                "format datatype=dna gap=-;\nmatrix",
            ],
            [";\nend;"],
        ),
    }[format_]
    path.write_text("\n".join([*start, *lines, *end, ""]))
    return path


def tree_file(path, taxa):
    rng, clades = np.random.default_rng(0), names(taxa)
    while len(clades) > 1:
        pair = (f"{clades.pop(rng.integers(len(clades)))}:{rng.random():.6f}" for _ in range(2))
        clades.append(f"({','.join(pair)})")
    path.write_text(clades[0] + ";\n")
    return path


def haplotype_file(path, samples):
    repeats = np.random.default_rng(0).integers(12, 17, (samples, 37))
    markers = [f"DYS{number}" for number in range(470, 507)]
    pd.DataFrame(repeats, pd.Index(names(samples), name="ID"), markers).to_csv(path)
    return path


def cases():
    """Name, sizes, what makes the input, our reader, and the others by name."""
    csv, taxa = partial(pd.read_csv, index_col=0), (8, 50, 500, 5000)
    for name, layout, options in [
        ("CSV, 6 decimals", {}, {}),
        ("CSV, whole numbers", {"number": "%.0f"}, {}),
        ("CSV, 17 digits", {"number": "%.17g"}, {}),
        ("CSV, lower triangle", {"lower": True}, {}),
        ("CSV, decimal commas", {"mark": ";"}, {"sep": ";", "decimal": ","}),
        ("PHYLIP matrix", {"mark": " "}, {"sep": r"\s+", "skiprows": 1, "header": None}),
    ]:
        peers = {"pandas": partial(csv, **options)}
        yield name, taxa, partial(matrix_file, **layout), ps.read_matrix, peers
    # Both make a checked copy.
    checks = {"scikit-bio": lambda given: skbio.DistanceMatrix(np.array(given))}
    yield "array", (50, 5000), lambda _, taxa: distances(taxa), ps.read_matrix, checks
    yield "DataFrame", (50, 5000), frame, ps.read_matrix, checks
    excel = {"pandas": partial(pd.read_excel, index_col=0)}
    yield "xlsx", (8, 300), workbook, ps.read_matrix, excel
    for name in ("FASTA", "PHYLIP", "NEXUS"):
        peers = {"Biopython": partial(AlignIO.read, format=name.lower())}
        write = partial(alignment_file, format_=name.lower())
        sizes = (10, 100), (100, 2000) if name == "NEXUS" else (1000, 10_000)
        yield f"{name} alignment", sizes, write, ps.read_alignment, peers
    peers = {
        "Biopython": partial(Phylo.read, format="newick"),
        "scikit-bio": lambda path: skbio.TreeNode.read(str(path), format="newick"),
        "DendroPy": lambda path: dendropy.Tree.get(path=path, schema="newick"),
    }
    yield "Newick", (10, 5000), tree_file, ps.read_tree, peers
    yield "haplotypes", (20, 5000), haplotype_file, ps.read_haplotypes, {"pandas": csv}


def best_times(readers, given):
    times = {name: [] for name in readers}
    while len(times["ours"]) < 2 or sum(map(sum, times.values())) < 0.5:
        for name, reader in readers.items():
            start = time.process_time()
            reader(given)
            times[name].append(time.process_time() - start)
    return {name: min(each) for name, each in times.items()}


def peak_megabytes(reader, given):
    def status(field):
        return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1])

    ctypes.CDLL(None).malloc_trim(0)  # Otherwise memory that an earlier reading freed is reused.
    Path("/proc/self/clear_refs").write_text("5")
    before = status("VmRSS")
    reader(given)
    return (status("VmHWM") - before) * 1024 / 1e6


def main():
    table("Reading", "input", "size", "ms", "fastest other, ms", "ratio", "peak MB, each")
    with tempfile.TemporaryDirectory() as folder:
        for name, sizes, make, reader, peers in cases():
            if not any(word in name for word in sys.argv[1:] or [""]):
                continue
            for size in sizes:
                given = make(Path(folder) / "input", size)
                times = best_times({"ours": reader, **peers}, given)
                ours, peer = times.pop("ours"), min(times, key=times.get)
                peaks = (f"{peak_megabytes(each, given):.0f}" for each in (reader, peers[peer]))
                shown = " × ".join(f"{count:,}" for count in np.atleast_1d(size))
                print(
                    f"| {name} | {shown} | {ours * 1000:,.2f} | {times[peer] * 1000:,.2f} ({peer})"
                    f" | {ours / times[peer]:.2f} | {' / '.join(peaks)} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
