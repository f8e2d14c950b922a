"""`ps.app()`: pick some data and a method, and step, without writing any code."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from phylostep.api.examples import examples
from phylostep.api.run import Run
from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.haplotypes import Haplotypes
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.readings import (
    NO_ANSWERS,
    OF_CHARACTERS,
    OF_WEIGHTS,
    READINGS,
    AmbiguousInput,
    ReadAsAnswers,
    first_that_reads,
)
from phylostep.formats import read_data
from phylostep.formats.newick import read_tree
from phylostep.formats.sources import as_source
from phylostep.stepping.discovery import every_method

if TYPE_CHECKING:
    from phylostep.widget.widgets import App


# Each by its title, with its name in `ps.examples`.
EXAMPLES = {
    "Four taxa": "harrison_additive",
    "Four taxa, with a tie that matters": "harrison_near_additive",
    "Five taxa": "wikipedia_nj",
    "Five bacteria": "wikipedia_5s_rrna",
    "Five taxa on which UPGMA and WPGMA differ": "carr_upgma_vs_wpgma",
    "Eight taxa of Saitou and Nei": "saitou_nei_1987",
    "Carnivores and a monkey": "carnivores",
    "Seven languages": "languages",
    "Six cities": "cities",
    "Mitochondrial DNA of seven mammals": "mitochondrial_dna",
    "Five short sequences": "lakshman_five_sequences",
    "Six sequences on which NNI gets stuck": "local_optimum",
    "Simulated DNA with no clock": "simulated_without_a_clock",
    "Simulated Y-STR haplotypes": "simulated_haplotypes",
}


def data_or_tree(source: object, answers: ReadAsAnswers = NO_ANSWERS) -> object:
    readers: list[Callable[[Any], object]] = [partial(read_data, read_as=answers), read_tree]
    return first_that_reads(partial(reader, source) for reader in readers)


@dataclass
class Dataset:
    """An entry of the Data menu. It keeps its content, read or not, and the user's changes."""

    name: str
    content: bytes | None = None
    """As pasted or uploaded; None for an example."""
    data: object = None
    problem: str = ""
    """Why there are no data."""
    changed: dict[str, DistanceMatrix] = field(default_factory=dict)
    """The distances as the user has changed them, by the model that they began from."""
    answers: ReadAsAnswers = NO_ANSWERS
    """How the user has said to read it."""
    readings: list[str] = field(default_factory=list)
    """The ways now on offer. If the content was read unasked, it was in the first."""

    def read(self) -> None:
        self.data, self.problem = None, ""
        if self.content is None:
            self.data = getattr(examples, EXAMPLES[self.name])
            return
        try:
            source = as_source(self.content, self.name)
            self.data = data_or_tree(source, self.answers)
        except AmbiguousInput as error:
            self.problem, self.readings = error.doubt, list(error.choices)
        except InputError as error:
            self.problem = str(error)
        is_table = isinstance(self.data, Alignment) and source and source.format == "table"
        if is_table and self.answers.isdisjoint(self.readings):
            self.readings = list(OF_CHARACTERS)
        elif isinstance(self.data, Alignment) and (self.data.n_ordered or self.data.n_weighted):
            self.readings = list(OF_WEIGHTS)

    def answer(self, reading: str) -> None:
        self.answers = self.answers.difference(self.readings) | {reading}
        self.changed.clear()
        self.read()

    @property
    def other_readings(self) -> dict[str, str]:
        """What each button says that would read the content in another way."""
        now = self.answers
        if not self.problem and now.isdisjoint(self.readings):
            now = frozenset(self.readings[:1])
        return {each: f"Read as {READINGS[each]}" for each in self.readings if each not in now}


class Selection:
    """The data, tool and model now picked, and the run that they give."""

    def __init__(self) -> None:
        self.datasets = {title: Dataset(title) for title in EXAMPLES}
        self.tools = [method.tool for method in every_method()]
        self.tool, self._wanted_model = self.tools[0], ""
        self.run: Run[Any] | None = None
        self._distances_at_start: DistanceMatrix | None = None
        self._use(next(iter(self.datasets.values())))

    @property
    def _models(self) -> dict[str, str]:
        return dict(self.tool.models.offered(self.dataset.data)) if self.tool.models else {}

    @property
    def model(self) -> str:
        """Empty where there is none to pick."""
        if not (self.tool.models and self._models):
            return ""
        return self._wanted_model if self._wanted_model in self._models else self.tool.models.usual

    @property
    def _changed_distances(self) -> DistanceMatrix | None:
        """The user's own distances, if the tool can start from them."""
        return self.dataset.changed.get(self.model) if DistanceMatrix in self.tool.takes else None

    def menus(self) -> dict[str, Any]:
        data = self.dataset.data
        return {
            "sources": list(self.datasets),
            "source": self.dataset.name,
            "tools": {
                tool.title: data is None or isinstance(data, tool.takes) for tool in self.tools
            },
            "tool": self.tool.title,
            "models": self._models,
            "model": self.model,
            "changes": self._about_changes(),
            "readings": self.dataset.other_readings,
        }

    def _about_changes(self) -> str:
        if not self.dataset.changed:
            return ""
        if self._changed_distances is not None:
            return "You have changed these distances."
        if DistanceMatrix in self.tool.takes:
            return "You changed the distances of another model. They are kept, but not used here."
        return "Your changed distances are kept, but this method starts from the data themselves."

    def pick(self, menu: str, value: str) -> None:
        if menu == "source":
            self._use(self.datasets[value])
        elif menu == "tool":
            self.tool = next(tool for tool in self.tools if tool.title == value)
        elif menu == "model":
            self._wanted_model = value
        elif menu == "reading":
            self.dataset.answer(value)
            self._use(self.dataset)

    def read(self, name: str, content: str | bytes) -> None:
        # Pasted text is data, and must never be taken for the path of a file on the server.
        raw = content.encode() if isinstance(content, str) else content
        self.datasets[name] = Dataset(name, raw)
        self._use(self.datasets[name])

    def _use(self, dataset: Dataset) -> None:
        self.dataset = dataset
        if dataset.data is None:
            dataset.read()
        fitting = [tool for tool in self.tools if isinstance(dataset.data, tool.takes)]
        # Few methods are made for haplotypes, though many take their distances.
        if isinstance(dataset.data, Haplotypes):
            self.tool = next(tool for tool in fitting if tool.takes == (Haplotypes,))
        elif fitting and self.tool not in fitting:
            self.tool = fitting[0]

    def keep_changes(self) -> None:
        """Takes over what the user has done to the distances inside the run on show."""
        distances = getattr(self.run, "matrix", None)
        if model := getattr(self.run, "model", None):
            self._wanted_model = model
        elif distances is not None and distances is not self._distances_at_start:
            self.dataset.changed[self.model] = distances

    def undo_changes(self) -> None:
        self.dataset.changed.clear()

    def start(self) -> Run[Any]:
        self.run = None
        if self.dataset.problem:
            raise InputError(self.dataset.problem)
        try:
            run: Run[Any] = self.tool.start(
                self._changed_distances or self.dataset.data, self.model
            )
        except AmbiguousInput as error:
            raise InputError(error.doubt) from None  # Buttons answer it here.
        self.run, self._distances_at_start = run, getattr(run, "matrix", None)
        return run


def app() -> App:
    """A widget for picking an example, pasting or uploading, picking a method, and stepping.

    Its `run` is the run on show.
    """
    from phylostep.conversation.app import AppConversation
    from phylostep.widget.widgets import App

    return App(AppConversation(Selection()))
