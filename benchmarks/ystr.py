"""The Y-STR pipeline against the same job glued from libraries, and its sliders in JupyterLab."""

import tempfile
from _measure import row, seconds, speed, table
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
import skbio
from browser.lab import chromium, running_lab
from browser.stepper import go_to
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import DBSCAN
from sklearn.manifold import MDS
from threadpoolctl import threadpool_limits

import phylostep as ps
from phylostep.api.example_data.haplotypes import simulate_haplotypes

REAL = Path(__file__).resolve().parents[2] / "shared/files/haplotypes/haplogroup_g_322.csv"
DRAG = """async (slider, stops) => {
    const controls = slider.closest(".ps-controls");
    const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const times = [];
    for (const stop of stops) {
        const start = performance.now();
        slider.value = stop;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        while (controls.ariaBusy === "true") await new Promise((done) => setTimeout(done));
        await frame();
        times.push(performance.now() - start);
        await new Promise((done) => setTimeout(done, 300));
    }
    return times;
}"""


def ours(path):
    run = ps.ystr(path)
    return run.mds.coordinates.to_numpy(), run.clusters, run.trees


def glued(path, weights, radius, fewest):
    """It is given the weights and DBSCAN's settings, which ours has to work out."""
    repeats = pd.read_csv(path).select_dtypes("number")
    if "DYS389II" in repeats:
        repeats["DYS389II"] -= repeats["DYS389I"]
    d = squareform(pdist(repeats, "cityblock", w=weights))
    points = MDS(metric="precomputed", init="classical_mds").fit_transform(d)
    clusters = DBSCAN(radius, min_samples=fewest, metric="precomputed").fit_predict(d)
    groups = (np.flatnonzero(clusters == number) for number in range(clusters.max() + 1))
    trees = [skbio.tree.nj(skbio.DistanceMatrix(d[np.ix_(g, g)])) for g in groups if len(g) > 2]
    return points, clusters, trees


def compare(name, path):
    run = ps.ystr(path)
    d, settings = run.matrix.values, run.settings
    radius = np.sqrt(-np.log(settings["eps1"])) * d.max() / settings["k"]
    fewest = int(np.ceil(settings["eps2"] * (d <= radius).sum(axis=1).max()))
    weights = run.weights["weight"].to_numpy()
    jobs = partial(ours, path), partial(glued, path, weights, radius, fewest)
    pairs = squareform(d)
    stresses = [np.linalg.norm(pdist(work()[0]) - pairs) / np.linalg.norm(pairs) for work in jobs]
    mine, theirs = map(seconds, jobs)
    row(name, mine, theirs, speed(mine, theirs), *(f"{stress:.5f}" for stress in stresses))


def tables(folder):
    for sizes in ((200, 80, 42), (1200, 800, 500, 300, 200)):
        path = folder / f"simulated_{sum(sizes)}.csv"
        simulate_haplotypes(sizes, seed=1).to_pandas().to_csv(path)
        yield f"{sum(sizes):,} simulated", path
    if REAL.exists():
        yield "322 real", REAL
        random = np.random.default_rng(1)
        repeats = (
            pd.read_csv(REAL).select_dtypes("number").sample(3000, replace=True, random_state=1)
        )
        repeats += random.choice([-1, 0, 1], repeats.shape, p=[0.03, 0.94, 0.03])
        repeats[["DYS385a", "DYS385b"]] = np.sort(repeats[["DYS385a", "DYS385b"]])
        repeats.to_csv(folder / "resampled.csv", index=False)
        yield "3,000 mutated from the real", folder / "resampled.csv"


def sliders(folder, path):
    with chromium() as browser, running_lab(folder, browser) as lab:
        notebook = lab.open(f"import phylostep as ps\nrun = ps.ystr({str(path)!r})\nrun")
        widget = notebook.widget(0)
        for method, chapter, label, stops in (
            ("farthest-first", -1, "a", range(65, 35, -3)),
            ("fcm", -1, "c", range(11)),
            ("fn-dbscan", -1, "k", range(50, 80, 3)),
            ("fn-dbscan", 0, "FN-DBSCAN k", range(50, 80, 3)),
        ):
            code = f"run.set(clustering={method!r}); print(run.steps.chapters['Compare'])"
            go_to(widget, int(notebook.python(code)) + chapter)
            times = widget.get_by_role("slider", name=label, exact=True).evaluate(DRAG, [*stops])
            where = "three maps" if chapter == 0 else "one map"
            row(label, where, f"{median(times):.0f}", f"{max(times):.0f}")
        notebook.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        columns = "samples", "ours", "glued", "speed", "our stress", "its stress"
        table("From a Y-STR table to trees, in seconds", *columns)
        with threadpool_limits(1):
            for title, path in tables(scratch):
                compare(title, path)
        table("From a slider to the painted step, in ms", "slider", "moves", "median", "most")
        sliders(scratch, REAL if REAL.exists() else scratch / "simulated_322.csv")
