"""The widgets in JupyterLab and Chromium: beside a plain FigureWidget, by kind of run, and pressed.

Name tables to get only those: `python benchmarks/widget.py kinds pressed`.
"""

import _measure
import sys
import tempfile
from pathlib import Path
from statistics import median

from browser.lab import chromium, running_lab

HERE = Path(__file__).resolve().parent

SESSIONS, CLICKS = 2, 15
PATHS = f"import sys; sys.path += {[str(HERE), str(HERE.parent / 'tests')]}; import simulated\n"
SETUP = """import phylostep as ps
from phylostep.api.example_data.haplotypes import simulate_haplotypes
def sequences(taxa, sites):
    return ps.simulate(ps.neighbor_joining(simulated.additive(taxa) / 5).tree, sites)
genera, kinds = ["Ursus", "Canis", "Felis"], ["arctos", "rufus", "major", "sylvestris", "borealis"]
species = [f"{genus} {kind}" for genus in genera for kind in kinds]
ps.neighbor_joining(simulated.uniform(4))"""
KINDS = {
    "neighbor joining, 8 taxa": "ps.neighbor_joining(simulated.tree_like(8).round(3))",
    "the same, 15 species": "ps.neighbor_joining(simulated.tree_like(15).round(3), species)",
    "neighbor joining, 5,000": "ps.neighbor_joining(simulated.tree_like(5000))",
    "UPGMA, 8 taxa": "ps.upgma(simulated.tree_like(8).round(3))",
    "UPGMA, 5,000": "ps.upgma(simulated.tree_like(5000))",
    "distances, 6 × 40 sites": "ps.distances(sequences(6, 40), 'jc69')",
    "distances, 1,000 × 10,000": "ps.distances(sequences(1000, 10_000), 'jc69')",
    "100 bootstraps, 8 × 200 sites": "ps.bootstrap(sequences(8, 200), 100)",
    "100 bootstraps, 145 × 2,000": "ps.bootstrap(sequences(145, 2000), 100)",
    "parsimony, 6 × 40 sites": "ps.parsimony(sequences(6, 40))",
    "parsimony, 145 × 2,000": "ps.parsimony(sequences(145, 2000))",
    "Y-STR, 145 samples": "ps.ystr(ps.examples.simulated_haplotypes)",
    "Y-STR, 3,000": "ps.ystr(simulate_haplotypes((1500, 1000, 500)))",
}
CONTENDERS = {
    "phylostep": "import anywidget; from phylostep import neighbor_joining as show",
    "plain": "import anywidget; from _plain_widget import plain_widget as show",
}

# A task posted from an animation frame runs once that frame has been painted.
PAINTED = """
const painted = (isDone) => new Promise((resolve) => {
  const check = () => {
    if (!isDone()) return requestAnimationFrame(check);
    const channel = new MessageChannel();
    channel.port1.onmessage = () => resolve(performance.now());
    channel.port2.postMessage(0);
  };
  requestAnimationFrame(check);
});
const cell = document.querySelectorAll(".jp-Notebook .jp-Cell")[index];
"""
FIRST_PAINT = f"""async (index) => {{ {PAINTED}
  const start = performance.now();
  jupyterapp.commands.execute("notebook:run-cell");
  const isDone = () => cell.querySelector(".phylostep[data-position]") ||
    (cell.querySelector(".widget-html-content td") && cell.querySelector(".scatterlayer .trace"));
  return (await painted(isDone)) - start;
}}"""
CLICK = f"""async ([index, button, to]) => {{ {PAINTED}
  const start = performance.now();
  cell.querySelector(`button[title="${{button}}"]`).click();
  const isDone = () => {{
    const plain = cell.querySelector(".widget-html-content");
    const lines = cell.querySelectorAll(".scatterlayer .js-line").length;
    return cell.querySelector(`[data-position="${{to}}"]`) && (!plain || lines === to);
  }};
  return (await painted(isDone)) - start;
}}"""

JUMP = f"""async ([index, to]) => {{ {PAINTED}
  const [start, slider] = [performance.now(), cell.querySelector("input[aria-label=Step]")];
  slider.value = to;
  slider.dispatchEvent(new Event("input"));
  return (await painted(() => cell.querySelector(`[data-position="${{to}}"]`))) - start;
}}"""
# Keys come by the clock, as from a keyboard, and each is timed from when it was due.
HELD_KEY = f"""async ([index, presses]) => {{ {PAINTED}
  const [root, start] = [cell.querySelector(".phylostep"), performance.now()];
  const [slider, times] = [root.querySelector("input[aria-label=Step]"), []];
  for (let press = 0; press < presses; press++) {{
    const [due, before] = [start + (press * 1000) / 30, slider.value];
    if (due > performance.now()) await new Promise((go) => setTimeout(go, due - performance.now()));
    const key = {{ key: "ArrowRight", repeat: press > 0, bubbles: true }};
    root.dispatchEvent(new KeyboardEvent("keydown", key));
    const to = slider.valueAsNumber;
    if (slider.value !== before)
      times.push(painted(() => Number(root.dataset.position) >= to).then((at) => at - due));
  }}
  return Promise.all(times);
}}"""
ANSWER = f"""async ([index, answer]) => {{ {PAINTED}
  const [root, box] = [".phylostep", ".ps-answer input"].map((each) => cell.querySelector(each));
  const [before, start] = [root.dataset.position, performance.now()];
  box.value = answer;
  box.form.requestSubmit();
  return (await painted(() => root.dataset.position !== before)) - start;
}}"""


def first_paint(notebook, index):
    notebook.select(index)
    notebook.cell(index).evaluate("cell => cell.scrollIntoView()")
    notebook.page.wait_for_timeout(400)
    return notebook.page.evaluate(FIRST_PAINT, index)


def clicks(notebook, index, pause=400, count=CLICKS, position=0):
    """Five steps forward and back, over and over, by default at a lecturer's fastest pace."""
    notebook.cell(index).evaluate("cell => cell.scrollIntoView()")
    times = []
    for click in range(count):
        notebook.page.wait_for_timeout(pause)
        by = -1 if click // 5 % 2 else 1
        position += by
        button = "Next step" if by > 0 else "Previous step"
        times.append(notebook.page.evaluate(CLICK, [index, button, position]))
    return times


def last_position(notebook, index):
    return int(notebook.cell(index).get_by_label("Step", exact=True).get_attribute("max"))


def jump(notebook, index, to):
    notebook.page.wait_for_timeout(300)
    return notebook.page.evaluate(JUMP, [index, to])


def cells(sizes):
    return [f"show(simulated.tree_like({n}, {seed}).round(3))" for seed, n in enumerate(sizes)]


def session(lab, imports):
    notebook = lab.open(PATHS + imports, *cells([8, 8, 50]))
    notebook.run(0)
    figures = {"first paint, first widget (ms)": first_paint(notebook, 1)}
    figures["first paint, later widget (ms)"] = first_paint(notebook, 2)
    figures["click to painted step, 8 taxa (ms)"] = median(clicks(notebook, 2))
    first_paint(notebook, 3)
    figures["click to painted step, 50 taxa (ms)"] = median(clicks(notebook, 3))
    notebook.close()
    return figures


def feedback(lab):
    notebook = lab.open(PATHS + "import students, phylostep as ps; t = ps.practice('nj', 7); t")
    notebook.widget(0)
    times = []
    for _ in range(CLICKS):
        answer = notebook.python("print(students.right_answer(t))")
        notebook.page.wait_for_timeout(200)
        times.append(notebook.page.evaluate(ANSWER, [0, answer]))
    notebook.close()
    return median(times)


def saved_megabytes(lab, imports):
    lab.write_settings({"@jupyter-widgets/jupyterlab-manager/plugin": {"saveState": True}})
    notebook = lab.open(PATHS + imports, *cells([8] * 10))
    notebook.run(0)
    for index in range(1, 11):
        first_paint(notebook, index)
    notebook.command("docmanager:save")
    notebook.close()
    return (lab.folder / notebook.name).stat().st_size / 1e6


def table(title, headings, rows):
    _measure.table(title, *headings)
    for cells in rows:
        _measure.row(*(each if isinstance(each, str) else f"{each:,.0f}" for each in cells))


def beside_plain(lab):
    results = {name: [] for name in CONTENDERS}
    for _ in range(SESSIONS):
        for name, imports in CONTENDERS.items():
            results[name].append(session(lab, imports))
    rows = {
        measure: [median(each[measure] for each in sessions) for sessions in results.values()]
        for measure in results["plain"][0]
    }
    rows["ten widgets, state saved (MB)"] = [saved_megabytes(lab, i) for i in CONTENDERS.values()]
    table(
        "The widget, beside a plain one",
        ["", "phylostep", "plain", "ratio"],
        (
            [measure, f"{ours:,.1f}", f"{theirs:,.1f}", f"{theirs / ours:.1f}×"]
            for measure, (ours, theirs) in rows.items()
        ),
    )
    print(f"\nPractice, 7 taxa: answer to painted reply {feedback(lab):.0f} ms")


def showing(lab, runs):
    """Each run's name and time to first paint, while it is on show. Making it is not timed."""
    notebook = lab.open(PATHS + SETUP, "run")
    notebook.widget(0)
    for name, code in runs.items():
        notebook.select(1)
        notebook.command("notebook:clear-cell-output")
        if trouble := notebook.python(f"run = {code}"):
            print(trouble, file=sys.stderr)
        yield notebook, name, first_paint(notebook, 1)
    notebook.close()


def kinds(lab):
    def rows():
        for notebook, name, first in showing(lab, KINDS):
            last = last_position(notebook, 1)
            places = sorted({last * eighths // 8 for eighths in range(1, 8)} - {0}, reverse=True)
            to_last, *jumps = (jump(notebook, 1, to) for to in [last, *places])
            start = max(min(last // 2, last - 5), 0)
            jump(notebook, 1, start)
            times = clicks(notebook, 1, 250, min(5, last), start)
            yield name, first, median(times), median(jumps), max(jumps), to_last

    headings = ["first paint", "click", "jump", "slowest of 7 jumps", "last step"]
    table("Each kind of run", ["run (ms)", *headings], rows())


def pressed(lab):
    def rows():
        sizes = (8, 25, 60, 145, 5000)
        runs = {f"{n:,}": f"ps.neighbor_joining(simulated.tree_like({n}).round(3))" for n in sizes}
        for notebook, name, _ in showing(lab, runs):
            last = last_position(notebook, 1)
            start, presses = max(last // 2 - 45, 1), min(90, last - 1)
            jump(notebook, 1, start)
            slow = clicks(notebook, 1, 300, 10, start)
            fast = clicks(notebook, 1, 60, 20, start)
            held = sorted(notebook.page.evaluate(HELD_KEY, [1, presses]))
            late, shown = held[len(held) * 9 // 10], f"{len(held)} of {presses}"
            yield name, median(slow), median(fast), median(held), late, shown

    headings = ["click", "fast click", "held key", "its 90th percentile", "repeats that stepped"]
    table("Under a fast hand", ["neighbor joining, taxa (ms)", *headings], rows())


TABLES = {"plain": beside_plain, "kinds": kinds, "pressed": pressed}


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        running_lab(folder, browser) as lab,
    ):
        for name in sys.argv[1:] or TABLES:
            TABLES[name](lab)


if __name__ == "__main__":
    main()
