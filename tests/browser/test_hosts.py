"""Every kind of widget under the hosts other than JupyterLab."""

import copy
import html
import json
import re

import pytest
from browser import hosts
from browser.stepper import IMPORTS, drawn_lines, expect_position, go_to, press
from playwright.sync_api import expect

import phylostep as ps
from phylostep.views.payload import STATIC

pytestmark = pytest.mark.browser

PAPERS = {"light": "rgb(255, 255, 255)", "dark": "rgb(22, 25, 30)"}
STATE = "application/vnd.jupyter.widget-state+json"
VIEW = "application/vnd.jupyter.widget-view+json"


@pytest.fixture(scope="module")
def cells(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homework")
    ps.problem_set("upgma", 4, students=["ana"], seed=1).save(folder, "ipynb")
    form = json.loads((folder / "students/ana.ipynb").read_text())["cells"][1]["source"]
    return [
        IMPORTS,
        "ps.neighbor_joining(ps.examples.harrison_additive)",
        "ps.neighbor_joining(simulated.tree_like(60))",
        "ps.neighbor_joining(ps.examples.harrison_additive).practice()",
        "ps.app()",
        form.splitlines()[-1],
    ]


class Widgets:
    def __init__(self, page):
        self.page, self.all = page, page.locator(".phylostep")
        expect(self.all).to_have_count(6, timeout=90_000)
        self.small, self.large, self.practice, self.app, self.in_app, self.form = self.all.all()

    def expect_theme(self, theme):
        for each in self.all.all():
            expect(each).to_have_attribute("data-theme", theme)
        for each in (self.small, self.form):
            expect(each).to_have_css("background-color", PAPERS[theme])

    def use_without_python(self):
        small = self.small
        press(small, "Next step")
        for key in ("ArrowRight", "ArrowRight", "ArrowLeft"):
            self.page.keyboard.press(key)
        expect_position(small, 2)
        self.page.keyboard.press("End")
        expect(small.locator(".ps-tip")).to_have_text(list("ABCD"))
        assert drawn_lines(small, "branches", "fresh") == 5
        plot, canvas = (small.locator(each).first for each in (".main-svg", ".ps-canvas"))
        assert plot.bounding_box() == pytest.approx(canvas.bounding_box(), abs=1)
        expect(self.large.locator(".ps-heat-map").first).to_be_visible()

        self.form.get_by_role("textbox").first.press_sequentially("12.5")
        expect(self.form.get_by_role("textbox").first).to_have_value("12.5")
        with self.page.expect_download() as download:
            press(self.form, "Download answers")
        assert "12.5" in download.value.path().read_text()

    def use(self, folder):
        self.small.locator("td[data-key='d:0:1']").first.click()
        self.small.get_by_role("textbox").fill("4.5")
        self.page.keyboard.press("Enter")
        expect(self.small.locator("td[data-key='d:0:1']").first).to_have_text("4.5")
        go_to(self.large, 150)

        self.practice.get_by_role("textbox").click()
        self.page.keyboard.type("9.5\n")
        expect(self.practice.locator(".ps-feedback")).to_have_attribute("data-tone", "right")
        expect(self.practice.get_by_role("textbox")).to_be_focused()

        self.app.get_by_label("Method").select_option("UPGMA")
        expect(self.in_app.locator(".ps-heading")).to_contain_text("UPGMA")
        upload = {"name": "own.csv", "mimeType": "text/csv", "buffer": b"ape\nbat,4\ncat,5,7"}
        self.app.locator("[type=file]").set_input_files(upload)
        expect(self.in_app.get_by_role("rowheader", name="bat")).to_be_visible()
        press(self.in_app, "Next step")
        expect_position(self.in_app, 1)

        for name in ("A", "B"):
            self.form.get_by_role("button", name=name, exact=True).first.click()
        self.use_without_python()
        self.form.get_by_role("textbox").first.fill("7.25")
        for _ in range(300):
            if any("7.25" in file.read_text() for file in folder.glob("*answers.json")):
                return
            self.page.wait_for_timeout(100)
        raise AssertionError("The answers were not kept beside the notebook.")


def test_notebook_7(browser, tmp_path, cells):
    with hosts.notebook_7(browser, tmp_path, cells) as notebook:
        widgets = Widgets(notebook.page)
        widgets.use(tmp_path)
        widgets.expect_theme("light")
        notebook.use_dark_theme()
        widgets.expect_theme("dark")


def test_voila(browser, tmp_path, cells):
    with hosts.voila(tmp_path, cells) as url:
        with hosts.visiting(browser, url) as page:
            Widgets(page).use(tmp_path)
            Widgets(page).expect_theme("light")
        with hosts.visiting(browser, f"{url}?theme=dark") as page:
            Widgets(page).expect_theme("dark")


def test_marimo_editor_with_a_cell_run_again(browser, tmp_path, cells):
    cells = [f"{cells[0]}run = {cells[1]}", "run", *cells[2:]]
    with hosts.marimo(tmp_path, cells, "edit") as url, hosts.visiting(browser, url) as page:
        widgets = Widgets(page)
        before = widgets.small.element_handle()
        page.locator(".cm-content").nth(1).press("Control+Enter")
        page.wait_for_function("old => !old.isConnected", arg=before)
        Widgets(page).use(tmp_path)
        widgets.expect_theme("light")
        page.emulate_media(color_scheme="dark")
        widgets.expect_theme("dark")


def test_marimo_app_whose_visitors_share_one_python(browser, tmp_path, cells):
    with hosts.marimo(tmp_path, cells, "run") as url:
        for theme in PAPERS:
            with hosts.visiting(browser, url, theme) as page:
                Widgets(page).expect_theme(theme)
                go_to(Widgets(page).large, 150)


@pytest.fixture(scope="module")
def notebook(tmp_path_factory, cells):
    return hosts.executed(tmp_path_factory.mktemp("nbconvert"), cells)


@pytest.mark.parametrize("theme", PAPERS)
def test_nbconvert(browser, tmp_path, notebook, theme):
    url = hosts.exported(notebook, tmp_path / "cells.html", theme)
    with hosts.visiting(browser, url, stand_ins=hosts.CDN_FILES) as page:
        widgets = Widgets(page)
        for name in ("A", "B"):
            widgets.form.get_by_role("button", name=name, exact=True).first.click()
        widgets.use_without_python()
        if theme == "light":
            press(widgets.large, "Last step")
            expect(widgets.large.get_by_role("status")).to_contain_text("Python")
        widgets.expect_theme(theme)


def test_offline_nbconvert_shows_tables_and_trees_if_no_state_is_kept(browser, tmp_path, notebook):
    with hosts.visiting(browser, hosts.exported(notebook, tmp_path / "with.html")) as page:
        expect(page.locator(".jp-OutputArea-output")).to_have_text([""] * 5, use_inner_text=True)
    bare = copy.deepcopy(notebook)
    del bare.metadata["widgets"]
    with hosts.visiting(browser, hosts.exported(bare, tmp_path / "without.html")) as page:
        expect(page.get_by_role("img", name="A tree of")).to_have_count(2)
        expect(page.get_by_text("Run this cell in Jupyter")).to_have_count(5)


def test_only_the_models_that_colab_would_save_are_needed(browser, tmp_path, notebook):
    """Stands in for Colab by keeping the models on show and those they name as IPY_MODEL_…."""
    pruned = copy.deepcopy(notebook)
    models = pruned.metadata.widgets[STATE].state
    kept = [out.data[VIEW]["model_id"] for cell in pruned.cells for out in cell.outputs]
    for model in kept:
        kept += set(re.findall(r'"IPY_MODEL_(\w+)"', json.dumps(models[model]))) - set(kept)
    pruned.metadata.widgets[STATE].state = {model: models[model] for model in kept}
    url = hosts.exported(pruned, tmp_path / "cells.html")
    with hosts.visiting(browser, url, stand_ins=hosts.CDN_FILES) as page:
        expect_position(Widgets(page).in_app, 0)


@pytest.mark.parametrize("origin", ["allow-same-origin", ""])
def test_a_sandboxed_frame_with_no_dialogs_or_full_screen(browser, tmp_path, origin):
    """VS Code's permissions; and the same without an origin, where localStorage throws."""
    practice = ps.neighbor_joining(ps.examples.harrison_additive).practice("divergence")
    practice.save(tmp_path / "practice.html")
    inner = html.escape((tmp_path / "practice.html").read_text(encoding="utf-8"))
    sandbox = f"allow-scripts allow-forms allow-pointer-lock allow-downloads {origin}"
    (tmp_path / "host.html").write_text(
        f'''<meta charset="utf-8"><iframe sandbox="{sandbox}" allow="fullscreen 'none'"
        width="1000" height="900" srcdoc="{inner}"></iframe>''',
        encoding="utf-8",
    )
    with hosts.visiting(browser, (tmp_path / "host.html").as_uri()) as page:
        widget = page.frame_locator("iframe").locator(".phylostep")
        for answer in ("9.5", "11.5", "10.5"):
            widget.get_by_role("textbox").fill(answer)
            widget.get_by_role("textbox").press("Enter")
        expect(widget.get_by_role("button", name="Full screen")).to_have_count(0)
        expect(widget.get_by_text("not keeping your progress")).to_have_count(0 if origin else 1)
        with page.expect_download() as download:
            press(widget, "Download progress")
        assert "11.5" in download.value.path().read_text()
        for reply, taxon in (("Keep my answers", "D"), ("Clear them", "A")):
            press(widget, "Start again")
            press(widget, reply)
            expect(widget.locator(".ps-prompt")).to_contain_text(f"r({taxon})")


def test_a_view_that_is_put_into_a_dark_shadow_root_after_it_is_rendered(browser, tmp_path):
    state = ps.neighbor_joining(ps.examples.harrison_additive).widget().get_state()
    (tmp_path / "host.html").write_text('<div style="color: oklch(0.95 0 0)"></div>')
    with hosts.visiting(browser, (tmp_path / "host.html").as_uri()) as page:
        page.evaluate(
            """async ([source, state]) => {
                const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
                const model = { get: (name) => state[name], on() {}, set() {}, save_changes() {} };
                const [el, { signal }] = [document.createElement("div"), new AbortController()];
                (await import(url)).default.render({ model, el, signal });
                await new Promise((later) => setTimeout(later, 100));
                document.querySelector("div").attachShadow({ mode: "open" }).append(el);
            }""",
            [(STATIC / "view.js").read_text(encoding="utf-8"), state],
        )
        expect(page.locator(".phylostep")).to_have_css("background-color", PAPERS["dark"])
        expect(page.locator(".ps-tip")).to_have_text(list("ABCD"))
