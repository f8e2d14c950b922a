"""`ps.app()`: from data to a tree that can be handed in, without writing any code."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from phylostep.api import routes
from phylostep.api.app_page import DOWNLOAD, AppPage
from phylostep.api.chain import DATA, METHOD, Chain, Wishes
from phylostep.api.datasets import EXAMPLES, PASTED, Dataset, Edit
from phylostep.api.run import Run
from phylostep.api.stepped import Stepped, altered, edited_distances
from phylostep.data.errors import InputError
from phylostep.data.haplotypes import Haplotypes
from phylostep.data.json_text import Json
from phylostep.stepping.method import Recipe

if TYPE_CHECKING:
    from phylostep.exports.downloads import Download
    from phylostep.widget.widgets import App


class Selection:
    """What the user has picked, the chain that it gives, and the link on show."""

    def __init__(self) -> None:
        self._datasets = {title: Dataset(title) for title in EXAMPLES}
        first = next(iter(self._datasets.values()))
        first.read()
        self._wishes = Wishes(first, routes.menu_methods()[0])
        self._shown = METHOD
        self._news = ""
        self.chain = Chain(self._wishes)
        self._recipe: Recipe | None = None
        self._work_out()

    @property
    def _page(self) -> AppPage:
        return AppPage(self._wishes, self.chain, self._shown, self._news)

    def menus(self) -> Json:
        return {"sources": list(self._datasets), **self._page.menus()}

    def start(self) -> Run[Any]:
        """The run on show."""
        link = self._page.stepping
        if link.run is None:
            raise InputError(link.problem)
        return link.run

    def files(self) -> Iterable[Download]:
        from phylostep.api.chain_files import chain_files

        return chain_files(self.chain, self._page.python())

    def pick(self, menu: str, value: Any) -> None:
        wishes, changes = self._wishes, self._wishes.dataset.changes
        self._news = ""
        match menu, value:
            case "source", name:
                return self._use(self._datasets[name])
            case "reading", reading:
                wishes.dataset.answer(reading)
                return self._use(wishes.dataset, is_new=True)
            case "tool", title:
                wishes.method = next(each for each in routes.menu_methods() if each.title == title)
                self._shown = METHOD
            case "model", model if self.chain.model_menu:
                wishes.asked.setdefault(self.chain.model_menu[0].name, {})["model"] = model
            case "link", key if key == DOWNLOAD:
                self._shown = key
                if self.chain.result.run is not None:
                    self.chain.result.run.go_to(-1)
            case "link", key:
                self._shown = key
                wishes.added |= {each.name for each in routes.followers() if each.name == key}
                changes.added |= {key} & self.chain.optional.keys()
            case "remove", key:
                wishes.added.discard(key)
                changes.added.discard(key)
            case "rival", name:
                wishes.rival = name
            case "name", [taxon, name]:
                changes.new_names[taxon] = " ".join(name.split()) or taxon
            case "keep", [taxon, True]:
                changes.left_out.discard(taxon)
            case "keep", [taxon, False]:
                changes.left_out.add(taxon)
            case "sites", [end, number]:
                _set_or_clear(changes.sites, end, number)
            case "setting", [key, name, answer]:
                _set_or_clear(wishes.asked.setdefault(self._method_name(key), {}), name, answer)
                return self._show_result(name)
            case "click", [name, taxon, is_one_of_several]:
                changes.click(name, taxon, is_one_of_several)
                return self._show_result(name)
        return self._work_out()

    def _method_name(self, key: str) -> str:
        return self._wishes.method.name if key == METHOD else key

    def read(self, name: str | None, content: str | bytes) -> None:
        """What is pasted has no name."""
        # Pasted text is data, and must never be taken for the path of a file on the server.
        raw = content.encode() if isinstance(content, str) else content
        dataset = self._datasets.get(name, Dataset(name, raw)) if name else self._pasted(raw)
        is_new = dataset.data is None or dataset.content != raw
        dataset.correct(raw)
        self._datasets[dataset.name] = dataset
        self._use(dataset, is_new)

    def _pasted(self, content: bytes) -> Dataset:
        """Each different paste is an entry of its own."""
        pastes = [each for each in self._datasets.values() if each.earlier_pastes is not None]
        name = f"{PASTED} {len(pastes) + 1}" if pastes else PASTED
        same = (each for each in pastes if each.content == content)
        return next(same, Dataset(name, content, earlier_pastes=pastes))

    def _use(self, dataset: Dataset, is_new: bool = False) -> None:
        wishes = self._wishes
        wishes.dataset = dataset
        if dataset.data is None:
            dataset.read()
        self._news = " ".join(dataset.about_carrying_over()) if is_new else ""
        fitting = [each for each in routes.menu_methods() if routes.suits(each, dataset.data)]
        # Few methods are made for haplotypes, though many take their distances.
        if isinstance(dataset.data, Haplotypes):
            wishes.method = next(each for each in fitting if each.inputs[0].takes == (Haplotypes,))
        elif fitting and wishes.method not in fitting:
            wishes.method = fitting[0]
        self._shown = DATA if self._shown == DATA else METHOD
        self._work_out(keeps_places=False)

    def _work_out(self, stepped: Stepped | None = None, keeps_places: bool = True) -> None:
        before = self.chain
        self.chain = Chain(self._wishes, before, stepped)
        if keeps_places:
            self.chain.keep_places(before)
        self.chain.open_at_results(before if keeps_places else None)
        if self._shown not in (*self.chain.links, DOWNLOAD):
            self._shown = self.chain.main
        run = self._page.stepping.run
        self._recipe = None if run is None else run.steps.recipe

    def _show_result(self, setting: str) -> None:
        """The last step shows what an answer has done."""
        self._work_out()
        link = self._page.stepping
        if link.run is not None and link.method and setting in routes.link_of(link.method).asks:
            link.run.go_to(-1)

    def keep_changes(self) -> None:
        """Takes over what the user has done inside the run on show."""
        link, before, changes = self._page.stepping, self._recipe, self._wishes.dataset.changes
        assert link.run is not None and link.method and before
        name, now = link.method.name, link.run.steps.recipe
        settings = altered(changes.settings.get(name, {}), before.settings, now.settings)
        asked = self._wishes.asked.setdefault(name, {})
        for each in routes.link_of(link.method).settings_asked:
            settings.pop(each, None)
            if getattr(now.settings, each) != getattr(before.settings, each):
                asked[each] = getattr(now.settings, each)
        changes.settings[name] = settings
        for a, b, was, distance in edited_distances(before, now):
            pair = changes.kept[a], changes.kept[b]
            made = (each for each in self.chain.edits if {each.one, each.other} == set(pair))
            changes.edit(next(made, Edit(*pair, was)), distance)
        for_show = now.choices.only_for_show
        choices = altered(self.chain.choices[name], before.choices, now.choices, for_show)
        self._work_out(Stepped(link.method, link.run, choices))

    def undo_changes(self) -> None:
        self._wishes.dataset.changes.forget_stepping()
        self._work_out()


def _set_or_clear(settings: dict[str, Any], name: str, value: Any) -> None:
    settings[name] = value
    if value is None:
        del settings[name]


def app() -> App:
    """A widget in which data become a tree, with its root and support, by clicking.

    Its `run` is the run on show.
    """
    from phylostep.conversation.app import AppConversation
    from phylostep.widget.widgets import App

    return App(AppConversation(Selection()))
