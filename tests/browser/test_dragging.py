from browser.audit import violations
from browser.stepper import go_to, press
from playwright.sync_api import expect

import phylostep as ps

TREE, DATA = "((a:0.1,b:0.15):0.1,c:0.3);", {"a": "CA", "b": "TA", "c": "TA"}


def test_a_branch_is_dragged_on_the_tree_and_by_keyboard(open_notebook):
    notebook = open_notebook(f"import phylostep as ps; run = ps.likelihood({TREE!r}, {DATA}); run")
    widget, mouse = notebook.widget(0), notebook.page.mouse
    press(widget, "Last step")
    slider, grip = widget.get_by_role("slider", name="Length"), widget.locator("[data-grip='1']")
    grip.hover()
    box = grip.bounding_box()
    mouse.down()
    expect(widget.get_by_role("combobox", name="Vary")).to_have_value("branch to b")
    mouse.move(box["x"] - box["width"], box["y"])
    mouse.up()
    for length in ("0", "0.003"):
        expect(slider).to_have_attribute("aria-valuetext", length)
        score = ps.likelihood(TREE.replace("0.15", length), DATA).log_likelihood
        expect(widget.locator(".ps-tree .ps-caption")).to_contain_text(f"{-score:.3f}")
        assert notebook.python("print(run.tree.lengths[1])") == str(float(length))
        slider.press("ArrowRight")


def test_pies_are_lettered_and_spoken(open_page, tmp_path):
    run = ps.likelihood(TREE, DATA)
    run.save(tmp_path / "page.html")
    widget = open_page(tmp_path / "page.html").locator(".phylostep")
    go_to(widget, [step.title for step in run.steps].index("The ancestors"))
    shares = run.ancestors(1).loc["Z"]
    pie = widget.get_by_role("button", name=f"Z: C {shares.C:.0%}, T {shares['T']:.0%}")
    letters = "all => all.map(each => getComputedStyle(each, '::before').content)"
    assert pie.locator("i").evaluate_all(letters) == ['"C"', '"T"']
    pie.hover()
    expect(widget.locator(".ps-calculation")).to_contain_text("Pr(Z,T)")
    assert violations(widget.page) == []


def test_a_saved_page_climbs_the_curve_of_two_sequences(open_page, tmp_path):
    ps.likelihood({"a": "ACGTACGTAC", "b": "ACGTACGAGG"}).save(tmp_path / "page.html")
    widget = open_page(tmp_path / "page.html").locator(".phylostep")
    go_to(widget, 2)
    peak = widget.locator(".ps-bead").bounding_box()
    widget.get_by_role("slider", name="Length").press("End")
    expect(widget.locator(".ps-table .ps-caption")).to_have_text("On a branch of length 2")
    far = widget.locator(".ps-bead").bounding_box()
    assert far["x"] > peak["x"]
    assert far["y"] > peak["y"]
