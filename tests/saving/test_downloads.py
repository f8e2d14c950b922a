import json
from base64 import b64decode

import pytest
import simulated
from bs4 import BeautifulSoup
from every_run import RUNS, examples, haplotypes
from page_data import data_in

import phylostep as ps
from phylostep.exports import held_files
from phylostep.exports.downloads import downloads, given_table


def named(run):
    return {each.name: each for each in downloads(run.steps, run.position)}


@pytest.mark.parametrize("name", RUNS)
def test_every_run_has_a_slide_and_whatever_else_it_makes(name):
    run = RUNS[name]()
    offered = downloads(run.steps, 0)
    assert len({each.name for each in offered}) == len(offered)
    titles = {each.title for each in offered}
    assert "This step as a slide" in titles
    assert ("Figure" in titles) == bool(run.steps.trees)
    has_data = bool(titles & {"Table", "Sequences", "Alignment"})
    without_data = "root", "compare", "consensus", "count_trees"
    assert has_data == (run.steps.recipe.method not in without_data)
    assert all(each.content() for each in offered if not each.name.endswith((".png", ".pdf")))


def test_downloads_are_what_python_saves(tmp_path):
    run = ps.upgma(examples.wikipedia_nj)
    run.go_to(2)
    run.save(tmp_path / "upgma-step-3.svg")
    run.save(tmp_path / "upgma.nex")
    run.tree.save(tmp_path / "upgma-cladogram.pdf", layout="cladogram")
    for path in tmp_path.iterdir():
        assert named(run)[path.name].content() == path.read_bytes()


def test_a_downloaded_table_can_be_read_again():
    def again(data):
        return given_table([data], "it")[0].content()

    matrix = ps.read_matrix(simulated.tree_like(6))
    assert ps.read_matrix(again(matrix)).to_pandas().equals(matrix.to_pandas())
    table = haplotypes()
    assert ps.read_haplotypes(again(table)).to_pandas().equals(table.to_pandas())
    sequences = ps.read_alignment(">a\nACG-T\n>b\nACGRT\n>c\nTCGAT")
    assert repr(ps.read_alignment(again(sequences))) == repr(sequences)
    traits = ps.read_alignment("taxon,jaws,hair\nlamprey,no,no\nshark,yes,?\ncat,yes,yes\nx,-,no")
    assert repr(ps.read_alignment(again(traits))) == repr(traits)


def test_a_page_is_answered_even_if_it_is_behind():
    conversation, replies = ps.upgma(examples.wikipedia_nj).conversation(), []
    conversation.reply = replies.append
    for more in ({}, {"name": "upgma.nwk"}, {"name": "bionj.nwk"}):
        conversation.receive({"type": "download", "asker": "me", "position": 999} | more)
    listed, file, refused = replies
    assert listed["offers"][0]["name"] == "upgma-phylogram.png"
    assert ps.read_tree(b64decode(file["base64"])).rooted
    assert refused["asker"] == "me" and "Open Download again" in refused["refusal"]


def test_a_page_holds_files_only_while_there_is_room(tmp_path, monkeypatch):
    monkeypatch.setattr(held_files, "ROOM", 4_000)
    monkeypatch.setattr(held_files, "ROOM_FOR_LAYOUTS", 3_000)
    ps.upgma(simulated.tree_like(9)).save(tmp_path / "page.html")
    held = [each["name"] for each in data_in(tmp_path / "page.html")["downloads"]]
    assert held == ["upgma-phylogram.svg", "upgma.nwk", "upgma.nex"]


@pytest.mark.parametrize("method", ["upgma", "distances"])
def test_practice_gives_only_its_data_until_it_is_finished(method, tmp_path):
    practice = ps.practice(method)
    state = practice.widget().conversation.state
    (table,) = json.loads(state["state"])["downloads"]
    assert table["name"].endswith(("-data.csv", "-data.fasta"))
    practice.save(tmp_path / "page.html")
    page = data_in(tmp_path / "page.html")
    assert page["downloads"] == [table]
    for question in page["questions"]:
        is_the_end = json.loads(question["views"][0])["question"] is None
        assert ("downloads" in question) == is_the_end
        if is_the_end and method != "distances":
            assert {each["label"] for each in question["downloads"]} >= {"SVG", "Newick"}


def test_homework_gives_only_its_data(tmp_path):
    homework = ps.problem_set("nj", taxa=5, students=["ana"], seed=1)
    homework.save(tmp_path / "set", formats="html")
    page = BeautifulSoup((tmp_path / "set/students/ana.html").read_bytes(), "html.parser")
    (table,) = json.loads(page.find(id="phylostep-data").string)["downloads"]
    given = homework["ana"].matrix.to_pandas()
    assert ps.read_matrix(table["text"]).to_pandas().equals(given)
