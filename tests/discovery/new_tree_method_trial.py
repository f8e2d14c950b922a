"""Run by test_new_folders.py, in a copy of the package to which ladder has been added."""

import sys
from pathlib import Path

import phylostep as ps
from phylostep.api.app import Selection
from phylostep.cli import main

# Only the first site puts a and b ahead of c in G, and 1 − (3/4)⁴ of resamples have it.
SEQUENCES = ">a\nGATT\n>b\nGTAA\n>c\nTAAA\n"


def trial(folder):
    support = ps.bootstrap(ps.ladder(SEQUENCES, "G"), 500)
    ((group, per_cent),) = support.support.values
    assert group == ("a", "b")
    assert abs(per_cent - 68.4) < 5
    support.save(folder / "support.json")
    assert ps.load(folder / "support.json").tree.to_newick() == support.tree.to_newick()
    assert ps.bootstrap(SEQUENCES, 5, method="ladder").support.group[0] == ("b", "c")

    selection = Selection()
    for pick in [("source", "Five short sequences"), ("tool", "Ladder"), ("link", "bootstrap")]:
        selection.pick(*pick)
    assert selection.start().steps.settings.method == "ladder"

    (folder / "dna.fasta").write_text(SEQUENCES)
    (folder / "expected.nwk").write_text(support.tree.to_newick() + "\n")
    assert main(["ladder", str(folder / "dna.fasta"), "--base", "G", "--bootstrap", "500"]) == 0


if __name__ == "__main__":
    trial(Path(sys.argv[1]))
