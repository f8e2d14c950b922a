import json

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
from shared_files import shared_file

pytestmark = pytest.mark.browser

FOUR = IMPORTS + "run = ps.neighbor_joining(ps.examples.harrison_additive)\nrun"


def test_a_lecture_on_four_taxa(open_notebook):
    notebook = open_notebook(FOUR)
    widget = notebook.widget(0)
    assert (drawn_lines(widget, "star"), drawn_lines(widget, "branches", "fresh")) == (4, 0)
    tips, controls = label_boxes(widget, ".ps-tip"), widget.locator(".ps-primary").bounding_box()

    press(widget, "Next step", times=3)
    expect(widget.locator("td[data-mark=chosen]")).to_have_text("−17")
    expect(widget.locator(".ps-line")).to_have_text(
        "D(A,B) = d(A,B) − [r(A) + r(B)] = 4 − (9.5 + 11.5) = −17"
    )
    assert marked_tips(widget) == ["A", "B"]
    assert drawn_lines(widget, "chosen") == 2

    press(widget, "Next step")
    assert (drawn_lines(widget, "fresh"), drawn_lines(widget, "star")) == (2, 3)
    assert widget.locator(".ps-labels .ps-number").all_inner_texts() == ["1", "3"]
    assert label_boxes(widget, ".ps-tip") == tips
    assert widget.locator(".ps-primary").bounding_box() == controls

    press(widget, "Previous step")
    assert drawn_lines(widget, "branches", "fresh") == 0
    press(widget, "Join C–D instead")
    expect(widget.locator(".ps-tip[data-mark=chosen]")).to_have_text(["C", "D"])
    assert notebook.python("print(run.position, run.joins.left[0])") == "3 C"

    press(widget, "Next step")
    notebook.reload()
    expect_position(widget, 4)
    assert widget.locator(".ps-labels .ps-number").all_inner_texts() == ["2", "7"]
    press(widget, "Last step")
    assert drawn_lines(widget, "branches", "fresh") == 5
    expect(widget.get_by_role("table")).to_have_count(0)
    assert notebook.python("print(run.position)") == "13"


def test_pointing_keys_and_settings(open_notebook):
    notebook = open_notebook(IMPORTS + "run = ps.neighbor_joining(ps.examples.wikipedia_nj)\nrun")
    widget, keyboard = notebook.widget(0), notebook.page.keyboard
    widget.focus()
    for key, position in [("ArrowRight", 1), ("Shift+ArrowRight", 6), ("Home", 0), ("PageDown", 1)]:
        keyboard.press(key)
        expect_position(widget, position)

    go_to(widget, 3)
    cell = widget.get_by_role("table", name="Adjusted distances").get_by_text("−16", exact=True)
    cell.hover()
    expect(widget.locator(".ps-line")).to_contain_text("= 3 − (10 + 9) = −16")
    lit = widget.locator("td[data-light]:not([data-light=subject])")
    assert sorted(lit.all_inner_texts()) == ["10", "3", "9"]
    assert drawn_lines(widget, "link-0") == 1
    cell.click()
    press(widget, "Join d–e instead")
    expect(widget.locator(".ps-sentence")).to_contain_text("You chose d–e")

    widget.locator("td[data-mark=chosen]").focus()
    keyboard.press("ArrowUp")
    expect(widget.locator(".ps-line")).to_contain_text("D(c,e)")
    expect(widget.locator(".ps-line")).to_contain_text("= −40/3")
    press(widget, "1.33")
    expect(widget.locator("td", has_text="−13.33").first).to_be_visible()
    press(widget, "Q")
    expect(widget.locator("td[data-mark=chosen]")).to_have_text("−48")
    assert notebook.python("print(run.notation)") == "Q"

    press(widget, "Play")
    expect_position(widget, 5)
    press(widget, "Pause")
    press(widget, "Full screen")
    notebook.page.wait_for_function("document.fullscreenElement?.matches('.phylostep')")
    press(widget, "Full screen")
    notebook.page.wait_for_function("!document.fullscreenElement")


def test_views_and_python_stay_in_step(open_notebook):
    notebook = open_notebook(
        FOUR,
        "import ipywidgets as w\nnumber = w.IntText()\n"
        "w.link((run.widget(), 'position'), (number, 'value'))\nw.VBox([number, run.widget()])",
        height=1600,
    )
    first, second = notebook.widget(0), notebook.widget(1)
    press(second, "Next step", times=2)
    expect_position(first, 2)
    expect(notebook.cell(1).locator("input[type=number]")).to_have_value("2")
    notebook.python("run.go_to(8); run.notation = 'Q'")
    for view in (first, second):
        expect_position(view, 8)
        expect(view.locator(".ps-line")).to_contain_text("Q(Z,C)")


def test_small_runs_step_while_the_kernel_is_busy(open_notebook):
    notebook = open_notebook(FOUR, "import time; time.sleep(600)")
    widget = notebook.widget(0)
    notebook.select(1)
    notebook.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-cell'); }")
    expect(notebook.cell(1).locator(".jp-InputPrompt")).to_have_text("[*]:")
    press(widget, "Next step", times=12)
    expect(widget.locator(".ps-title")).to_have_text("Check the tree")
    notebook.command("notebook:interrupt-kernel")


def test_real_distances_between_47_mammals(open_notebook):
    path = shared_file("matrices/laurasiatherian47.csv")
    widget = open_notebook(IMPORTS + f"ps.neighbor_joining({str(path)!r})").widget(0)
    go_to(widget, 3)
    assert marked_tips(widget) == ["Wallaroo", "Possum"]
    expect(widget.locator(".ps-tip")).to_have_count(47)
    assert overlapping(label_boxes(widget)) == []
    go_to(widget, 227)
    assert drawn_lines(widget, "branches", "fresh", "negative") == 2 * 47 - 3


def test_a_thousand_taxa(open_notebook):
    notebook = open_notebook(IMPORTS + "run = ps.neighbor_joining(simulated.tree_like(1000))\nrun")
    widget = notebook.widget(0)
    go_to(widget, 2503)
    pair = notebook.python("print(*run.joins.loc[500, ['left', 'right']])").split()
    expect(widget.locator(".ps-line .ps-name")).to_have_text(f"D({pair[0]},{pair[1]})")
    expect(widget.locator("td[data-mark=chosen]")).to_be_visible()
    widget.locator(".ps-heat-map").first.click(position={"x": 100, "y": 40})
    expect(widget.locator("td[data-mark=chosen]")).to_have_count(0)
    widget.focus()
    for _ in range(40):
        notebook.page.keyboard.press("ArrowRight")
    expect_position(widget, 2543)

    box, mouse = widget.locator(".ps-canvas").bounding_box(), notebook.page.mouse
    mouse.move(box["x"] + 5, box["y"] + 200)
    mouse.down()
    mouse.move(box["x"] + box["width"] - 5, box["y"] + 222, steps=4)
    mouse.up()
    expect(widget.locator(".ps-tip").nth(10)).to_be_visible()
    mouse.dblclick(box["x"] + 100, box["y"] + 100)
    expect(widget.locator(".ps-tip").nth(10)).to_have_count(0)


def test_awkward_labels_and_trees_stay_legible(open_notebook):
    labels = ["<b>bold</b>", "<img src=x>", "$a$ & $b$", "twin", "other twin"]
    values = [[0, 1, 2, 2, 2], [1, 0, 9, 9, 9], [2, 9, 0, 3, 3], [2, 9, 3, 0, 0], [2, 9, 3, 0, 0]]
    notebook = open_notebook(IMPORTS + f"ps.neighbor_joining({values}, {labels})")
    widget = notebook.widget(0)
    go_to(widget, 16)
    assert widget.locator(".ps-tip").all_inner_texts() == labels
    assert widget.locator("img, .MathJax, mjx-container").count() == 0
    assert drawn_lines(widget, "negative") == 1
    assert overlapping(label_boxes(widget)) == []
    notebook.page.set_viewport_size({"width": 520, "height": 1000})
    expect(widget.locator(".ps-figure")).to_have_css("flex-direction", "column")
    assert widget.evaluate("root => root.scrollWidth <= root.clientWidth")


def test_saved_state_is_small_and_opens_without_its_kernel(lab, open_notebook):
    cell = (
        IMPORTS
        + "for seed in range(10):\n"
        + "    display(ps.neighbor_joining(simulated.small_integers(8, seed, 30)))"
    )
    notebook = open_notebook(cell)
    notebook.save_widgets_too()
    widget = notebook.widget(0)
    expect(notebook.cell(0).locator(".phylostep")).to_have_count(10)
    notebook.command("docmanager:save")
    saved = (lab.folder / notebook.name).read_text()
    assert "widgets" in json.loads(saved)["metadata"]
    assert len(saved.encode()) < 3_000_000
    notebook.restart()
    notebook.reload(save=False)
    press(widget, "Next step", times=3)
    expect(widget.locator(".ps-title")).to_have_text("Pick the pair")


def test_a_projector_shows_the_operands_of_twenty_long_names(open_notebook):
    labels = "[f'NC_0129{n:02}.1 species {n} mitochondrion, complete genome' for n in range(20)]"
    cell = IMPORTS + f"ps.neighbor_joining(simulated.tree_like(20).round(3), {labels})"
    notebook = open_notebook(cell, width=1024, height=768)
    widget = notebook.widget(0)
    press(widget, "Full screen")
    go_to(widget, 3)
    for lit in widget.locator("td[data-light], .ps-line b").all():
        expect(lit).to_be_in_viewport(ratio=1)
    names = widget.locator(".ps-tip").all_inner_texts()
    assert len(set(names)) == len(names) == 20
    widget.get_by_role("button", name="show all 20").first.click()
    expect(widget.get_by_role("table").locator("tbody tr")).to_have_count(19)
    press(widget, "show distances")
    expect(widget.get_by_role("table").locator("tbody tr")).to_have_count(20)


def test_work_that_is_interrupted_changes_nothing_and_is_not_begun_again(open_notebook):
    notebook = open_notebook(
        IMPORTS + "import time, numpy as np\nfrom phylostep.conversation import stepper\n"
        "encode, slow = stepper.encode_frames, []\n"
        "def slow_at_60(walk, positions, *rest):\n"
        "    if 60 in (positions := list(positions)): slow.append(1); time.sleep(600)\n"
        "    return encode(walk, positions, *rest)\n"
        "stepper.encode_frames = slow_at_60\n"
        "at = np.arange(20.0) ** 2\n"
        "run = ps.neighbor_joining(abs(at - at[:, None]), labels=[f't{x}' for x in at])\nrun"
    )
    widget = notebook.widget(0)
    go_to(widget, 3)
    slider = widget.get_by_role("slider", name="Step", exact=True)
    slider.fill("60")
    expect(widget).to_contain_text("Waiting for Python")
    notebook.command("notebook:interrupt-kernel")
    expect(widget).to_contain_text("You stopped Python, so nothing has changed.")
    expect(slider).to_have_value("3")
    go_to(widget, 30)
    expect(widget).not_to_contain_text("You stopped")
    assert notebook.python("print(len(slow))") == "1"
