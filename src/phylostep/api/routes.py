"""Which methods can follow which, as their records say."""

from phylostep.data.alignment import Alignment
from phylostep.data.matrix import DistanceMatrix
from phylostep.stepping.discovery import every_method
from phylostep.stepping.method import Input, Link, Method

NO_LINK = Link("", "")


def link_of(method: Method) -> Link:
    return method.link or NO_LINK


def menu_methods() -> list[Method]:
    return [method for method in every_method() if not link_of(method).follow]


def followers() -> list[Method]:
    found = [method for method in every_method() if link_of(method).follow]
    return sorted(found, key=lambda method: link_of(method).place)


def first_follower(data: object) -> Method:
    """For data that are trees already."""
    return next(each for each in followers() if isinstance(data, each.inputs[0].takes))


def needs(method: Method) -> list[Input]:
    return [each for each in method.inputs if not each.is_optional]


def giver(wanted: Input, data: object) -> Method | None:
    """The method that makes this input, on the way from these data."""
    givers = (method for method in every_method() if link_of(method).gives == wanted.name)
    return next((method for method in givers if suits(method, data)), None)


def suits(method: Method, data: object) -> bool:
    """A lesson that takes no data is offered beside the methods for an alignment."""
    if not method.inputs:
        return isinstance(data, Alignment)
    return all(isinstance(data, each.takes) or giver(each, data) for each in needs(method))


def takes_distances(method: Method) -> bool:
    return any(DistanceMatrix in each.takes for each in method.inputs)


def gives_tree(method: Method) -> bool:
    return hasattr(method.run, "tree")


def tree_builders(data: object) -> list[Method]:
    """Those that are not given a tree to begin with."""
    return [m for m in menu_methods() if gives_tree(m) and len(needs(m)) == 1 and suits(m, data)]
