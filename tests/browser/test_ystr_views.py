import pytest
from browser.stepper import IMPORTS, drawn_lines, expect_position, go_to, press
from playwright.sync_api import expect
from shared_files import shared_file

pytestmark = pytest.mark.browser

SIMULATED = IMPORTS + "run = ps.ystr(ps.examples.simulated_haplotypes)\nrun"
COLOURS_PAINTED = """(canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const counts = new Map();
    for (let at = 0; at < data.length; at += 4) {
        const [r, g, b, a] = data.slice(at, at + 4);
        const colour = [r, g, b].indexOf(Math.max(r, g, b));
        const isVivid = a > 230 && Math.max(r, g, b) - Math.min(r, g, b) > 90;
        if (isVivid) counts.set(colour, (counts.get(colour) ?? 0) + 1);
    }
    return [...counts.values()].filter((count) => count > 300).length;
}"""


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_lecture_from_haplotypes_to_three_clusterings(open_notebook):
    notebook = open_notebook(SIMULATED)
    widget, mouse = notebook.widget(0), notebook.page.mouse
    sentence, line = widget.locator(".ps-sentence"), widget.locator(".ps-line")
    go_to(widget, 2)
    widget.get_by_label("with", exact=True).select_option("S5")
    expect(line).to_contain_text("d(S1,S5) = the sum of w × steps")

    press(widget, "Clusters")
    expect(sentence).to_contain_text("S1 has 68 neighbors")
    press(widget, "Farthest first")
    expect(sentence).to_contain_text("No two samples are farther apart")
    place = middle(widget.locator(".ps-centres b").nth(1))
    press(widget, "Next step", times=2)
    expect(line).to_contain_text("gap(S1)")
    mouse.click(*place)
    expect(line).to_contain_text("gap(S125)")

    press(widget, "Fuzzy c-means")
    expect(widget.locator(".ps-centres b")).to_have_count(3)
    press(widget, "Compare")
    expect(widget.locator(".ps-scatter")).to_have_count(3)
    assert [each.evaluate(COLOURS_PAINTED) for each in widget.locator(".ps-marks").all()] == [3] * 3


def test_a_dragged_slider_redraws_on_the_way_and_ends_where_it_is_let_go(open_notebook):
    notebook = open_notebook(SIMULATED)
    widget, mouse = notebook.widget(0), notebook.page.mouse
    press(widget, "Trees")
    press(widget, "Farthest first")
    rows, slider = (
        widget.locator(".ps-table tbody tr"),
        widget.get_by_role("slider", name="a", exact=True),
    )
    expect(rows).to_have_count(3)
    box = slider.bounding_box()
    mouse.move(box["x"] + 0.72 * box["width"], middle(slider)[1])
    mouse.down()
    mouse.move(box["x"] + 0.35 * box["width"], middle(slider)[1], steps=20)
    expect(rows).not_to_have_count(3)
    mouse.move(box["x"] + 0.2 * box["width"], middle(slider)[1], steps=20)
    mouse.up()
    expect(widget.locator(".ps-controls")).to_have_attribute("aria-busy", "false")
    a, clusters = notebook.python("print(run.settings['a'], run.clusters.max())").split()
    assert float(a) < 0.35
    expect(widget.locator(".ps-controls output")).to_have_text(a)
    expect(rows).to_have_count(int(clusters))
    expect(widget.locator(".ps-title")).to_have_text("Pick a cluster")

    notebook.python("run.set(a=0.75)")
    expect(rows).to_have_count(3)
    slider.press("ArrowRight")
    expect(widget.locator(".ps-controls output")).to_have_text("0.76")
    expect(slider).to_be_focused()


def test_a_real_clusters_tree_steps_and_a_sample_lights_in_map_matrix_and_tree(open_notebook):
    path = shared_file("haplotypes/haplogroup_g_322.csv")
    notebook = open_notebook(IMPORTS + f"run = ps.ystr({str(path)!r})\nrun")
    widget, mouse = notebook.widget(0), notebook.page.mouse
    press(widget, "Trees")
    overview = int(notebook.python("print(len(run.steps) - 1)"))
    press(widget, "Cluster 4")
    expect_position(widget, overview + 1)
    go_to(widget, overview + 5)
    assert drawn_lines(widget, "fresh") == 2

    heading = widget.locator(".ps-matrix tbody th:not([data-mark])").first
    name = heading.inner_text()
    heading.hover()
    expect(widget.locator(".ps-card:visible b")).to_have_text([name, name])
    mouse.move(*middle(widget.locator(".ps-scatter .ps-spotlight")), steps=9)
    expect(widget.locator(".ps-scatter .ps-card")).to_contain_text("SNP: ")
    expect(widget.locator(".ps-tree .ps-card")).to_have_text(name)
    expect(widget.locator("tr.ps-pointed th").first).to_have_text(name)
    expect(widget.locator(".ps-crosshair").first).to_be_visible()

    outside = notebook.python("print(run.trees[4].labels[-1])")
    tip = widget.locator(".ps-tip", has_text=outside).bounding_box()
    mouse.click(tip["x"] - 6, tip["y"] + tip["height"] / 2)
    expect(widget.locator(".ps-matrix").first).to_contain_text(outside)

    widget.get_by_label("Cluster", exact=True).select_option("noise")
    expect(widget.locator(".ps-table tbody tr")).to_have_count(
        int(notebook.python("print((run.clusters == -1).sum())"))
    )


def test_labels_stay_text(open_notebook):
    table = "ID,Origin,DYS19\\n<img src=x>,<b>a</b>,14\\nB,<b>a</b>,15\\nC,$x$,18"
    widget = open_notebook(IMPORTS + f'ps.mds(ps.read_haplotypes("{table}"))').widget(0)
    expect(widget.locator(".ps-sample").first).to_have_text("<img src=x>")
    expect(widget.locator(".ps-key span")).to_have_text(["<b>a</b>", "$x$"])
    expect(widget.locator("img")).to_have_count(0)
