"""A tree to handle, for the browser; see js/src/panels/handling/spec.ts."""

from dataclasses import replace

from phylostep.data.inner_labels import name_and_support
from phylostep.data.json_text import Json
from phylostep.data.tree import Tree
from phylostep.data.wording import listed
from phylostep.formats.newick import label_and_length, to_newick
from phylostep.stepping.sketches import Jotting, SketchPanel
from phylostep.trees.splits import inner_splits, tips_in
from phylostep.views.payload import Payload
from phylostep.views.plot_panels import encode_table

# Up to this many, a saved page holds the verdict on every set of tips.
MOST_TIPS_JUDGED_AHEAD = 10
MOST_NAMED_A_SIDE, DIGITS = 4, 5


def _jotting(jotting: Jotting, payload: Payload) -> Json:
    key = jotting.about and payload.number(jotting.about)
    return {"text": jotting.text, "short": jotting.short, "kind": jotting.look, "key": key}


def _rounded(tree: Tree) -> Tree:
    lengths = (each and float(f"{float(each):.{DIGITS}g}") for each in tree.lengths)
    return replace(tree, lengths=tuple(lengths))


def _nodes(panel: SketchPanel, payload: Payload) -> list[Json]:
    tree, ids, nodes = _rounded(panel.tree), panel.ids, []
    for node in tree.preorder():
        label = tree.drawn_labels[node]
        name, support = name_and_support(label) if tree.children[node] else (label, "")
        jottings = [Jotting(support)] if support else []
        jottings += panel.scoring.jottings.get(ids[node], ())
        nodes.append(
            {
                "id": ids[node],
                "parent": None if node == tree.root else ids[tree.parents[node]],
                "label": name,
                "newick": label_and_length(tree, node),
                "notes": [_jotting(each, payload) for each in jottings],
            }
        )
    return nodes


def _splits(panel: SketchPanel) -> list[Json]:
    """The two branches at a root make one split."""
    tree, splits = panel.tree, inner_splits(panel.tree)
    everyone, rows = (1 << len(tree.labels)) - 1, dict[int, Json]()
    for node in filter(splits.__contains__, tree.preorder()):
        split = splits[node]
        sides = sorted(map(tips_in, (split, split ^ everyone)), key=len)
        names = [[tree.labels[tip] for tip in side] for side in sides]
        few, rest = (listed(side, MOST_NAMED_A_SIDE) for side in names)
        if len(sides[1]) > MOST_NAMED_A_SIDE:
            rest = f"the other {len(sides[1])}"
        row = {"sides": [few, rest], "tips": [panel.ids[tip] for tip in sides[0]], "branches": []}
        rows.setdefault(split, row)["branches"].append(panel.ids[node])
    return list(rows.values())


def encode_sketch(panel: SketchPanel, payload: Payload) -> Json:
    tips, scoring, verdicts = len(panel.tree.labels), panel.scoring, None
    if not panel.is_live and tips <= MOST_TIPS_JUDGED_AHEAD:
        every = [tuple(panel.judge(group)) for group in range(1, 1 << tips)]
        verdicts = payload.part({"picked": [None, *every]})
    return {
        "kind": "sketch",
        "title": "",
        "isRooted": panel.tree.rooted,
        "isLive": panel.is_live,
        "nodes": _nodes(panel, payload),
        "isNewickRounded": to_newick(panel.tree) != to_newick(_rounded(panel.tree)),
        "fresh": list(panel.fresh),
        "splits": _splits(panel),
        "picked": tuple(panel.judge(panel.picked)) if panel.picked else None,
        "verdicts": verdicts,
        "figures": [payload.number(each) for each in scoring.figures],
        "standing": scoring.standing,
        "isBest": scoring.is_best,
        "table": scoring.table and encode_table(scoring.table, payload),
        "legend": [_jotting(each, payload) for each in scoring.legend],
    }
