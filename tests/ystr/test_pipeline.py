import csv
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from frames import assert_every_line_is_true, shown_lines
from point_clouds import blobs, full_of_ties, matrix_of
from scipy.spatial.distance import pdist, squareform
from shared_files import shared_file
from sklearn.manifold import MDS
from sklearn.metrics import adjusted_rand_score, silhouette_score

import phylostep as ps
from phylostep.api.app import Selection
from phylostep.cli import main
from phylostep.data.json_text import compact
from phylostep.stepping.plots import ScatterPanel
from phylostep.views.frames import encode_frames, encode_lesson
from phylostep.views.static import walk_html

SIMULATED = ps.examples.simulated_haplotypes
PROJECT = Path(__file__).with_name("surname_project.csv")
CLUSTERINGS = ["farthest-first", "fcm", "fn-dbscan"]
ALONE = [ps.mds, ps.farthest_first, ps.fuzzy_c_means, ps.fn_dbscan]


def assert_every_step_shows(run):
    lesson = json.loads(compact(encode_lesson(run.steps, 0)))
    frames = json.loads(compact(encode_frames(run.steps, range(len(run.steps)))))["frames"]
    assert len(frames) == lesson["length"]
    assert all(step.sentence.rstrip().endswith(".") for step in run.steps)
    assert run.steps.title in walk_html(run.steps)


def assert_every_sample_is_accounted_for(run):
    clusters = run.clusters
    assert tuple(clusters.index) == run.haplotypes.labels
    assert list(run.trees) == list(range(1, clusters.max() + 1))
    for number, tree in run.trees.items():
        assert list(tree.labels) == clusters.index[clusters == number].tolist()
    assert set(clusters) - set(run.trees) <= {-1}


def go_to_step(run, title):
    run.go_to(next(at for at, step in enumerate(run.steps) if step.title == title))


def test_the_example_is_simulated_and_says_so():
    assert (len(SIMULATED), len(SIMULATED.markers)) == (145, 12)
    assert ps.ystr(SIMULATED).steps.notes[0].startswith("Simulated data")


@pytest.mark.parametrize("clustering", CLUSTERINGS)
def test_each_clustering_finds_the_simulated_lineages_by_default(clustering):
    run = ps.ystr(SIMULATED, clustering)
    assert len(run.trees) == 3
    assert run.agreement("lineage") > 0.9
    assert_every_sample_is_accounted_for(run)


@pytest.mark.parametrize(
    "name",
    [
        "danes_counts.tsv",
        "ftdna_layout.csv",
        "haplogroup_g_322.csv",
        "haplogroup_g_828_with_blanks.csv",
        "kgp7_minimal.tsv",
    ],
)
def test_every_real_table_runs_and_gives_a_few_clusters(name):
    run = ps.ystr(shared_file(f"haplotypes/{name}"))
    for clustering in CLUSTERINGS:
        run.set(clustering=clustering)
        assert_every_sample_is_accounted_for(run)
        assert_every_step_shows(run)
        assert 2 <= len(run.trees) <= 12
        assert (run.clusters == -1).mean() < 0.5


def test_stress_on_the_real_samples_is_no_worse_than_scikit_learns():
    run = ps.mds(shared_file("haplotypes/haplogroup_g_322.csv"))
    d = squareform(run.matrix.values)
    for start in ("classical_mds", "random"):
        theirs = MDS(metric="precomputed", init=start, random_state=0).fit_transform(squareform(d))
        assert run.stress <= np.linalg.norm(pdist(theirs) - d) / np.linalg.norm(d)
    assert run.stress == pytest.approx(
        np.linalg.norm(pdist(run.coordinates) - d) / np.linalg.norm(d)
    )


@pytest.mark.parametrize("clustering", CLUSTERINGS)
@pytest.mark.parametrize("rows", ["14,24", "14,24 14,24 14,24", "14,24 15,24", "14,24 14,24 15,0"])
def test_one_two_and_identical_samples(rows, clustering):
    run = ps.ystr("DYS19,DYS390\n" + rows.replace(" ", "\n"), clustering)
    assert_every_sample_is_accounted_for(run)
    for cluster in set(run.clusters):
        run.set(cluster=cluster)
        assert_every_step_shows(run)


@pytest.mark.parametrize("method", ALONE)
def test_each_method_works_alone_on_any_matrix(method):
    not_metric = [[0, 0, 9, 1], [0, 0, 1, 5], [9, 1, 0, 1], [1, 5, 1, 0]]
    for source in ([[0]], [[0, 3], [3, 0]], np.zeros((4, 4)), not_metric, full_of_ties(0, 40)):
        assert_every_step_shows(method(source))
    assert method(ps.examples.lakshman_five_sequences).matrix.labels == tuple("12345")


@pytest.mark.parametrize(
    "make",
    [
        lambda: ps.farthest_first(ps.examples.carnivores, a=0.2),
        lambda: ps.fuzzy_c_means(ps.examples.saitou_nei_1987, c=3),
        lambda: ps.fn_dbscan(ps.examples.saitou_nei_1987),
        lambda: ps.fn_dbscan(ps.examples.saitou_nei_1987, membership="linear", eps1=0.5),
        lambda: ps.mds(ps.examples.saitou_nei_1987, dimensions=3),
        lambda: ps.ystr(PROJECT, weights="equal"),
        lambda: ps.ystr(PROJECT, weights="rate"),
        lambda: ps.ystr(SIMULATED),
    ],
)
def test_every_worked_line_is_true(make):
    assert_every_line_is_true(make(), tolerance=0.06)


def test_the_marker_by_marker_sum_of_any_pair_is_its_distance():
    run = ps.ystr(PROJECT)
    assert run.between("K101", "K102").query("steps > 0").index.tolist() == ["DYS389I"]
    for one in run.matrix.labels:
        for other in run.matrix.labels:
            terms = run.between(one, other)["weighted"]
            rescaled = terms.sum() * len(run.weights) / len(terms)
            assert rescaled == pytest.approx(run.matrix.to_pandas().loc[one, other])
    run.set(weights="equal", one="K104", other="K101")
    go_to_step(run, "One pair")
    assert shown_lines(run.step) == [
        "d(K101,K104) = (the sum of w × steps) × markers / markers compared"
        " = (1 × 1 + 1 × 1 + 1 × 1 + 1 × 1 + 1 × 1 + 1 × 1 + 1 × 1) × 13 / 12 = 91/12"
    ]


def test_farthest_first_by_hand_with_the_other_tie():
    run = ps.farthest_first(matrix_of([0, 4, 6, 10]), a=0.3)
    assert run.centres == ["P0", "P3", "P1"]
    go_to_step(run, "A new centre")
    assert run.step.explain("gap", "P1") == "gap(P1) = min(d(P0,P1), d(P1,P3)) = min(4, 6) = 4"
    assert [option.label for option in run.step.options] == ["Take P2 instead"]
    assert run.choose("P2").clusters.tolist() == [1, 3, 3, 2]
    with pytest.raises(ps.InputError, match="which here means P1 and P2"):
        run.choose("P3")


def test_the_comparison_equals_scikit_learns_scores():
    run = ps.ystr(SIMULATED, "fcm")
    row, other = run.comparison.loc["fcm"], ps.farthest_first(run)
    labels = SIMULATED.columns["lineage"]
    silhouette = silhouette_score(run.matrix.values, run.clusters, metric="precomputed")
    assert row["silhouette"] == run.silhouette == pytest.approx(silhouette)
    assert row["with lineage"] == pytest.approx(adjusted_rand_score(run.clusters, labels))
    assert row["farthest-first"] == pytest.approx(adjusted_rand_score(run.clusters, other.clusters))
    assert run.agreement(other) == row["farthest-first"]
    backwards = pd.Series(labels, index=SIMULATED.labels)[::-1]
    assert run.agreement(labels) == run.agreement(backwards) == row["with lineage"]


def test_memberships_and_coefficients():
    run = ps.fuzzy_c_means(matrix_of(blobs(1)))
    assert run.memberships.sum(axis=1).to_numpy() == pytest.approx(1)
    assert run.memberships.idxmax(axis=1).tolist() == run.clusters.tolist()
    assert run.coefficients["normalised"].idxmax() == run.settings["c"]


def test_a_slider_keeps_the_users_place_and_the_other_settings():
    run = ps.ystr(SIMULATED)
    go_to_step(run, "The clusters")
    before, k = len(run.steps), run.settings["k"]
    run.set(eps1=0.99)
    assert (run.step.title, run.settings["k"]) == ("The clusters", k)
    assert len(run.steps) != before
    run.set(clustering="Farthest first", a=0.5)
    assert run.step.title == "The clusters"
    run.set(clustering="fn-dbscan")
    assert run.clusters.equals(ps.fn_dbscan(run, k=k, eps1=0.99).clusters)
    run.set(k=5, membership="crisp")
    assert run.settings == {"membership": "crisp", "k": 5, "eps2": 0.1}


def test_a_cluster_opens_as_the_neighbor_joining_of_its_samples_beside_their_own_map():
    run = ps.ystr(SIMULATED)
    inside = run.clusters.index[run.clusters == 2]
    matrix = run.matrix.to_pandas().loc[inside, inside]
    plain, opened = ps.neighbor_joining(matrix), run.cluster(2)
    assert opened.tree.to_newick() == run.trees[2].to_newick() == plain.tree.to_newick()
    run.set(cluster=2)
    assert len(run.steps) - run.position == len(plain.steps)
    assert run.step.sentence == plain.step.sentence
    shown = run.step.panels[-1]
    assert isinstance(shown, ScatterPanel)
    assert shown.cloud.points == pytest.approx(ps.mds(matrix).coordinates.to_numpy())

    first, last = inside[0], inside[-1]
    forked = run.steps.choose(run.position + 3, [first, last])
    tree = forked.trees[1]
    assert tree.parents[0] == tree.parents[len(inside) - 1]
    assert run.trees[2].to_newick() == plain.tree.to_newick()


def test_each_sample_is_held_by_the_node_that_it_was_joined_into():
    steps = ps.ystr(SIMULATED).cluster(2).steps
    for round_ in (0, 7, steps.history.rounds):
        active, holders = steps.history.active(round_), steps.holders(round_)
        assert np.bincount(holders)[active].tolist() == steps.history.leaves[active].tolist()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"clustering": "kmeans"}, '"farthest-first", "fcm", "fn-dbscan"'),
        ({"a": 75}, "a must be a number from 0.01 to 1, not 75"),
        ({"c": 2.5}, "c must be a whole number from 1 to 50, not 2.5"),
        ({"c": 5}, "only 4 places"),
        ({"k": -1}, "k must be .* not -1"),
        ({"dimensions": 10}, "from 2 to 3, not 10"),
        ({"column": "Origin"}, 'It has "Name" and "Country"'),
    ],
)
def test_a_wrong_setting_is_named_at_once(settings, message):
    with pytest.raises(ps.InputError, match=message):
        ps.ystr(PROJECT, **settings)


def test_the_command_writes_clusters_as_csv_and_trees_as_newick(tmp_path, capsys):
    table = SIMULATED.to_pandas().rename(index={"S1": "=cmd|'é'!A1", "S2": "O'Neil (Jr)"})
    table.to_csv(tmp_path / "men.csv")
    arguments = ["ystr", str(tmp_path / "men.csv"), "--clusters", str(tmp_path / "clusters.csv")]
    assert main(arguments) == 0
    printed, run = capsys.readouterr(), ps.ystr(table)
    assert printed.out.split("\n")[:-1] == [tree.to_newick() for tree in run.trees.values()]
    assert "Found 3 clusters" in printed.err
    with (tmp_path / "clusters.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [int(row["cluster"]) for row in rows] == run.clusters.tolist()
    assert [row["sample"] for row in rows[:2]] == ["'=cmd|'é'!A1", "O'Neil (Jr)"]

    assert main([*arguments, "--clustering=fcm", "-c2", "-o", str(tmp_path / "trees.nwk")]) == 0
    assert (tmp_path / "trees.nwk").read_text(encoding="utf-8").count(";") == 2
    assert list(pd.read_csv(tmp_path / "clusters.csv"))[-2:] == ["membership 1", "membership 2"]


def test_a_workbook_and_the_app_take_haplotypes(tmp_path):
    with pd.ExcelWriter(tmp_path / "men.xlsx") as book:
        pd.DataFrame({"About": ["Our project"]}).to_excel(book, sheet_name="Cover")
        pd.read_csv(PROJECT).to_excel(book, sheet_name="Results", index=False)
    selection = Selection()
    for path in (PROJECT, tmp_path / "men.xlsx"):
        selection.read(path.name, path.read_bytes())
        assert selection.start().clusters.equals(ps.ystr(PROJECT).clusters)
    selection.read("pasted", "ID,DYS19,DYS390\nA,14,24\nB,14,2x")
    with pytest.raises(ps.InputError, match='sample "B", marker DYS390'):
        selection.start()
