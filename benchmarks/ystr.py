"""The Y-STR pipeline against the same job glued from libraries, and its sliders in JupyterLab."""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
import skbio
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import DBSCAN
from sklearn.manifold import MDS
from threadpoolctl import threadpool_limits

import phylostep as ps
from phylostep.methods.ystr.simulation import simulate_haplotypes

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))
from browser.lab import chromium, running_lab  # noqa: E402
from browser.stepper import go_to  # noqa: E402

REAL = ROOT.parent / "shared/files/haplotypes/haplogroup_g_322.csv"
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


def compare(name, path, repeats):
    run = ps.ystr(path)
    d, settings = run.matrix.values, run.settings
    radius = np.sqrt(-np.log(settings["eps1"])) * d.max() / settings["k"]
    fewest = int(np.ceil(settings["eps2"] * (d <= radius).sum(axis=1).max()))
    weights = run.weights["weight"].to_numpy()
    jobs = {"ours": lambda: ours(path), "glued": lambda: glued(path, weights, radius, fewest)}
    times, stress, pairs = {job: [] for job in jobs}, {}, squareform(d)
    for _ in range(repeats):
        for job, work in jobs.items():
            start = time.process_time()
            points = work()[0]
            times[job].append(time.process_time() - start)
            stress[job] = np.linalg.norm(pdist(points) - pairs) / np.linalg.norm(pairs)
    mine, theirs = min(times["ours"]), min(times["glued"])
    print(
        f"{name:<28}{mine:8.3f} s against{theirs:8.3f} s: {theirs / mine:4.1f} times as fast;"
        f" stress {stress['ours']:.5f} against {stress['glued']:.5f}"
    )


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
            print(f"slider {label} ({where}): median {median(times):.0f} ms, most {max(times):.0f}")
        notebook.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        for title, table in tables(scratch):
            with threadpool_limits(1):
                compare(title, table, repeats=1 if title.startswith("3,000") else 9)
        sliders(scratch, REAL if REAL.exists() else scratch / "simulated_322.csv")
