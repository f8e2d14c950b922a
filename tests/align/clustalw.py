"""Writes clustalw.json: the share of homologous pairs that ClustalW 2.1 recovers from each family.

Usage, with ClustalW installed: PYTHONPATH=tests python tests/align/clustalw.py
"""

import json
import subprocess
import tempfile
from pathlib import Path

from align.indels import family
from Bio import SeqIO

FIGURES = Path(__file__).with_suffix(".json")
TAXA = 12
LENGTHS = {"dna": 500, "protein": 300}
DEPTHS = [("dna", depth) for depth in (0.05, 0.15, 0.3, 0.5)]
DEPTHS += [("protein", depth) for depth in (0.2, 0.5, 0.9, 1.4)]
# The scores were chosen on seeds 1 to 3.
SEEDS = (101, 102, 103)
COMMANDS = {
    "ClustalW": "clustalw -infile=in.fasta -outfile=out.fasta -output=fasta -quiet",
    "Clustal Omega": "clustalo -i in.fasta -o out.fasta --threads 1",
    "MAFFT": "mafft --quiet in.fasta > out.fasta",
}


def families(kind, depth, seeds=SEEDS):
    return [family(kind, TAXA, LENGTHS[kind], depth, seed) for seed in seeds]


def aligned_by(program, sequences):
    with tempfile.TemporaryDirectory() as folder:
        fasta = "".join(f">{name}\n{text}\n" for name, text in sequences.items())
        Path(folder, "in.fasta").write_text(fasta)
        subprocess.run(COMMANDS[program], shell=True, cwd=folder, check=True, capture_output=True)
        with Path(folder, "out.fasta").open() as file:
            return {each.id: str(each.seq) for each in SeqIO.parse(file, "fasta")}


if __name__ == "__main__":
    figures = {
        f"{kind} {depth}": [
            round(each.recovered(aligned_by("ClustalW", each.sequences)), 5)
            for each in families(kind, depth)
        ]
        for kind, depth in DEPTHS
    }
    lines = (f"  {json.dumps(name)}: {shares}" for name, shares in figures.items())
    FIGURES.write_text("{\n" + ",\n".join(lines) + "\n}\n")
