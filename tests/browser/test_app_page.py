import re

import pytest
from browser.audit import violations
from browser.stepper import IMPORTS, press
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
APES = ",Homo,Pan,Gorilla\nHomo,0,1.2,1.6\nPan,1.2,0,1.8\nGorilla,1.6,1.8,0"


def test_a_what_if_change_goes_to_the_next_method_and_can_be_undone(open_notebook):
    notebook = open_notebook(IMPORTS + "ps.app()")
    widget, app = notebook.widget(0), notebook.cell(0).locator(".ps-app")
    upload = {"name": "apes.csv", "mimeType": "text/csv", "buffer": APES.encode()}
    app.locator("input[type=file]").set_input_files(upload)
    expect(widget.locator(".ps-tip")).to_have_count(3)
    distance = widget.locator('td[data-key="d:0:1"]').first
    distance.click()
    widget.get_by_label("What if").fill("1.5")
    press(widget, "Rebuild")
    expect(app).to_contain_text("You have changed these distances.")
    app.get_by_label("Method").select_option("UPGMA")
    expect(widget.locator("strong")).to_have_text("UPGMA")
    expect(distance).to_have_text("1.5")
    press(app, "Undo my changes")
    expect(distance).to_have_text("1.2")
    expect(app.get_by_role("button", name="Undo my changes")).to_be_hidden()


def test_clicks_that_outrun_the_page_break_nothing(open_notebook):
    notebook = open_notebook(IMPORTS + "ps.app()")
    widget, app = notebook.widget(0), notebook.cell(0).locator(".ps-app")
    app.get_by_label("Method").evaluate(
        """(menu) => {
            for (const tool of ["WPGMA", "UPGMA", "WPGMA", "UPGMA", "Single linkage"]) {
                menu.value = tool;
                menu.dispatchEvent(new Event("change"));
            }
            // A busy page, at which all the answers arrive together.
            for (const start = Date.now(); Date.now() - start < 500; );
        }"""
    )
    expect(widget.locator("strong")).to_have_text("Single linkage")
    notebook.page.wait_for_timeout(2200)  # anywidget complains after two seconds.
    assert not notebook.errors


def test_a_lab_is_done_by_clicking(open_notebook):
    notebook = open_notebook(IMPORTS + "app = ps.app()\napp")
    widget, app = notebook.widget(0), notebook.cell(0).locator(".ps-app")
    page, tips = notebook.page, widget.locator(".ps-tip")

    def link(name):
        return app.get_by_role("list").get_by_role("button", name=re.compile(rf"^(\+ )?{name}"))

    def type_in(label, text):
        app.get_by_label(label).fill(text)
        page.keyboard.press("Enter")

    app.get_by_label("Data").first.select_option("Mitochondrial DNA of seven mammals")
    expect(tips).to_have_count(7)
    expect(link("Distances")).to_be_visible()
    expect(link("Align")).to_have_text("+ Align")
    is_whole_on_one_line = "b => b.scrollWidth <= b.clientWidth && b.clientHeight < 25"
    assert all(each.evaluate(is_whole_on_one_line) for each in app.locator(".ps-chain b").all())
    link("Root").click()
    expect(widget.locator("strong")).to_have_text("Midpoint rooting")
    press(widget, "Full screen")
    page.wait_for_function("document.fullscreenElement")
    tips.get_by_text("Mouse").click()
    expect(widget.locator("strong")).to_have_text("Rooting by an outgroup")
    expect(widget).to_be_focused()
    assert widget.bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
    press(widget, "Full screen")
    expect(app.get_by_role("button", pressed=True)).to_have_text("Mouse")
    app.get_by_label("Several").check()
    app.get_by_role("button", name="Bovine").press("Enter")
    expect(link("Root")).to_contain_text("Bovine and Mouse")
    expect(app.get_by_role("button", name="Bovine", exact=True)).to_be_focused()
    assert violations(page, app.element_handle()) == []

    link("Support").click()
    expect(widget.locator("strong")).to_have_text("Bootstrap")
    type_in("Replicates", "20")
    expect(widget).to_contain_text("percentage of 20 resamples")
    type_in("Replicates", "100000")
    expect(app).to_contain_text("stop button")
    notebook.command("notebook:interrupt-kernel")
    expect(app).to_contain_text("You stopped Python")
    expect(app.get_by_label("Replicates")).to_have_value("20")
    link("Compare").click()
    expect(widget.locator("strong")).to_have_text("Two trees")
    app.get_by_label("Compare with").select_option("WPGMA")
    expect(widget).to_contain_text("WPGMA")

    link("Data").click()
    expect(widget.locator("strong")).to_have_text("Neighbor joining")
    type_in("Name for Mouse", "<b>Mus</b>")
    expect(tips.get_by_text("<b>Mus</b>")).to_be_visible()
    expect(app.get_by_label("Name for Mouse")).to_be_focused()
    app.get_by_label("Keep Gibbon").uncheck()
    expect(tips).to_have_count(6)
    type_in("The last site", "200")
    expect(widget).to_contain_text("Only sites 1 to 200")
    press(app, "Python")
    assert violations(page, app.element_handle()) == []
    lines = app.get_by_label("The same in Python").inner_text()
    assert 'ps.root(support, outgroup=["Bovine", "<b>Mus</b>"])' in lines

    link("Download").click()
    expect(widget.locator("strong")).to_have_text("Rooting by an outgroup")
    with page.expect_download() as download:
        press(app, "Tree: Newick")
    tree = download.value.path().read_text().strip()
    assert tree == notebook.python("print(app.run.tree.to_newick())")
    assert tree == notebook.python(f"{lines}\nprint(rooted_support.tree.to_newick())")
    assert violations(page, app.element_handle()) == []
