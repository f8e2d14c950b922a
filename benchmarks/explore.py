"""From a click on a handled tree until the next tree's first paint, in JupyterLab and Chromium."""

import _measure
import tempfile
from statistics import median

from browser.lab import chromium, running_lab

TREES = {
    "9 vertebrates, 11 traits": "ps.explore(e.vertebrate_tree, e.vertebrate_traits)",
    "7 mammals, DNA": "ps.explore(ps.upgma(e.mitochondrial_dna), e.mitochondrial_dna)",
}
CLICKS = """async (widget) => {
    const times = [];
    for (let click = 0; click < 15; click++) {
        const [before, start] = [widget.dataset.position, performance.now()];
        const fork = widget.querySelector('[aria-label^="Rotate the"]');
        fork.dispatchEvent(new MouseEvent("click", { bubbles: true }));
        while (widget.dataset.position === before) await new Promise(requestAnimationFrame);
        await new Promise((painted) => setTimeout(painted));
        times.push(performance.now() - start);
        await new Promise((rested) => setTimeout(rested, 700));
    }
    return times;
}"""

if __name__ == "__main__":
    _measure.table("A move", "tree", "median, ms", "longest, ms")
    cells = [f"import phylostep as ps; e = ps.examples; {code}" for code in TREES.values()]
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        running_lab(folder, browser) as lab,
    ):
        notebook = lab.open(*cells)
        for cell, name in enumerate(TREES):
            widget = notebook.widget(cell)
            widget.get_by_role("button", name="Rotate", exact=True).click()
            times = widget.evaluate(CLICKS)
            _measure.row(name, float(median(times)), float(max(times)))
        notebook.close()
