import pytest
from browser.stepper import (
    IMPORTS,
    drawn_lines,
    expect_position,
    go_to,
    label_boxes,
    marked_tips,
    overlapping,
    press,
)
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_dendrogram_grows_along_its_height_axis(open_notebook):
    notebook = open_notebook(IMPORTS + "ps.upgma(ps.examples.wikipedia_5s_rrna)")
    widget = notebook.widget(0)
    assert drawn_lines(widget, "branches", "fresh", "star") == 0
    go_to(widget, 5)
    assert (drawn_lines(widget, "branches"), drawn_lines(widget, "fresh")) == (2, 2)
    expect(widget.locator(".xtitle")).to_have_text("height h")
    ticks = {tick.text_content(): tick.bounding_box() for tick in widget.locator(".xtick").all()}
    middles = {text: box["x"] + box["width"] / 2 for text, box in ticks.items()}
    joined = widget.locator(".tracefresh path").first.bounding_box()["x"]
    assert (middles["0"] - joined) / (middles["0"] - middles["10"]) == pytest.approx(1.1, abs=0.04)
    press(widget, "Next step")
    expect(widget.locator(".ps-line")).to_contain_text("(2 × 25.5 + 1 × 39) / (2 + 1) = 30")


def test_what_if_a_distance_were_different(open_notebook):
    notebook = open_notebook(IMPORTS + "run = ps.bionj(ps.examples.wikipedia_nj)\nrun")
    widget = notebook.widget(0)
    go_to(widget, 5)
    expect(widget.locator(".ps-line").first).to_contain_text("= 0.6")
    expect(widget.get_by_role("table", name="Variances")).to_be_visible()
    go_to(widget, 3)
    widget.get_by_role("table", name="Distances", exact=True).get_by_text("5").first.click()
    box = widget.get_by_label("What if d(a,b) were")
    box.fill("lots")
    box.press("Enter")
    expect(widget.locator(".ps-notice")).to_contain_text("must be a number")
    box.fill("12")
    box.press("Enter")
    expect(widget.locator(".ps-notes")).to_contain_text("a–b was changed from 5 to 12")
    expect_position(widget, 3)
    assert marked_tips(widget) == ["d", "e"]
    notebook.page.keyboard.press("PageDown")
    expect_position(widget, 4)
    assert notebook.python("print(run.matrix.values[0, 1])") == "12.0"


def test_distances_light_the_sites_that_differ(open_notebook):
    notebook = open_notebook(
        IMPORTS + "ps.distances(ps.examples.lakshman_five_sequences, 'differences')",
        "ps.distances(ps.examples.simulated_without_a_clock)",
    )
    widget = notebook.widget(0)
    go_to(widget, 2)
    assert "".join(widget.locator("td[data-site=chosen]").all_inner_texts()) == "AGCTCT"
    press(widget, "p")
    expect(widget.locator("td[data-mark=chosen]")).to_have_text("0.6")
    press(widget, "jc69")
    expect(widget.locator(".ps-notice")).to_contain_text("too many for the Jukes-Cantor")

    widget = notebook.widget(1)
    go_to(widget, 1)
    press(widget, "k2p")
    expect(widget.locator(".ps-line")).to_have_count(3)
    widget.get_by_label("Part of the alignment").press("End")
    expect(widget.locator(".ps-alignment .ps-caption")).to_contain_text("977 to 1000 of 1,000")
    expect_position(widget, 1)


def test_the_questions(open_notebook):
    notebook = open_notebook(
        IMPORTS + "ps.check_additive(ps.examples.harrison_near_additive)",
        "ps.check_ultrametric(ps.examples.harrison_additive)",
        "data = ps.examples.simulated_without_a_clock\n"
        "ps.compare(ps.neighbor_joining(data), ps.upgma(data))",
        "ps.root(ps.neighbor_joining(ps.examples.carnivores), outgroup='monkey')",
        "run = ps.bootstrap(ps.simulate(ps.examples.tree_without_a_clock, 80))\nrun",
    )
    for cell, lit, verdict in [(0, 6, "Not additive"), (1, 3, "Not ultrametric")]:
        widget = notebook.widget(cell)
        press(widget, "Last step")
        expect(widget.locator(".ps-title")).to_have_text(verdict)
        expect(widget.locator("td[data-light]")).to_have_count(lit)

    widget = notebook.widget(2)
    assert [drawn_lines(tree, "fresh") for tree in widget.locator(".ps-tree").all()] == [2, 2]
    expect(widget.locator(".ps-line")).to_contain_text("2 + 2 = 4")

    widget = notebook.widget(3)
    go_to(widget, 2)
    after = widget.locator(".ps-tree").last
    assert (drawn_lines(after, "fresh"), marked_tips(after)) == (2, ["monkey"])

    widget = notebook.widget(4)
    press(widget, "Next step")
    expect(widget.get_by_role("table", name="The resample")).to_be_visible()
    press(widget, "Last step")
    expected = notebook.python("print(*(f'{each:g}' for each in run.support.support))").split()
    assert sorted(widget.locator(".ps-labels .ps-number").all_inner_texts()) == sorted(expected)
    assert overlapping(label_boxes(widget)) == []


def test_the_app_needs_no_code(open_notebook):
    notebook = open_notebook(IMPORTS + "app = ps.app()\napp")
    widget, app = notebook.widget(0), notebook.cell(0).locator(".ps-app")
    app.get_by_label("Data").first.select_option("Five bacteria")
    app.get_by_label("Method").select_option("UPGMA")
    expect(widget.locator("strong")).to_have_text("UPGMA")
    press(widget, "Next step")
    assert marked_tips(widget) == ["a", "b"]

    press(app, "Paste…")
    text = "\tape\tbat\tcat\nape\t0\t4\t5\nbat\t4\t0\t7\ncat\t5\t8\t0"
    app.get_by_label("Your data").fill(text[:12])
    notebook.page.keyboard.press("Enter")
    notebook.page.keyboard.insert_text(text[13:])
    press(app, "Use this")
    expect(app.get_by_role("alert")).to_contain_text("is 7 but cat→bat is 8")
    expect(widget).to_have_count(0)
    expect(app.get_by_label("Your data")).to_have_value(text)
    app.get_by_label("Your data").fill(text.replace("8", "7"))
    press(app, "Use this")
    expect(widget.locator(".ps-tip")).to_have_text(["ape", "bat", "cat"])

    upload = {"name": "mine.fasta", "mimeType": "text/plain"}
    app.locator("input[type=file]").set_input_files(upload | {"buffer": b"A" * 9_500_000})
    expect(app.get_by_role("alert")).to_contain_text("up to 9 MB")
    sequences = b">x\nACGTACGT\n>y\nACGTACGA\n>z\nACGTACAA\n"
    app.locator("input[type=file]").set_input_files(upload | {"buffer": sequences})
    app.get_by_role("combobox", name="Distances", exact=True).select_option("differences")
    expect(widget.locator(".ps-notes")).to_contain_text("number of differences")
    assert notebook.python("print(app.run.matrix.values.max())") == "2.0"
    notebook.reload()
    expect(widget.locator(".ps-tip")).to_have_text(["x", "y", "z"])
