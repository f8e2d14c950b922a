from browser.pages import offline_pages
from playwright.sync_api import expect

import phylostep as ps


def test_another_problem_can_be_had_without_a_menu_of_sizes(open_notebook):
    tutor = open_notebook("import phylostep as ps; ps.practice('substitution_model')").widget(0)
    expect(tutor.get_by_label("Size")).to_have_count(0)
    tutor.get_by_label("Difficulty").select_option("hard")
    tutor.get_by_role("button", name="Try another").click()
    expect(tutor).to_contain_text("Given, for HKY")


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
