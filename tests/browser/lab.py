"""A real JupyterLab on loopback, and notebooks in it driven through Chromium."""

import contextlib
import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
from itertools import count
from pathlib import Path
from urllib.request import urlopen

import nbformat
from playwright.sync_api import expect, sync_playwright

SOURCE = Path(__file__).resolve().parents[2] / "src"
COMMAND = ["env", f"PYTHONPATH={SOURCE}", sys.executable, "-c"]
COMMAND += ["from phylostep.cli import main; main()"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
}
# Otherwise every server and every page starts Node, to look for what no test needs.
NO_SEARCHES = [
    "--LanguageServerManager.autodetect=False",
    "--ServerApp.tornado_settings={'page_config_data': {'buildCheck': False}}",
]
SAVE_WIDGETS = "@jupyter-widgets/jupyterlab-manager:saveWidgetState"
STOP_CLOCK = "{ const now = Date.now(); window.realNow = Date.now; Date.now = () => now; }"
STARTED = re.compile(r"(?:running at|URL).*?http://[\w.]+:(\d+)\D", re.DOTALL)
expect.set_options(timeout=30_000)


def chromium_path(program="chromium"):
    """None means the browser that Playwright installed for itself."""
    return os.environ.get("CHROMIUM") or shutil.which(program) or shutil.which("chromium")


def until(page, condition):
    """Waits for what a page cannot show, as long as `expect` would."""
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "It did not happen."
        page.wait_for_timeout(50)


def first_view(within):
    """That of the first output with a widget, which need not be the first to be drawn.

    A progress bar that has closed leaves a hidden output.
    """
    output = within.locator(".jp-OutputArea-output.lm-Panel:not(.lm-mod-hidden)").first
    return output.locator(".phylostep[data-position]").first


class Notebook:
    def __init__(self, lab, page, name):
        self.lab, self.page, self.name = lab, page, name
        self.errors, self.requests = [], []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", lambda request: self.requests.append(request.url))

    def wait_for_kernel(self):
        self.page.wait_for_function(
            """() => {
                const panel = window.jupyterapp?.shell.currentWidget;
                const kernel = panel?.sessionContext?.session?.kernel;
                return panel?.context?.isReady && kernel?.status === "idle";
            }""",
            timeout=90_000,
        )

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }",
            [name, arguments],
        )

    def cell(self, index):
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index)

    def select(self, index):
        self.page.evaluate(
            "index => { jupyterapp.shell.currentWidget.content.activeCellIndex = index; }", index
        )

    def run(self, index):
        self.select(index)
        self.command("notebook:run-cell")
        return self.cell(index)

    def widget(self, index):
        """Run a cell, and return its first stepper once that is drawn."""
        widget = first_view(self.run(index))
        expect(widget).to_be_visible()
        return widget

    def python(self, code):
        """What `code` prints, run in the notebook's kernel without touching any cell."""
        return self.page.evaluate(
            """async (code) => {
                const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
                const future = kernel.requestExecute({ code, store_history: false });
                let printed = "";
                future.onIOPub = ({ content }) => {
                    printed += content.text ?? content.evalue ?? "";
                };
                await future.done;
                return printed.trim();
            }""",
            code,
        )

    def restart(self):
        self.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        self.wait_for_kernel()

    def reload(self, save=True):
        """The page's clock stands still until its widgets are back.

        ipywidgets looks for a widget for two seconds. If that comes between its last look and its
        giving up, as on a busy machine it may, the output says "model not found" for good.
        """
        if save:
            self.command("docmanager:save")
        with self.page.add_init_script(STOP_CLOCK):
            self.page.reload()
        self.wait_for_kernel()
        expect(self.page.get_by_text("Loading widget...")).to_have_count(0)
        self.page.evaluate("() => { Date.now = realNow; }")

    def save_widgets_too(self):
        self.command(SAVE_WIDGETS)
        self.page.wait_for_function("name => jupyterapp.commands.isToggled(name)", arg=SAVE_WIDGETS)

    def use_dark_theme(self):
        self.command("apputils:change-theme", theme="JupyterLab Dark")
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def faults(self):
        """What the page threw, and what it asked of other hosts."""
        own = (self.lab.url, "blob:", "data:")
        return self.errors + [url for url in self.requests if not url.startswith(own)]

    def close(self):
        self.page.evaluate(
            """async () => {
                await jupyterapp.serviceManager.sessions.shutdownAll();
            }"""
        )
        self.page.context.close()
        shutil.rmtree(self.lab.folder / "settings", ignore_errors=True)
        self.lab.write_settings()


class Lab:
    def __init__(self, folder, browser, url, token):
        self.folder, self.browser, self.url, self.token = folder, browser, url, token
        self.numbers = count()

    @property
    def log(self):
        return (self.folder / "server.log").read_text()

    def ask(self, path, posted=None):
        body = posted and json.dumps(posted).encode()
        with urlopen(f"{self.url}{path}?token={self.token}", body) as reply:
            return json.load(reply)

    def write_settings(self, extra=None):
        for plugin, settings in (SETTINGS | (extra or {})).items():
            path = self.folder / f"settings/{plugin}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(settings))

    def write_notebook(self, cells):
        name = f"notebook-{next(self.numbers)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return name

    def open(self, *cells, **options):
        """A new notebook with these code cells, not yet run."""
        return self.open_file(self.write_notebook(cells), **options)

    def open_file(self, name, width=1280, height=1000, **context):
        viewport = {"width": width, "height": height}
        page = self.browser.new_context(viewport=viewport, **context).new_page()
        opened = Notebook(self, page, name)
        workspace = f"space-{next(self.numbers)}"
        page.goto(f"{self.url}lab/workspaces/{workspace}/tree/{name}?token={self.token}")
        opened.wait_for_kernel()
        page.evaluate("() => jupyterapp.shell.collapseLeft()")
        return opened


class SharedTab:
    """Opens one notebook after another in the same page, since JupyterLab is slow to load.

    Each has a new kernel and empty storage.
    """

    def __init__(self, lab):
        self.lab, self.notebook = lab, None

    def open_file(self, name, width=1280, height=1000):
        if self.notebook is None:
            self.notebook = self.lab.open_file(name, width, height)
        else:
            self.notebook.name = name
            self.notebook.page.set_viewport_size({"width": width, "height": height})
            self.notebook.command("docmanager:open", path=name)
            self.notebook.wait_for_kernel()
        return self.notebook

    def clear(self):
        """Closes the notebook. If that fails, the next one gets a new page."""
        notebook, self.notebook = self.notebook, None
        notebook.page.mouse.move(0, 0)
        notebook.page.evaluate(
            """async (saveWidgets) => {
                const { commands } = jupyterapp;
                if (commands.isToggled(saveWidgets)) await commands.execute(saveWidgets);
                if (document.fullscreenElement) await document.exitFullscreen();
                for (const panel of [...jupyterapp.shell.widgets("main")]) panel.dispose();
                await jupyterapp.serviceManager.sessions.shutdownAll();
                localStorage.clear();
                sessionStorage.clear();
            }""",
            SAVE_WIDGETS,
        )
        notebook.errors.clear()
        notebook.requests.clear()
        self.notebook = notebook


@contextlib.contextmanager
def chromium(program="chromium"):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(program), args=QUIET)


def own_environment(folder):
    """Runs this checkout, and keeps a server's settings and state in `folder`."""
    return os.environ | {
        "PYTHONPATH": str(SOURCE),
        "JUPYTER_RUNTIME_DIR": str(folder / "runtime"),
        "JUPYTER_CONFIG_DIR": str(folder / "config"),
        "JUPYTER_DATA_DIR": str(folder / "data"),
        "JUPYTERLAB_SETTINGS_DIR": str(folder / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(folder / "workspaces"),
        "IPYTHONDIR": str(folder / "ipython"),
    }


def any_port():
    return 20_000 + secrets.randbelow(10_000)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", int(port))) == 0


@contextlib.contextmanager
def serving(command, folder, environment):
    """Gives the address that a server prints, once it listens there. Jupyter prints it first."""
    log = folder / "server.log"
    with log.open("w") as file:
        server = subprocess.Popen(command, cwd=folder, env=environment, stdout=file, stderr=file)
    try:
        deadline = time.monotonic() + 120
        while not ((started := STARTED.search(log.read_text())) and is_listening(started[1])):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server did not start:\n{log.read_text()}")
            time.sleep(0.1)
        yield f"http://127.0.0.1:{started[1]}/"
    finally:
        server.terminate()
        server.wait()


@contextlib.contextmanager
def running_lab(folder, browser, command=None):
    """By default it serves this checkout; `command` starts another installation's JupyterLab."""
    folder, token = Path(folder), secrets.token_hex(16)
    environment = own_environment(folder) | ({"PYTHONPATH": ""} if command else {})
    options = [
        "--no-browser",
        "--allow-root",
        "--expose-app-in-browser",
        "--ip=127.0.0.1",
        f"--port={any_port()}",
        f"--IdentityProvider.token={token}",
        "--LabApp.extension_manager=readonly",
        *NO_SEARCHES,
    ]
    command = command or [sys.executable, "-m", "jupyterlab"]
    with serving([*command, *options], folder, environment) as url:
        lab = Lab(folder, browser, url, token)
        lab.write_settings()
        yield lab
