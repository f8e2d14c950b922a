"""Sizes of saved files, and the CPU time to write them. Large matrices are simulated."""

import sys
import tempfile
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import simulated

import phylostep as ps


def nj(taxa):
    return ps.neighbor_joining(simulated.tree_like(taxa))


CASES = [
    ("neighbor joining, 5 taxa", lambda: ps.neighbor_joining(ps.examples.wikipedia_nj), "html svg"),
    ("parsimony, 6 taxa", lambda: ps.parsimony(ps.examples.local_optimum), "html"),
    ("Y-STR, 145 samples", lambda: ps.ystr(ps.examples.simulated_haplotypes), "html json"),
    ("neighbor joining, 100 taxa", lambda: nj(100), "html json"),
    ("neighbor joining, 400 taxa", lambda: nj(400), "html"),
    ("neighbor joining, 2,000 taxa", lambda: nj(2000), "html svg json"),
    ("tutor, neighbor joining, 5 taxa", lambda: ps.practice("nj"), "html"),
    ("tutor, neighbor joining, 12 taxa", lambda: nj(12).practice(), "html"),
]

with tempfile.TemporaryDirectory() as folder:
    for number, (title, make, suffixes) in enumerate(CASES):
        run = make()
        for suffix in suffixes.split():
            path, start = Path(folder, f"{number}.{suffix}"), time.process_time()
            try:
                run.save(path)
                size = f"{path.stat().st_size / 1e6:.2f} MB"
            except ps.InputError:
                size = "refused"
            print(f"| {title} | .{suffix} | {size} | {time.process_time() - start:.2f} s |")
            if suffix == "json":
                start = time.process_time()
                ps.load(path)
                print(f"| {title} | `ps.load` | | {time.process_time() - start:.2f} s |")
