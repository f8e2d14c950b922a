"""The app as a chain: each link, what follows a change, and the Python that does the same."""

import random
from base64 import b64decode
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
from random_trees import clades_of
from talking import Page, tell_stepper

import phylostep as ps
from phylostep.api import datasets, routes
from phylostep.api.app import Selection
from phylostep.conversation.app import AppConversation
from phylostep.data.taxa import HasTaxa
from phylostep.stepping.discovery import every_method, method_named
from phylostep.stepping.method import Input, Link

DNA = "Mitochondrial DNA of seven mammals"
FITCH = method_named("fitch").title
TIE = "Four taxa, with a tie that matters"
MAMMALS = ps.examples.mitochondrial_dna
TABLE = "a\nb 3\nc 4 5\nd 6 7 8\ne 7 9 9 4"
TIED = ">A\nAAAAAAAAAACCAAGAA\n>B\nAAAAAAAAAACCTTACA\n>C\nAAAAAAAAAAAATTAAG\n>D\nCAAAAAAAAAAAAAAAA"
AWKWARD = ["O'Hara", 'the "big" one', "a\\b\\", "Ünï 猫", "{x} #1 %s", '"""', "<b>&", "(a:1,b);"]


class Student:
    def __init__(self, source=None, *links):
        self.selection = Selection()
        self.app = AppConversation(self.selection)
        if source:
            self.pick("source", source)
        for link in links:
            self.pick("link", link)

    def send(self, buffers=(), **message):
        Page(self.app).send(message, buffers)

    def pick(self, menu, *value):
        self.send(type="pick", menu=menu, value=list(value) if len(value) > 1 else value[0])

    def upload(self, text, name="mine.txt"):
        self.send([text.encode()], type="upload", name=name)

    def step(self, **message):
        assert tell_stepper(Page(self.app.state["stepper"]), **message)[-1]["text"] == ""

    def take_other_option(self):
        steps = self.app.run.steps
        at = next(at for at in range(len(steps)) if steps[at].options)
        self.step(type="choose", position=at, choice=steps[at].options[-1].choice)

    def at(self, link):
        self.pick("link", link)
        return self.app.run

    @property
    def menus(self):
        return self.app.state["menus"]

    @property
    def about(self):
        return self.menus["panel"]["about"]

    @property
    def problem(self):
        return self.app.state["problem"]

    @property
    def chain(self):
        links = self.menus["links"]
        return {link["title"]: link["summary"] for link in links if link["state"] != "offered"}

    def check_python(self):
        """Run, it makes every link's run as the app has it."""
        names, chain = {}, self.selection.chain
        exec(self.menus["python"], names)
        for link in (*chain.links.values(), chain.result):
            if link.run is not None:
                assert results(names[link.made.code]) == results(link.run), self.menus["python"]


def results(run):
    steps = run.steps
    trees = [(tree.labels, tree.parents, tree.lengths, tree.inner_labels) for tree in steps.trees]
    return steps.title, steps.settings, len(steps), trees, list(map(list, steps.result_rows))


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def student():
    """With the whole chain."""
    student = Student(DNA, "root", "bootstrap", "compare")
    student.pick("click", "outgroup", "Mouse", False)
    student.pick("setting", "bootstrap", "replicates", 20)
    return student


def test_it_starts_as_a_matrix_and_neighbor_joining():
    student = Student()
    assert student.chain == {"Data": "4 taxa", "Tree": "Neighbor joining", "Download": ""}
    assert student.menus["panel"] == {"about": "", "asks": [], "canRemove": False}
    assert student.menus["python"].splitlines() == [
        "import phylostep as ps",
        "",
        "data = ps.examples.harrison_additive",
        "run = ps.neighbor_joining(data)",
        "run",
    ]


def test_a_whole_lab(student):
    student.pick("model", "k2p")
    student.pick("tool", "BIONJ")
    student.pick("keep", "Bovine", False)
    student.pick("name", "Mouse", " Mus  musculus")
    student.pick("sites", "first", 11)
    student.pick("rival", "parsimony")
    assert list(student.chain.items()) == [
        ("Data", "6 taxa, 222 sites"),
        ("Distances", student.menus["models"]["k2p"]),
        ("Tree", "BIONJ"),
        ("Root", "Mus musculus"),
        ("Support", "20 replicates"),
        ("Compare", "with Maximum parsimony"),
        ("Download", ""),
    ]
    data = MAMMALS.without("Bovine").rename({"Mouse": "Mus musculus"}).sites(11, 232)
    run, support = (
        ps.bionj(ps.distances(data, "k2p")),
        ps.bootstrap(data, 20, method="bionj", model="k2p"),
    )
    assert results(student.at("root")) == results(ps.root(run, "Mus musculus"))
    assert results(student.at("bootstrap")) == results(support)
    assert results(student.at("compare")) == results(ps.compare(run, ps.parsimony(data)))
    assert results(student.at("download")) == results(ps.root(support, "Mus musculus"))
    student.check_python()


def test_a_link_keeps_its_step_and_is_not_made_again_without_need(student):
    support = student.at("bootstrap")
    student.at("method").go_to(3)
    student.step(type="set", name="notation", value="Q")
    student.pick("click", "outgroup", "Bovine", False)
    assert student.at("bootstrap") is support
    student.at("root").go_to(-1)
    student.pick("keep", "Gibbon", False)
    assert student.app.run.step.stage == "Finish"
    assert (student.at("method").position, student.app.run.notation) == (3, "Q")


def test_an_outgroup_is_one_click_or_several(student):
    def outgroup():
        return student.at("root").steps.settings.outgroup

    student.pick("click", "outgroup", "Bovine", True)
    assert outgroup() == ("Bovine", "Mouse")
    student.pick("click", "outgroup", "Human", True)
    assert student.at("root") is None
    assert "No one branch parts" in student.problem
    student.pick("click", "outgroup", "Human", False)
    assert outgroup() == ("Human",)
    student.pick("click", "outgroup", "Human", False)
    assert (outgroup(), student.chain["Root"]) == (None, "midpoint")


@pytest.mark.parametrize(
    ("change", "back", "stuck", "reason"),
    [
        (("keep", "Mouse", False), ("keep", "Mouse", True), "root", '"Mouse", is left out'),
        (("tool", FITCH), ("tool", "Neighbor joining"), "bootstrap", "is given its tree"),
        (("tool", "Map (MDS)"), ("tool", "Neighbor joining"), "compare", "not give one tree"),
        (("source", "Five taxa"), ("source", DNA), "bootstrap", "have no sites"),
        (("name", "Chimp", "Human"), ("name", "Chimp", ""), "root", 'be called "Human"'),
        (("sites", "last", 999), ("sites", "last", None), "distances", "from 1 to 232"),
        (
            ("setting", "bootstrap", "replicates", 0),
            ("setting", "bootstrap", "replicates", 20),
            "bootstrap",
            "from 1 to 100,000",
        ),
    ],
)
def test_a_link_that_cannot_keep_up_says_why_and_loses_nothing(
    student, change, back, stuck, reason
):
    chain, tree = student.chain, student.at("download").tree.to_newick()
    student.pick(*change)
    assert student.at(stuck) is None
    assert reason in student.problem
    student.check_python()
    student.pick(*back)
    assert (student.chain, student.at("download").tree.to_newick()) == (chain, tree)


def test_the_chain_points_to_the_link_that_needs_a_change(student):
    student.pick("sites", "first", 0)
    assert list(student.chain.values()) == ["needs a change", *["waiting"] * 4, ""]


def test_the_download_has_the_whole_lab(student):
    def ask(**request):
        return Page(student.app).send({"type": "download", "asker": "me", **request})[0]

    def taken(name):
        return b64decode(ask(name=name)["base64"])

    student.pick("keep", "Gibbon", False)
    run = student.at("download")
    assert run.position == len(run.steps) - 1
    titles = dict.fromkeys(offer["title"] for offer in ask()["offers"])
    assert list(titles) == ["Figure", "Tree", "Distances", "Comparison", "Your data", "Python"]
    data = MAMMALS.without("Gibbon")
    assert (
        taken("tree.nwk").decode().strip()
        == ps.root(ps.bootstrap(data, 20), "Mouse").tree.to_newick()
    )
    assert ps.read_alignment(taken("my-data.fasta")).sequences == data.sequences
    assert ps.read_matrix(taken("distances.csv")).labels == data.labels
    assert b"UPGMA" in taken("comparison-unrooted.svg")
    exec(taken("analysis.py"), {})
    assert Path("tree.svg").read_bytes() == taken("tree-phylogram.svg")


def test_the_download_says_what_it_lacks(student):
    student.pick("keep", "Mouse", False)
    assert not student.at("download").tree.rooted
    assert "without its root" in student.menus["panel"]["about"]


def test_a_link_can_be_removed_and_comes_back_as_it_was(student):
    student.at("root")
    student.pick("remove", "root")
    assert ("Root" not in student.chain, student.menus["shown"]) == (True, "method")
    assert not student.at("download").tree.rooted
    assert student.at("root").steps.settings.outgroup == ("Mouse",)


def test_the_comparison_is_always_with_another_method(student):
    student.pick("tool", "UPGMA")
    assert student.chain["Compare"] == "with Neighbor joining"
    student.at("compare")
    assert "upgma" not in student.menus["panel"]["rivals"]["offered"]


def test_several_best_trees_are_owned_up_to():
    student = Student("Five short sequences")
    student.pick("tool", "Maximum parsimony")
    student.at("root")
    assert student.chain["Tree"] == "Maximum parsimony, first of 3 trees"
    for link in ("root", "compare", "download"):
        student.at(link)
        assert "3 equally good trees. This uses only the first, not their" in student.about
    student.pick("tool", "UPGMA")
    student.pick("rival", "parsimony")
    student.at("compare")
    assert "3 equally good trees. This uses only the first" in student.about
    student.pick("tool", "Maximum parsimony")
    student.pick("remove", "root")
    student.at("download")
    assert "hold all 3 equally good trees" in student.about
    student.check_python()
    assert Path("trees.nwk").read_text().count(";") == 3


def test_a_changed_distance_follows_its_taxa_and_has_no_support(student):
    student.at("method")
    student.step(type="edit", key="d:5:6", text="0.5")
    student.step(type="edit", key="d:5:6", text="0.9")
    student.pick("keep", "Bovine", False)
    student.pick("name", "Human", "Homo")
    assert student.app.run.matrix.to_pandas().loc["Chimp", "Homo"] == 0.9
    student.check_python()
    assert student.at("bootstrap") is None
    assert "distances that you changed" in student.problem
    student.send(type="undo")
    assert student.chain["Support"] == "20 replicates"


def test_another_tie_goes_down_the_chain_and_outlives_a_new_name():
    student = Student(TIE, "root")
    usual = clades_of(student.app.run.tree)
    student.at("method")
    student.step(type="choose", position=3, choice=["A", "C"])
    shape = student.app.run.tree.parents
    assert clades_of(student.at("root").tree) != usual
    student.pick("name", "A", "Ant")
    assert student.at("method").tree.parents == shape
    student.check_python()
    student.pick("keep", "B", False)
    assert "kept, but not used here" in student.menus["changes"]
    student.pick("keep", "B", True)
    assert (student.app.run.tree.parents, student.menus["changes"]) == (shape, "")


def test_support_goes_on_a_tree_that_the_method_would_not_build(student):
    run = student.at("method")
    at = next(at for at, step in enumerate(run.steps) if step.title == "Pick the pair")
    student.step(type="choose", position=at, choice=["Mouse", "Human"])
    support = student.at("bootstrap")
    assert support.support.support.min() == 0
    assert "your own choices" in support.steps.notes[-1]
    student.check_python()


def test_support_repeats_a_parsimony_search(student):
    student.pick("tool", "Maximum parsimony")
    student.at("method")
    student.step(type="set", name="search", value="SPR")
    expected = ps.bootstrap(ps.parsimony(MAMMALS, "spr"), 20)
    assert results(student.at("bootstrap")) == results(expected)
    student.check_python()


def test_a_mended_paste_keeps_the_names_and_other_data_do_not():
    student, table = Student(), "a\nb 3\nc 4 5\nd 6 7 8"
    student.send(type="paste", text=table)
    student.pick("name", "a", "ant")
    student.send(type="paste", text=table.replace("8", "oops"))
    student.send(type="paste", text=table.replace("8", "9"))
    assert student.app.run.matrix.labels == ("ant", "b", "c", "d")
    student.send(type="paste", text=table.replace("d", "e"))
    assert student.app.run.matrix.labels == ("a", "b", "c", "e")


def test_a_pasted_tree_is_pruned_and_rooted():
    student = Student()
    student.send(type="paste", text="((a,b),(c,d),e);")
    assert "Give an outgroup" in student.problem
    student.pick("click", "outgroup", "a", False)
    student.pick("keep", "d", False)
    assert student.at("download").tree.to_newick() == "(a,(b,(c,e)));"
    assert b"((a,b),c,e);\n" in [each.content() for each in list(student.selection.files())[-2:]]
    student.check_python()
    assert student.at("compare") is None
    assert "No other method" in student.problem


@pytest.mark.parametrize("way", ["paste", "long paste", "upload"])
def test_the_python_keeps_awkward_names(way):
    times = 3 if way == "long paste" else 1
    rows = zip(AWKWARD, MAMMALS.sequences.values(), strict=False)
    text = "".join(f">{name}\n{bases * times}\n" for name, bases in rows) + ">last\\"
    text += "\n" + "ACGT" * 58 * times
    student = Student(None, "root", "compare")
    if way == "upload":
        Path(name := 'it\'s "my" #1.fasta').write_text(text, encoding="utf-8")
        student.send([text.encode()], type="upload", name=name)
    else:
        student.send(type="paste", text=text)
    if way == "long paste":
        Path("pasted.txt").write_text(text, encoding="utf-8")
    student.step(type="edit", key="d:1:2", text="0.01")
    student.pick("keep", AWKWARD[5], False)
    student.pick("name", AWKWARD[2], AWKWARD[-1])
    student.pick("click", "outgroup", AWKWARD[1], False)
    assert student.at("root").tree.labels[:3] == (*AWKWARD[:2], AWKWARD[-1])
    student.check_python()


def test_the_python_reads_as_the_student_answered():
    student = Student()
    student.send(
        type="paste", text="\tHuman\tChimp\tApe\r\nHuman\t-\r\nChimp\t98%\t-\r\nApe\t90%\t91%\t-"
    )
    student.pick("reading", "similarities")
    assert student.problem == ""
    student.check_python()


@pytest.mark.parametrize(
    ("source", "tool", "name", "value"),
    [
        ("Simulated Y-STR haplotypes", "Y-STR clusters and trees", "weights", "equal"),
        ("Simulated Y-STR haplotypes", "Y-STR clusters and trees", "membership", "linear"),
        ("Five short sequences", "Sankoff parsimony", "costs", "equal"),
        ("Five short sequences", "Maximum parsimony", "search", "exact"),
    ],
)
def test_the_python_has_what_was_set_while_stepping(source, tool, name, value):
    student = Student(source)
    student.pick("tool", tool)
    run, before = student.app.run, student.menus["python"]
    student.step(type="set", name=name, value=value)
    assert student.app.run is run
    assert student.menus["python"] != before
    student.check_python()


@pytest.mark.parametrize("seed", range(3))
def test_after_any_clicks_the_python_does_the_same(seed):
    chance, student = random.Random(seed), Student(DNA)
    student.pick("setting", "bootstrap", "replicates", 4)
    student.pick("source", chance.choice([DNA, "Six sequences on which NNI gets stuck", TIE]))
    taxa = student.app.run.matrix.labels
    for _ in range(25):
        menus, taxon, run = student.menus, chance.choice(taxa), student.app.run
        clicks = [
            ("link", chance.choice(menus["links"])["key"]),
            ("link", chance.choice(menus["links"])["key"]),
            ("tool", chance.choice([tool for tool, fits in menus["tools"].items() if fits][:9])),
            ("model", chance.choice([*menus["models"], "p"])),
            ("keep", taxon, chance.random() < 0.6),
            ("name", taxon, chance.choice([*AWKWARD, "Z", ""])),
            ("sites", chance.choice(["first", "last"]), chance.choice([2, 5, None])),
            ("click", "outgroup", taxon, chance.random() < 0.3),
        ]
        if run is not None and chance.random() < 0.3 and any(step.options for step in run.steps):
            student.take_other_option()
        else:
            student.pick(*chance.choice(clicks))
        assert (student.app.run is None) == bool(student.problem)
        if student.menus["shown"] != "download":
            student.check_python()


def test_a_pick_that_frees_a_later_link_shows_at_once():
    student = Student(TIE, "root")
    for taxon in "AC":
        student.pick("click", "outgroup", taxon, True)
    assert student.at("download").steps.title == "Neighbor joining"
    student.step(type="choose", position=3, choice=["A", "C"])
    assert student.app.state["stepper"].cursor.walk.title == "Rooting by an outgroup"


def test_a_new_kind_of_data_and_its_method_join_the_chain_by_their_records(monkeypatch):
    @dataclass(frozen=True)
    class Reads(HasTaxa):
        labels: tuple
        bases: tuple
        reader = "read_reads"

    def read_reads(text):
        return Reads(*zip(*map(str.split, text.splitlines()), strict=True))

    def pad(reads):
        rows = zip(reads.labels, reads.bases, strict=True)
        return ps.distances({name: bases.ljust(8, "-") for name, bases in rows})

    padding = replace(
        method_named("distances"),
        name="pad",
        title="Pad with gaps",
        function=pad,
        inputs=(Input("reads", (Reads,), read_reads),),
        link=Link("Alignment", "padded", gives="alignment"),
    )
    monkeypatch.setattr(routes, "every_method", lambda: [*every_method(), padding])
    monkeypatch.setattr(datasets, "data_or_tree", lambda source, _: read_reads(source.text()))
    for function in (pad, read_reads):
        monkeypatch.setitem(vars(ps), function.__name__, function)
    student = Student(None, "bootstrap")
    student.send(type="paste", text="a ACGTAC\nb ACGTACG\nc ACTTAAGG\nd ACTTTAG")
    assert list(student.chain) == ["Data", "Alignment", "Distances", "Tree", "Support", "Download"]
    assert len(student.at("bootstrap").support) == 1
    student.check_python()


@pytest.mark.parametrize("choices", [{"joins": [[9, "A", "B"]]}, {"joins": 3}, {"ties": []}])
def test_choices_that_were_never_open_are_refused(choices):
    with pytest.raises(ps.InputError, match=r'no option 9|as its "(joins|ties)"'):
        ps.neighbor_joining(ps.examples.harrison_additive).with_choices(**choices)


def test_a_corrected_file_keeps_the_choices_that_apply_and_names_the_rest():
    student = Student(None, "root")
    student.upload(TABLE)
    student.step(type="edit", key="d:0:1", text="2")
    student.pick("name", "a", "ant")
    student.pick("name", "c", "cat")
    student.pick("click", "outgroup", "e", False)
    student.upload(TABLE.replace("8", "oops"))
    student.upload(TABLE.replace("c", "x"))
    assert student.about == (
        "Carried over from the file as it was: your new names and outgroup."
        ' Not in these data, so your new name does not apply: "c".'
    )
    assert student.app.run.matrix.to_pandas().loc["ant", "b"] == 2
    assert student.chain["Root"] == "e"
    student.upload(TABLE.replace("e", "x"))
    assert 'your outgroup does not apply: "e"' in student.about
    assert student.at("root") is None
    assert '"e", is no longer in the data' in student.problem
    student.upload(TABLE)
    assert student.at("root").tree.labels == ("ant", "b", "cat", "d", "e")
    assert student.chain["Root"] == "e"


def test_a_corrected_file_is_read_as_the_student_answered():
    student, text = Student(), "\ta\tb\tc\na\t-\nb\t98%\t-\nc\t90%\t91%\t-"
    student.upload(text)
    student.pick("reading", "similarities")
    student.upload(text.replace("91", "92"))
    assert (student.problem, "similarities" in student.menus["python"]) == ("", True)
    student.upload(TABLE)
    assert (student.problem, "similarities" in student.menus["python"]) == ("", False)


def test_the_same_file_again_forgets_nothing():
    student = Student()
    student.upload(TIED)
    student.take_other_option()
    python = student.menus["python"]
    student.upload(TIED)
    assert (student.menus["python"], "with_choices" in python) == (python, True)
    student.upload(TIED.replace("CAAAA", "CCAAA"))
    assert "kept, but not used here" in student.menus["changes"]
    student.upload(TIED)
    assert student.menus["python"] == python


def test_each_paste_is_an_entry_with_choices_of_its_own():
    student = Student()
    student.send(type="paste", text=TABLE)
    student.pick("name", "a", "ant")
    student.send(type="paste", text=TABLE.replace("8", "9"))
    assert student.about == "Carried over from “Your pasted text”: your new names."
    student.pick("name", "a", "ape")
    student.check_python()
    student.send(type="paste", text=TABLE)
    assert student.menus["sources"][-2:] == ["Your pasted text", "Your pasted text 2"]
    assert (student.menus["source"], student.about) == ("Your pasted text", "")
    assert student.app.run.matrix.labels[0] == "ant"


def test_an_outgroup_that_is_partly_left_out_says_so(student):
    student.pick("click", "outgroup", "Bovine", True)
    student.pick("keep", "Mouse", False)
    student.at("root")
    assert 'Part of your outgroup is not in the data now: "Mouse".' in student.about


def test_support_follows_another_tie():
    student = Student()
    student.upload(TIED)
    student.step(type="choose", position=3, choice=["A", "D"])
    assert ps.compare(student.at("bootstrap"), "((A,D),B,C);").robinson_foulds == 0
    student.at("method")
    student.step(type="choose", position=3, choice=["A", "B"])
    assert ps.compare(student.at("bootstrap"), "((A,B),C,D);").robinson_foulds == 0


@pytest.mark.parametrize("link", ["root", "bootstrap"])
def test_a_root_or_support_opens_at_its_result_and_then_keeps_its_step(link):
    student = Student(DNA)
    run = student.at(link)
    assert run.position == len(run.steps) - 1
    run.go_to(0)
    student.at("data")
    assert student.at(link).position == 0


def test_the_comparison_says_that_it_ignores_the_root(student):
    student.at("compare")
    assert "compared without their roots" in student.about


def test_distances_that_only_the_comparison_needs_stand_before_it(student):
    student.pick("tool", "Maximum parsimony")
    assert list(student.chain)[:-1] == ["Data", "Tree", "Root", "Support", "Distances", "Compare"]


def test_a_tree_that_cannot_be_rooted_can_still_be_downloaded():
    student = Student(DNA, "root")
    student.upload("((a,b),c,d);")
    student.at("download")
    files = {each.name: each for each in student.selection.files()}
    assert b"<svg" in files["tree-cladogram.svg"].content()
    assert "without its root" in student.about


def test_moves_made_on_the_tree_are_kept_and_written_as_python():
    student = Student(DNA, "explore")
    student.step(type="choose", position=0, choice={"kind": "reroot", "tips": ["Mouse"]})
    student.step(
        type="choose", position=1, choice={"kind": "move", "tips": ["Human"], "onto": ["Orang"]}
    )
    score = student.app.run.score
    student.pick("link", "root")
    assert (student.at("explore").position, student.app.run.score) == (2, score)
    student.check_python()


def test_exploring_starts_from_the_tree_as_the_chain_has_left_it():
    student = Student(DNA, "root")
    student.pick("click", "outgroup", "Mouse", False)
    rooted = student.at("root").tree
    assert student.at("explore").tree.to_newick() == rooted.to_newick()
    student.step(type="choose", position=0, choice={"kind": "reroot", "tips": ["Human"]})
    student.step(type="set", name="model", value="JC69")
    explored = student.app.run.tree.to_newick()
    assert student.at("download").tree.to_newick() == explored
    assert 'ps.explore(rooted, data, model="jc69")' in student.menus["python"]
    student.check_python()
    student.pick("link", "bootstrap")
    assert student.at("explore").steps[0].panels[0].tree.inner_labels


def test_equally_good_trees_go_down_the_chain_as_their_consensus():
    student = Student("Five short sequences", "root", "bootstrap", "compare")
    assert "consensus" not in [link["key"] for link in student.menus["links"]]
    student.pick("tool", "Maximum parsimony")
    student.pick("click", "outgroup", "3", False)
    student.at("consensus")
    student.pick("setting", "consensus", "rule", "strict")
    assert list(student.chain.items())[1:3] == [
        ("Tree", "Maximum parsimony, 3 trees"),
        ("Consensus", "strict"),
    ]
    strict = ps.consensus(ps.parsimony(ps.examples.lakshman_five_sequences), "strict")
    assert results(student.at("root")) == results(ps.root(strict, "3"))
    assert "only the first" not in student.about
    assert results(student.at("download")) == results(ps.root(ps.bootstrap(strict), "3"))
    student.check_python()
    student.pick("tool", "UPGMA")
    assert student.at("consensus") is None
    assert "only one tree" in student.problem
    assert student.at("root") is not None


def test_a_file_of_trees_is_summed_up():
    student = Student()
    student.upload("[&W 3] ((a,b),c,(d,e),f);\n((a,c),b,(d,e),f);\n")
    assert student.chain == {"Data": "2 trees, 6 taxa", "Consensus": "majority", "Download": ""}
    student.pick("keep", "f", False)
    student.pick("name", "a", "ant")
    student.at("root")
    student.pick("click", "outgroup", "e", False)
    assert student.at("download").tree.to_newick() == "((((ant,b)75,c)100,d),e);"
    (data,) = (each for each in student.selection.files() if each.name == "my-data.nwk")
    assert ps.read_trees(data.content()).weights == (3, 1)


def test_a_likelihood_search_keeps_its_model_through_support_and_rooting():
    student = Student()
    student.upload(TIED)
    student.pick("tool", "Maximum likelihood")
    student.step(type="set", name="model", value="JC69")
    support = student.at("bootstrap")
    assert support.steps.recipe.inputs["alignment"].walk.model.name == "jc69"
    assert student.at("root").tree.rooted
