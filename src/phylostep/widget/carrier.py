"""Carrying a conversation to a notebook's page, and the front end with it, once for all."""

import sys
from contextvars import Context, copy_context
from functools import cache
from typing import Any, ClassVar, Generic, TypeVar
from zlib import crc32

import anywidget
import traitlets
from ipywidgets import Layout, widget_serialization

from phylostep.conversation import Buffers, Conversation
from phylostep.data.json_text import Json
from phylostep.views.payload import STATIC

ConversationT = TypeVar("ConversationT", bound=Conversation)


class Bundle(anywidget.AnyWidget):
    """Never shown. anywidget resends `_esm` with each instance, so the bulk lives here instead."""

    _esm = "export default {}"
    source = traitlets.Unicode().tag(sync=True)
    checksum = traitlets.Int().tag(sync=True)


@cache
def _source() -> str:
    return (STATIC / "view.js").read_text(encoding="utf-8")


@cache
def _bundle() -> Bundle:
    return Bundle(source=_source(), checksum=crc32(_source().encode()))


def _in_marimo() -> bool:
    return "marimo" in sys.modules and sys.modules["marimo"].running_in_notebook()


class Carrier(anywidget.AnyWidget, Generic[ConversationT]):
    """A subclass has a trait for each name in its conversation's state."""

    without_jupyter: ClassVar[str]
    """What an output says where widgets do not run."""
    _esm = (STATIC / "loader.js").read_text(encoding="utf-8")
    bundle = anywidget.WidgetTrait().tag(sync=True)
    renderer = traitlets.Unicode().tag(sync=True)
    # Colab saves only the widgets that are named in ipywidgets' way, which is not anywidget's.
    _needs = traitlets.Dict().tag(sync=True, **widget_serialization)
    _marimo_cell: Context | None = None
    _own_layout: Layout | None = None

    def __init__(self, conversation: ConversationT) -> None:
        self.conversation = conversation
        traits = self._as_traits(conversation.state)
        if _in_marimo():
            # There a shared widget would belong to one cell and one visitor. Nor is it needed,
            # since marimo imports the same `_esm` only once.
            self._esm = _source()
            self._marimo_cell = copy_context()
        else:
            if _bundle().comm is None:
                _bundle.cache_clear()
            traits["bundle"] = _bundle()
        super().__init__(renderer=conversation.renderer, **traits)
        self._own_layout = self.layout
        conversation.send_state = self._set_traits
        conversation.note_state = self.set_state
        conversation.reply = self.send
        self.on_msg(self._receive)

    def _as_traits(self, state: Json) -> Json:
        return dict(state)

    def _set_traits(self, state: Json) -> None:
        with self.hold_sync():
            for name, value in self._as_traits(state).items():
                if value == getattr(self, name):
                    self.send_state(name)  # Setting it would send nothing.
                else:
                    setattr(self, name, value)

    def _receive(self, _widget: object, message: object, buffers: Buffers) -> None:
        if self._marimo_cell is None:
            self.conversation.receive(message, buffers)
        else:
            # An answer may make a widget, which marimo allows only on behalf of a cell.
            self._marimo_cell.copy().run(self.conversation.receive, message, buffers)

    @traitlets.observe(traitlets.All)
    def _note_need(self, change: Any) -> None:
        if isinstance(getattr(type(self), change.name), anywidget.WidgetTrait):
            self._needs = self._needs | {change.name: change.new}

    @property
    def can_be_shown_again(self) -> bool:
        # When a cell is run again, marimo closes its widgets' comms without telling the widgets.
        return self.comm is not None and self._marimo_cell is None

    def close(self) -> None:
        self.conversation.close()
        super().close()  # type: ignore[no-untyped-call, unused-ignore]
        if self._own_layout:
            self._own_layout.close()

    def __repr__(self) -> str:
        return self.without_jupyter

    def as_output(self, **options: Any) -> tuple[Json, Json]:
        """The data and metadata that display this widget."""
        return self._repr_mimebundle_(**options) or ({}, {})
