"""Ten simulated students at once on a JupyterHub of its own, set up as docs/jupyterhub.md says.

It needs jupyterhub, and configurable-http-proxy on the PATH. Everything listens on loopback only.
"""

import _measure  # noqa: F401
import contextlib
import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil
from browser.lab import SOURCE, Lab, Notebook, chromium
from classroom import joined
from students import right_answer
from widget import ANSWER, CLICK, table

import phylostep as ps

ROOT = Path(__file__).resolve().parents[1]
STUDENTS = [f"student{number}" for number in range(10)]
GUIDE = (ROOT / "docs/jupyterhub.md").read_text(encoding="utf-8")
LESSON = "03-neighbor-joining.ipynb"
PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
TURNS, SECONDS_A_TURN, PATIENCE_MS = 5, 3, 240_000

RUN_ALL = """async () => {
  const start = performance.now();
  const done = jupyterapp.commands.execute("notebook:run-all-cells");
  const frame = () => new Promise((go) => requestAnimationFrame(go));
  while (!document.querySelector(".phylostep[data-position]")) await frame();
  await frame();
  const first = performance.now() - start;
  await done;
  return first;
}"""
FILL = """(answers) => {
  for (const [place, answer] of Object.entries(answers)) {
    const blank = document.querySelector(`[data-place="${place}"]`);
    if (typeof answer === "string") {
      blank.value = answer;
      blank.dispatchEvent(new Event("input", { bubbles: true }));
    } else {
      const buttons = () => [...document.querySelectorAll(`[data-place="${place}"] button`)];
      for (const name of answer) buttons().find((each) => each.textContent === name).click();
    }
  }
}"""


def free_addresses(count):
    with contextlib.ExitStack() as stack:
        sockets = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [f"http://127.0.0.1:{each.getsockname()[1]}" for each in sockets]


def set_up_course(folder):
    homework = ps.problem_set("upgma", 4, students=STUDENTS, seed=1)
    homework.save(folder / "week3", "ipynb")
    shutil.copytree(ROOT / "notebooks", folder / "course/lessons")
    shutil.copytree(folder / "week3/students", folder / "course/homework/week3")
    (script,) = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
    (folder / "etc").mkdir()
    (folder / "etc/jupyter_server_config.py").write_text(
        script.replace("/srv/course", str(folder / "course"))
    )
    Lab(folder, None, "", "").write_settings()
    return homework


@contextlib.contextmanager
def running_hub(folder, password):
    public, private, proxy = free_addresses(3)
    config = {
        "JupyterHub": {
            "bind_url": public,
            "hub_bind_url": private,
            "authenticator_class": "dummy",
            "spawner_class": "simple",
        },
        "ConfigurableHTTPProxy": {"api_url": proxy},
        "Authenticator": {"allowed_users": STUDENTS},
        "DummyAuthenticator": {"password": password},
        "SimpleLocalProcessSpawner": {"home_dir_template": str(folder / "home/{username}")},
        "Spawner": {
            "ip": "127.0.0.1",
            "http_timeout": PATIENCE_MS // 1000,
            "args": [
                "--allow-root",
                "--LabApp.expose_app_in_browser=True",
                "--LabApp.extension_manager=readonly",
            ],
            "environment": {
                "PATH": PATH,
                "PYTHONPATH": str(SOURCE),
                "JUPYTER_CONFIG_PATH": str(folder / "etc"),
                "JUPYTERLAB_SETTINGS_DIR": str(folder / "settings"),
            },
        },
    }
    (folder / "hub.json").write_text(json.dumps(config))
    log = folder / "hub.log"
    with log.open("w") as output:
        hub = psutil.Popen(
            [sys.executable, "-m", "jupyterhub", "-f", "hub.json"],
            cwd=folder,
            env=os.environ | {"PATH": PATH},
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while "JupyterHub is now running" not in log.read_text():
            if hub.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"JupyterHub did not start:\n{log.read_text()}")
            time.sleep(0.2)
        yield hub, public
    finally:
        started = [hub, *hub.children(recursive=True)] if hub.poll() is None else []
        for process in started[:1]:
            process.terminate()
        for process in psutil.wait_procs(started, timeout=40)[1]:
            process.kill()


def log_in(browser, url, student, password):
    page = browser.new_context(viewport={"width": 1000, "height": 700}).new_page()
    page.set_default_timeout(PATIENCE_MS)
    page.goto(f"{url}/hub/login?next=/hub/user-redirect/lab/tree/{LESSON}")
    page.locator("[name=username]").fill(student)
    page.locator("[name=password]").fill(password)
    page.locator("[type=submit]").click(no_wait_after=True)
    return Notebook(None, page, LESSON)


def together(notebooks, script, argument=None, spread=0):
    """Starts a script in every page, evenly over `spread` seconds, and gives what each returns."""
    for place, notebook in enumerate(notebooks):
        notebook.page.evaluate(
            f"""([argument, wait]) => {{
              const due = new Promise((go) => setTimeout(go, wait));
              const late = new Promise((_, fail) => AbortSignal.timeout({PATIENCE_MS})
                .addEventListener("abort", () => window.outcome === outcome && fail("No reply")));
              const outcome = Promise.race([due.then(() => ({script})(argument)), late]);
              window.outcome = outcome;
            }}""",
            [argument, 1000 * spread * place / len(notebooks)],
        )
    return [notebook.page.evaluate("window.outcome") for notebook in notebooks]


def scroll_to(notebooks, selector):
    """Gives the number of the cell."""
    script = """async (selector) => {
      const cell = document.querySelector(selector).closest(".jp-Cell");
      cell.scrollIntoView();
      while (!cell.querySelector("[data-position]")) await new Promise((go) => setTimeout(go, 100));
      return [...document.querySelectorAll(".jp-Notebook .jp-Cell")].indexOf(cell);
    }"""
    for notebook in notebooks:
        notebook.page.wait_for_selector(selector, state="attached")
    return together(notebooks, script, selector)[0]


def megabytes(hub):
    """For each student, the resident memory of their server, and of its kernels."""
    servers = [each for each in hub.children() if "singleuser" in " ".join(each.cmdline())]
    return [
        [sum(each.memory_info().rss for each in group) / 1e6 for group in ([one], one.children())]
        for one in servers
    ]


def lesson(notebooks):
    yield "Run All to first painted widget, all at once (ms)", together(notebooks, RUN_ALL)
    cell = scroll_to(notebooks, ".ps-answer")
    tutor, replies = ps.practice("nj", taxa=4, difficulty="easy"), []
    for _ in range(TURNS):
        answer = right_answer(tutor)
        tutor.answer(answer)
        replies += together(notebooks, ANSWER, [cell, answer], SECONDS_A_TURN)
    yield f"answer to painted reply, each every {SECONDS_A_TURN} s (ms)", replies
    answer = right_answer(tutor)
    yield "the same, all at once (ms)", together(notebooks, ANSWER, [cell, answer])
    cell, clicks = scroll_to(notebooks, ".ps-transport"), []
    for to in range(1, TURNS + 1):
        clicks += together(notebooks, CLICK, [cell, "Next step", to], SECONDS_A_TURN)
    yield f"click to painted step, each every {SECONDS_A_TURN} s (ms)", clicks


def do_homework(notebooks, homework):
    for notebook in notebooks:
        notebook.command("docmanager:open", path="week3.ipynb")
    for notebook in notebooks:
        notebook.wait_for_kernel()
    together(
        notebooks, "async () => { await jupyterapp.commands.execute('notebook:run-all-cells'); }"
    )
    for student, notebook in zip(STUDENTS, notebooks, strict=True):
        notebook.page.wait_for_selector(".ps-homework")
        notebook.page.evaluate(FILL, joined(homework[student].matrix, "upgma"))
    for notebook in notebooks:
        notebook.page.get_by_text("15 of 15 answered. Saved beside").wait_for()


def collect(folder):
    (command,) = re.findall(r"^find .*", GUIDE, re.MULTILINE)
    (folder / "submissions").mkdir()
    subprocess.run(command.replace("/home", "home"), shell=True, cwd=folder, check=True)
    return folder / "submissions"


def trial(folder, browser):
    homework, password = set_up_course(folder), secrets.token_hex(16)
    with running_hub(folder, password) as (hub, url):
        start = time.monotonic()
        notebooks = [log_in(browser, url, student, password) for student in STUDENTS]
        for notebook in notebooks:
            notebook.page.wait_for_selector(".jp-Notebook")
            notebook.wait_for_kernel()
        ready = time.monotonic() - start
        figures = dict(lesson(notebooks))
        figures["a student's server (MB)"], figures["the lesson's kernel (MB)"] = zip(
            *megabytes(hub), strict=True
        )
        do_homework(notebooks, homework)
        figures["a student in all, with homework open too (MB)"] = list(map(sum, megabytes(hub)))
        errors = [error for notebook in notebooks for error in notebook.errors]
        for notebook in notebooks:
            notebook.page.context.close()
    marks = homework.grade(collect(folder))
    table(
        "JupyterHub",
        [f"{len(STUDENTS)} students on one hub", "median", "worst"],
        ([name, median(values), max(values)] for name, values in figures.items()),
    )
    full = sum(marks[student].points == 10 for student in STUDENTS)
    print(f"All had logged in and had a kernel after {ready:.0f} s.")
    print(f"{full} had full marks for their homework, and their pages had {len(errors)} errors.")
    print(*sorted({error.splitlines()[0] for error in errors}), "", sep="\n")


def main():
    if not shutil.which("configurable-http-proxy", path=PATH):
        print("The hub was not tried. It needs: npm install -g configurable-http-proxy\n")
        return
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        trial(Path(folder), browser)


if __name__ == "__main__":
    main()
