"""Run by test_new_folders.py, in a copy of the package to which ward.py has been added."""

import sys
from pathlib import Path

import numpy as np
import openpyxl
import pypdf
from frames import assert_every_line_is_true
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import pdist, squareform
from students import answer_rightly

import phylostep as ps
from phylostep.cli import main
from phylostep.stepping.discovery import every_method


def trial(folder):
    for taxa in (60, 6):
        points = np.random.default_rng(taxa).integers(0, 50 * taxa, (taxa, 3))
        run = ps.ward(squareform(pdist(points, "sqeuclidean")))
        assert np.allclose(squareform(run.tree.distances()), cophenet(linkage(points, "ward")) ** 2)
    assert_every_line_is_true(run)

    for suffix in ("nwk", "html", "svg", "pdf", "xlsx", "json"):
        run.save(folder / f"ward.{suffix}")
    assert ps.load(folder / "ward.json").tree.to_newick() == run.tree.to_newick()
    assert "n(m)" in pypdf.PdfReader(folder / "ward.pdf").pages[0].extract_text()
    assert "n(m)" in [
        cell.value for cell in openpyxl.load_workbook(folder / "ward.xlsx").active["B"]
    ]

    for practice in (run.practice(), ps.practice("ward", seed=1)):
        practice.save(folder / "practice.html")
        answer_rightly(practice)
        assert practice.question is None

    homework = ps.problem_set("ward", students=["ana", "ben"], seed=1)
    homework.save(folder / "week", ["html", "xlsx", "pdf", "moodle"])
    assert homework["ana"].matrix.values.tolist() != homework["ben"].matrix.values.tolist()

    assert len(ps.bootstrap(ps.examples.lakshman_five_sequences, 10, method="ward").support) == 3
    assert "Ward's method" in [method.title for method in every_method()]
    run.matrix.to_pandas().to_csv(folder / "distances.csv")
    assert main(["ward", str(folder / "distances.csv")]) == 0


if __name__ == "__main__":
    trial(Path(sys.argv[1]))
