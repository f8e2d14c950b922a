import pytest
from browser.stepper import (
    IMPORTS,
    drawn_lines,
    expect_position,
    go_to,
    label_boxes,
    overlapping,
    press,
)
from playwright.sync_api import expect
from shared_files import shared_file

pytestmark = pytest.mark.browser

FIVE = IMPORTS + "five = ps.examples.lakshman_five_sequences\n"
ON_BRANCHES = ".ps-note[data-on=branch]"


def test_fitch_and_sankoff_on_a_given_tree(open_notebook):
    notebook = open_notebook(
        FIVE + "ps.fitch('((1,2),(3,(4,5)));', five)",
        "ps.sankoff('((a,b),(c,(d,e)));', dict(zip('abcde', 'CACAG')))",
    )
    fitch = notebook.widget(0)
    tips = label_boxes(fitch, ".ps-tip")
    press(fitch, "Next step", times=3)
    expect(fitch.locator(".ps-note[data-mark=chosen]")).to_have_text("Y{A,T}+1")
    expect(fitch.locator(".ps-line")).to_contain_text("= {T} ∪ {A} = {A,T}")
    go_to(fitch, 10)
    expect(fitch.locator(ON_BRANCHES)).to_have_text(["A→T", "T→A"])
    assert drawn_lines(fitch, "fresh") == 2
    assert label_boxes(fitch, ".ps-tip") == tips
    press(fitch, "Go to site 4")
    expect(fitch.locator(".ps-headline")).to_have_text("Score so far: 4")

    sankoff = notebook.widget(1)
    go_to(sankoff, 5)
    root = sankoff.locator(".ps-note[data-mark=chosen]")
    expect(root).to_have_text("WA 6C 6G 7T 8")
    root.get_by_role("button", name="S(W,T)").hover()
    expect(sankoff.locator(".ps-line")).to_contain_text("0 + 4.5) = 8")
    expect(sankoff.locator(".ps-note [data-light]:not([data-light=subject])")).to_have_count(8)
    press(sankoff, "equal")
    expect(root).to_have_text("WA 3C 3G 4T 5")


def test_steering_a_search(open_notebook):
    notebook = open_notebook(
        FIVE + "run = ps.parsimony(five)\nrun", "ps.parsimony(ps.examples.local_optimum)"
    )
    widget, keyboard = notebook.widget(0), notebook.page.keyboard
    go_to(widget, 4)
    expect(widget.locator(ON_BRANCHES)).to_have_text(["7", "7", "8", "8", "8"])
    widget.locator(".ps-note [tabindex='0']").focus()
    keyboard.press("ArrowLeft")
    expect_position(widget, 4)
    press(widget, "Put it next to taxon 3")
    expect(widget.locator(".ps-note [data-mark=chosen]")).to_have_text("8")

    go_to(widget, 6)
    expect(widget.locator(".ps-tree")).to_have_count(3)
    widget.locator(".ps-options button").last.click()
    expect(widget.locator(".ps-sentence")).to_contain_text("You chose")
    assert notebook.python("print(run.score, len(run.trees))") == "7 3"
    press(widget, "Last step")
    expect(widget.locator(".ps-title")).to_have_text("Strict consensus")
    press(widget, "Previous step")
    expect(widget.locator("tbody tr")).to_have_count(8)
    expect(widget.locator("td[data-site=chosen]")).to_have_count(7)

    stuck = notebook.widget(1)
    go_to(stuck, 11)
    expect(stuck.locator(".ps-headline")).to_have_text(
        ["Where NNI stopped: score 10", "A better tree: score 9"]
    )
    press(stuck, "SPR")
    press(stuck, "Last step")
    expect(stuck.locator(".ps-sentence")).to_contain_text("Its branches add up to 9")


def test_real_data_stay_legible(open_notebook):
    primates = str(shared_file("alignments/primates12_interleaved.nex"))
    mites = str(shared_file("alignments/mites12.nex"))
    notebook = open_notebook(
        IMPORTS + f"run = ps.parsimony({primates!r})\nrun",
        "ps.fitch(run, run)",
        f"ps.parsimony({mites!r})",
    )
    search = notebook.widget(0)
    go_to(search, 18)
    expect(search.locator(ON_BRANCHES)).to_have_count(19)
    assert overlapping(label_boxes(search, ".ps-labels > *, .ps-note")) == []

    fitch = notebook.widget(1)
    last_heading = fitch.locator("thead button").last
    before_moving = last_heading.text_content()
    fitch.get_by_role("slider", name="Part of the alignment").fill("403")
    expect(last_heading).not_to_have_text(before_moving)
    last_heading.click()
    expect(fitch.locator(".ps-stage")).to_have_text("Pattern 413 of 413")

    morphology = notebook.widget(2)
    go_to(morphology, 31)
    dotted = drawn_lines(morphology, "empty")
    press(morphology, "collapse zeros")
    expect(morphology.locator(".ps-sentence")).to_contain_text("We collapsed 1 inner branch")
    assert drawn_lines(morphology, "empty") == dotted - 1
