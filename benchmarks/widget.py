"""The stepper beside a plain Button + HTML table + FigureWidget, in JupyterLab and Chromium."""

import sys
import tempfile
from pathlib import Path
from statistics import median

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "tests"))

from browser.lab import chromium, running_lab  # noqa: E402

SESSIONS, CLICKS = 3, 30
PATHS = f"import sys; sys.path += {[str(HERE), str(HERE.parent / 'tests')]}; import simulated\n"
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
  const isDone = () => cell.querySelector("td") && cell.querySelector(".scatterlayer .trace");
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
    notebook.page.wait_for_timeout(700)
    return notebook.page.evaluate(FIRST_PAINT, index)


def clicks(notebook, index):
    """Five steps forward and back, over and over, at a lecturer's fastest pace."""
    notebook.cell(index).evaluate("cell => cell.scrollIntoView()")
    times, position = [], 0
    for click in range(CLICKS):
        notebook.page.wait_for_timeout(500)
        by = -1 if click // 5 % 2 else 1
        position += by
        button = "Next step" if by > 0 else "Previous step"
        times.append(notebook.page.evaluate(CLICK, [index, button, position]))
    return median(times)


def cells(sizes):
    return [f"show(simulated.tree_like({n}, {seed}).round(3))" for seed, n in enumerate(sizes)]


def session(lab, imports):
    notebook = lab.open(PATHS + imports, *cells([8, 8, 50]))
    notebook.run(0)
    figures = {"first paint, first widget (ms)": first_paint(notebook, 1)}
    figures["first paint, later widget (ms)"] = first_paint(notebook, 2)
    figures["click to painted step, 8 taxa (ms)"] = clicks(notebook, 2)
    first_paint(notebook, 3)
    figures["click to painted step, 50 taxa (ms)"] = clicks(notebook, 3)
    notebook.close()
    return figures


def feedback(lab):
    notebook = lab.open(PATHS + "import students, phylostep as ps; t = ps.practice('nj', 7); t")
    notebook.widget(0)
    times = []
    for _ in range(CLICKS):
        answer = notebook.python("print(students.right_answer(t))")
        notebook.page.wait_for_timeout(300)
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


def main():
    results = {name: [] for name in CONTENDERS}
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        running_lab(folder, browser) as lab,
    ):
        for _ in range(SESSIONS):
            for name, imports in CONTENDERS.items():
                results[name].append(session(lab, imports))
        sizes = [saved_megabytes(lab, imports) for imports in CONTENDERS.values()]
        print(f"practice, 7 taxa: answer to painted reply {feedback(lab):.1f} ms\n")
    rows = {
        measure: [median(each[measure] for each in sessions) for sessions in results.values()]
        for measure in results["plain"][0]
    }
    print(f"{'':42}{'phylostep':>10}{'plain':>10}{'ratio':>8}")
    for measure, (ours, theirs) in (rows | {"ten widgets, state saved (MB)": sizes}).items():
        print(f"{measure:42}{ours:10.1f}{theirs:10.1f}{theirs / ours:7.1f}×")


if __name__ == "__main__":
    main()
