"""The app asks how to read what could be read in two ways."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

IDENTITIES = "\tHuman\tChimp\tGibbon\nHuman\t-\nChimp\t98%\t-\nGibbon\t90%\t91%\t-"
TRAITS = (
    "species\tjaws\tlungs\tamniotic egg\tcoat\n"
    "Lampetra planeri\tno\tno\tno\tslime\n"
    "Squalus acanthias\tyes\tno\tno\tscales\n"
    "Rana temporaria\tyes\tyes\tno\tslime\n"
    "Anolis sagrei\tyes\tyes\tyes\tscales\n"
    "Mus musculus\tyes\tyes\tyes\thair"
)


def test_a_question_is_answered_with_a_button(open_notebook):
    notebook = open_notebook("import phylostep as ps\napp = ps.app()\napp")
    cell = notebook.run(0)
    cell.get_by_role("button", name="Paste…").click()
    cell.get_by_label("Your data").fill(IDENTITIES)
    cell.get_by_role("button", name="Use this").click()
    expect(cell.locator(".ps-app").get_by_role("alert")).to_contain_text("could hold similarities")
    cell.get_by_role("button", name="Read as similarities").click()
    expect(cell.get_by_text("Each value x became the distance 1 − x.")).to_be_visible()
    assert notebook.python("print(app.run.matrix.values[0, 1])") == "0.02"

    expect(cell.get_by_label("Your data")).to_be_hidden()
    cell.get_by_role("button", name="Paste…").click()
    cell.get_by_label("Your data").fill(TRAITS)
    cell.get_by_role("button", name="Use this").click()
    expect(cell.get_by_role("button", name="with a column for each taxon")).to_be_visible()
    cell.get_by_label("Method").last.select_option("Maximum parsimony")
    expect(cell.get_by_role("columnheader", name="amniotic egg")).to_be_visible()
