"""Every view against axe-core and in a narrow page; and use by keyboard and by screen reader."""

import re

import pytest
import simulated
from browser.audit import NARROW, audit, misfits, settle, violations
from browser.stepper import IMPORTS, expect_position
from browser.test_homework import fill
from classroom import hand_in, joined
from every_run import FIVE, RUNS, TREE, at, examples
from playwright.sync_api import expect
from students import answer_rightly

import phylostep as ps
from phylostep.api.example_data.haplotypes import simulate_haplotypes
from phylostep.exports import lesson_page, tutor_page
from phylostep.teaching.questions import ChoiceQuestion
from phylostep.teaching.subjects import practised
from phylostep.views.static import walk_html

pytestmark = pytest.mark.browser

EVERY_RUN = RUNS | {"heat map": lambda: ps.upgma(simulated.tree_like(28))}
FOCUS = """() => {
    const focused = document.activeElement, { outlineStyle } = getComputedStyle(focused);
    const { width, height } = focused.getBoundingClientRect();
    const isShown = outlineStyle !== "none" && width > 4 && height > 4;
    return focused === document.body ? null : [focused.role ?? focused.tagName, isShown];
}"""


@pytest.fixture(scope="module")
def checked():
    return set()


@pytest.fixture
def opened(open_page, tmp_path, monkeypatch):
    # Other settings and ties make a page slow to save, and look the same.
    monkeypatch.setattr(lesson_page, "ROOM_FOR_VARIANTS", 0)

    def open_saved(value, **options):
        value.save(tmp_path / "page.html")
        widget = open_page(tmp_path / "page.html", **options).locator(".phylostep[data-position]")
        widget.wait_for()
        return widget

    return open_saved


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def tab_through(page):
    """The roles at which the Tab key stops, until it leaves the page."""
    stops = []
    for _ in range(80):
        keys(page, "Tab")
        if not (stop := page.evaluate(FOCUS)):
            return stops
        assert stop[1], f"The focus cannot be seen on {stop[0]}, after {stops}"
        stops.append(stop[0])
    raise AssertionError(f"The focus is trapped: {stops}")


def kinds_of_step(run):
    kinds = {}
    for position, step in enumerate(run.steps):
        title = re.sub(r"\d|.*: ", "", step.title)
        kinds.setdefault((title, *map(type, step.panels)), position)
    return list(kinds.values())


@pytest.mark.parametrize("name", EVERY_RUN)
def test_each_kind_of_step(name, opened, checked):
    run = EVERY_RUN[name]()
    widget = opened(run, reduced_motion="reduce")
    slider = widget.get_by_role("slider", name="Step", exact=True).element_handle()

    def show(position):
        slider.evaluate(
            "(slider, to) => { slider.value = to; slider.dispatchEvent(new Event('input')) }",
            position,
        )
        expect_position(widget, position)

    audit(widget.page, show, kinds_of_step(run), checked=checked)


@pytest.mark.parametrize("method", practised())
def test_each_kind_of_question_in_practice(method, opened, checked, tmp_path):
    practice = ps.practice(method, 4)
    widget, prompts = opened(practice, reduced_motion="reduce"), {}
    while "end" not in prompts:
        kind = practice.question.kind if practice.question else "end"
        if kind not in prompts:
            prompts[kind] = practice.question.prompt if practice.question else "All done."
            for _ in range(3 if practice.question else 0):
                practice.hint()
            practice.save(tmp_path / f"{kind}.json")
        if isinstance(question := practice.question, ChoiceQuestion):
            offered = tutor_page._answers(question)
            practice.answer(next(each for each in offered if question.judge(each).correct))
        else:
            answer_rightly(practice, 1)

    def show(kind):
        widget.locator("[type=file]").set_input_files(tmp_path / f"{kind}.json")
        expect(widget.locator(".ps-prompt")).to_contain_text(prompts[kind])

    audit(widget.page, show, prompts, checked=checked)


def test_homework_its_feedback_and_the_report(open_page, tmp_path):
    homework = ps.problem_set(students=list("abcdef"), seed=1)
    homework.save(tmp_path, "html")
    page = open_page(tmp_path / "students/a.html")
    answers = list(joined(homework["a"].matrix).items())
    fill(page, dict(answers[:21]) | {answers[0][0]: "seven"})
    page.get_by_role("button", name="Remove my work…").click()
    expect(page.get_by_role("alertdialog")).to_be_visible()
    audit(page)
    hand_in(homework, tmp_path / "in")
    homework.grade(tmp_path / "in").save(tmp_path / "marks")
    for name in ("report", "feedback/b-feedback"):
        audit(open_page(tmp_path / f"marks/{name}.html"))


def test_static_html(open_page, tmp_path):
    runs = ps.neighbor_joining(simulated.tree_like(30)), RUNS["fn_dbscan"](), RUNS["upgma"]()
    head = '<!doctype html><meta charset="utf-8"><meta name="color-scheme" content="light dark">'
    body = "".join(walk_html(run.steps) for run in runs)
    (tmp_path / "static.html").write_text(
        f'{head}<main style="background:Canvas">{body}</main>', encoding="utf-8"
    )
    page = open_page(tmp_path / "static.html")
    audit(page, within="main")
    expect(page.get_by_role("img").last).to_have_accessible_name(
        re.compile(r"joins a \(length 8.5\) and b \(length 8.5\)")
    )


def test_what_needs_a_kernel_works_by_keyboard(open_in_new_tab):
    notebook = open_in_new_tab(
        IMPORTS + "ps.app()", "run = ps.fn_dbscan(simulated.tree_like(40)); run.go_to(1); run"
    )
    page, stepper, clusters = notebook.page, notebook.widget(0), notebook.widget(1)
    clusters.get_by_role("option").filter(has_text="Enter picks").focus()
    keys(page, "End")
    name = clusters.get_by_role("listbox").first.inner_text().split(".")[0]
    keys(page, "Enter")
    expect(clusters.locator(".ps-calculation")).to_contain_text(f"({name})")
    slider = clusters.locator(".ps-controls").get_by_role("slider").first
    before = slider.get_attribute("aria-valuetext")
    slider.press("ArrowRight")
    expect(slider).not_to_have_attribute("aria-valuetext", before)

    stepper.locator("td[tabindex='0']").first.focus()
    keys(page, "ArrowRight", "Enter")
    page.keyboard.type("4.5")
    assert violations(page, ".phylostep") == []
    keys(page, "Enter")
    expect(stepper.get_by_role("cell", name="4.5").first).to_be_visible()

    app = notebook.cell(0).locator(".ps-app")
    app.get_by_role("button", name="Paste…").press("Enter")
    page.keyboard.type("not a matrix")
    keys(page, "Tab", "Enter")
    expect(app.get_by_role("alert")).to_be_visible()
    notebook.use_dark_theme()
    expect(clusters).to_have_attribute("data-theme", "dark")
    page.set_viewport_size(NARROW)
    settle(page)
    assert violations(page, ".phylostep") + misfits(page) == []


def test_a_step_is_announced_once_the_keys_are_still(opened):
    widget = opened(ps.neighbor_joining(examples.harrison_additive))
    page = widget.page
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    widget.evaluate(
        """root => {
            window.heard = [];
            for (const region of root.querySelectorAll("[aria-live], [role=status]")) {
                const hear = () => heard.push(region.textContent);
                new MutationObserver(hear).observe(region, { childList: true, subtree: true });
            }
        }"""
    )
    for _ in range(3):
        keys(page, "ArrowRight")
        page.clock.run_for(100)
    page.clock.run_for(1000)
    page.set_viewport_size(NARROW)
    widget.locator("td[data-key='d:2:3']").first.hover(force=True)
    page.clock.run_for(1000)
    (step,) = page.evaluate("heard")
    assert step.startswith("Step 4 of 14. Round 1 of 2. Pick the pair. A–B and C–D tie")
    widget.locator("td[tabindex='0']").last.focus()
    page.clock.run_for(1000)
    assert page.evaluate("heard")[1].startswith("D(A,B) = d(A,B)")


def test_a_tree_is_read_node_by_node(opened):
    widget = opened(at(ps.neighbor_joining(examples.harrison_additive), 5))
    page, entry = widget.page, widget.get_by_role("option")
    expect(widget.get_by_role("img")).to_have_accessible_name(
        "A tree of 4 tips with 2 branches. Z joins A (length 1) and B (length 3)."
        " Still to join: Z, C and D."
    )
    assert {"BUTTON", "INPUT", "TD", "option", "button"} == set(tab_through(page))
    entry.focus()
    keys(page, "ArrowDown", "ArrowDown")
    expect(entry).to_have_text("B is joined to Z (length 3).")
    expect(widget.locator(".ps-line .ps-name")).to_have_text("d(B,Z)")
    expect(widget.locator("tr.ps-pointed th").first).to_have_text("B")
    keys(page, "z")
    expect(entry).to_have_text("Z joins A (length 1) and B (length 3). It is still to join.")
    keys(page, "Shift+ArrowRight", "Shift+ArrowRight")
    expect(entry).to_be_focused()
    expect(entry).to_contain_text("It is joined to Y (length 2).")
    assert violations(page) == []


def test_the_words_for_a_tree_give_no_answer_away(opened):
    practice = ps.neighbor_joining(examples.harrison_additive).practice("branch")
    widget = opened(practice)
    widget.get_by_role("option").press("ArrowDown")
    expect(widget.get_by_role("option")).to_have_text("A is joined to Z.")
    expect(widget.get_by_role("img")).to_have_accessible_name(re.compile("Z joins A and B\\."))


def test_a_large_tree_zooms_by_keyboard(opened):
    run = ps.root(ps.upgma(simulated.tree_like(120)))
    widget = opened(run)
    page, names = widget.page, widget.locator(".ps-tip")
    crowded = names.count()
    widget.get_by_role("option").focus()
    keys(page, "ArrowDown", "+", "+", "+")
    assert crowded < names.count() < 20
    for _ in range(3):
        keys(page, "ArrowDown")
        name = widget.get_by_role("option").inner_text().split()[0]
        expect(names.get_by_text(name, exact=True)).to_be_visible()
    keys(page, "0")
    assert names.count() == crowded


def test_a_map_and_a_chart_are_read_and_the_map_zooms(opened):
    run = ps.fn_dbscan(simulated.tree_like(40))
    widget = opened(at(run, 1))
    page, (samples, points) = widget.page, widget.get_by_role("listbox").all()
    assert tab_through(page).count("option") == 2
    expect(widget.get_by_role("img").last).to_have_accessible_name(re.compile("highest 1 at 1\\."))
    points.get_by_role("option").press("ArrowDown")
    expect(points).to_have_text("samples, densest first: 1. density: 1.")
    samples.get_by_role("option").press("ArrowDown")
    expect(samples).to_have_text(re.compile(r"T\d+\. .*density: .* across, .* up\."))
    expect(widget.locator(".ps-spotlight")).to_be_visible()
    scale = widget.locator(".ps-scale")
    whole = scale.inner_text()
    keys(page, "+", "+")
    assert float(scale.inner_text()) < float(whole)
    keys(page, "-", "-")
    expect(scale).to_have_text(whole)


def test_full_screen_and_a_choice_by_keyboard(opened):
    widget = opened(ps.neighbor_joining(examples.harrison_additive).practice("pair"))
    page = widget.page
    widget.get_by_role("button", name="Full screen").press("Enter")
    expect(page.locator(".phylostep:fullscreen")).to_be_focused()
    widget.get_by_role("button", name="Full screen").press("Enter")
    expect(page.locator(":fullscreen")).to_have_count(0)
    widget.get_by_role("table", name="Adjusted").locator("[tabindex='0']").focus()
    keys(page, "ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown", "Enter")
    expect(widget.get_by_role("status")).to_contain_text("Right: C–D")


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_branches_grow_unless_motion_is_unwanted(opened, motion):
    widget = opened(at(ps.neighbor_joining(examples.harrison_additive), 3), reduced_motion=motion)
    moving = widget.evaluate(
        """async (root) => {
            root.querySelector(".ps-primary").click();
            await new Promise(requestAnimationFrame);
            return document.getAnimations().length;
        }"""
    )
    assert bool(moving) == (motion != "reduce")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_what_is_chosen_still_stands_out_in_forced_colours(opened, theme):
    run = at(ps.neighbor_joining(examples.harrison_additive), 3)
    widget = opened(run, forced_colors="active", color_scheme=theme)
    expect(widget).to_have_attribute("data-theme", theme)
    paper = widget.evaluate("root => getComputedStyle(root).backgroundColor")
    for marked in ("td[data-mark=chosen]", "[aria-pressed=true]"):
        expect(widget.locator(marked).first).not_to_have_css("background-color", paper)
    expect(widget.get_by_role("slider")).not_to_have_css("background-image", "none")


@pytest.mark.parametrize("width", [700, 1280])
def test_the_comparisons_legends_name_or_count_every_cluster(opened, width):
    run = ps.ystr(simulate_haplotypes().to_pandas().iloc[::4, :12], "fcm", c=12)
    widget = opened(at(run, run.steps.chapters["Compare"]), width=width)
    assert misfits(widget.page) == []
    for each in widget.locator(".ps-scatter").all():
        total = int(re.search(r": (\d+)", each.locator(".ps-caption").inner_text())[1])
        key = each.locator(".ps-key").inner_text()
        more = re.search(r"and (\d+) more", key)
        assert len(re.findall(r"\d+ \(", key)) + (int(more[1]) if more else 0) == total


@pytest.mark.parametrize("method", [ps.fitch, ps.sankoff])
def test_the_ring_round_the_roots_note_is_whole(opened, method):
    widget = opened(at(method(TREE, FIVE), 5))
    note = widget.locator(".ps-note[data-mark=chosen]").first
    assert 2 <= note.evaluate("note => note.offsetLeft") < 30
