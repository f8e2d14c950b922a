import io
import math
import random
from itertools import combinations
from xml.etree import ElementTree

import dendropy
import numpy as np
import pandas as pd
import pypdf
import pytest
import typst
from PIL import Image

import phylostep as ps
from phylostep.cli import main
from phylostep.exports import typesetting
from phylostep.views.figure.composition import compose
from phylostep.views.figure.options import LAYOUTS, FigureOptions
from phylostep.views.painting.marks import Badge, Patch, Strokes, Words

APES = (
    "(Macaca_mulatta:5,(Hylobates_lar:4,(Pongo_abelii:3,(Gorilla_gorilla:2,"
    "(Homo_sapiens:1,Pan_troglodytes:1.5)69.9:1)Homininae/70:1)100:1)45:2);"
)
AWKWARD = [
    *("two words", "under_score", "O'Brien's", "a,b;c:d", "(x)[y]{z}", "1", "007", "-", "a=b*c"),
    *("Ænæs 松", '<b>"&amp;"</b>', "$x$ #y \\z", "END;", "H5N1/2004+1", "1e-5"),
]


@pytest.fixture
def apes():
    return ps.read_tree(APES)


def random_tree(tips, seed, labels=None):
    """With supports, and with branches that are long, very short and of no length."""
    rng = random.Random(seed)
    labels = labels or [f"t{tip}{'n' * rng.randrange(18)}" for tip in range(tips)]
    nodes = ["'" + label.replace("'", "''") + "'" for label in labels]

    def branch():
        length = rng.choice([0, 0.01, rng.random(), rng.random()])
        return f"{nodes.pop(rng.randrange(len(nodes)))}:{length}"

    last = rng.choice([2, 3])
    while len(nodes) > last:
        nodes.append(f"({branch()},{branch()}){rng.randrange(101)}")
    return ps.read_tree(f"({','.join([branch() for _ in range(len(nodes))])});")


def marks(tree, kind, **options):
    composition = compose(tree, FigureOptions(**options)).composition
    return [mark for mark in composition.marks if isinstance(mark, kind)]


def words(tree, name="labels", **options):
    return [each.cell.text for each in marks(tree, Words, **options) if each.name == name]


def coloured(tree, colour, **options):
    strokes = marks(tree, Strokes, **options)
    return sum(len(s.paths) for s in strokes if (s.name, s.pen.colour) == ("branches", colour))


def overlap(one, other):
    """Whether two convex outlines are more than a pixel into each other."""
    for shape in (one, other):
        for start, end in zip(shape, [*shape[1:], shape[0]], strict=True):
            if start != end:
                way = (end - start) / abs(end - start)
                a, b = ([(point / way).imag for point in each] for each in (one, other))
                if min(a) > max(b) - 1 or min(b) > max(a) - 1:
                    return False
    return True


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("tips", [3, 5, 8, 12, 20, 40])
def test_every_name_and_support_is_written_and_none_covers_another(layout, tips):
    for seed in range(3):
        tree = random_tree(tips, seed)
        written = marks(tree, Words, layout=layout)
        texts = [each.cell.text for each in written]
        assert all(texts.count(label) == 1 for label in tree.labels)
        assert all(texts.count(s) >= tree.inner_labels.count(s) for s in tree.inner_labels if s)
        outlines = [(each.cell.text, each.outline()) for each in written]
        assert [(a, b) for (a, x), (b, y) in combinations(outlines, 2) if overlap(x, y)] == []


@pytest.mark.parametrize("layout", ["phylogram", "unrooted", "circular"])
def test_branches_and_the_scale_bar_are_to_one_scale(layout):
    tree = random_tree(15, 1)
    strokes = marks(tree, Strokes, layout=layout)
    (bar,) = (each.paths[0] for each in strokes if each.name == "scale bar")
    label = min(marks(tree, Words, layout=layout), key=lambda each: abs(each.at - bar[1]))
    unit = abs(bar[1] - bar[0]) / float(label.cell.text)
    drawn = [abs(p[-1] - p[-2]) / unit for s in strokes if s.name == "branches" for p in s.paths]
    assert sorted(drawn) == pytest.approx(sorted(tree.lengths[:-1]), abs=1e-9)


def test_a_figure_says_what_could_mislead(apes):
    assert "Not to scale." in words(apes, layout="cladogram")
    assert "Not to scale." in words(apes, layout="circular", to_scale=False)
    negative = ps.neighbor_joining(ps.examples.negative_branch).tree
    notes = {"Unrooted: the base is arbitrary.", "Dashed branches are negative.", "−1"}
    assert notes <= set(words(negative, layout="phylogram", lengths=True))
    assert words(negative, layout="phylogram", footnote=False, scale_bar=False) == []


def test_species_are_in_italics(apes, tmp_path):
    def italic(tree, **options):
        tree.save(tmp_path / "tree.svg", **options)
        spans = ElementTree.parse(tmp_path / "tree.svg").findall(".//*[@font-style='italic']")
        return ["".join(span.itertext()) for span in spans]

    assert italic(ps.read_tree("(Mus_musculus_2,'Tree shrew',A);")) == ["Mus musculus"]
    assert len(italic(apes)) == 6
    assert italic(apes, italics=False) == []
    assert italic(ps.read_tree("(Pan,Gorilla,Pongo);"), all_italics=True) == [
        "Pan",
        "Gorilla",
        "Pongo",
    ]


def test_supports_below_the_threshold_are_left_out(apes):
    assert set(words(apes, min_support=70, scale_bar=False)) == {"70", "100", "Homininae"}
    posterior = ps.read_tree("((a,b)0.94999,(c,d)0.95,(e,f)*);")
    assert words(posterior, min_support=0.95, footnote=False) == ["*", "0.95"]
    with pytest.raises(ps.InputError, match=r"from 0 to 1.*0\.7\."):
        words(ps.read_tree("((a,b)0.9,c,d);"), min_support=70)


def test_ladderizing_orders_the_tips_and_keeps_the_tree(apes, tmp_path):
    assert words(apes, "tips")[0] == words(apes, "tips", ladderize=True)[-1] == "Macaca mulatta"
    apes.save(tmp_path / "tree.nwk", ladderize=True)
    again = ps.read_tree(tmp_path / "tree.nwk")
    assert again.labels[::5] == ("Homo_sapiens", "Macaca_mulatta")
    assert again.distances().loc[list(apes.labels), list(apes.labels)].equals(apes.distances())
    assert sorted(again.inner_labels) == sorted(apes.inner_labels)


def test_a_clade_is_the_smallest_that_holds_its_tips_or_has_its_name(apes):
    great = {"Great apes": ["homo sapiens", "Pongo"]}
    assert coloured(apes, "#123456", clades=great, colours={"Great apes": "#123456"}) == 7
    assert coloured(apes, "#009e73", clades="Homininae", colours={"Homininae": "green"}) == 5
    for layout in LAYOUTS:
        assert words(apes, clades="Homininae", layout=layout).count("Homininae") == 1


def test_an_unrooted_trees_clade_may_span_its_base():
    tree = ps.read_tree("(a:1,b:1,(c:1,(d:1,e:1)80:1)90:4);")
    options = {"clades": {"AB": ["a", "b"]}, "colours": {"AB": "#111"}}
    assert coloured(tree, "#111", **options) == 3
    labels = words(tree, lengths=True, scale_bar=False, footnote=False, **options)
    assert sorted(labels) == [*["1"] * 6, "4", "80", "90", "AB"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_collapsed_clade_is_one_named_triangle(apes, layout):
    options = {"collapse": ["Homininae"], "layout": layout}
    expected = ["Homininae (3 taxa)", "Hylobates lar", "Macaca mulatta", "Pongo abelii"]
    assert sorted(words(apes, "tips", **options)) == expected
    assert "69.9" not in words(apes, **options)
    assert len(marks(apes, Patch, **options)) == 1


def test_a_triangle_reaches_as_far_as_its_farthest_tip(apes):
    (triangle,) = marks(apes, Patch, collapse="Homininae")
    farthest = max(p[-1].real for s in marks(apes, Strokes)[:1] for p in s.paths)
    assert triangle.corners[-1].real == pytest.approx(farthest)


@pytest.mark.parametrize(
    "groups",
    [
        {"x": ["a", "c"], "y": "d"},
        {"a": "x", "c": "x", "d": "y"},
        pd.Series({"a": "x", "b": None, "c": "x", "d": "y", "elsewhere": "z"}),
        ["x=a, c", "y=d"],
    ],
)
def test_groups_are_given_by_tip_or_by_group(groups):
    tree, options = ps.read_tree("((a,b),(c,d));"), {"groups": groups, "layout": "cladogram"}
    rows = {each.at.imag: each.cell.text for each in marks(tree, Words, **options)}
    badges = [(rows[each.at.imag], each.group) for each in marks(tree, Badge, **options)]
    assert badges[:-2] == [("a", 1), ("c", 1), ("d", 2)]
    assert words(tree, **options) == ["x", "y"]


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("tree.jpg", {}, r"\.svg, \.png or \.pdf"),
        ("tree.svg", {"colors": {}}, 'no option "colors".*colours'),
        ("tree.svg", {"layout": "spiral"}, '"circular"'),
        ("tree.svg", {"width": 3}, "from 30"),
        ("tree.svg", {"clades": {"X": ["Homo", "Felis"]}}, 'no tip "Felis"'),
        ("tree.svg", {"collapse": ["Homo_sapiens", "Pan"]}, "no clade called"),
        ("tree.svg", {"collapse": {"X": "Homo"}}, "two or more"),
        ("tree.svg", {"groups": {"Homo": "x", "Pan": "x", "Gorila": "y"}}, 'no tip "Gorila"'),
        ("tree.svg", {"clades": {"X": "Homo"}, "collapse": {"X": "Pan"}}, "other tips"),
        ("tree.svg", {"colours": {"X": "red"}}, "no clade or group"),
        ("tree.svg", {"clades": "Homininae", "colours": {"Homininae": '"/><a'}}, "no colour"),
        ("tree.nex", {"layout": "circular"}, 'cannot hold the option "layout"'),
    ],
)
def test_a_mistake_is_explained_and_nothing_is_written(apes, tmp_path, name, options, message):
    with pytest.raises(ps.InputError, match=message):
        apes.save(tmp_path / name, **options)
    assert not (tmp_path / name).exists()


def test_other_work_is_not_written_over(apes, tmp_path):
    (tmp_path / "tree.svg").write_text("mine")
    with pytest.raises(ps.InputError, match="replace=True"):
        apes.save(tmp_path / "tree.svg")
    apes.save(tmp_path / "tree.svg", replace=True)
    apes.save(tmp_path / "tree.svg", layout="circular")


@pytest.mark.parametrize("layout", ["phylogram", "circular"])
def test_png_and_pdf_have_the_width_asked_for_and_need_no_fonts(
    apes, tmp_path, layout, monkeypatch
):
    monkeypatch.setattr(typesetting, "fonts", lambda: typst.Fonts(include_system_fonts=False))
    for name in ("tree.png", "tree.pdf"):
        apes.save(tmp_path / name, width=85, layout=layout)
    assert Image.open(tmp_path / "tree.png").width == pytest.approx(85 / 25.4 * 300, abs=1)
    (page,) = pypdf.PdfReader(tmp_path / "tree.pdf").pages
    assert page.mediabox.width == pytest.approx(85 / 25.4 * 72, abs=0.1)
    assert "Pongo abelii" in page.extract_text()
    assert not page.images


def test_labels_stay_text(tmp_path):
    tree = random_tree(0, 0, AWKWARD)
    options = {"groups": {"<i>&": ["007"]}, "clades": {"</svg>": ["1", "END;"]}}
    tree.save(tmp_path / "tree.svg", **options)
    texts = ElementTree.parse(tmp_path / "tree.svg").findall(".//{*}text")
    assert {*AWKWARD, "<i>&", "</svg>"} <= {"".join(each.itertext()) for each in texts}
    tree.save(tmp_path / "tree.pdf", **options)
    pdf = pypdf.PdfReader(io.BytesIO((tmp_path / "tree.pdf").read_bytes()))
    assert "$x$ #y \\z" in pdf.pages[0].extract_text()


@pytest.mark.parametrize(("suffix", "schema"), [("nwk", "newick"), ("nex", "nexus")])
@pytest.mark.parametrize("seed", range(4))
def test_dendropy_and_phylostep_read_back_the_same_tree(tmp_path, suffix, schema, seed):
    tree, path = random_tree(0, seed, AWKWARD), tmp_path / f"tree.{suffix}"
    tree.save(path)
    theirs = dendropy.Tree.get(data=path.read_text(encoding="utf-8"), schema=schema)
    taxa = {taxon.label: taxon for taxon in theirs.taxon_namespace}
    assert sorted(taxa) == sorted(AWKWARD)
    paths = theirs.phylogenetic_distance_matrix()
    found = [[paths.distance(taxa[a], taxa[b]) for b in tree.labels] for a in tree.labels]
    np.testing.assert_allclose(found, tree.distances(), atol=1e-12)
    assert sorted(n.label or "" for n in theirs.internal_nodes()) == sorted(tree.inner_labels)
    assert theirs.is_rooted == (tree.rooted if schema == "nexus" else None)
    assert ps.read_tree(path).to_newick() == tree.to_newick()


def test_several_trees_are_all_saved_under_their_titles(tmp_path):
    run = ps.compare(ps.upgma(ps.examples.carnivores), ps.neighbor_joining(ps.examples.carnivores))
    run.save(tmp_path / "both.nex")
    trees = dendropy.TreeList.get(path=tmp_path / "both.nex", schema="nexus")
    assert [tree.label for tree in trees] == ["UPGMA", "Neighbor joining"]


def test_plot_takes_the_same_options(apes):
    options = {"layout": "circular", "collapse": "Homininae", "groups": {"Asia": ["Pongo"]}}
    figure = apes.plot(**options)
    assert {"<i>Pongo abelii</i>", "Homininae (3 taxa)"} <= {
        *(each.text for each in figure.layout.annotations),
        *(text for trace in figure.data for text in trace.text or ()),
    }
    assert {"collapsed", "group", "scale bar"} <= {trace.name for trace in figure.data}
    assert "Pongo_abelii · branch 3" in figure.data[-1].hovertext
    assert apes.plot("rectangular", width=254).layout.width == pytest.approx(960)


def test_a_deep_tree_is_drawn_and_a_png_too_large_to_read_is_refused(tmp_path):
    tree = ps.read_tree("(" * 2999 + "t0:1" + "".join(f",t{n}:1):1" for n in range(1, 3000)) + ";")
    drawing = compose(tree, FigureOptions("unrooted", ladderize=True)).drawing()
    assert math.isfinite(drawing.width) and drawing.svg.count("<text") == 3001
    with pytest.raises(ps.InputError, match="SVG or PDF"):
        tree.save(tmp_path / "tree.png", layout="circular")


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "newick", ["(a,b);", "(a:0,b:0,c:0);", "((a:1,b),c:1e-90);", "((a));", "a;"]
)
def test_odd_trees_are_drawn(newick, layout):
    tree = ps.read_tree(newick)
    assert sorted(words(tree, "tips", layout=layout, lengths=True, width=80)) == list(tree.labels)


def test_the_command_saves_the_figure(tmp_path, capsys):
    (tmp_path / "in.nwk").write_text(APES)
    command = ["root", str(tmp_path / "in.nwk"), "-o"]
    asked = "--layout circular --no-scale-bar --clade Hominins=Homo,Pan --colour Hominins=red"
    assert main([*command, str(tmp_path / "cli.svg"), *asked.split()]) == 0
    options = {"clades": {"Hominins": ["Homo", "Pan"]}, "colours": {"Hominins": "red"}}
    ps.root(APES).tree.save(tmp_path / "api.svg", layout="circular", scale_bar=False, **options)
    assert (tmp_path / "cli.svg").read_bytes() == (tmp_path / "api.svg").read_bytes()
    assert main([*command, str(tmp_path / "tree.png")]) == 0
    assert Image.open(tmp_path / "tree.png").format == "PNG"
    assert main([*command, str(tmp_path / "tree.pdf"), "--figure"]) == 0
    assert main([*command, str(tmp_path / "tree.html"), "--figure"]) == 1
    assert "for a figure" in capsys.readouterr().err


def test_samples_in_no_cluster_are_called_noise(apes):
    groups = dict.fromkeys(apes.labels, 1) | {apes.labels[0]: -1}
    assert {"1", "noise"} <= set(words(apes, groups=groups))
