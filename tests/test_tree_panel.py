"""What the page is told so that it can find room for a tree's labels."""

import math

import simulated

import phylostep as ps
from phylostep.views.frames import encode_frames


def tree_in(run, position):
    batch = encode_frames(run.steps, [position])
    spec = batch["parts"][batch["frames"][position]["panels"][-1]]
    return spec, batch["parts"][spec["geometry"]], batch["numbers"]


def sequences(taxa, sites):
    tree = ps.upgma(simulated.tree_like(taxa)).tree
    return tree, ps.simulate(tree, sites)


def test_a_long_walk_tells_the_size_of_its_boxes_but_not_what_is_in_them():
    spec, _, numbers = tree_in(ps.sankoff(*sequences(12, 40)), 0)
    on_tip, on_fork = spec["boxesToCome"]
    assert (len(on_tip["cells"]), list(on_fork["headings"])) == (1, list("ACGT"))
    assert set("".join(numbers[key]["decimal"] for key in on_fork["cells"])) == {"0"}
    assert tree_in(ps.sankoff(*sequences(4, 2)), 0)[0]["boxesToCome"] == []


def test_branches_of_no_length_point_different_ways_in_the_round():
    _, geometry, _ = tree_in(ps.root("((A:0,B:0):1,C:1,D:2);"), 0)
    layout = geometry["layouts"]["unrooted"]
    a, b, c, _ = list(zip(layout["x"], layout["y"], strict=True))[:4]
    assert 0 < math.dist(a, b) < math.dist(a, c) / 1000


def test_notes_too_many_to_send_are_counted():
    run = ps.fitch(*sequences(300, 1))
    position = max(range(len(run.steps) - 1), key=lambda at: len(run.steps[at].panels[-1].notes))
    spec, *_ = tree_in(run, position)
    assert spec["notesLeftOut"] > 0
    assert len(spec["notes"]) + spec["notesLeftOut"] == len(run.steps[position].panels[-1].notes)
