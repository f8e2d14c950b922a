"""Answering on the tree itself, in a saved page."""

import json

import pytest
from playwright.sync_api import expect
from students import page_of
from tree_readers import MISREADERS, Seen, reads_well

import phylostep as ps

pytestmark = pytest.mark.browser


@pytest.fixture
def opened(open_page, tmp_path):
    def open_saved(practice, **options):
        practice.save(tmp_path / "page.html")
        return open_page(tmp_path / "page.html", reduced_motion="reduce", **options)

    return open_saved


def target(page, name):
    on_tree = page.locator(f'[data-answer="{name}"]')
    return on_tree.or_(page.locator(".ps-choices").get_by_role("button", name=name, exact=True))


def tap(page, question, answer):
    if isinstance(answer, str):
        page.locator(".ps-answer input").fill(answer)
    else:
        picked = page.locator("[data-answer][aria-pressed=true]")
        pressed = picked.evaluate_all("all => all.map(each => each.dataset.answer)")
        for name in set(pressed) ^ set(answer):
            target(page, name).tap()
    if isinstance(answer, str) or question.takes_several:
        page.get_by_role("button", name="Check").tap()


def test_on_a_phone_every_misreading_is_named_and_shown_as_in_python(opened):
    practice = ps.practice("tree_reading", seed=1)
    page, untried = opened(practice, width=390, height=844, has_touch=True), dict(MISREADERS)
    conversation = practice.conversation()
    while question := practice.question:
        seen = Seen(page_of(practice))
        right, answers = reads_well(seen), []
        for name, student in list(untried.items()):
            if (answer := student(seen)) and answer != right:
                answers.append(answer)
                del untried[name]
        for answer in (*answers, right):
            tap(page, question, answer)
            expect(page.locator(".ps-feedback")).to_contain_text(practice.answer(answer).message)
            if answer != right:
                shown = Seen(json.loads(conversation.state["state"]))
                titles = [spec["title"] for spec in shown.specs]
                expect(page.locator(".ps-figure .ps-headline")).to_have_text(titles)
                expect(page.locator(".ps-answer input")).not_to_be_focused()
    assert not untried
    page.reload()
    expect(page.locator(".ps-summary li").first).to_contain_text("Closer relatives: worth another")


def test_by_keyboard(opened):
    practice = ps.practice("tree_reading", ask=["ancestor", "sister"])
    page = opened(practice)
    target(page, "Z").wait_for()

    def press(name, key):
        while not target(page, name).evaluate("each => each.matches(':focus')"):
            page.keyboard.press("Tab")
        page.keyboard.press(key)

    seen = Seen(page_of(practice))
    press(seen.marked[0], "Enter")
    expect(page.locator(".ps-feedback")).to_contain_text("one living species for the ancestor")
    expect(target(page, seen.marked[0])).to_be_focused()
    (node,) = reads_well(seen)
    expect(target(page, node)).to_have_accessible_name(f"Node {node}")
    press(node, "Enter")
    expect(page.locator(".ps-prompt")).to_be_focused()
    practice.answer(node)
    first, *others = reads_well(Seen(page_of(practice)))
    press(first, "Space")
    expect(target(page, first)).to_have_attribute("aria-pressed", "true")
    box = page.locator(".ps-answer input")
    box.fill(" ".join([box.input_value(), *others]))
    expect(page.locator("[data-answer][aria-pressed=true]")).to_have_count(1 + len(others))
    box.press("Enter")
    expect(page.locator(".ps-prompt")).to_contain_text("All done")


def test_a_double_click_answers_one_question(opened):
    practice = ps.practice("tree_reading", ask="same", rounds=2)
    page = opened(practice)
    (drawing,) = reads_well(Seen(page_of(practice)))
    target(page, drawing).dblclick()
    expect(page.locator(".ps-feedback")).to_contain_text(f"Right: {drawing}.")
    expect(page.locator(".ps-stage")).to_have_text("Question 28 of 34")
