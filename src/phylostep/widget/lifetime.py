"""Letting a widget go, and its run with it, once it is neither on show nor held by the user.

ipywidgets holds every widget until it is closed, and IPython every cell's result. So when an output
has been replaced, both are made to loosen their hold, and the garbage collector says whether anyone
else has one. Such a holder may be a variable, a box of widgets or a link.
"""

from __future__ import annotations

import gc
import sys
import weakref
from dataclasses import dataclass
from functools import cache
from typing import Any

import traitlets
from ipywidgets.widgets.widget import _instances

from phylostep.views.payload import Json
from phylostep.widget.bundle import BundledWidget


class MortalWidget(BundledWidget):
    views = traitlets.List(traitlets.Unicode()).tag(sync=True, echo_update=False)
    """A name for each place where the page is drawing it."""
    _own_layout: Any = None

    def __init__(self, renderer: str, **traits: object) -> None:
        super().__init__(renderer, **traits)
        self._own_layout = self.layout
        self.was_seen = False

    @traitlets.observe("views")
    def _note_seen(self, _change: object) -> None:
        self.was_seen = True

    def close(self) -> None:
        if self.comm is not None and not self.views:
            # JupyterLab never frees a closed widget's state, nor the state before that.
            for nothing in (" ", ""):
                for name in self.trait_names(bulky=True):
                    setattr(self, name, nothing)
        super().close()  # type: ignore[no-untyped-call, unused-ignore]
        if self._own_layout:
            self._own_layout.close()

    @property
    def is_an_output(self) -> bool:
        outputs = _outputs()
        return outputs is not None and any(each.widget is self for each in outputs.standing)

    def shown_as(self, value: object, **options: Any) -> tuple[Json, Json]:
        """The data that display this widget for `value`, which lives as long as that output."""
        if outputs := _outputs():
            outputs.add(self, value)
        return super()._repr_mimebundle_(**options) or ({}, {})

    def _repr_mimebundle_(self, **options: Any) -> tuple[Json, Json]:
        return self.shown_as(self, **options)


@dataclass(eq=False)
class Output:
    widget: MortalWidget
    value: object
    cell: str | None
    """None in a callback, and where the host does not name its cells."""
    request: object
    is_replaced: bool = False


class Outputs:
    """Where a kernel has displayed our widgets.

    The page alone cannot say when one is finished with, for it also drops its views when a tab is
    closed. Nor can the kernel, for a cell may have been copied with its output. Both must agree.
    """

    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self.standing: list[Output] = []
        shell.events.register("post_run_cell", self._after_cell)

    def _request(self) -> tuple[object, Json]:
        message = self._shell.get_parent()
        return message.get("header", {}).get("msg_id"), message.get("metadata") or {}

    def add(self, widget: MortalWidget, value: object) -> None:
        request, metadata = self._request()
        cell = metadata.get("cellId")
        self.standing.append(Output(widget, value, cell, request))
        if cell is None:
            for each in self.standing:
                if each.cell is None and each.request != request and each.widget.was_seen:
                    each.is_replaced = True
            self._sweep()

    def _after_cell(self, _result: object) -> None:
        # Not before it, since the cell may now read `run = _`.
        request, metadata = self._request()
        cells = {metadata.get("cellId"), *(metadata.get("deletedCells") or ())} - {None}
        for each in self.standing:
            if each.cell in cells and each.request != request:
                each.is_replaced = True
        self._sweep()

    def _sweep(self) -> None:
        if self._drop_replaced():
            _close_unheld()

    def _drop_replaced(self) -> bool:
        gone = [each for each in self.standing if each.is_replaced and not each.widget.views]
        for output in gone:
            self.standing.remove(output)
        values = {id(each.value) for each in gone} - {id(each.value) for each in self.standing}
        if values:
            _forget_results(self._shell, values)
        return bool(values)


def _outputs() -> Outputs | None:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return _outputs_of(shell) if hasattr(shell, "get_parent") else None


_outputs_of = cache(Outputs)


def _forget_results(shell: Any, values: set[int]) -> None:
    """Takes the objects with these ids out of IPython's `Out[7]`, `_7`, `_`, `__` and `___`."""
    results = shell.history_manager.output_hist
    numbers = [number for number, result in results.items() if id(result) in values]
    for number in numbers:
        del results[number]
    for names in (shell.user_ns, shell.user_ns_hidden):
        for name in [f"_{number}" for number in numbers]:
            if id(names.get(name)) in values:
                del names[name]
    # IPython stops updating these if its own copies differ from the user's.
    for names in (shell.user_ns, shell.user_ns_hidden, vars(shell.displayhook)):
        for name in ("_", "__", "___"):
            if id(names.get(name)) in values:
                names[name] = ""


def _close_unheld() -> None:
    """A widget closes itself when it is collected. Those that outlive the trial are put back."""
    on_trial = [weakref.ref(widget) for widget in _unseen()]
    try:
        for reference in on_trial:
            _set_registered(reference(), False)
        gc.collect()
    finally:
        for reference in on_trial:
            _set_registered(reference(), True)


def _unseen() -> list[MortalWidget]:
    ours = [each for each in list(_instances.values()) if isinstance(each, MortalWidget)]
    return [each for each in ours if not each.views and not each.is_an_output]


def _set_registered(widget: MortalWidget | None, is_registered: bool) -> None:
    if widget is None or widget.comm is None:
        return
    widget.comm.on_msg(widget._handle_msg if is_registered else None)
    if is_registered:
        _instances[widget.model_id] = widget
    else:
        del _instances[widget.model_id]
