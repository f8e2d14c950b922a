from browser.pages import offline_pages
from playwright.sync_api import expect

import phylostep as ps


def test_the_sliders_work_in_a_saved_page(browser, tmp_path):
    run = ps.substitution_model("k2p", kappa=3)
    run.go_to(5)
    run.save(tmp_path / "model.html")
    with offline_pages(browser) as open_file:
        page = open_file(tmp_path / "model.html")
        page.get_by_role("slider", name="Branch length").press("End")
        page.get_by_role("slider", name="Kappa").press("End")
        chances = ps.substitution_model("k2p", kappa=20, length=3).probabilities
        row = page.get_by_role("table", name="Probabilities P").get_by_role("row").nth(1)
        expect(row.locator("td")).to_have_text([f"{each:.3f}" for each in chances.loc["A"]])
