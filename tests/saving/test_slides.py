import re
from pathlib import Path
from xml.dom import XML_NAMESPACE
from xml.etree import ElementTree

import pytest
import simulated
from every_run import MARKUP, RUNS, at, examples, with_markup

import phylostep as ps
from phylostep.stepping.step import Tip
from phylostep.views.frames import ENCODERS
from phylostep.views.painting import ink
from phylostep.views.slides import slide

BEARS = list(enumerate(["arctos", "americanus", "maritimus"]))
FRONT_END = Path(__file__).parents[2] / "js/src"


def texts(svg):
    root = ElementTree.fromstring(svg)
    assert {each.tag.partition("}")[2] for each in root.iter()} <= {
        *("svg", "title", "g", "text", "tspan", "rect", "path", "circle", "polygon")
    }
    assert not re.search(rb"\b(nan|inf)\b", svg)
    return ["".join(each.itertext()) for each in root.findall(".//{*}text")]


EDGES = {
    "two taxa": lambda: ps.neighbor_joining([[0, 1], [1, 0]]),
    "all zero": lambda: ps.upgma([[0] * 4] * 4),
    "all zero, unrooted": lambda: ps.neighbor_joining([[0] * 4] * 4),
    "one point": lambda: ps.fn_dbscan([[0] * 3] * 3),
    "a heat map": lambda: ps.upgma(simulated.tree_like(27)),
    "too many to name": lambda: ps.root(ps.upgma(simulated.tree_like(200))),
}


@pytest.mark.parametrize("name", RUNS | EDGES)
def test_every_step_is_a_slide_that_says_its_sentence(name):
    walk = (RUNS | EDGES)[name]().steps
    for position, step in enumerate(walk):
        written = "".join(texts(slide.slide_svg(walk, position)))
        assert step.title in written
        assert step.without(Tip).sentence in written
        assert not re.search("Click|Point at", written)


def test_spaces_between_spans_are_kept_for_libreoffice():
    root = ElementTree.fromstring(slide.slide_svg(ps.upgma(examples.wikipedia_nj).steps, 2))
    assert {each.get(f"{{{XML_NAMESPACE}}}space") for each in root.findall(".//{*}text")} == {
        "preserve"
    }


def test_every_kind_of_panel_can_be_drawn():
    assert len(slide.TABLES) + len(slide.DRAWINGS) == len(ENCODERS)


def test_the_current_step_is_saved(tmp_path):
    at(ps.neighbor_joining(examples.harrison_additive), 3).save(tmp_path / "step.svg")
    written = texts((tmp_path / "step.svg").read_bytes())
    assert "D(A,B) = d(A,B) − [r(A) + r(B)] = 4 − (9.5 + 11.5) = −17" in written
    assert written.count("−15") == 4


def test_names_stay_text():
    assert set(MARKUP) <= set(texts(slide.slide_svg(with_markup().steps, 0)))


def test_colours_and_shapes_are_those_of_the_widget():
    styles = (FRONT_END / "styles/base.css").read_text().partition("}")[0]
    colours = dict(re.findall(r"--([\w-]+): (#\w+);", styles))
    for name in (
        "paper",
        "wash",
        "ink",
        "faint",
        "rule",
        "accent",
        "highlight",
        "fresh",
        "notable",
    ):
        assert getattr(ink, name.upper()) == colours[name]
    assert list(ink.HUES) == [colours[f"hue-{at}"] for at in range(4)]
    looks = (FRONT_END / "panels/scatter/looks.ts").read_text()
    assert all(f'"{each}"' in looks for each in (ink.GROUP_COLOURS, ink.CROSS, *ink.SHAPES))


def test_headers_are_shown_as_species_and_head_columns_by_their_keys():
    headers = [f"XX_00000{at}.1 Ursus {name} mitochondrion, complete" for at, name in BEARS]
    run = ps.upgma([[0, 1, 2], [1, 0, 3], [2, 3, 0]], headers)
    slides = [slide.slide_svg(run.steps, position) for position in range(len(run.steps))]
    assert {"Ursus arctos", "U.arc"} <= set(texts(slides[0]))
    assert b'font-style="italic"' in slides[0]
    assert not any("mitochondrion" in text for each in slides for text in texts(each))


def test_a_tips_note_does_not_cover_its_name():
    walk = ps.fitch("((ant,bee),(cat,dog));", ">ant\nA\n>bee\nC\n>cat\nA\n>dog\nG").steps
    tree = ElementTree.fromstring(slide.slide_svg(walk, len(walk) - 2)).find("{*}g")[-1]
    names = [t for t in tree.findall("{*}text") if "".join(t.itertext()) in ("ant", "dog")]
    notes = [box for box in tree.findall("{*}rect") if box.get("stroke") == ink.FAINT]
    assert len(names) == 2 and len(notes) >= 4
    right = max(float(box.get("x")) + float(box.get("width")) for box in notes)
    assert all(float(name.get("x")) > right for name in names)
