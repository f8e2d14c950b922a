"""`ps.app()`: pick some data and a method, and step, without writing any code."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from phylostep.api.catalogue import EXAMPLES, READERS, TOOLS, example
from phylostep.api.run import Run
from phylostep.data.alignment import Alignment
from phylostep.data.haplotypes import Haplotypes
from phylostep.formats.sources import as_source, first_that_reads
from phylostep.methods.distances.models import models_for

if TYPE_CHECKING:
    from phylostep.widget.app import App


class Selection:
    """The data, tool and model now picked, and the run that they give."""

    def __init__(self) -> None:
        self.source = next(iter(EXAMPLES))
        self.data = example(self.source)
        self.tool, self.model = TOOLS[0], "p"
        self.run: Run[Any] | None = None

    def menus(self) -> dict[str, Any]:
        has_models = isinstance(self.data, Alignment) and self.tool.uses_model
        return {
            "sources": list(dict.fromkeys([*EXAMPLES, self.source])),
            "source": self.source,
            "tools": {tool.title: isinstance(self.data, tool.takes) for tool in TOOLS},
            "tool": self.tool.title,
            "models": self._models() if has_models else {},
            "model": self.model,
        }

    def _models(self) -> dict[str, str]:
        models = models_for(self.data) if isinstance(self.data, Alignment) else {}
        return {name: model.title for name, model in models.items()}

    def pick(self, menu: str, value: str) -> None:
        if menu == "source" and value in EXAMPLES:
            self._use(value, example(value))
        elif menu == "tool":
            self.tool = next(tool for tool in TOOLS if tool.title == value)
        elif menu == "model":
            self.model = value

    def read(self, name: str, content: str | bytes) -> None:
        # Pasted text is data, and must never be taken for the path of a file on the server.
        source = as_source(content.encode() if isinstance(content, str) else content, name)
        self._use(name, first_that_reads(partial(reader, source) for reader in READERS))

    def _use(self, name: str, data: object) -> None:
        self.source, self.data = name, data
        if isinstance(data, Haplotypes):
            self.tool = next(tool for tool in TOOLS if tool.takes == (Haplotypes,))
        elif not isinstance(data, self.tool.takes):
            self.tool = next(tool for tool in TOOLS if isinstance(data, tool.takes))
        if self.model not in self._models():
            self.model = "p"

    def start(self) -> Run[Any]:
        self.run = None
        self.run = self.tool.start(self.data, self.model)
        return self.run


def app() -> App:
    """A widget for picking an example, pasting or uploading, picking a method, and stepping.

    Its `run` is the run on show.
    """
    from phylostep.widget.app import App

    return App(Selection())
