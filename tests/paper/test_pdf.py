import io

import numpy as np
import pytest
from pypdf import PdfReader
from students import WITH_NUMBERS

import phylostep as ps
from phylostep.cli import main
from phylostep.exports.paper.blocks import Printout
from phylostep.exports.pdf import key_pdf, worksheet_pdf
from phylostep.teaching.order import Order
from phylostep.teaching.questions import ChoiceQuestion, NumberQuestion
from phylostep.teaching.subjects import Problem, practised


def exercise(method, seed=1, taxa=5):
    return Problem(method, {}).another(Order(taxa, seed=seed)).exercise()


def words(pdf):
    """Without white space, which a PDF does not keep."""
    return "".join(
        "".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages).split()
    )


def says(pdf, *phrases):
    text = words(pdf)
    return all("".join(phrase.split()) in text for phrase in phrases)


def without_data(block):
    if isinstance(block, dict):
        return {key: without_data(value) for key, value in block.items()}
    if isinstance(block, list | tuple):
        is_given = len(block) == 2 and block[1] in ("given", "letter")
        return None if is_given else list(map(without_data, block))
    return block


def worksheet(exercise):
    return Printout(exercise, exercise.walk.style, is_key=False)


# A consensus sheet has a row for each group that its trees have.
@pytest.mark.parametrize("method", [each for each in WITH_NUMBERS if each != "consensus"])
def test_worksheets_differ_in_their_data_alone(method):
    data = [Problem(method, {}).another(Order(seed=seed)).data for seed in range(6)]
    tree = {"tree": data[0]["tree"]} if "tree" in data[0] else {}
    sheets = [worksheet(Problem(method, each | tree).exercise()) for each in data]
    blank = [without_data([*sheet.task(), *sheet.work()]) for sheet in sheets]
    assert all(each == blank[0] for each in blank)
    assert not any(block["is"] == "drawing" for sheet in sheets for block in sheet.work())


@pytest.mark.parametrize("method", practised())
def test_a_worksheet_is_the_same_file_whichever_ties_are_taken(method):
    first = other = exercise(method)
    for at in range(len(first.questions)):
        if at < len(other.questions) and isinstance(asked := other.questions[at], ChoiceQuestion):
            other = other.after(asked, asked.right[-1])
    assert worksheet_pdf([other], "Week 3") == worksheet_pdf([first], "Week 3")


def test_a_y_str_worksheet_leaves_out_the_distances_that_it_asks_for():
    (section,) = (
        b for b in worksheet(exercise("ystr")).work() if b.get("title") == "Farthest first"
    )
    _, *rows = section["blocks"][-1]["blocks"][0]["rows"]
    assert [[cell[0] for cell in row[1:4]] for row in rows[:3]] == [
        ["0", "", ""],
        ["", "0", ""],
        ["", "", "0"],
    ]


@pytest.mark.parametrize("method", WITH_NUMBERS)
def test_a_key_has_every_number_that_practice_asks_for(method):
    problem = exercise(method)
    key = words(key_pdf([problem], "Week 3"))
    asked = [each for each in problem.questions if isinstance(each, NumberQuestion)]
    assert asked
    assert all(each.quantity.written(each.style) in key for each in asked)


def test_a_run_saves_its_key_or_its_worksheet(tmp_path):
    run = ps.neighbor_joining(ps.examples.harrison_additive)
    run.save(tmp_path / "key.pdf")
    run.save(tmp_path / "sheet.pdf", worksheet=True)
    key, sheet = ((tmp_path / name).read_bytes() for name in ("key.pdf", "sheet.pdf"))
    line = "D(A,B) = d(A,B) − [r(A) + r(B)] = 4 − (9.5 + 11.5) = −17"
    assert says(key, line, "A tie: C–D is right too. This key goes on from A–B.")
    assert not any(says(sheet, answer) for answer in ("9.5", "17", "A–B", "Key"))
    assert set(PdfReader(io.BytesIO(sheet)).metadata) <= {"/Title", "/Creator"}
    with pytest.raises(ps.InputError, match="a worksheet is a PDF"):
        run.save(tmp_path / "sheet.xlsx", worksheet=True)


def test_a_key_follows_the_choices_of_its_run(tmp_path):
    run = ps.bionj(ps.examples.harrison_additive)
    run.go_to(3)
    for pair, remark in (("CD", "A–B is right too"), ("AC", "the method itself takes A–B")):
        run.choose(*pair).save(tmp_path / "key.pdf")
        assert says(
            (tmp_path / "key.pdf").read_bytes(), remark, f"goes on from {'–'.join(pair)}", "λ ="
        )


def test_text_stays_text():
    labels = ['#panic("x")', "$a_b$", "*b* <c> @d", "\\ // ]"]
    matrix = ps.read_matrix(ps.examples.harrison_additive.values, labels=labels)
    problems = [Problem(method, {"matrix": matrix}).exercise() for method in ("nj", "upgma")]
    for write in (worksheet_pdf, key_pdf):
        pdf = write(problems, "= Week #3", "Núñez, `Ана`", [1, 2.5])
        assert says(pdf, *labels, "= Week #3", "Núñez, `Ана`", "1 point", "2. UPGMA", "2.5 points")


def test_what_cannot_be_done_by_hand_is_refused(tmp_path):
    with pytest.raises(ps.InputError, match=r"A PDF .* 3 to 12 taxa, and this run has 13"):
        ps.upgma(1 - np.eye(13)).save(tmp_path / "key.pdf")
    with pytest.raises(ps.InputError, match="points for all 1"):
        key_pdf([exercise("nj")], "Week 3", points=[1, 2])
    assert not list(tmp_path.iterdir())


def test_the_command_line_saves_both(tmp_path):
    table, out = tmp_path / "d.csv", tmp_path / "out.pdf"
    ps.examples.harrison_additive.to_pandas().to_csv(table)
    main(["nj", str(table), "-o", str(out)])
    assert says(out.read_bytes(), "−17")
    main(["nj", str(table), "-o", str(out), "--worksheet"])
    assert not says(out.read_bytes(), "−17")
