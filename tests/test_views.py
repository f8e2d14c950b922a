import json
from xml.etree import ElementTree

import numpy as np
import plotly.graph_objects as go
import plotly.io as pio
import pytest
import simulated

import phylostep as ps
from phylostep.data.json_text import compact
from phylostep.views.frames import encode_frames, encode_lesson
from phylostep.views.layout import LAYOUTS
from phylostep.views.matrix_panel import encode_matrix
from phylostep.views.payload import Payload
from phylostep.views.practice import BlankingPayload

AWKWARD = ["<b>bold</b>", '<a href="x">a</a> & b', "$x$ {0}", "</svg><script>"]


@pytest.mark.parametrize("layout", ["unrooted", "rectangular"])
def test_branches_are_drawn_to_scale(layout):
    tree = ps.neighbor_joining(simulated.tree_like(30)).tree
    drawn = LAYOUTS[layout](tree)
    for node, parent in enumerate(tree.parents[:-1]):
        start, end = drawn.branch(node, parent)[-2:]
        assert abs(end - start) == pytest.approx(abs(tree.lengths[node]))


def test_a_deep_tree_lays_out_and_prints():
    text = "(" * 4999 + "t0:1" + "".join(f",t{tip}:1):1" for tip in range(1, 5000)) + ";"
    tree = ps.read_tree(text)
    assert LAYOUTS["rectangular"](tree).x.max() == 4999
    assert np.isfinite(LAYOUTS["unrooted"](tree).x).all()
    assert ps.read_tree(tree.to_newick()).parents == tree.parents


def test_the_figure_has_every_branch_and_keeps_labels_as_text():
    run = ps.neighbor_joining(ps.examples.harrison_additive.values, AWKWARD)
    figure = run.tree.plot()
    traces = {trace.name: trace for trace in figure.data}
    assert isinstance(figure, go.Figure)
    assert np.isnan(traces["branches"].x).sum() == 5
    assert traces["tips"].text[:2] == (
        "&lt;b&gt;bold&lt;/b&gt;",
        '&lt;a href="x"&gt;a&lt;/a&gt; &amp; b',
    )


def test_the_figure_never_offers_an_upload(tmp_path, monkeypatch):
    figure = ps.neighbor_joining(ps.examples.carnivores).tree.plot().update_layout(title="mine")
    figure.write_html(tmp_path / "tree.html", include_plotlyjs=False)
    assert '"showSendToCloud": false' in (tmp_path / "tree.html").read_text()
    assert '"showSendToCloud": false' in figure.to_html(include_plotlyjs=False)
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda bundle, **_: shown.append(bundle))
    monkeypatch.setattr(pio.renderers, "default", "plotly_mimetype")
    figure._ipython_display_()
    assert shown[0]["application/vnd.plotly.v1+json"]["config"]["showSendToCloud"] is False


def test_without_widgets_there_is_a_table_and_a_tree():
    run = ps.neighbor_joining(ps.examples.harrison_additive.values, AWKWARD)
    data, _ = run._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in data
    page = ElementTree.fromstring(data["text/html"])
    assert [cell.text for cell in page.findall(".//tr")[1]] == [AWKWARD[0], "0", "4", "5", "10"]
    assert ["".join(text.itertext()) for text in page.findall(".//{*}text")][:4] == AWKWARD


def test_small_runs_are_sent_whole_and_large_ones_in_small_frames():
    small = ps.neighbor_joining(ps.examples.saitou_nei_1987).steps
    assert len(encode_lesson(small, 0)["batch"]["frames"]) == len(small)
    large = ps.neighbor_joining(simulated.tree_like(1000)).steps
    sent = encode_lesson(large, 7)["batch"]
    assert list(sent["frames"]) == [7]
    for position in (3, 2504, len(large) - 1):
        assert len(compact(encode_frames(large, [position], sent["parts"]))) < 60_000


def test_the_window_of_a_large_matrix_holds_the_pair_and_can_move():
    run = ps.neighbor_joining(simulated.uniform(60))

    def names(**options):
        batch = json.loads(compact(encode_frames(run.steps, [3], **options)))
        return set(batch["parts"][batch["frames"]["3"]["panels"][1]]["names"])

    assert names() >= set(run.joins.loc[0, ["left", "right"]])
    assert names(window=(0, 0, 99)) >= {run.matrix.labels[0], run.matrix.labels[-1]}


def test_the_lowest_numbers_are_shaded_at_a_pick_but_never_in_practice():
    run = ps.upgma(simulated.tree_like(9))
    matrix = encode_matrix(run.steps[1].panels[0], Payload(run.steps.style))
    distances = run.steps[1].matrix.to_numpy()
    shades, above = np.array(matrix["shades"]), np.triu_indices(9, 1)
    assert shades[above][distances[above].argsort()][:6].tolist() == [1, 0.8, 0.6, 0.4, 0.2, 0]
    blanking = BlankingPayload(run.steps.style, ())
    assert encode_matrix(run.steps[1].panels[0], blanking)["shades"] is None
