"""What must hold on a projector and on a phone."""

import numpy as np
import pytest
from browser.stepper import go_to, press
from playwright.sync_api import expect

import phylostep as ps

pytestmark = pytest.mark.browser

GENERA = ["Ursus", "Canis", "Felis", "Lynx"]
SPECIES = [f"{genus} {kind}" for genus in GENERA for kind in ("arctos", "rufus", "major")]
HEADERS = [f"XX_00000{n}.1 {name} mitochondrion, complete genome" for n, name in enumerate(SPECIES)]

AT_EVERY_STEP = """async (root, steps) => {
    const slider = root.querySelector("[aria-label=Step]");
    const seen = [];
    for (let step = 0; step < steps; step++) {
        slider.value = step;
        slider.dispatchEvent(new Event("input"));
        await new Promise(requestAnimationFrame);
        const parts = [...root.querySelectorAll(
            ".ps-transport, .ps-tables, .ps-drawings > *, .ps-calculation, .ps-story")];
        const type = (e) => parseFloat(getComputedStyle(e).fontSize);
        const hasText = (e) => [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim());
        const texts = [...root.querySelectorAll(":not(.ps-unseen, .ps-tour *)")].filter(
            (e) => hasText(e) && e.checkVisibility());
        seen.push({
            layout: JSON.stringify([
                parts.map((e) => [e.getBoundingClientRect(), type(e)]),
                type(root.querySelector(".ps-sheet")),
            ]),
            least: Math.min(...texts.map(type)),
            scrolls: [root, ...parts.filter((e) => !e.closest(".ps-drawings"))].some(
                (e) => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight),
        });
    }
    return seen;
}"""
SCROLL = "(view, x) => { view.scrollLeft = x; return new Promise(requestAnimationFrame) }"
PARTLY_SEEN = """view => [...view.querySelectorAll("td.ps-number")].filter((cell) => {
    const text = document.createRange();
    text.selectNodeContents(cell);
    const { left, right } = text.getBoundingClientRect();
    const edges = [cell.parentElement.cells[0], view].map((e) => e.getBoundingClientRect().right);
    return edges.some((edge) => left < edge && edge < right);
}).map((cell) => getComputedStyle(cell).color)"""


def decimals(taxa):
    points = np.random.default_rng(1).random((taxa, 6))
    return (abs(points[:, None] - points).sum(axis=2) / 8).round(3)


def sequences(labels, letters="ACGT"):
    rng = np.random.default_rng(1)
    return "".join(f">{name}\n{letters}{''.join(rng.choice([*letters], 8))}\n" for name in labels)


@pytest.fixture
def opened(open_page, tmp_path):
    def open_run(run, width, height, full_screen=True):
        run.save(tmp_path / "run.html")
        widget = open_page(tmp_path / "run.html", width, height).locator(".phylostep")
        expect(widget).to_have_attribute("data-position", "0")
        if full_screen:
            press(widget, "Full screen")
            expect(widget.locator(".ps-still")).to_be_visible()
        return widget

    return open_run


@pytest.mark.parametrize(
    ("start", "size"),
    [
        (lambda: ps.neighbor_joining(decimals(6), SPECIES[:6]), (1280, 720)),
        (lambda: ps.upgma(decimals(8), HEADERS[:8]), (1024, 768)),
        (lambda: ps.distances(sequences(HEADERS[:4]), "p"), (1024, 768)),
        (lambda: ps.mds(decimals(8), labels=SPECIES[:8]), (1024, 768)),
    ],
)
def test_a_full_screen_keeps_still_and_legible(opened, start, size):
    run = start()
    seen = opened(run, *size).evaluate(AT_EVERY_STEP, len(run.steps) - 1)
    assert len({step["layout"] for step in seen}) == 1
    assert min(step["least"] for step in seen) >= 14
    assert not any(step["scrolls"] for step in seen)


def test_the_class_sees_every_number_among_which_the_pick_of_twelve_is_lowest(opened):
    run = ps.neighbor_joining(decimals(12), SPECIES)
    widget = opened(run, 1024, 768)
    go_to(widget, 3)
    table = widget.get_by_role("table", name="Adjusted distances")
    numbers = [
        float(text.replace("−", "-")) for text in table.locator(".ps-number").all_inner_texts()
    ]
    assert len(numbers) == 12 * 11 / 2
    expect(table).to_be_in_viewport(ratio=1)
    expect(table.locator("td[data-mark=chosen]")).to_have_text(f"−{-min(numbers):g}")
    assert table.locator("td[style*=shade]").count() == 5
    press(widget, "show distances")
    expect(widget.get_by_role("table")).to_have_accessible_name("Distances")
    press(widget, "Last step")
    expect(widget.get_by_role("table")).to_have_count(0)
    assert widget.locator(".ps-tree").bounding_box()["width"] > 950


def test_a_header_is_shown_as_its_species_and_can_be_read_whole(opened):
    widget = opened(ps.distances(sequences(HEADERS[:3]), "p"), 1024, 768, full_screen=False)
    go_to(widget, 1)
    assert "XX_" not in widget.inner_text()
    expect(widget.locator(".ps-title i")).to_have_text(SPECIES[:2])
    expect(widget.locator(".ps-name").last).to_have_text("d(U.arc,U.ruf)")
    expect(widget.get_by_role("rowheader").first).to_have_attribute("title", HEADERS[0])
    widget.get_by_role("button", name="Full names").press("Enter")
    expect(widget.get_by_role("definition")).to_have_text(HEADERS[:3])


def test_a_scrolled_table_never_shows_part_of_a_number(opened):
    widget = opened(ps.upgma(decimals(8) * 8000, SPECIES[:8]), 320, 700, full_screen=False)
    view, inks = widget.locator(".ps-tables"), []
    for left in range(0, 60, 7):
        view.evaluate(SCROLL, left)
        inks += view.evaluate(PARTLY_SEEN)
    assert set(inks) == {"rgba(0, 0, 0, 0)"}


# Machado, Oliveira and Fernandes (2009), for linear RGB: no red cones, no green, and no blue.
COLOUR_BLINDNESS = [
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
]
PAINTED = """cells => cells.map((cell) => {
    const pen = document.createElement("canvas").getContext("2d");
    pen.fillStyle = getComputedStyle(cell).backgroundColor;
    pen.fillRect(0, 0, 1, 1);
    return [...pen.getImageData(0, 0, 1, 1).data].slice(0, 3);
})"""


@pytest.mark.parametrize(("letters", "groups"), [("ACGT", 4), ("LFKESP", 6)])
def test_the_colours_of_letters_differ_to_the_colour_blind(opened, letters, groups):
    widget = opened(ps.distances(sequences("abc", letters), "p"), 1024, 768, full_screen=False)
    cells = widget.locator(".ps-alignment tbody tr").first.locator("td")
    linear = (np.array(cells.evaluate_all(PAINTED)[:groups]) / 255) ** 2.2
    for eye in (np.eye(3), *COLOUR_BLINDNESS):
        seen = 255 * (linear @ np.transpose(eye)).clip(0, 1) ** (1 / 2.2)
        apart = np.linalg.norm(seen[:, None] - seen, axis=2)[np.triu_indices(groups, 1)]
        assert apart.min() > 30
