"""Which labels are species, and what is shown of a database header."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import phylostep as ps
from phylostep.data.species import shown_names
from phylostep.views.frames import encode_heading
from phylostep.views.names import short_keys

LATIN = """Homo sapiens, Pan troglodytes, Hylobates lar, Panthera leo, Ursus arctos, Procyon lotor,
Danio rerio, Zea mays, Escherichia coli, Drosophila melanogaster, Caenorhabditis elegans,
Bison bison, Lemur catta, Plasmodium falciparum, Canis lupus familiaris, S. alpinus,
Ornithorhynchus anatinus, Triticum aestivum, Saccharomyces cerevisiae, Pinus wallichiana"""
ENGLISH = """Tree shrew, Giant panda, Polar bear, House mouse, Blue whale, Sea otter, Red fox,
Spotted hyena, Mountain gorilla, Guinea pig, Zebra finch, Rhesus macaque, Fin whale, Fruit bat,
Sample one, New York, Nile crocodile, Komodo dragon, Emperor penguin, Grey seal, Gorilla, u1"""


def listed(text):
    return [name.strip() for name in text.split(",")]


def marked(*labels):
    return [f"*{species}*{rest}" if species else rest for species, rest in shown_names(labels)]


def test_a_capital_after_a_species_is_left_upright():
    assert marked("Morelia_viridisS", "Morelia_viridisN") == [f"*Morelia viridis*{n}" for n in "SN"]


@pytest.mark.parametrize("name", listed(LATIN))
def test_a_latin_name_is_a_species(name):
    assert marked(name) == marked(name.replace(" ", "_")) == [f"*{name}*"]


def test_a_common_name_is_no_species():
    names = listed(ENGLISH)
    assert marked(*names) == names
    assert marked(*listed(LATIN), "Tree shrew", "Giant panda")[-2:] == ["Tree shrew", "Giant panda"]


def test_a_doubtful_name_goes_with_the_others():
    assert marked("Ursus arctos", "Canis lupus", "Caracal nubicus")[2] == "*Caracal nubicus*"
    assert marked("Caracal nubicus", "Tree shrew")[0] == "Caracal nubicus"


@pytest.mark.parametrize(
    ("header", "shown"),
    [
        ("XX_012920.1 Homo sapiens mitochondrion, complete genome", "*Homo sapiens*"),
        ("XX_012920.1_Homo_sapiens_mitochondrion", "*Homo sapiens*"),
        ("XX000001.1:1-900 Quercus alba rbcL gene, partial cds", "*Quercus alba*"),
        ("XM_000001.2 PREDICTED: Pan paniscus insulin (INS), mRNA", "*Pan paniscus*"),
        ("gi|1234|gb|XX000001.1| Abies alba rbcL gene", "*Abies alba*"),
        ("XP_000001.1 cytochrome b [Mus musculus]", "*Mus musculus*"),
        ("sp|X00001|CYB_MOUSE Cytochrome b OS=Mus musculus OX=10090", "*Mus musculus*"),
        ("XX000001.1 Bacillus sp. B12 16S ribosomal RNA gene", "*Bacillus* sp."),
        ("XX000001.1 Zika virus, complete genome", "Zika virus"),
        ("XX000001.1 Severe acute respiratory syndrome coronavirus 2, genome", "XX000001.1"),
        ("XX000001.1", "XX000001.1"),
    ],
)
def test_a_header_is_shown_as_its_species(header, shown):
    assert marked(header) == [shown]


def test_two_of_one_species_are_told_apart():
    assert marked(
        "XX000001.1 Canis lupus familiaris mitochondrion",
        "XX000002.1 Canis lupus mitochondrion",
        "XX000003.1 Homo sapiens isolate K7 mitochondrion",
        "XX000004.1 Homo sapiens mitochondrion",
    ) == [
        "*Canis lupus familiaris*",
        "*Canis lupus*",
        "*Homo sapiens* K7",
        "*Homo sapiens* XX000004.1",
    ]


WORDS = ["XX000001.1", "XX000002.1", "Mus", "musculus", "Mus_musculus", "isolate", "a", "sp."]
LABELS = st.lists(st.sampled_from(WORDS), min_size=1, max_size=5).map(" ".join)


@given(
    st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=5).map(" ".join), unique=True)
)
def test_labels_that_differ_are_shown_differently(labels):
    names = shown_names(labels)
    assert len({name.text for name in names}) == len(labels)
    assert len({key.text for key in short_keys(names)}) == len(labels)


@pytest.mark.parametrize(
    ("labels", "keys"),
    [
        ("Human, Orangutan, Gorilla", "Human, Orangutan, Gorilla"),
        ("Tree shrew, Tree frog, Chimpanzee, Mouse", "Tree shrew, Tree frog, Chimp., Mouse"),
        ("Panthera leo, Panthera pardus, Puma concolor", "P.leo, P.par, P.con"),
        ("Lynx rufus, Lepus rufus, Mus spretus, Mus spicilegus", "Lyn.ruf, Lep.ruf, M.spr, M.spi"),
        ("Mus musculus 1, Mus musculus 2, Mus spretus", "M.mus 1, M.mus 2, M.spr"),
        ("run7/PAX4_HUMAN, run7/PAX6_HUMAN", "PAX4, PAX6"),
        ("sample100001, sample100002", "…00001, …00002"),
    ],
)
def test_keys_are_parts_of_the_names(labels, keys):
    assert [key.text for key in short_keys(shown_names(listed(labels)))] == listed(keys)


def test_the_page_is_told_only_of_labels_that_are_not_shown_as_they_are():
    labels = ["XX000001.1 Abies alba rbcL gene", "oak", "elm", "ash"]
    run = ps.upgma(ps.examples.harrison_additive.values, labels)
    assert encode_heading(run.steps)["names"] == [(labels[0], ["Abies alba", ""], ["A.alb", ""])]
    assert list(run.tree.labels) == labels
