"""The rules of style that a program can check."""

import ast
from collections import defaultdict
from pathlib import Path

import grimp
import pytest

import phylostep

PACKAGE = Path(phylostep.__file__).parent
MODULES = {
    path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_text(encoding="utf-8"))
    for path in sorted(PACKAGE.rglob("*.py"))
}
# Users get the first, which is the second with ways to draw and save it.
DELIBERATE_NAMESAKES = {"Tree": ["api/tree.py", "data/tree.py"]}


def is_condition(node):
    match node:
        case ast.Compare() | ast.UnaryOp(op=ast.Not()):
            return True
        case ast.BoolOp(values=values):
            return any(map(is_condition, values))
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name in ("bool", "any", "all")
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name.startswith(("is_", "are_", "has_"))
    return False


def is_wording(node):
    """Padding such as "0" or " " may be repeated; words can only be there or not."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return any(map(str.isalpha, node.value))
    return isinstance(node, ast.JoinedStr)


def is_literal(node):
    is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
    return is_text or isinstance(node, ast.List | ast.Tuple)


def multiplies_by_a_condition(node):
    if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)):
        return False
    sides = (node.left, node.right), (node.right, node.left)
    return any(is_wording(one) or (is_literal(one) and is_condition(other)) for one, other in sides)


@pytest.mark.parametrize(
    ("code", "is_clever"),
    [
        ('"s" * (count != 1)', True),
        ('f" and {name}" * walk.clamp', True),
        ("[item] * bool(items)", True),
        ("is_wanted * (note,)", True),
        ('[""] * (width - 1)', False),
        ('"0" * places', False),
        ("weights * (changes > 0)", False),
    ],
)
def test_the_scan_tells_a_condition_from_a_count(code, is_clever):
    assert multiplies_by_a_condition(ast.parse(code, mode="eval").body) == is_clever


def test_no_text_or_list_is_multiplied_by_a_condition():
    found = [
        f"{path}:{node.lineno}"
        for path, module in MODULES.items()
        for node in ast.walk(module)
        if multiplies_by_a_condition(node)
    ]
    assert found == []


def test_no_two_classes_have_one_name():
    homes = defaultdict(list)
    for path, module in MODULES.items():
        for node in ast.walk(module):
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(path)
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == DELIBERATE_NAMESAKES


def test_no_module_imports_one_that_imports_it():
    """Even through others, inside a function, or only for type checking."""
    graph = grimp.build_graph("phylostep", cache_dir=None)
    circles = [
        (module, *way_back)
        for module in sorted(graph.modules)
        for imported in graph.find_modules_directly_imported_by(module)
        if (way_back := graph.find_shortest_chain(imported, module))
    ]
    assert circles == []
