"""The saved tutor, held to the one in Python."""

import json
import random

import pytest
import simulated
from browser.stepper import press
from kept_exercises import THIRDS
from page_data import data_in
from playwright.sync_api import expect
from students import Rounder, answer_rightly, right_answer, rounded

import phylostep as ps
from phylostep.exports import tutor_page
from phylostep.exports.page import packed, page_html
from phylostep.teaching.arithmetic import Unreadable, read_arithmetic
from phylostep.teaching.questions import NumberQuestion

pytestmark = pytest.mark.browser

ACT = """async ([button, text]) => {
    if (button) [...document.querySelectorAll(".ps-tools button")]
        .find(each => button === "hint" ? /hint|Show me/i.test(each.textContent)
                                        : each.textContent === button).click();
    else {
        document.querySelector(".ps-answer input").value = text;
        document.querySelector(".ps-answer").requestSubmit();
    }
    await null;
    const said = (selector) => document.querySelector(selector).textContent;
    const fill = [...document.querySelectorAll("button")].find(b => /^Fill/.test(b.textContent));
    return [said(".ps-feedback").replace(/^[✓↻] /, ""), said(".ps-prompt"), !fill.hidden];
}"""
CASES = [
    *(
        "9.5",
        "9,5",
        "19/2",
        "9 1/2",
        "9½",
        "-9 1/2",
        "(4+5+10)/2",
        "−17",
        "– 3",
        "+.5",
        "5.",
        "--2",
    ),
    *("2(3+4)", "(2)(3)", "2 x 3", "2×3÷4", "3:4", "[1+{2}]·2", "50%", "1e-3", "1.5E-10", "1e3"),
    *("4.1×10^-13", "4,2 x 10^(−13)", "4.3·10⁻¹³", "4.4*10**-130", "10^-5", "2+10⁻⁷", "110^-2"),
    *("1e-300", "1/4+3/4 exp(-0.4)", "e^(-1)", "exp(1000)", "exp 1", "ln(4.1e-13)", "10^2"),
    *("~-28.00", "4/3 \u223c 1.33", "-28.0000...", "-28.00…", "-28.00.", "(1+2).", "~", "..."),
    *("r = 4/3 ≈ 1.33", "= 7", "7 =", "-3/4 ln(1 - 4/3*0.25)", "LN(2)", "ln 2", "ln(0)", "ln(-1)"),
    *("1/0", "1/(2-2)", "1/0)", "2**3", "2//3", "2²", "2^2", "1 2", "1,000.5", "1.2.3", "()", "(1"),
    *(
        "1-2-3",
        "8/4/2",
        "2*-3",
        "1 - -1",
        "\uff11\uff12",
        "1\u00a01/2",
        "1 1/2 1/2",
        "abc",
        "0x10",
        ".",
    ),
    *(
        "log(2)",
        "1/2 3/4",
        "1.50",
        "0.000001",
        "NaN",
        "Infinity",
        "1_000",
        "alert(1)",
        "1" * 201,
        "1\t+2",
    ),
]


def act_all(page, acts):
    """What the page says after each. They are done in one go, so that it paints only once."""
    return page.evaluate(
        f"""async (acts) => {{
            const said = [];
            for (const act of acts) said.push(await ({ACT})(act));
            return said;
        }}""",
        acts,
    )


@pytest.fixture
def opened(open_page, tmp_path):
    def open_practice(practice):
        practice.save(tmp_path / "practice.html")
        page = open_page(tmp_path / "practice.html")
        expect(page.locator(".ps-prompt")).to_have_text(practice.question.prompt)
        return page

    return open_practice


def test_typed_numbers_are_read_as_python_reads_them(open_page, tmp_path):
    chance = random.Random(0)
    pieces = [*"0123457", *"+-*/(). ,", "ln(", "1/2", "10"]
    cases = CASES + [
        "3" + "".join(chance.choices(pieces, k=chance.randint(1, 6))) for _ in range(400)
    ]
    expected, checks = [], []
    for case in cases:
        try:
            value, places, _ = read_arithmetic(case)
            expected.append(f"{float(value) + 0:.10g} to {places or 0} places")
            checks.append(
                [{"message": expected[-1]}, float(value), None, False, places or 0, False]
            )
        except Unreadable as problem:
            expected.append(str(problem))
    path = tmp_path / "page.html"
    ps.practice("distances", 4).save(path)
    data = data_in(path)
    data["questions"][0]["checks"] = sorted(checks, key=lambda check: -check[-2])
    path.write_bytes(page_html("Cases", "practice", packed(data)))
    page = open_page(path)
    page.locator(".ps-answer").wait_for()
    read = [feedback for feedback, *_ in act_all(page, [[None, text] for text in cases])]
    assert dict(zip(cases, read, strict=True)) == dict(zip(cases, expected, strict=True))


def attempt(practice, chance):
    """A button to press or else text to type, and the same as an answer for Python."""
    question = practice.question
    if isinstance(question, NumberQuestion):
        near = float(chance.choice(list(question.checks())).target)
        text = (
            chance.choice(["", "", "0 + "])
            + f"{near + chance.choice([0, 0, 0.004, -0.006, 0.05]):.{chance.randrange(5)}f}"
        )
    elif question.options:
        options = question.options
        right = [each for each in options if question.judge(each.choice).correct]
        option = chance.choice(chance.choice([options, right]))
        return option.label, None, option.choice
    else:
        names = chance.sample([*question.names, "who"], chance.choice([1, 2, 2, 3]))
        text = chance.choice([" ", "–", " and ", ","]).join(names).swapcase()
    text = right_answer(practice, chance) if chance.random() < 0.6 else text
    return None, text, text


@pytest.mark.parametrize(
    "method", ["nj", "upgma", "distances", "fitch", "sankoff", "parsimony", "ystr"]
)
def test_a_student_gets_the_same_replies_as_from_python(method, opened):
    options = {"nj": {"twist": "tie"}, "distances": {"model": "jc69"}, "parsimony": {"taxa": 4}}
    practice = ps.practice(method, **options.get(method, {}))
    page, chance = opened(practice), random.Random(1)
    while practice.question:
        luck = chance.random()
        if luck < 0.1:
            practice.hint()
            act, message = ["hint", None], ""
        elif luck < 0.2 and practice._progress.tutor.can_fill:
            practice.fill_rest()
            act, message = ["Fill in the rest", None], "The rest are filled in."
        else:
            *act, answer = attempt(practice, chance)
            message = practice.answer(answer).message
        feedback, prompt, can_fill = page.evaluate(ACT, act)
        assert feedback == message, act
        if practice.question:
            assert (prompt, can_fill) == (
                practice.question.prompt,
                practice._progress.tutor.can_fill,
            )
    assert page.locator(".ps-summary li").all_inner_texts() == repr(practice).splitlines()[1:]


@pytest.mark.parametrize(
    "start",
    [
        lambda: ps.neighbor_joining(THIRDS).practice(),
        lambda: ps.wpgma(simulated.whole_numbers(7, seed=1)).practice(),
        lambda: ps.practice("distances", 4, model="k2p"),
    ],
    ids=["nj", "wpgma", "k2p"],
)
def test_what_follows_from_rounded_answers_is_judged_as_in_python(start, opened):
    practice, student, chance = start(), Rounder(), random.Random(0)
    page, typed, replies = opened(practice), [], []
    while question := practice.question:
        tries = [student.answer(practice)]
        if isinstance(question, NumberQuestion):
            slips = [rounded(each) for slip in question.mistakes for each in slip.answers]
            near = [f"{float(tries[0]) + chance.uniform(-0.1, 0.1):.2f}" for _ in range(2)]
            wrong = [f"-({tries[0]})", *chance.sample(slips, min(2, len(slips))), *near]
            own = practice._progress.tutor.rounded
            tries[:0] = [each for each in wrong if not question.judge(each, own).correct]
        typed += tries
        replies += [practice.answer(text).message for text in tries]
        assert practice.question is not question
    said = act_all(page, [[None, text] for text in typed])
    for text, reply, (feedback, *_) in zip(typed, replies, said, strict=True):
        assert feedback == reply, text
    page.reload()
    expect(page.locator(".ps-summary li")).to_have_text(repr(practice).splitlines()[1:])
    with page.expect_download() as download:
        press(page, "Download progress")
    saved = json.loads(download.value.path().read_text(encoding="utf-8"))
    assert saved == json.loads(practice._session.text())
    assert saved["version"] == 2


def test_the_closest_pair_can_be_clicked_among_the_raw_distances(opened):
    page = opened(practice := ps.practice("nj", 5, ask="pair"))
    (a, b), *_ = next(iter(practice.question.mistakes)).answers
    page.locator(f"td[data-key='d:{a}:{b}']").first.click()
    expect(page.locator(".ps-feedback")).to_contain_text("picked the smallest distance d")


def test_progress_outlives_a_reload_and_goes_to_and_from_a_notebook(opened, tmp_path):
    practice = ps.practice("nj", 4)
    page = opened(practice)
    expect(page.get_by_role("button", name="Try another")).to_have_count(0)
    page.locator(".ps-answer input").fill(answer := right_answer(practice))
    page.keyboard.press("Enter")
    practice.answer(answer)
    page.reload()
    expect(page.locator(".ps-prompt")).to_have_text(practice.question.prompt)

    with page.expect_download() as download:
        press(page, "Download progress")
    other = ps.practice("upgma")
    other.restore(download.value.path())
    assert other.question.name == practice.question.name

    answer_rightly(practice, 5)
    for each, said in (
        (practice, "Welcome back"),
        (ps.practice("nj", 4, seed=1), "not a progress"),
    ):
        each.save(tmp_path / "progress.json", replace=True)
        page.locator("input[type=file]").set_input_files(tmp_path / "progress.json")
        expect(page.locator(".ps-feedback")).to_contain_text(said)
        expect(page.locator(".ps-prompt")).to_have_text(practice.question.prompt)
    expect(page.get_by_role("alertdialog")).to_have_count(0)
    press(page, "Start again")
    press(page, "Clear them")
    expect(page.locator(".ps-prompt")).not_to_have_text(practice.question.prompt)
    page.reload()
    practice.start_again()
    expect(page.locator(".ps-prompt")).to_have_text(practice.question.prompt)


def test_a_tie_past_the_cap_is_still_right(opened, monkeypatch):
    monkeypatch.setattr(tutor_page, "MOST_TIE_BRANCHES", 0)
    page = opened(ps.upgma(simulated.all_equal(4)).practice("pair"))
    page.locator("td[data-key='d:2:3']").first.click()
    expect(page.locator(".ps-feedback")).to_have_text(
        "✓ Right: C–D. There was a tie, and this page goes on from A–B."
    )
    (kept,) = page.evaluate("Object.values(localStorage)")
    assert json.loads(kept)["actions"] == [["round 1, pair", "answer", ["A", "B"]]]


def test_only_an_answer_makes_starting_again_ask_first_and_a_file_names_its_exercise(opened):
    page = opened(ps.practice("nj", 7, ask=["divergence", "adjusted"]))
    press(page, "Hint")
    press(page, "Start again")
    expect(page.locator(".ps-hint")).to_be_empty()
    page.evaluate(ACT, [None, "1"])
    with page.expect_download() as download:
        press(page, "Download progress")
    name = "phylostep-progress-nj-7-taxa-adjusted-divergence.json"
    assert download.value.suggested_filename == name
    press(page, "Start again")
    expect(page.get_by_role("alertdialog")).to_contain_text("clears your answers")


@pytest.mark.parametrize("method", ["nj", "fitch", "sankoff", "parsimony", "ystr"])
def test_choices_that_were_typed_in_python_are_restored(method, opened, tmp_path):
    page = opened(practice := ps.practice(method, 4))
    answer_rightly(practice)
    practice.save(tmp_path / "progress.json")
    page.locator("input[type=file]").set_input_files(tmp_path / "progress.json")
    expect(page.locator(".ps-feedback")).to_have_text("Welcome back. This is where you left off.")
    assert page.locator(".ps-summary li").all_inner_texts() == repr(practice).splitlines()[1:]


def test_a_choice_that_the_page_cannot_read_is_not_dropped_silently(opened, tmp_path):
    page = opened(practice := ps.practice("fitch", 4, ask="state"))
    path, typed = tmp_path / "progress.json", right_answer(practice)
    practice.save(path)
    actions = [[practice.question.name, "answer", typed]]
    path.write_text(json.dumps(json.loads(path.read_text()) | {"actions": actions}))
    page.locator("input[type=file]").set_input_files(path)
    expect(page.locator(".ps-feedback")).to_contain_text("Restore it in a notebook")
    practice.restore(path)
    assert practice.summary.answered.sum() == 1
