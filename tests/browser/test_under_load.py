"""What a class does to the widgets: reruns, held keys, lost kernels and slow connections."""

import json
import shutil

import pytest
from browser.lab import until
from browser.slow_line import slow_line
from browser.stepper import IMPORTS, expect_position, go_to, press
from browser.test_practice import answer
from playwright.sync_api import expect

import phylostep as ps
from phylostep.views.payload import STATIC

pytestmark = pytest.mark.browser

SMALL = "ps.neighbor_joining(simulated.uniform(5))"
LARGE = "ps.neighbor_joining(simulated.tree_like(145))"
EXERCISE = "ps.neighbor_joining(ps.examples.harrison_additive).practice()"
STOPPED = "Python has stopped or restarted"

NOTE_VIEWS = """() => {
    window.views ??= [];
    for (const root of document.querySelectorAll(".phylostep")) views.push(new WeakRef(root));
}"""
COUNT_SHEETS = "document.styleSheets.length + document.adoptedStyleSheets.length"
SCROLL_TO = "at => jupyterapp.shell.currentWidget.content.scrollToItem(at)"
WATCH = """root => {
    window.shown = [];
    const note = () => shown.push(Number(root.dataset.position));
    new MutationObserver(note).observe(root, { attributeFilter: ["data-position"] });
}"""


def views_in_memory(notebook):
    """How many of the views noted so far are neither on show nor freed."""
    notebook.page.context.new_cdp_session(notebook.page).send("HeapProfiler.collectGarbage")
    return notebook.page.evaluate(
        "views.filter(each => each.deref()?.isConnected === false).length"
    )


def rerun(notebook, index):
    """Without locators, whose handles would keep old views in the page."""
    notebook.select(index)
    notebook.command("notebook:run-cell")
    notebook.page.wait_for_function(
        """index => Boolean(document.querySelectorAll(".jp-Notebook .jp-Cell")[index]
            .querySelector(".phylostep[data-position]"))""",
        arg=index,
    )


def eventually(notebook, code, wanted):
    for _ in range(100):
        if (printed := notebook.python(f"print({code})")) == str(wanted):
            break
        notebook.page.wait_for_timeout(100)
    assert printed == str(wanted)


def shut_down(notebook):
    notebook.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.shutdown()")


def assert_alive(widget):
    """Only Python can change the notation."""
    other = widget.get_by_role("group", name="Notation").locator("[aria-pressed=false]").first
    name = other.inner_text()
    other.click()
    expect(widget.get_by_role("button", name=name, exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )


@pytest.mark.parametrize("cell", [LARGE, SMALL, "ps.practice('nj')", "ps.app()"])
def test_a_rerun_cell_leaves_no_view_or_style_sheet_in_the_page(open_notebook, cell):
    notebook, sheets = open_notebook(IMPORTS + cell), set()
    for _ in range(4):
        rerun(notebook, 0)
        notebook.page.evaluate(NOTE_VIEWS)
        sheets.add(notebook.page.evaluate(COUNT_SHEETS))
    until(notebook.page, lambda: views_in_memory(notebook) == 0)
    assert len(sheets) == 1


def test_a_copied_cell_and_a_closed_tab_keep_their_widgets(open_notebook):
    notebook = open_notebook(IMPORTS + SMALL)
    notebook.widget(0)
    notebook.command("notebook:duplicate-below")
    copy = notebook.cell(1).locator(".phylostep")
    expect(copy).to_be_visible()
    original = notebook.widget(0)
    assert_alive(copy)

    notebook.command("docmanager:save")
    notebook.command("application:close")
    expect(original).to_have_count(0)
    notebook.command("docmanager:open", path=notebook.name)
    notebook.wait_for_kernel()
    assert_alive(original)
    assert_alive(copy)


def test_thirty_widgets_of_which_most_are_off_screen(lab, open_in_new_tab):
    lab.write_settings({"@jupyterlab/notebook-extension/tracker": {"windowingMode": "full"}})
    notebook = open_in_new_tab(IMPORTS, *[SMALL, LARGE] * 15)

    def widget(index):
        found = notebook.page.locator(f'[data-windowed-list-index="{index}"] .phylostep')

        def is_scrolled_to():
            notebook.page.evaluate(SCROLL_TO, index)
            return found.is_visible()

        # Outputs that are drawn above a cell push it out of the window again.
        until(notebook.page, is_scrolled_to)
        return found

    for _ in range(2):
        notebook.command("notebook:run-all-cells")
        assert_alive(widget(30))
    notebook.reload()
    notebook.select(1)
    notebook.command("notebook:run-cell")
    for index in (1, 16, 30):
        assert_alive(widget(index))
    assert notebook.page.evaluate("Object.keys(phylostepBundles).length") == 1


def test_a_held_key_never_runs_ahead_of_what_is_shown(open_notebook):
    notebook = open_notebook(IMPORTS + f"run = {LARGE}\nrun")
    widget, keyboard = notebook.widget(0), notebook.page.keyboard
    widget.focus()
    widget.evaluate(WATCH)
    for _ in range(100):
        keyboard.down("ArrowRight")
    keyboard.up("ArrowRight")
    end = int(widget.get_by_role("slider", name="Step").input_value())
    expect_position(widget, end)
    eventually(notebook, "run.position", end)
    assert end > 5
    assert notebook.page.evaluate("shown") == list(range(1, end + 1))

    widget.evaluate(WATCH)
    widget.get_by_title("Previous step").evaluate("b => { for (const _ of 'fives') b.click(); }")
    expect_position(widget, end - 5)
    eventually(notebook, "run.position", end - 5)


def test_a_large_tree_is_painted_rather_than_made_of_elements(open_notebook):
    widget = open_notebook(IMPORTS + "ps.upgma(simulated.tree_like(1000))").widget(0)
    inked = """canvas => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height)
        .data.filter((value, at) => at % 4 === 3 && value).length"""
    go_to(widget, 300)
    early = widget.locator(".ps-plot canvas").evaluate(inked)
    press(widget, "Last step")
    expect(widget.locator(".ps-title")).to_have_text("The finished tree")
    assert widget.locator(".ps-plot canvas").evaluate(inked) > early > 0
    assert widget.locator(".ps-plot *").count() < 200


def test_a_restart_is_told_and_loses_nothing_typed(open_notebook):
    notebook = open_notebook(IMPORTS + EXERCISE, SMALL, LARGE, "ps.app()")
    exercise, small, large, _ = map(notebook.widget, range(4))
    app, box = notebook.cell(3).locator(".ps-app"), exercise.get_by_role("textbox")
    box.click()
    answer(exercise, "9.5", "11.5")
    notebook.page.keyboard.type("(5+7")
    press(app, "Paste…")
    app.get_by_role("textbox").fill("a\nb 3")
    notebook.restart()
    for widget in (exercise, small, large, app):
        expect(widget.locator(".ps-notice")).to_contain_text(STOPPED)
    go_to(small, 7)
    app.get_by_label("Method").select_option("UPGMA")
    expect(app.get_by_label("Method")).to_have_value("Neighbor joining")

    box.press("Enter")
    notebook.widget(0)
    expect_position(exercise, 2)
    expect(box).to_have_value("(5+7")
    box.press("End")
    answer(exercise, "+9)/2")
    expect(box).to_have_value("")
    notebook.widget(3)
    press(app, "Paste…")
    expect(app.get_by_role("textbox")).to_have_value("a\nb 3")


def test_a_state_saved_with_the_notebook_does_not_replace_later_answers(open_notebook):
    notebook = open_notebook(IMPORTS + EXERCISE)
    notebook.save_widgets_too()
    widget = notebook.widget(0)
    widget.get_by_role("textbox").click()
    answer(widget, "9.5")
    notebook.command("docmanager:save")
    answer(widget, "11.5", "10.5")
    notebook.restart()
    notebook.reload(save=False)
    expect_position(widget, 1)
    expect_position(notebook.widget(0), 3)


def test_homework_goes_on_without_its_kernel(lab, open_file, tmp_path):
    ps.problem_set("upgma", 4, students=["bo"], seed=1).save(tmp_path, "ipynb")
    shutil.copy(tmp_path / "students/bo.ipynb", lab.folder)
    notebook = open_file("bo.ipynb")
    form = notebook.run(1).locator(".ps-homework")
    boxes, footer = form.get_by_role("textbox"), form.locator("footer")
    boxes.first.fill("1.25")
    expect(footer).to_contain_text("Saved beside")
    shut_down(notebook)
    boxes.first.fill("2.75")
    expect(footer).to_contain_text("This browser keeps every answer")
    notebook.page.evaluate(
        """async () => {
            await jupyterapp.shell.currentWidget.sessionContext.changeKernel({ name: "python3" });
        }"""
    )
    notebook.wait_for_kernel()
    notebook.run(1)
    expect(footer).to_contain_text("Saved beside")
    expect(boxes.first).to_have_value("2.75")
    (file,) = lab.folder.glob("bo-*-answers.json")
    assert list(json.loads(file.read_text())["answers"][0].values()) == ["2.75"]
    file.unlink()


def test_a_slow_connection_pulls_nothing_back_and_repeats_nothing(lab):
    with slow_line(lab) as line:
        notebook = lab.open(IMPORTS + f"run = {SMALL}\nrun", f"t = {EXERCISE}\nt", LARGE)
        small, exercise, large = map(notebook.widget, range(3))
        keyboard = notebook.page.keyboard
        line.round_trip = 0.4
        for widget in (small, large):
            widget.focus()
            widget.evaluate(WATCH)
            for _ in range(16):
                keyboard.press("ArrowRight", delay=70)
            expect_position(widget, 16)
            eventually(notebook, "run.position", 16)
            shown = notebook.page.evaluate("shown")
            assert shown == sorted(shown)

        box = exercise.get_by_role("textbox")
        box.click()
        line.round_trip = 2
        keyboard.type("9.5\n\n\n11.")
        expect_position(exercise, 1)
        # So slow that the page gives up waiting, and lets the answer be sent again.
        line.round_trip = 4
        keyboard.type("5\n")
        expect(exercise.get_by_role("alert")).to_contain_text("Waiting for Python")
        line.round_trip = 0
        keyboard.press("Enter")
        expect_position(exercise, 2)
        eventually(notebook, "[each[2] for each in t._progress.tutor.actions]", ["9.5", "11.5"])
        assert notebook.errors == []
        notebook.close()


def test_the_page_can_do_other_things_between_views_that_arrive_together(open_page, tmp_path):
    (tmp_path / "empty.html").write_text("<!doctype html>")
    happened = open_page(tmp_path / "empty.html").evaluate(
        """async (loader) => {
            window.happened = [];
            const source = `export default { render() {
                happened.push("view");
                setTimeout(() => happened.push("other"));
            } }`;
            const model = { get: (name) => ({ source, checksum: 1 })[name] };
            const { signal } = new AbortController();
            const props = { model, signal, host: { getModel: async () => model } };
            const url = URL.createObjectURL(new Blob([loader], { type: "text/javascript" }));
            const { render } = (await import(url)).default;
            await Promise.all([render(props), render(props)]);
            return [...happened];
        }""",
        (STATIC / "loader.js").read_text(encoding="utf-8"),
    )
    assert happened == ["view", "other", "view"]


def test_a_progress_bar_leaves_nothing_above_the_stepper(open_in_new_tab):
    notebook = open_in_new_tab(
        "import phylostep as ps\n"
        "from phylostep.data import progress\n"
        "progress.SECONDS_BEFORE_SHOWING = 0\n"
        "ps.maximum_likelihood(ps.examples.ape_dna_excerpt, 'jc69')"
    )
    notebook.widget(0)
    outputs = notebook.page.locator(".jp-OutputArea-output")
    assert outputs.count() > 1
    expect(outputs.filter(visible=True)).to_have_count(1)
