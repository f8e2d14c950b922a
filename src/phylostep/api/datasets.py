"""The entries of the app's Data menu, each with what the user has done to it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from inspect import signature
from typing import Any, NamedTuple

import phylostep
from phylostep.api.examples import examples
from phylostep.api.script import Made, Script, call_text, quoted
from phylostep.api.trees import read_trees
from phylostep.data.alignment import Alignment
from phylostep.data.errors import InputError
from phylostep.data.readings import (
    NO_ANSWERS,
    OF_CHARACTERS,
    OF_WEIGHTS,
    READINGS,
    AmbiguousInput,
    ReadAsAnswers,
    first_that_reads,
)
from phylostep.data.wording import listed, listed_in_quotes
from phylostep.formats import read_data
from phylostep.formats.newick import SEVERAL_TREES, read_tree
from phylostep.formats.sequences import NotAligned
from phylostep.formats.sources import as_source
from phylostep.formats.unaligned import bare_lines, read_sequences

PASTED = "Your pasted text"
LONGEST_PASTE_SHOWN = 4_000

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
    "Mitochondrial DNA, not yet aligned": "unaligned_mitochondrial_dna",
    "Five short sequences, not yet aligned": "short_unaligned",
    "Five short sequences": "lakshman_five_sequences",
    "Six sequences on which NNI gets stuck": "local_optimum",
    "Simulated DNA with no clock": "simulated_without_a_clock",
    "Simulated DNA with two long branches": "simulated_long_branches",
    "Simulated gene trees of the apes": "ape_gene_trees",
    "Simulated Y-STR haplotypes": "simulated_haplotypes",
}


def _tree_or_trees(source: object) -> object:
    tree = read_tree(source)
    return read_trees(source) if SEVERAL_TREES in tree.notes else tree


def data_or_tree(source: object, answers: ReadAsAnswers = NO_ANSWERS) -> Any:
    def data() -> object:
        try:
            return read_data(source, read_as=answers)
        except InputError as error:
            if isinstance(error, NotAligned) or len(bare_lines(source)) > 1:
                return read_sequences(source, read_as=answers)
            raise

    readings: list[Callable[[], object]] = [data, partial(_tree_or_trees, source)]
    return first_that_reads(readings)


class Edit(NamedTuple):
    """A distance that the user has changed. It stays changed wherever it starts as it `was`."""

    one: str
    other: str
    was: float


class Picks(NamedTuple):
    """What the user chose inside a run, such as another tie."""

    choices: dict[str, Any]
    labels: tuple[str, ...]
    """What the taxa were called at the time."""
    shapes: list[tuple[int, ...]]
    """Of the trees that came of it."""


@dataclass
class Changes:
    """Taxa go by the names that they were read with, so that renaming them undoes nothing.

    What was chosen for a taxon that the data no longer have is kept, in case it comes back.
    """

    taxa: tuple[str, ...] = ()
    left_out: set[str] = field(default_factory=set)
    new_names: dict[str, str] = field(default_factory=dict)
    sites: dict[str, Any] = field(default_factory=dict)
    """The "first" and the "last", if given."""
    added: set[str] = field(default_factory=set)
    """The methods that are to come before the tree, though these data could do without them."""
    chosen: dict[str, list[str]] = field(default_factory=dict)
    """The taxa clicked for a setting, by its name."""
    edits: dict[Edit, float] = field(default_factory=dict)
    settings: dict[str, dict[str, Any]] = field(default_factory=dict)
    """As changed while stepping, by method."""
    picks: dict[str, dict[object, Picks]] = field(default_factory=dict)
    """By method, and then by the basis of the run."""

    @property
    def kept(self) -> list[str]:
        return [taxon for taxon in self.taxa if taxon not in self.left_out]

    def name_of(self, taxon: str) -> str:
        return self.new_names.get(taxon, taxon)

    def click(self, setting: str, taxon: str, is_one_of_several: bool) -> None:
        """A second click takes it back."""
        chosen = self.chosen.get(setting, [])
        if is_one_of_several:
            self.chosen[setting] = [t for t in self.taxa if (t in chosen) != (t == taxon)]
        else:
            self.chosen[setting] = [] if chosen == [taxon] else [taxon]

    def edit(self, edit: Edit, distance: float) -> None:
        self.edits[edit] = distance
        if distance == edit.was:
            del self.edits[edit]

    def in_use(self) -> Iterator[str]:
        """In words, but for what was done while stepping."""
        if any(self.name_of(taxon) != taxon for taxon in self.taxa):
            yield "new names"
        if not self.left_out.isdisjoint(self.taxa):
            yield "choice of taxa"
        yield from (name for name, chosen in self.chosen.items() if set(chosen) & set(self.taxa))

    def lapsed(self) -> Iterator[str]:
        """A sentence for each kind of choice that names taxa which the data do not have."""
        renamed = [old for old, new in self.new_names.items() if new != old]
        kinds = {"new name": renamed, "choice to leave out": sorted(self.left_out), **self.chosen}
        for kind, taxa in kinds.items():
            if absent := [taxon for taxon in taxa if taxon not in self.taxa]:
                names = listed_in_quotes(absent)
                yield f"Not in these data, so your {kind} does not apply: {names}."

    def forget_stepping(self) -> None:
        self.edits, self.settings, self.picks = {}, {}, {}


@dataclass
class Dataset:
    """An entry of the Data menu. It keeps its content, read or not, and the user's changes."""

    name: str
    content: bytes | None = None
    """As pasted or uploaded; None for an example."""
    data: Any = None
    problem: str = ""
    """Why there are no data."""
    changes: Changes = field(default_factory=Changes)
    answers: ReadAsAnswers = NO_ANSWERS
    """How the user has said to read it."""
    readings: list[str] = field(default_factory=list)
    """The ways now on offer. If the content was read unasked, it was in the first."""
    earlier_pastes: Sequence[Dataset] | None = None
    """None unless this is a paste."""
    changes_from: str = ""
    """Where the changes were made, if that was on other content."""

    def read(self) -> None:
        self._read()
        if self.data is None:
            return
        if not self.changes.taxa:
            self._copy_changes()
        self.changes.taxa = self.data.labels

    def _copy_changes(self) -> None:
        """From the last paste with the same taxa, as after a typo is mended."""
        for earlier in reversed(self.earlier_pastes or ()):
            if set(earlier.changes.taxa) == set(self.data.labels):
                self.changes, self.changes_from = deepcopy(earlier.changes), f"“{earlier.name}”"
                return

    def correct(self, content: bytes) -> None:
        """The changes stay, and so does the answer to any question that comes up again."""
        if content == self.content:
            return
        given = set(self.answers)
        self.content, self.changes_from = content, "the file as it was"
        self.answers, self.readings = NO_ANSWERS, []
        self.read()
        while again := given.intersection(self.readings):
            given -= again
            self.answer(again.pop())

    def about_carrying_over(self) -> Iterator[str]:
        if self.data is None:
            return
        kept, has_sites = list(self.changes.in_use()), isinstance(self.data, Alignment)
        if self.changes.sites and has_sites:
            kept.append(f"range of {self.data.noun}s")
        if kept and self.changes_from:
            yield f"Carried over from {self.changes_from}: your {listed(kept)}."
        yield from self.changes.lapsed()
        if self.changes.sites and not has_sites:
            yield "These data have no sites, so your range does not apply."

    def _read(self) -> None:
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
        self.read()

    @property
    def other_readings(self) -> dict[str, str]:
        """What each button says that would read the content in another way."""
        now = self.answers
        if not self.problem and now.isdisjoint(self.readings):
            now = frozenset(self.readings[:1])
        return {each: f"Read as {READINGS[each]}" for each in self.readings if each not in now}

    def _reading(self) -> str:
        if self.content is None:
            return f"ps.examples.{EXAMPLES[self.name]}"
        reader, keywords = self.data.reader, {}
        if self.answers and "read_as" in signature(getattr(phylostep, reader)).parameters:
            keywords["read_as"] = ", ".join(sorted(self.answers))
        if self.earlier_pastes is None:
            source, advice = quoted(self.name), "  # Keep this file beside the notebook."
        elif len(self.content) > LONGEST_PASTE_SHOWN:
            source, advice = '"pasted.txt"', "  # Save what you pasted under this name."
        else:
            lines = (quoted(line)[1:-1] for line in self.content.decode().split("\n"))
            source, advice = '"""\\\n' + "\n".join(lines) + '"""', ""
        return call_text(f"ps.{reader}", [Made(None, source, ())], keywords) + advice

    def prepared(self, script: Script) -> Made:
        """The data with the taxa and sites that the user wants."""
        if self.problem:
            raise InputError(self.problem)
        changes = self.changes
        basis = self.name, self.content, self.answers
        data = script.assign("data", Made(self.data, self._reading(), basis))
        if gone := [taxon for taxon in changes.taxa if taxon in changes.left_out]:
            data = script.assign("data", script.change(data, "without", *gone))
        if names := {old: new for old in changes.kept if (new := changes.name_of(old)) != old}:
            data = script.assign("data", script.change(data, "rename", names, is_for_show=True))
        if changes.sites and isinstance(self.data, Alignment):
            ends = changes.sites.get("first", self.data.number(0)), changes.sites.get("last")
            part = script.change(data, "sites", *(end for end in ends if end is not None))
            data = data if part.value is data.value else script.assign("data", part)
        return data
