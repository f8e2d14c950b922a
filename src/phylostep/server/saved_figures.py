"""Saving with a notebook exactly the widgets that its outputs show.

JupyterLab saves those whose kernel is running. So a figure that came back from the file after a
restart would be lost at the next save, and one whose output was cleared would stay hidden in it.
"""

import json
import re
from pathlib import Path
from typing import Any

from phylostep.data.json_text import Json

STATE = "application/vnd.jupyter.widget-state+json"
VIEW = "application/vnd.jupyter.widget-view+json"
# The ways in which one widget names another: as ipywidgets, as anywidget, and in an output.
NAME = re.compile(r'"(?:IPY_MODEL_|anywidget:|model_id": ")([\w-]+)"')


def keep_figures(model: Json, path: str, contents_manager: Any, **_: object) -> None:
    """A pre-save hook: `model` is about to replace the file at `path`."""
    notebook = model.get("content") if model.get("type") == "notebook" else None
    if not notebook or (widgets := _widgets_of(notebook)) is None:
        return
    every = (output for cell in notebook["cells"] for output in cell.get("outputs", ()))
    outputs = [output["data"] for output in every if VIEW in output.get("data", ())]
    shown = {data[VIEW]["model_id"] for data in outputs}
    file = Path(contents_manager.root_dir, path)
    if shown - widgets.keys() and file.is_file():
        widgets = (_widgets_of(json.loads(file.read_bytes())) or {}) | widgets
    notebook["metadata"]["widgets"][STATE]["state"] = _needed_for(shown, widgets)
    for data in outputs:
        if data[VIEW]["model_id"] not in widgets:
            # It was never saved. The output's plain table or words are better than an error.
            del data[VIEW]


def _widgets_of(notebook: Json) -> Json | None:
    """The saved widgets by name, or None if widgets are not being saved."""
    widgets: Json | None = notebook["metadata"].get("widgets", {}).get(STATE, {}).get("state")
    return widgets


def _named_by(widget: Json) -> set[str]:
    return set(NAME.findall(json.dumps(widget)))


def _needed_for(shown: set[str], widgets: Json) -> Json:
    needed, wanted = {}, set(shown)
    while wanted:
        if (name := wanted.pop()) in widgets and name not in needed:
            needed[name] = widgets[name]
            wanted |= _named_by(widgets[name])
    # Nothing names a link between two widgets.
    links = {
        name: widget
        for name, widget in widgets.items()
        if widget["model_name"].endswith("LinkModel") and _named_by(widget) <= needed.keys()
    }
    return needed | links
