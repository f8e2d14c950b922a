"""The bootstrap's settings."""

from dataclasses import dataclass

from phylostep.api.routes import takes_distances
from phylostep.data.errors import InputError
from phylostep.methods.bootstrap.analysis import builds_trees
from phylostep.methods.distances.models import DistancesSettings
from phylostep.stepping.discovery import every_method, method_named
from phylostep.stepping.settings import MOST_SEED, bounded, checked_by, option_named

MOST_REPLICATES = 100_000


def _builder(setting: str, value: object) -> str:
    method = method_named(str(value))
    if method and method.function and builds_trees(method):
        return method.name
    titles = {each.name: each.title for each in every_method() if builds_trees(each)}
    return option_named(setting, value, titles)


def check_uses_distances(name: str) -> None:
    method = method_named(_builder("method", name))
    if method and not takes_distances(method):
        raise InputError(
            f"{method.title} uses no distances, and so no model of them. Leave the model out. For"
            " other settings of the method, make its run first, and give that: bootstrap(run)."
        )


@dataclass(frozen=True)
class BootstrapSettings(DistancesSettings):
    replicates: int = bounded(100, 1, MOST_REPLICATES, "how many resamples", whole=True)
    method: str = checked_by("nj", _builder, "any method that builds a tree")
    seed: int = bounded(0, 0, MOST_SEED, "for drawing the sites", whole=True)
