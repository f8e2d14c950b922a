"""The record that describes a method, and the recipe from which a walk can be made again."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from phylostep.data.errors import InputError
from phylostep.stepping.settings import Settings

if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

    from phylostep.data.tree import Tree
    from phylostep.stepping.resamples import Resamples


@dataclass(frozen=True)
class Choices:
    """What the user did while stepping, such as taking another tie. Its fields are plain data."""

    only_for_show: ClassVar[Collection[str]] = ()
    """As for settings."""


def option_at(options: Sequence[Any], index: int) -> Any:
    """For `with_choices`, which must raise InputError for a choice that was never open."""
    if index not in range(len(options)):
        raise InputError(f"There is no option {index} to choose here.")
    return options[index]


class Recipe(NamedTuple):
    method: str
    inputs: Mapping[str, Any]
    """By the name of each `Input`."""
    settings: Settings = Settings()
    choices: Choices = Choices()

    @property
    def decided(self) -> dict[str, Any]:
        """The settings and the choices. They tell apart any two walks on the same inputs."""
        return vars(self.settings) | vars(self.choices)


class Models(NamedTuple):
    """The ways in which data of another kind can be turned into an input."""

    about: str
    settings: Callable[[], type[Settings]]
    """The record of `model`, and of the numbers that only some models take."""
    offered: Callable[[object], Mapping[str, str]]
    """For some data, the title of each by its name."""

    @property
    def usual(self) -> str:
        return str(vars(self.settings()())["model"])

    def not_taken_by(self, model: str) -> list[str]:
        """The settings that this model's record leaves empty."""
        record: Any = self.settings()
        return [name for name, value in vars(record(model)).items() if value is None]


@dataclass(frozen=True)
class Input:
    name: str
    """In recipes and stored files, where it also says which kind of data this is."""
    takes: tuple[type, ...]
    """The kinds of data that can be read as it."""
    read: Callable[..., Any]
    """From whatever users give, with `read_as=`, and the settings of any `models`."""
    models: Models | None = None
    is_optional: bool = False

    def stored(self, value: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The data that a saved run holds for it, and any settings that it needs beside them."""
        return {self.name: value}, {}

    def restored(self, data: Mapping[str, Any], settings: dict[str, Any]) -> Any:
        """Undoes `stored`, and takes its own settings out of those given."""
        if self.name not in data and not self.is_optional:
            raise InputError(f"The {self.name} is missing.")
        return data.get(self.name)


class SoFar(NamedTuple):
    """What the app's chain has made so far. Each thing is data, or a run that stands for some."""

    inputs: Mapping[str, Any]
    """Those on the way to the tree, by the name of each `Input`."""
    tree: Any
    rival: Any = None
    """Another method's run on the same data, for a link with `rivals`."""


class Link(NamedTuple):
    """How a method stands in the app's chain, if it is more than an entry in the Method menu."""

    title: str
    variable: str
    """For its run, in the Python that the app shows."""
    about: str = ""
    asks: Mapping[str, str] = {}
    """A label for each setting that the user is asked for: a number, an option, or names."""
    unasked: str = ""
    """Sums up the link until then."""
    models: Models | None = None
    """For its setting `model`."""
    gives: str = ""
    """The name of an `Input`. The link comes before any method that needs that made."""
    is_offered_for: Callable[[object], bool] | None = None
    """Data that will do as that input already, but to which the user may still add the link."""
    follow: Callable[[SoFar], tuple[Sequence[Any], Mapping[str, Any]]] | None = None
    """The link can be added after a tree. This gives its function's inputs, taken from the work,
    and some settings; or says in an InputError why there are none."""
    place: int = 1000
    """Among the links that follow."""
    rivals: Sequence[str] = ()
    """It needs another method's tree: by default that of the first of these that will do."""
    is_redone: bool = False
    """Whether it is done again to the tree of a later link."""
    takes_result: bool = False
    """Whether it takes the tree as the links before it have left it, and not as it was built."""
    sums_up: bool = False
    """Whether it makes one tree of several, which later links then take. It is offered only where
    there are several."""

    @property
    def settings_asked(self) -> list[str]:
        return [*self.asks, "model"] if self.models else [*self.asks]


class FollowUp(NamedTuple):
    """Options with which other methods' commands go on from their run to this method."""

    suits: Callable[[Method], bool]
    add_options: Callable[[ArgumentParser], None]
    apply: Callable[[Any, Namespace], Any]


@dataclass(frozen=True, kw_only=True)
class Method:
    name: str
    """In stored files and on the command line."""
    title: str
    function: Callable[..., Any] | None
    """What users call: it takes the inputs, and the settings as keywords. Without one, the method
    is only reached through another's run."""
    inputs: tuple[Input, ...]
    start: Callable[..., Any]
    """From the inputs and then the settings, to a walk."""
    run: Callable[[Any], Any]
    """The class of its runs."""
    settings: type[Settings] = Settings
    choices: type[Choices] = Choices
    examples: tuple[str, ...] = ()
    """For each input, a name in `ps.examples` or the text itself."""
    practice: str = ""
    """The module that defines its `SUBJECT`, which is imported only when it is needed."""
    place: int = 1000
    """Menus list the lowest first."""
    link: Link | None = None
    follow_up: FollowUp | None = None
    gives_support: bool = False
    """Whether its tree sums up a sample of trees, and so has supports of its own."""
    table_option: str = ""
    """The option with which its command saves the result's table as well as the trees."""
    resampled_trees: Callable[[Resamples, Any], Iterable[Tree] | None] | None = None
    """From resamples and the settings to each one's tree, or to the strict consensus of its equally
    good trees. Only for speed: without it, or given None, `start` is called on each resample."""
    resampling_notes: Callable[[Any], tuple[str, ...]] | None = None
    """From the settings to whatever a bootstrap should say of the short cuts taken there."""

    def started(self, inputs: Mapping[str, Any], settings: Settings) -> Any:
        """Its walk on inputs given by name."""
        return self.start(*(inputs.get(each.name) for each in self.inputs), settings)

    def replay(self, recipe: Recipe) -> Any:
        """The walk that the recipe describes."""
        return self.started(recipe.inputs, recipe.settings).with_choices(recipe.choices)
