"""Handling a tree with the mouse, a finger and the keys."""

import pytest
from browser.stepper import expect_position, press
from playwright.sync_api import expect

import phylostep as ps

pytestmark = pytest.mark.browser

TREE = ps.examples.vertebrate_tree


def named(widget, start):
    return widget.locator(f'.ps-sketch [aria-label^="{start}"]')


def middle(widget, start):
    expect(widget.locator(".ps-sketch")).not_to_have_attribute("data-moving", "")
    box = named(widget, start).locator(".ps-sketch-reach").bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_moves_reach_python_by_mouse_touch_and_keys(open_notebook):
    notebook = open_notebook(
        "import phylostep as ps\n"
        "run = ps.explore(ps.examples.vertebrate_tree, ps.examples.vertebrate_traits)\nrun"
    )
    widget, page = notebook.widget(0), notebook.page
    page.mouse.move(**middle(widget, "Move the branch of pigeon"))
    page.mouse.down()
    page.mouse.move(**middle(widget, "Move the branch of bat"), steps=3)
    page.mouse.up()
    expect(widget.locator(".ps-indices")).to_contain_text("score 15")
    assert "(bat,pigeon)" in notebook.python("print(run.tree.to_newick())")

    ends = [middle(widget, f"Move the branch of {tip}") for tip in ("pigeon", "crocodile")]
    finger = page.context.new_cdp_session(page)
    for kind, points in ("Start", ends[:1]), ("Move", ends[1:]), ("End", []):
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    finger.detach()
    expect(widget.locator(".ps-sentence")).to_contain_text("This is a shortest tree")

    named(widget, "Move the branch of shark").press("Enter")
    for key in ("ArrowUp", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(widget.locator(".ps-sentence")).to_contain_text("join it to the branch to lamprey")
    press(widget, "Undo")
    expect_position(widget, 2)

    press(widget, "Pick tips")
    # All before Python has answered the first.
    widget.locator(".ps-sketch").evaluate(
        """sketch => ["lamprey", "shark", "salmon"].forEach((tip) =>
            sketch.querySelector(`[aria-label="Pick ${tip}"]`)
                .dispatchEvent(new MouseEvent("click", { bubbles: true })))"""
    )
    expect(widget.locator(".ps-verdict")).to_contain_text("come in 3 pieces and leave out 1")
    assert notebook.python("print(run.position, run.group.kind)") == "3 paraphyletic"


def test_a_saved_page_picks_rotates_and_links_without_python(open_page, tmp_path):
    run = ps.explore(TREE)
    run.rotate("mouse", "pigeon")
    turned = run.tree.to_newick()
    run.go_to(0)
    run.save(tmp_path / "page.html")
    widget = open_page(tmp_path / "page.html").locator(".phylostep")
    named(widget, "Rotate the fork of the 5 tips from mouse").click()
    expect(widget.locator("code")).to_have_text(turned)
    for tip in ("bat", "pigeon"):
        widget.get_by_role("button", name=f"Pick {tip}", exact=True).click()
    expect(widget.locator(".ps-verdict")).to_contain_text("Polyphyletic")

    named(widget, "Rotate the fork of mouse and bat").hover()
    lit = widget.locator("[data-branches][data-lit]")
    expect(lit).to_have_text(["(mouse,bat)", "mouse and bat | the other 7"])
    widget.get_by_role("button", name="crocodile and pigeon | the other 7").hover()
    expect(widget.locator("[data-tip][data-lit]")).to_have_text(["crocodile", "pigeon"])
    press(widget, "Reroot")
    expect(widget.locator(".ps-handles")).to_contain_text("needs Python")
