"""The app's chain, worked out link by link from what the user has asked for."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from phylostep.api import routes
from phylostep.api.datasets import Dataset, Edit
from phylostep.api.inputs import held_by
from phylostep.api.routes import link_of
from phylostep.api.run import Run
from phylostep.api.script import Made, Script, call_text, literal
from phylostep.api.stepped import Stepped, repeat_picks
from phylostep.data.errors import InputError
from phylostep.data.matrix import DistanceMatrix
from phylostep.data.readings import AmbiguousInput
from phylostep.data.wording import listed_in_quotes
from phylostep.stepping.method import Input, Method, SoFar
from phylostep.substitution.settings import ModelSettings, suited_to

DATA, METHOD = "data", "method"


@dataclass
class Wishes:
    """What the user has asked for. A wish that cannot be met now is kept until it can."""

    dataset: Dataset
    method: Method
    added: set[str] = field(default_factory=set)
    """The methods that are to follow the tree."""
    asked: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By method, the settings that go with the user from one set of data to the next."""
    rival: str = ""


@dataclass
class ChainLink:
    title: str
    method: Method | None
    made: Made | None = None
    problem: str = ""
    """Why nothing was made."""

    @property
    def run(self) -> Run[Any] | None:
        """A run may be false, as one is that finds that distances do not fit."""
        return self.made.value if self.made and self.method else None

    def needed(self) -> Made:
        if not self.made:
            raise InputError(self.problem)
        return self.made


class Chain:
    """A link that cannot be made says why, and only those that need it go without."""

    def __init__(
        self, wishes: Wishes, before: Chain | None = None, stepped: Stepped | None = None
    ) -> None:
        """`stepped` is a run that the user has just changed, and so need not be made again."""
        self._wishes, self._stepped = wishes, stepped
        self._data, self._changes = wishes.dataset.data, wishes.dataset.changes
        self._inputs: dict[str, Made] = {}
        self._to_redo: list[Method] = []
        self.script: Script = Script(before.script if before else None)
        self.links: dict[str, ChainLink] = {}
        self.settings: dict[str, dict[str, Any]] = {}
        """By method, those that it was given."""
        self.choices: dict[str, dict[str, Any]] = {}
        """By method, the user's picks that it has made."""
        self.edits: list[Edit] = []
        """Those that were made."""
        self.optional: dict[str, Method] = {}
        """The links before the tree that are the user's to add or remove."""
        self.model_menu: tuple[Method, Mapping[str, str]] | None = None
        self.rivals = [each for each in routes.tree_builders(self._data) if each != wishes.method]
        self.rival: Method | None = None
        self.rival_run: Run[Any] | None = None
        self.redone: dict[str, list[Method]] = {}
        """By method, those that were done again to its tree."""
        self.main = METHOD
        """The link to show when no other is asked for."""

        prepare = partial(wishes.dataset.prepared, self.script)
        self.built = self.links[DATA] = self._try("Data", None, prepare)
        """The link whose tree the later ones take."""
        method = wishes.method
        if self._data is None or routes.suits(method, self._data):
            title = "Tree" if routes.gives_tree(method) else "Method"
            start = partial(self._start, method)
            self.built = self.links[METHOD] = self._try(title, method, start, "run")
        else:
            # The data are a tree already, and without a link there would be nothing to step.
            self.main = routes.first_follower(self._data).name
        self.result = self.built
        """The tree with all that the links have added to it; or the run, if it builds none."""
        for each in routes.followers():
            if each.name in (*wishes.added, self.main):
                self._add_follower(each)
        if not self.result.method:
            self.result = self.links[self.main]

    def keep_places(self, before: Chain) -> None:
        """A run that was made again opens at the step where the last one stood."""
        for key, link in self.links.items():
            old = before.links.get(key)
            if old and old.run is not None and link.run is not None and old.method is link.method:
                is_finished = 0 < old.run.position == len(old.run.steps) - 1
                link.run.go_to(-1 if is_finished else old.run.position)

    def open_at_results(self, before: Chain | None) -> None:
        """A link that adds to the tree opens at its last step, unless it had a run `before`."""
        for each in filter(routes.gives_tree, routes.followers()):
            link, old = self.links.get(each.name), before.links.get(each.name) if before else None
            if link and link.run is not None and not (old and old.made):
                link.run.go_to(-1)

    def _try(
        self, title: str, method: Method | None, make: Callable[[], Made], variable: str = ""
    ) -> ChainLink:
        link = ChainLink(title, method)
        try:
            link.made = self.script.assign(variable, make()) if variable else make()
        except AmbiguousInput as error:
            link.problem = error.doubt  # Buttons answer it here.
        except InputError as error:
            link.problem = str(error)
        return link

    def _start(self, method: Method) -> Made:
        self.links[DATA].needed()
        return self._call(method, [self._input(each) for each in routes.needs(method)])

    def _input(self, wanted: Input) -> Made:
        if wanted.name not in self._inputs:
            made, giver = self.links[DATA].needed(), routes.giver(wanted, self._data)
            if giver and (not isinstance(self._data, wanted.takes) or self._has_a_say_in(giver)):
                link, start = link_of(giver), partial(self._start, giver)
                self.links[giver.name] = self._try(link.title, giver, start, link.variable)
                made = self.links[giver.name].needed()
            is_matrix = DistanceMatrix in wanted.takes
            self._inputs[wanted.name] = self._edited(made) if is_matrix else made
        return self._inputs[wanted.name]

    def _has_a_say_in(self, giver: Method) -> bool:
        """Otherwise the next method would come to the same input by itself, and sooner."""
        changes, is_offered_for = self._changes, link_of(giver).is_offered_for
        if is_offered_for and is_offered_for(self._data):
            self.optional[giver.name] = giver
            return giver.name in changes.added
        is_edited = changes.edits and hasattr(giver.run, "matrix")
        return bool(link_of(giver).models or is_edited or changes.settings.get(giver.name))

    def _edited(self, source: Made) -> Made:
        if not self._changes.edits:
            return source
        matrix = held_by(source.value, "matrix")
        place = {taxon: at for at, taxon in enumerate(self._changes.kept)}
        code = source.code if matrix is source.value else f"{source.code}.matrix"
        made = Made(matrix, code, source.basis)
        for edit, distance in self._changes.edits.items():
            a, b = place.get(edit.one), place.get(edit.other)
            if a is not None and b is not None and matrix.values[a, b] == edit.was:
                pair = matrix.labels[a], matrix.labels[b]
                made = self.script.change(made, "changed", *pair, distance, is_for_show=True)
                made = replace(made, basis=(made.basis, edit, distance))
                self.edits.append(edit)
        return self.script.assign("changed", made) if self.edits else source

    def _settings(self, method: Method, inputs: Sequence[Made]) -> dict[str, Any]:
        link, changes = link_of(method), self._changes
        settings = changes.settings.get(method.name, {}) | self._wishes.asked.get(method.name, {})
        if issubclass(method.settings, ModelSettings):
            settings = suited_to(getattr(self._data, "kind", None), settings)
        if link.models:
            offered = link.models.offered(held_by(inputs[0].value, method.inputs[0].name))
            self.model_menu = self.model_menu or (method, offered)
            if settings.get("model") not in offered:
                settings["model"] = link.models.usual
            for name in link.models.not_taken_by(settings["model"]):
                settings.pop(name, None)
        for name, label in link.asks.items():
            if chosen := changes.chosen.get(name):
                if set(chosen).isdisjoint(changes.taxa):
                    raise InputError(
                        f"Your {label.lower()}, {listed_in_quotes(chosen)}, is no longer in the"
                        " data. Click another."
                    )
                names = [changes.name_of(each) for each in changes.kept if each in chosen]
                if not names:
                    raise InputError(
                        f"Your {label.lower()}, {listed_in_quotes(map(changes.name_of, chosen))},"
                        " is left out of the data. Put it back under Data, or click another."
                    )
                settings[name] = names if len(names) > 1 else names[0]
        self.settings[method.name] = settings
        return settings

    def _call(self, method: Method, inputs: Sequence[Made], given: Mapping[str, Any] = {}) -> Made:
        function, for_show = method.function, method.settings.only_for_show
        assert function
        settings = self._settings(method, inputs) | dict(given)
        deciding = sorted(each for each in settings.items() if each[0] not in for_show)
        basis = method.name, literal(deciding), *(each.basis for each in inputs)
        code = call_text(f"ps.{function.__name__}", inputs, settings)
        labels = self.links[DATA].needed().value.labels
        picks, stepped = self._changes.picks.setdefault(method.name, {}), self._stepped
        is_stepped = stepped and stepped.method is method
        # Picks made on the result stay when an earlier link, such as the root, is added or changed.
        takes_result = link_of(method).takes_result
        kept_under = self.built.needed().basis if takes_result else basis
        if stepped and is_stepped:
            stepped.keep_picks(picks, kept_under, labels)
            self._stepped = None

        def start() -> tuple[Run[Any], dict[str, Any]]:
            if stepped and is_stepped:
                return stepped.run, stepped.choices
            run = function(*(each.value for each in inputs), **settings)
            return repeat_picks(run, picks.get(kept_under), labels, takes_result)

        key = basis, literal(sorted(settings.items())), labels, literal(picks.get(kept_under))
        run, choices = self.script.once(key, start)
        self.choices[method.name] = choices
        if choices:
            code += "." + call_text("with_choices", (), choices)
        return Made(run, code, (basis, literal(choices)))

    def _add_follower(self, method: Method) -> None:
        link = link_of(method)
        if link.takes_result:
            self._to_redo = []
        tree = (link.takes_result and self.result.made) or self.built.made
        follow = partial(self._follow, method, tree)
        added = self.links[method.name] = self._try(link.title, method, follow, link.variable)
        if not (added.made and routes.gives_tree(method)):
            return
        for earlier in self._to_redo:
            redo = partial(self._follow, earlier, added.made)
            variable = f"{link_of(earlier).variable}_{link.variable}"
            added = self._try(link.title, earlier, redo, variable)
        self.redone[method.name] = list(self._to_redo)
        self.result = added
        if link.sums_up:
            self.built = added
        if link.is_redone:
            self._to_redo.append(method)

    def _follow(self, method: Method, tree: Made | None) -> Made:
        link, builder = link_of(method), self.built.method
        assert link.follow
        if builder and not routes.gives_tree(builder):
            raise InputError(
                f"“{builder.title}” does not give one tree, so this link must wait. Choose a"
                " method that does, and it will carry on as you left it."
            )
        if not tree:
            raise InputError(f"This link waits for the tree. {self.built.problem}")
        if isinstance(tree.value, Run) and (why := tree.value.steps.why_no_result):
            raise InputError(f"This link waits for the tree. {why}")
        inputs = dict(self._inputs)
        rival = self._start_rival(link.rivals) if link.rivals else None
        values = {name: each.value for name, each in inputs.items()}
        wanted, settings = link.follow(SoFar(values, tree.value, rival and rival.value))
        known = {id(each.value): each for each in (*inputs.values(), tree, rival) if each}
        return self._call(method, [known[id(each)] for each in wanted], settings)

    def _start_rival(self, usual: Sequence[str]) -> Made:
        offered = {each.name: each for each in self.rivals}
        if not offered:
            raise InputError(
                "No other method can build a tree from these data. It would need distances or"
                " sequences."
            )
        name = next(each for each in (self._wishes.rival, *usual, *offered) if each in offered)
        self.rival = offered[name]
        made = self._start(self.rival)
        self.rival_run = made.value
        return made
