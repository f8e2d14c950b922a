"""The course as a student meets it: as a site, in JupyterLab, under Voilà and on Binder."""

import contextlib
import os
import shutil
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from browser.lab import COMMAND, own_environment, running_lab, until
from browser.pages import build_site
from browser.stepper import expect_position, go_to, press
from lessons import LESSONS, NUMBERED, ROOT, START, read, shown
from playwright.sync_api import expect

from phylostep.api.practice import Practice
from phylostep.api.run import Run

pytestmark = pytest.mark.browser

AXE = ROOT / "js/node_modules/axe-core/axe.min.js"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Built as a zip and unpacked below the top of a folder, as an LMS would."""
    folder = tmp_path_factory.mktemp("lms")
    build_site(folder / "course.zip")
    shutil.unpack_archive(folder / "course.zip", folder / "my course")
    return folder / "my course"


@contextlib.contextmanager
def confined_page(browser, inside, width=1100, **options):
    """A page that can reach nothing outside `inside`, with a list of its errors and attempts."""
    with browser.new_context(viewport={"width": width, "height": 900}, **options) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(str(error)))
        context.route(
            lambda url: not url.startswith(inside),
            lambda route: (faults.append(route.request.url), route.abort()),
        )
        yield page, faults


def views(page):
    expect(page.locator(".view[data-packed], .view[inert]")).to_have_count(0)
    return page.locator(".phylostep")


def test_the_site_has_the_lessons_and_one_copy_of_the_front_end(site):
    pages = {path.stem: path.read_text(encoding="utf-8") for path in site.glob("*.html")}
    assert set(pages) == {"index", *LESSONS}
    assert not any("ps.examples" in page or "Plotly" in page for page in pages.values())
    assert "only in JupyterLab or Voilà" in pages[LESSONS[-1]]


@pytest.mark.parametrize(("width", "scheme", "lessons"), [(400, "dark", None), (1100, "light", 3)])
def test_a_student_follows_the_site_from_disk(site, browser, width, scheme, lessons):
    options = {"color_scheme": scheme, "offline": True}
    with confined_page(browser, site.as_uri(), width, **options) as (page, faults):
        page.goto((site / "index.html").as_uri())
        for name in [START, *LESSONS[:lessons]]:
            expect(page).to_have_title(read(name).metadata.title)
            figures = [each for each in shown(name) if isinstance(each, Run | Practice)]
            cells = [cell for cell in read(name).cells if cell.cell_type == "code"]
            left_out = [cell for cell in cells if "jupyter-only" in cell.metadata.get("tags", ())]
            expect(views(page)).to_have_count(len(figures) - len(left_out))
            expect(views(page).first).to_have_attribute("data-theme", scheme)
            expect(
                page.locator(".phylostep:has(.ps-count):not([data-position='0'])")
            ).to_have_count(0)
            expect(page.locator("details[open], :focus")).to_have_count(0)
            assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, width]
            page.evaluate("document.querySelectorAll('details').forEach(d => { d.open = true; })")
            page.evaluate(AXE.read_text(encoding="utf-8"))
            found = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
            assert [(name, each["id"], each["nodes"][0]["html"]) for each in found] == []
            page.locator("main > p:last-child a").first.click()
        assert faults == []


def test_what_the_lessons_ask_a_student_to_do_works_in_the_site(site, browser):
    def figure(lesson, number):
        page.goto((site / f"{NUMBERED[lesson]}.html").as_uri())
        return views(page).nth(number)

    with confined_page(browser, site.as_uri(), offline=True) as (page, faults):
        press(groups := figure("00a", 2), "Pick tips")
        for fish in ("lamprey", "shark", "salmon"):
            groups.locator(".ps-sketch").get_by_role("button", name=f"Pick {fish}").press("Enter")
        expect(groups).to_contain_text("Paraphyletic.")
        press(hunt := views(page).nth(5), "Next step", times=2)
        expect(hunt).to_contain_text("falls from 14 to 13")

        corrected = figure("01", 2)
        press(corrected, "Last step")
        expect(corrected).to_contain_text("0.935")
        press(corrected, "p")
        expect(corrected).to_contain_text("0.534")
        press(apes := views(page).nth(3), "Last step")
        for buttons, distance in (["gamma rates"], "0.55"), (["one rate", "tn93"], "0.44"):
            for button in buttons:
                press(apes, button)
            expect(apes).to_contain_text(distance)
        views(page).last.get_by_role("textbox").fill("3/10")
        page.keyboard.press("Enter")
        expect(views(page).last).to_contain_text("Compare ant and cat")
        expect(figure("01", 4)).to_contain_text("Welcome back")

        tied = figure("04", 2)
        go_to(tied, 3)
        press(tied, "Join A–C instead")
        expect(tied).to_contain_text("Join A–B instead")

        stuck = figure("06", 4)
        go_to(stuck, 11)
        press(stuck, "SPR")
        expect(stuck).to_contain_text("Yet SPR")
        press(stuck, "Last step")
        expect(stuck).to_contain_text("add up to 9")

        press(apes := figure("06b", 0), "Last step")
        press(apes, "strict")
        expect(apes).to_contain_text("Strict consensus")

        press(pair := figure("07a", 1), "Last step")
        pair.get_by_role("slider", name="Gap", exact=True).press("ArrowLeft")
        expect(pair).to_contain_text("The columns add up to −1.")

        farthest = figure("07", 1)
        press(farthest, "Last step")
        slider = farthest.get_by_role("slider", name="a", exact=True)
        for key, times, clusters in [("ArrowLeft", 5, 4), ("ArrowRight", 8, 2)]:
            for _ in range(times):
                slider.press(key)
            expect(farthest).to_contain_text(f"finds {clusters} clusters")
        press(men := views(page).nth(2), "Last step")
        men.get_by_role("button", name="2").first.click()
        press(men, "Next step")
        expect(men).to_contain_text("Round 1 of 17")
        assert faults == []


def test_the_site_works_from_a_server_in_a_frame(site, browser):
    (site.parent / "lms.html").write_text(
        '<iframe src="my%20course/index.html" sandbox="allow-scripts" width=900 height=800>'
    )
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        with confined_page(browser, address) as (page, faults):
            page.goto(f"{address}lms.html")
            frame = page.frame_locator("iframe")
            frame.get_by_role("link", name="2. UPGMA and WPGMA", exact=True).click()
            expect(frame.locator(".phylostep")).to_have_count(4)
            press(first := views(frame).first, "Next step")
            expect_position(first, 1)
            assert faults == []
        server.shutdown()


def test_voila_opens_on_the_start_page_hides_the_code_and_leaves_no_kernel(browser, tmp_path):
    with (
        running_lab(tmp_path, browser, [*COMMAND, "lab", "lessons", "--voila"]) as lab,
        browser.new_context() as context,
    ):
        # Voilà's CDNs. Playwright's routes would also lose the last request of a page that closes.
        tools = context.new_cdp_session(page := context.new_page())
        tools.send("Network.enable")
        tools.send("Network.setBlockedURLs", {"urls": ["https://*"]})
        page.goto(f"{lab.url}?token={lab.token}")
        expect_position(page.locator(".phylostep"), 0)
        page.get_by_role("link", name="Your own data").click()
        press(app := page.locator(".ps-app"), "Paste…")
        assert "ps.app()" not in page.locator("body").inner_text()
        app.get_by_role("textbox").fill(page.locator("pre", has_text="cherry").inner_text())
        press(app, "Use this")
        expect(page.get_by_text("The leaves are apple, pear, plum and cherry")).to_be_visible()
        expect(answer := page.get_by_text("Apple and pear are neighbors")).to_be_hidden()
        page.get_by_text("Check your prediction").click()
        expect(answer).to_be_visible()
        until(page, lambda: len(lab.ask("api/kernels")) == 1)
        page.close(run_before_unload=True)
        until(context.new_page(), lambda: lab.ask("api/kernels") == [])


def test_binders_set_up_opens_jupyterlab_on_the_start_page_whose_links_work(browser, tmp_path):
    for folder in ("notebooks", "binder", "src/phylostep/server/config"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    environment = own_environment(tmp_path) | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }
    subprocess.run(["binder/postBuild"], cwd=tmp_path, env=environment, check=True)
    with running_lab(tmp_path, browser) as lab, confined_page(browser, lab.url) as (page, _):
        page.goto(f"{lab.url}?token={lab.token}")
        page.get_by_role("heading", name="The lessons").scroll_into_view_if_needed()
        page.get_by_role("link", name="UPGMA and WPGMA").click()
        expect(page.get_by_role("heading", name="2. UPGMA and WPGMA")).to_be_visible()
        expect(answer := page.locator("p", has_text="A and B are closest")).to_be_hidden()
        page.locator("summary:visible").first.click()
        expect(answer).to_be_visible()
        setting = lab.ask("lab/api/settings/@jupyter-widgets/jupyterlab-manager:plugin")
        assert setting["schema"]["properties"]["saveState"]["default"] is True
        assert "phylostep.server | extension was successfully loaded" in lab.log


def test_a_figure_that_is_run_first_appears_with_its_buttons_on_the_screen(lab):
    shutil.copy(ROOT / f"notebooks/{NUMBERED['05']}.ipynb", lab.folder)
    lab.write_settings({"@jupyterlab/notebook-extension/tracker": {}})  # Scroll as by default.
    with contextlib.closing(lab.open_file(f"{NUMBERED['05']}.ipynb", 1366, 768)) as notebook:
        page = notebook.page
        for place in (1, 2):
            cell = page.locator(".jp-CodeCell").nth(place)
            page.evaluate(
                "async (at) => jupyterapp.shell.currentWidget.content.scrollToItem(at, 'center')",
                int(cell.get_attribute("data-windowed-list-index")),
            )
            cell.locator(".cm-content").click()
            page.keyboard.press("Shift+Enter")
            expect(cell.locator(".ps-tip").first).to_be_visible()
            expect(cell.get_by_role("button", name="Next step")).to_be_in_viewport()
