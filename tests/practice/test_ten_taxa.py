"""Practice and worksheets on ten taxa and a few sites."""

import random
from string import ascii_lowercase

import pypdf
import pytest
from students import answer_rightly

import phylostep as ps
from phylostep.teaching.sheet import Picture, blanks_in
from phylostep.teaching.subjects import exercise_of

# Simulated.
SEQUENCES = {
    "Ursus arctos": "AAGTC",
    "Ursus maritimus": "AAGTT",
    "Ailuropoda melanoleuca": "AAGCC",
    "Procyon lotor": "ACGCC",
    "Canis lupus": "GCACT",
    "Vulpes vulpes": "GCACC",
    "Felis catus": "GTACG",
    "Panthera leo": "GTATG",
    "Phoca vitulina": "ACGCA",
    "Mustela putorius": "ACTCC",
}
METHODS = ["fitch", "sankoff", "parsimony"]


def own_run(method):
    search = ps.parsimony(SEQUENCES)
    return search if method == "parsimony" else getattr(ps, method)(search.tree, SEQUENCES)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("taxa", [8, 9, 10])
def test_a_made_up_problem_is_short_and_can_be_finished(method, taxa):
    practice = ps.practice(method, taxa=taxa, seed=taxa)
    exercise = practice._progress.tutor.exercise
    assert len(exercise.alignment.labels) == taxa
    assert exercise.alignment.n_sites <= 5
    assert len(exercise.questions) <= 60
    answer_rightly(practice, random=random.Random(taxa))
    assert practice.question is None


@pytest.mark.parametrize(("method", "pages"), [("fitch", 2), ("sankoff", 4), ("parsimony", 2)])
def test_own_data_are_practised_and_printed(method, pages, tmp_path):
    run = own_run(method)
    practice = run.practice()
    answer_rightly(practice)
    assert practice.question is None
    run.save(tmp_path / "sheet.pdf", worksheet=True)
    sheet = pypdf.PdfReader(tmp_path / "sheet.pdf").pages
    assert len(sheet) <= pages
    assert sheet[0].extract_text().count("melanoleuca") == 2


def test_fitch_still_asks_site_by_site_though_paper_has_two_tables():
    names = [each.name for each in exercise_of(own_run("fitch").steps).questions]
    assert [name[:6] for name in names[:-1]] == [f"site {s}" for s in "12345" for _ in range(19)]


def test_the_score_under_each_letter_is_that_of_the_last_taxon_on_its_branch():
    exercise = exercise_of(own_run("parsimony").steps)
    (picture,) = (each for each in exercise.data() if isinstance(each, Picture))
    tree, scores = picture.tree, list(blanks_in(exercise.sections[1].parts))
    for branch, letter in enumerate(picture.on_branches):
        texts = []
        for node, children in enumerate(tree.children):
            group = ",".join(texts[child] for child in children)
            text = f"({group})" if children else f"'{tree.labels[node]}'"
            texts.append(f"({text},'Mustela putorius')" if node == branch else text)
        score = scores[ascii_lowercase.index(letter.text)].answer
        assert score.value == ps.fitch(f"{texts[-1]};", SEQUENCES).score


def test_eleven_are_refused():
    with pytest.raises(ps.InputError, match="9 or 10"):
        ps.practice("fitch", taxa=11)
    with pytest.raises(ps.InputError, match="to 10 taxa, and this run has 11"):
        ps.parsimony(SEQUENCES | {"Lutra lutra": "ACTCA"}).practice()
