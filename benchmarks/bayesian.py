"""Bayesian inference beside MrBayes, with the same model and prior.

    python benchmarks/bayesian.py [ALIGNMENT]

It needs MrBayes, as `mb`. Without a file of DNA it uses the seven mammals of `ps.examples`.
"""

import re
import subprocess
import sys
import tempfile
import time
from _measure import row, table
from pathlib import Path

import phylostep as ps

GENERATIONS = 150_000
MODELS = {
    "jc69": "lset nst=1; prset statefreqpr=fixed(equal);",
    "gtr+g": "lset nst=6 rates=gamma; prset statefreqpr=fixed(empirical) shapepr=exponential(1);",
}


def mrbayes(alignment, model):
    """Each split's support, the least effective sample size of both runs together, and seconds."""
    rows = "\n".join(f"t{at} {each}" for at, each in enumerate(alignment.sequences.values()))
    script = f"""#NEXUS
        begin data; dimensions ntax={len(alignment)} nchar={alignment.n_sites};
        format datatype=dna gap=- missing=?; matrix
        {rows}
        ; end;
        begin mrbayes; set autoclose=yes nowarn=yes seed=1 swapseed=1; {MODELS[model]}
        prset brlenspr=unconstrained:exponential(10);
        mcmc ngen={GENERATIONS} nchains=1 samplefreq=50; sump; sumt minpartfreq=0; end;"""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "run").write_text(script)
        done = subprocess.run(["mb", "run"], cwd=folder, check=True, capture_output=True, text=True)
        parts, found, numbers = (
            [line.split() for line in Path(folder, f"run.{name}").read_text().splitlines()[2:]]
            for name in ("parts", "tstat", "pstat")
        )
    splits = {
        name: int(stars[::-1].replace("*", "1").replace(".", "0"), 2) for name, stars in parts
    }
    supports = {splits[name]: 100 * float(share) for name, _, share, *_ in found}
    seconds = float(re.search(r"Analysis used ([\d.]+) seconds", done.stdout)[1])
    return supports, min(2 * float(each[7]) for each in numbers), seconds


def main():
    alignment = ps.read_alignment(sys.argv[1]) if sys.argv[1:] else ps.examples.mitochondrial_dna
    title = f"{len(alignment)} taxa × {alignment.n_sites:,} sites, in seconds of CPU"
    theirs = f"MrBayes, {GENERATIONS:,} generations"
    table(title, "model", "rounds", "ours", "least ESS", theirs, "least ESS", "widest gap, points")
    for model in MODELS:
        start = time.process_time()
        run = ps.bayesian(alignment, model)
        seconds, tally = time.process_time() - start, run.steps.tally
        assert run.converged
        ours = {tally.samples.splits[at]: tally.support[at] for at in tally.inner}
        supports, size, their_seconds = mrbayes(alignment, model)
        gap = max(abs(ours.get(each, 0) - supports.get(each, 0)) for each in ours | supports)
        least = min(run.effective_sizes.values())
        row(model, tally.samples.rounds, seconds, least, their_seconds, size, gap)


if __name__ == "__main__":
    main()
