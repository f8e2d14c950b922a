"""From a move of a dragged branch until its tree, score and curve are painted, in JupyterLab."""

import _measure
import tempfile
from random import Random
from statistics import median

from browser.lab import chromium, running_lab
from browser.stepper import press
from random_trees import random_newick

RUNS = {
    "4 taxa, 10 sites, JC69": "ps.likelihood(e.ape_tree, e.ape_dna_excerpt)",
    "12 taxa, 900 simulated sites, GTR+G": (
        f"tree = {random_newick(Random(1), 12, (0.03, 0.05, 0.1, 0.2))!r}\n"
        "ps.likelihood(tree, ps.simulate(tree, 900, seed=2), 'gtr+g')"
    ),
}
MOVES = 30
DRAG = """async (widget, [x, moves]) => {
    const score = () => widget.querySelector(".ps-tree .ps-caption").textContent;
    const times = [];
    for (let move = 0; move < moves; move++) {
        const [before, start] = [score(), performance.now()];
        const event = new PointerEvent("pointermove", { clientX: x + 16 * (1 + (move % 4)) });
        widget.querySelector(".ps-grips").dispatchEvent(event);
        while (score() === before) {
            if (performance.now() - start > 5000) throw new Error(`Move ${move} changed nothing.`);
            await new Promise(requestAnimationFrame);
        }
        await new Promise((painted) => setTimeout(painted));
        times.push(performance.now() - start);
        await new Promise((rested) => setTimeout(rested, 50));
    }
    return times;
}"""


def processor_ms(notebook, session):
    """Of the kernel and of the page. Unlike elapsed time, a busy machine adds little to it."""
    metrics = session.send("Performance.getMetrics")["metrics"]
    page = next(each["value"] for each in metrics if each["name"] == "ThreadTime")
    return 1000 * float(notebook.python("import time; print(time.process_time())")), 1000 * page


if __name__ == "__main__":
    columns = "median, ms", "longest, ms", "kernel's CPU, ms", "page's CPU, ms"
    _measure.table("A dragged branch", "run", *columns)
    cells = [f"import phylostep as ps; e = ps.examples\n{code}" for code in RUNS.values()]
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        running_lab(folder, browser) as lab,
    ):
        notebook = lab.open(*cells)
        mouse, session = notebook.page.mouse, notebook.page.context.new_cdp_session(notebook.page)
        session.send("Performance.enable")
        for cell, name in enumerate(RUNS):
            widget = notebook.widget(cell)
            press(widget, "Last step")
            grip = widget.locator(".ps-held")
            grip.hover()
            box = grip.bounding_box()
            mouse.down()
            before = processor_ms(notebook, session)
            times = widget.evaluate(DRAG, [box["x"] + box["width"] / 2, MOVES])
            used = zip(before, processor_ms(notebook, session), strict=True)
            mouse.up()
            each = [(end - start) / MOVES for start, end in used]
            _measure.row(name, float(median(times)), float(max(times)), *each)
        notebook.close()
