"""Finding a name: which views have a search, and that its row reaches every window."""

import numpy as np
import pytest
import simulated

import phylostep as ps
from phylostep.views.frames import encode_frame, encode_frames, encode_outline
from phylostep.views.payload import Payload

TAXA = 30


@pytest.fixture(scope="module")
def runs():
    matrix = simulated.tree_like(TAXA)
    joined = ps.neighbor_joining(matrix)
    sequences = ps.simulate(ps.upgma(matrix / 5).tree, 60, seed=1)
    return {
        "nj": joined,
        "exact nj": ps.neighbor_joining(simulated.whole_numbers(TAXA)),
        "bionj": ps.bionj(matrix),
        "upgma": ps.upgma(matrix),
        "additive": ps.check_additive(matrix),
        "distances": ps.distances(sequences),
        "parsimony": ps.parsimony(sequences),
        "fitch": ps.fitch(joined.tree, sequences),
        "ystr": ps.ystr(ps.examples.simulated_haplotypes),
    }


def tables(walk, position, sought):
    batch = encode_frames(walk, [position], sought=sought)
    parts = [batch["parts"][name] for name in batch["frames"][position]["panels"]]
    return parts, batch["numbers"]


def test_only_a_large_run_has_a_search():
    assert "taxa" not in encode_outline(ps.upgma(simulated.tree_like(15)).steps)
    run = ps.upgma(simulated.tree_like(16))
    assert encode_outline(run.steps)["taxa"] == list(run.tree.labels)


def test_a_window_keeps_its_pair_and_shows_the_node_that_holds_the_name(runs):
    run = runs["nj"]
    sought = holder = run.joins.left[3]
    for round_, join in enumerate(run.joins.itertuples()):
        (distances, *_), _ = tables(run.steps, run.steps.landmarks[round_], sought)
        assert {holder, join.left, join.right} <= set(distances["names"])
        holder = join.node if holder in (join.left, join.right) else holder
    assert holder != sought


@pytest.mark.parametrize(
    "name",
    ["nj", "exact nj", "bionj", "upgma", "additive", "distances", "parsimony", "fitch", "ystr"],
)
def test_the_rows_that_a_page_holds_are_those_that_a_kernel_would_send(runs, name):
    walk = runs[name].steps
    compared, taxa = 0, set(encode_outline(walk)["taxa"])
    for position in {*range(min(len(walk), 11)), len(walk) - 2, len(walk) - 1}:
        payload = Payload(walk.style)
        frame = encode_frame(walk[position], payload, with_spare_rows=True)
        for at, held in enumerate(payload.parts[part] for part in frame["panels"]):
            if "spare" not in held:
                continue
            heads, cells = (payload.parts[part] for part in held["spare"])
            outside = taxa - set(held.get("names", ()))
            for label in [each for each in heads["names"] if each in outside][-1:]:
                row = [each.split("\t")[heads["names"].index(label)] for each in cells["columns"]]
                parts, numbers = tables(walk, position, label)
                compared += same_row(label, row, held, parts[at], numbers)
    assert compared


def same_row(label, row, held, sent, numbers):
    """Returns how many cells it compared."""

    def text(key):
        return numbers[key]["decimal"] if key else ""

    if sent["kind"] == "table":
        [cells] = [each["cells"] for each in sent["rows"] if each["name"] == label]
        pairs = zip(row, [c if isinstance(c, str) else text(c["key"]) for c in cells], strict=True)
    elif sent["kind"] == "alignment":
        pairs = zip(row, sent["letters"][sent["names"].index(label)], strict=True)
    else:
        at, keys = sent["names"].index(label), sent["cells"]
        margins, size = sent["margins"], len(held["nodes"])
        pairs = [(cell, text(each["cells"][at])) for cell, each in zip(row, margins, strict=False)]
        across, down = row[len(margins) :][:size], row[len(margins) :][-size:]
        for node, *cells in zip(held["nodes"], across, down, strict=False):
            if node in sent["nodes"]:
                other = sent["nodes"].index(node)
                both = [text(keys[at][other]), text(keys[other][at])]
                pairs += zip(cells, [max(both)] * 2 if sent["upperOnly"] else both, strict=True)
    pairs = list(pairs)
    assert [(ours, theirs) for ours, theirs in pairs if ours != theirs] == []
    return len(pairs)


def test_clusters_list_their_members_and_follow_the_settings():
    run = ps.ystr(ps.examples.simulated_haplotypes)
    for clustering in ("fn-dbscan", "farthest-first"):
        run.set(clustering=clustering)
        outline = encode_outline(run.steps)
        grouping, taxa = outline["grouping"], outline["taxa"]
        listed = {taxa[at]: each["number"] for each in grouping["groups"] for at in each["members"]}
        assert listed == run.clusters.to_dict()
        assert run.steps[grouping["madeAt"]].title == "The clusters"


def test_the_open_cluster_can_be_opened_again_from_the_list():
    run = ps.ystr(ps.examples.simulated_haplotypes)
    overview = run.steps.chapters["Trees"]
    run.set(cluster=2)
    run.go_to(overview)
    run.set(column="none")
    assert run.position == overview
    run.set(cluster=2)
    assert run.position == overview + 1


def test_noise_past_the_end_of_its_table_is_brought_into_it(monkeypatch):
    monkeypatch.setattr("phylostep.methods.ystr.trees.MOST_ROWS", 2)
    run = ps.ystr(ps.examples.simulated_haplotypes)
    run.set(cluster="noise")
    noise = run.clusters.index[np.asarray(run.clusters) == -1]
    (table, _), _ = tables(run.steps, len(run.steps) - 1, noise[2])
    assert [row["name"] for row in table["rows"]] == [noise[0], noise[2]]
