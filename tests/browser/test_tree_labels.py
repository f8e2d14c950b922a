"""The page agrees with js/test/tree-labels.test.mjs: what a step writes on a tree is legible."""

import pytest
import simulated
from browser.audit import settle
from browser.stepper import TESTS, go_to, press
from playwright.sync_api import expect

import phylostep as ps
from phylostep.stepping.panels import TreePanel

pytestmark = pytest.mark.browser

GENERA = "Ursus", "Ailuropoda", "Procyon", "Tremarctos", "Canis"
SPECIES = [f"{genus} {kind}" for kind in ("minor", "americanus", "major") for genus in GENERA]
FAULTS = (TESTS.parent / "js/test/legibility.mjs").read_text().replace("export ", "")
# Lines are told apart by where they begin: the tips have the last of the dots, in reverse.
READ_TREE = """(tree, { parents, tips }) => {
    const canvas = tree.querySelector(".ps-canvas");
    const origin = canvas.getBoundingClientRect();
    const pairs = (text) => text.match(/[-\\d.]+,[-\\d.]+/g).map((at) => at.split(",").map(Number));
    const drawn = (selector, attribute) =>
        [...canvas.querySelectorAll(selector)].map((each) => pairs(each.getAttribute(attribute)));
    const traces = ".tracebranches, .tracefresh, .tracenegative, .traceempty";
    const lines = drawn(`:is(${traces}) .js-line`, "d");
    const places = drawn(".tracenodes .point", "transform").flat().reverse().slice(0, tips);
    const branches = parents.flatMap((parent, node) => {
        const isHere = ([[x, y]]) => Math.hypot(x - places[node][0], y - places[node][1]) < 0.1;
        const found = places[node] ? lines.findIndex(isHere) : -1;
        if (found < 0) return [];
        const [corners] = lines.splice(found, 1);
        places[parent] = corners.at(-1);
        return [{ node, parent, corners: corners.length > 1 ? corners : [...corners, ...corners] }];
    });
    const leaders = drawn(".traceleaders .js-line", "d");
    const labels = [...canvas.querySelectorAll("[data-of]")].map((each) => {
        const { left, top, right, bottom } = each.getBoundingClientRect();
        const box = [left - origin.x, top - origin.y, right - origin.x, bottom - origin.y];
        const reaches = ([, [x, y]]) =>
            Math.max(box[0] - x, x - box[2], box[1] - y, y - box[3]) < 0.5;
        return {
            box,
            text: each.textContent,
            node: Number(each.dataset.of),
            leader: leaders.find(reaches),
            isOnBranch: each.matches(".ps-figures, [data-on=branch]"),
            covers: each.matches(".ps-backed, .ps-note"),
            spills: each.scrollWidth > each.clientWidth + 1,
        };
    });
    const all = (selector) => [...tree.querySelectorAll(selector)];
    const texts = all("[data-of], [data-of] *, .ps-tree-foot *, svg text");
    return {
        faults: [
            ...faults(labels, branches, [origin.width, origin.height]),
            ...labels.filter(({ spills }) => spills).map(({ text }) => `${text} spills over`),
            ...lines.map((line) => `${line} is no branch`),
        ],
        keys: all("[data-of][data-key], [data-of] [data-key]").map(({ dataset }) => dataset.key),
        nodes: labels.filter(({ isOnBranch }) => !isOnBranch).map(({ node }) => node),
        names: all(".ps-tip").map((tip) => tip.textContent.replace("\\n", " ")),
        smallest: Math.min(...texts.map((each) => parseFloat(getComputedStyle(each).fontSize))),
    };
}"""


def distances(taxa):
    return ps.read_matrix((simulated.tree_like(taxa) / 7).round(4), SPECIES[:taxa])


def sequences(taxa, sites):
    return ps.simulate(ps.upgma(distances(taxa)).tree, sites)


def sankoff(bases):
    site = "".join(f">{name}\n{base}\n" for name, base in zip(SPECIES, bases, strict=True))
    return ps.sankoff(ps.upgma(distances(15)).tree, ps.read_alignment(site, kind="dna"))


LESSONS = {
    "neighbor joining": lambda: ps.neighbor_joining(distances(8)),
    "in the round": lambda: ps.neighbor_joining(ps.distances(ps.examples.mitochondrial_dna)),
    "UPGMA": lambda: ps.upgma(distances(12)),
    "supports": lambda: ps.root(ps.bootstrap(sequences(15, 300), 10)),
    "placements": lambda: ps.parsimony(sequences(9, 30)),
    "costs": lambda: sankoff("ACGTTGCAACGTAGA"),
}


def grown(panel):
    nodes = list(panel.loose or [panel.tree.root])
    tops = len(nodes)
    for node in nodes:
        nodes.extend(child for child in panel.tree.children[node] if child not in panel.loose)
    return nodes, nodes[tops:]


def check_step(page, step, smallest):
    panels = [panel for panel in step.panels if isinstance(panel, TreePanel)]
    for panel, element in zip(panels, page.locator(".ps-tree").all(), strict=True):
        shape = {"parents": list(panel.tree.parents), "tips": len(panel.tree.labels)}
        seen = element.evaluate(f"(...all) => {{ {FAULTS}; return ({READ_TREE})(...all) }}", shape)
        nodes, branches = grown(panel)
        numbers = [*filter(None, map(panel.branch, branches))] if panel.branch else []
        numbers += [cell for note in panel.notes for cell in note.cells]
        assert seen["faults"] == [], step.title
        assert sorted(seen["keys"]) == sorted(number.key for number in numbers)
        assert set(seen["nodes"]) >= {node for node in nodes if panel.names[node]}
        assert seen["names"] == list(panel.tree.labels)
        assert seen["smallest"] >= smallest


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_label_has_its_place_on_a_projector_and_a_phone(lesson, open_page, tmp_path):
    run = LESSONS[lesson]()
    run.save(tmp_path / "run.html")
    page = open_page(tmp_path / "run.html", 390, 844, reduced_motion="reduce")
    last = len(run.steps) - 1
    for smallest in (11, 14):
        if smallest == 14:
            page.set_viewport_size({"width": 1024, "height": 768})
            press(page, "Full screen")
            expect(page.locator(".phylostep:fullscreen")).to_be_visible()
            settle(page)
        for position in (last // 3, 2 * last // 3, last - 2, last):
            go_to(page.locator(".phylostep"), position)
            check_step(page, run.steps[position], smallest)


def test_a_tree_says_that_it_is_not_to_scale_and_can_be_put_to_scale(open_page, tmp_path):
    tree = "(((A:0.001,B:0.002):0.001,(C:0.002,D:0.001):0.002):0.001,(E:0.001,F:0.001):0.002,G:9);"
    ps.root(tree).save(tmp_path / "tree.html")
    page = open_page(tmp_path / "tree.html")
    caveat, lengths = page.locator(".ps-caveat"), page.locator(".ps-figures")
    expect(caveat).to_have_text("Not to scale.")
    expect(page.locator(".ps-scale")).to_be_hidden()
    expect(lengths).to_have_count(11)
    page.get_by_role("button", name="Draw to scale").press("Enter")
    expect(page.locator(".ps-scale")).to_be_visible()
    expect(caveat).to_contain_text(f"{11 - lengths.count()} lengths hidden.")
    page.keyboard.press("Enter")
    expect(lengths).to_have_count(11)


def test_a_larger_tree_says_what_it_hides_and_spreads_out(open_page, tmp_path):
    ps.root(ps.upgma(simulated.tree_like(40))).save(tmp_path / "tree.html")
    page = open_page(tmp_path / "tree.html", 1280, 720)
    press(page, "Full screen")
    expect(page.locator(".ps-caveat")).to_contain_text("names")
    hidden = 40 - page.locator(".ps-tip").count()
    expect(page.locator(".ps-caveat")).to_contain_text(f"{hidden} names")
    expect(page.locator(".ps-caveat")).to_contain_text("hidden: drag to zoom in.")
    press(page, "Spread out")
    expect(page.locator(".ps-tip")).to_have_count(40)
    lowest = max(page.locator(".ps-tip").all(), key=lambda tip: tip.bounding_box()["y"])
    expect(lowest).not_to_be_in_viewport()
    stop = page.get_by_role("option")
    stop.focus()
    for _ in range(int(lowest.get_attribute("data-of")) + 1):
        page.keyboard.press("ArrowDown")
    expect(lowest).to_be_in_viewport()
    expect(stop).to_be_in_viewport()
