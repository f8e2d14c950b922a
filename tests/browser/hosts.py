"""The same cells under Notebook 7, Voilà, marimo and nbconvert, with no way out to other hosts."""

import contextlib
import json
import re
import secrets
import subprocess
import sys
from pathlib import Path

import nbformat
from browser.lab import NO_SEARCHES, SETTINGS, Notebook, any_port, own_environment, serving

PACKAGES = Path(__file__).parents[2] / "js/node_modules"
# What nbconvert's page asks of CDNs, and where npm keeps the same file.
CDN_FILES = {
    r"/require\.js/2\.1\.10/require\.min\.js": "requirejs/require.js",
    r"/html-manager@[^/]+/dist/embed-amd\.js": "@jupyter-widgets/html-manager/dist/embed-amd.js",
    r"/anywidget@[^/]+/dist/index\.js": "anywidget/dist/index.js",
}
MARIMO_SETTINGS = """
[display]
theme = "system"
[runtime]
auto_instantiate = true
"""


@contextlib.contextmanager
def visiting(browser, url, theme="light", stand_ins=None):
    """A page whose requests beyond its own server or file are refused, or met from `stand_ins`."""
    own = re.match(r"http://[^/]+/|file:.*", url)[0]
    context = browser.new_context(
        viewport={"width": 1280, "height": 1000}, color_scheme=theme, service_workers="block"
    )

    def answer(route):
        for pattern, file in (stand_ins or {}).items():
            if re.search(pattern, route.request.url):
                return route.fulfill(path=PACKAGES / file)
        return route.abort()

    context.route(re.compile(f"^(?!{re.escape(own)})"), answer)
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error.stack))
    page.goto(url)
    with context:
        yield page
    # Notebook 7.7 throws one of its own as it loads its settings.
    faults = [each for each in errors if not re.match(r".*'schema'.*\n.*/notebook_core", each)]
    assert not faults, faults


def write_notebook(folder, cells):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / "cells.ipynb")


def python_module(*arguments):
    return [sys.executable, "-m", *arguments]


@contextlib.contextmanager
def notebook_7(browser, folder, cells):
    write_notebook(folder, cells)
    for plugin, settings in SETTINGS.items():
        path = folder / f"settings/{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    token = secrets.token_hex(16)
    command = python_module(
        *("notebook", "--no-browser", "--allow-root", "--expose-app-in-browser", "--ip=127.0.0.1"),
        *(f"--port={any_port()}", f"--IdentityProvider.token={token}"),
        "--LabApp.extension_manager=readonly",
        *NO_SEARCHES,
    )
    with (
        serving(command, folder, own_environment(folder)) as url,
        visiting(browser, f"{url}notebooks/cells.ipynb?token={token}") as page,
    ):
        notebook = Notebook(None, page, "cells.ipynb")
        notebook.wait_for_kernel()
        notebook.command("notebook:run-all-cells")
        yield notebook


@contextlib.contextmanager
def voila(folder, cells):
    write_notebook(folder, cells)
    options = ["--no-browser", "--Voila.ip=127.0.0.1", f"--port={any_port()}"]
    command = python_module("voila", "cells.ipynb", *options)
    with serving(command, folder, own_environment(folder)) as url:
        yield url


@contextlib.contextmanager
def marimo(folder, cells, mode):
    """`mode` is "edit" or "run". marimo works out for itself which cell needs which."""
    bodies = (cell.replace("\n", "\n    ") for cell in cells)
    source = "".join(f"\n@app.cell\ndef _():\n    {body}\n    return\n" for body in bodies)
    (folder / "cells.py").write_text(f"import marimo\n\napp = marimo.App()\n{source}")
    (folder / ".marimo.toml").write_text(MARIMO_SETTINGS)
    homes = {f"XDG_{kind}_HOME": str(folder / kind) for kind in ("CONFIG", "CACHE", "STATE")}
    environment = own_environment(folder) | homes | {"MARIMO_SERVER_SKIP_UPDATE_CHECK": "1"}
    options = ["--headless", "--no-token", "--host=127.0.0.1", f"--port={any_port()}"]
    with serving(python_module("marimo", mode, "cells.py", *options), folder, environment) as url:
        yield url


def executed(folder, cells):
    """The notebook as `nbconvert --execute` leaves it, with its widgets' state."""
    write_notebook(folder, cells)
    command = python_module("nbconvert", "--execute", "--inplace", "cells.ipynb")
    subprocess.run(command, cwd=folder, env=own_environment(folder), check=True)
    return nbformat.read(folder / "cells.ipynb", 4)


def exported(notebook, path, theme="light"):
    from nbconvert import HTMLExporter

    path.write_text(HTMLExporter(theme=theme).from_notebook_node(notebook)[0], encoding="utf-8")
    return path.as_uri()
