"""Real organisms, compiled from general knowledge.

Where the order of branching is disputed a node has more than two branches, and no question uses
it. Stored progress is replayed on these lists, so they must not change.
"""

from collections.abc import Mapping
from typing import NamedTuple


class Organisms(NamedTuple):
    newick: str
    traits: Mapping[str, tuple[str, ...]]
    """Each arose once, on the branch to the smallest clade that holds these tips."""
    unclear: Mapping[str, tuple[str, ...]]
    """For a trait, tips that lost it or have something like it, and so are not drawn with it."""
    look_alikes: Mapping[tuple[str, ...], str]
    """Each with words to follow the names of any two."""


VERTEBRATES = Organisms(
    "(Lamprey, ((Shark, Stingray), ((Eel, (Salmon, (Tuna, Seahorse))), (Lungfish,"
    " ((Frog, Salamander), ((Platypus, (Kangaroo, (Human, (Bat, (Cow, Dolphin))))),"
    " ((Iguana, Cobra), (Crocodile, (Ostrich, (Penguin, Eagle))))))))));",
    {
        "jaws": ("Shark", "Human"),
        "bony skeleton": ("Salmon", "Human"),
        "swim bladder": ("Eel", "Tuna"),
        "four limbs": ("Frog", "Human"),
        "amnion": ("Human", "Eagle"),
        "mammary glands": ("Platypus", "Human"),
        "nipples": ("Kangaroo", "Human"),
        "gizzard": ("Crocodile", "Eagle"),
        "feathers": ("Ostrich", "Eagle"),
        "sucker mouth": ("Lamprey",),
        "tail sting": ("Stingray",),
        "finlets": ("Tuna",),
        "male pregnancy": ("Seahorse",),
        "duck-like bill": ("Platypus",),
        "pouch": ("Kangaroo",),
        "speech": ("Human",),
        "wings of skin": ("Bat",),
        "horns": ("Cow",),
        "blowhole": ("Dolphin",),
        "venom fangs": ("Cobra",),
        "flippers": ("Penguin",),
        "talons": ("Eagle",),
    },
    {
        "bony skeleton": ("Lungfish",),
        "swim bladder": ("Tuna", "Lungfish"),
        "four limbs": ("Cobra", "Dolphin"),
        "pouch": ("Seahorse",),
        "flippers": ("Dolphin",),
    },
    {
        ("Dolphin", "Shark", "Tuna", "Salmon"): "are both streamlined swimmers",
        ("Lungfish", "Shark", "Tuna", "Salmon"): "both have fins and gills",
        ("Crocodile", "Iguana"): "are both scaly and walk on four legs",
        ("Iguana", "Salamander"): "both have four short legs and a long tail",
        ("Bat", "Eagle"): "both fly",
        ("Eel", "Lamprey"): "are both long, slippery swimmers",
        ("Cobra", "Eel"): "are both long and legless",
    },
)

MAMMALS = Organisms(
    "((Platypus, Echidna), ((Opossum, ('Marsupial mole', (Kangaroo, 'Sugar glider'))),"
    " ((Elephant, Manatee), Armadillo, (((Lemur, (Baboon, (Gorilla, (Chimpanzee, Human)))),"
    " (Rabbit, ('Flying squirrel', Mouse, Porcupine))), ((Hedgehog, Mole), Bat, Horse,"
    " ((Cat, Hyena), (Dog, (Bear, Seal))), (Pig, (Cow, (Hippo, Dolphin))))))));",
    {
        "live birth": ("Opossum", "Human"),
        "pouch": ("Kangaroo", "Marsupial mole"),
        "corpus callosum": ("Elephant", "Armadillo", "Human"),
        "loss of tail": ("Gorilla", "Human"),
        "gnawing teeth": ("Rabbit", "Mouse"),
        "carnassial teeth": ("Cat", "Dog"),
        "double-pulley ankle": ("Pig", "Cow"),
        "duck-like bill": ("Platypus",),
        "trunk": ("Elephant",),
        "bony armour": ("Armadillo",),
        "speech": ("Human",),
        "wings": ("Bat",),
        "single hoof": ("Horse",),
        "retractable claws": ("Cat",),
        "horns": ("Cow",),
        "blowhole": ("Dolphin",),
    },
    {
        "pouch": ("Opossum", "Echidna"),
        "retractable claws": ("Hyena",),
        "carnassial teeth": ("Bear", "Seal"),
        "double-pulley ankle": ("Dolphin",),
    },
    {
        ("Hyena", "Dog"): "are both long-legged hunters with strong jaws",
        ("Hippo", "Pig"): "are both stout, with short legs and tusks",
        ("Manatee", "Seal", "Dolphin"): "both have flippers",
        ("Mole", "Marsupial mole"): "both burrow with spade-like hands",
        ("Flying squirrel", "Sugar glider"): "both glide from tree to tree",
        ("Hedgehog", "Echidna", "Porcupine"): "are both covered in spines",
    },
)

PLANTS = Organisms(
    "('Sea lettuce', (Moss, (Clubmoss, ((Fern, Horsetail), ((Cycad, Pine), ('Water lily',"
    " (Magnolia, (Orchid, (Palm, Wheat)), (Buttercup, (('Desert spurge', (Pea, Oak, Rose)),"
    " Cactus, (Tomato, Sunflower))))))))));",
    {
        "embryo": ("Moss", "Rose"),
        "xylem": ("Clubmoss", "Rose"),
        "seeds": ("Pine", "Rose"),
        "flowers": ("Water lily", "Rose"),
        "one seed leaf": ("Orchid", "Wheat"),
        "fused petals": ("Tomato", "Sunflower"),
        "needles": ("Pine",),
        "floating leaves": ("Water lily",),
        "grains": ("Wheat",),
        "tendrils": ("Pea",),
        "acorns": ("Oak",),
        "hips": ("Rose",),
        "flower heads": ("Sunflower",),
    },
    {
        "one seed leaf": ("Orchid", "Water lily"),
        "fused petals": ("Orchid", "Palm", "Pea", "Cactus"),
        "needles": ("Cactus",),
        "flower heads": ("Desert spurge",),
    },
    {
        ("Palm", "Cycad"): "both have a trunk with a crown of large leaves",
        ("Cycad", "Fern"): "both have feathery leaves",
        ("Clubmoss", "Moss"): "are both low plants with tiny leaves",
        ("Desert spurge", "Cactus"): "both have thick, spiny stems",
    },
)

INVERTEBRATES = Organisms(
    "(Sponge, ((Jellyfish, Coral), ((Starfish, 'Sea urchin'), ('Sea squirt', Salmon),"
    " (((Earthworm, Leech), (Limpet, Clam, (Octopus, Squid))), (Roundworm, ((Spider, Scorpion),"
    " (Millipede, ((Barnacle, (Crab, Woodlouse)),"
    " (Dragonfly, (Honeybee, (Beetle, (Butterfly, Hoverfly))))))))))));",
    {
        "stinging cells": ("Jellyfish", "Coral"),
        "tube feet": ("Starfish", "Sea urchin"),
        "notochord": ("Sea squirt", "Salmon"),
        "clitellum": ("Earthworm", "Leech"),
        "radula": ("Limpet", "Clam", "Octopus"),
        "ink sac": ("Octopus", "Squid"),
        "moulting": ("Roundworm", "Beetle"),
        "jointed legs": ("Spider", "Beetle"),
        "mandibles": ("Millipede", "Beetle"),
        "wings": ("Dragonfly", "Beetle"),
        "pupa": ("Honeybee", "Beetle"),
        "backbone": ("Salmon",),
        "hinged shell": ("Clam",),
        "silk webs": ("Spider",),
        "tail sting": ("Scorpion",),
        "pollen baskets": ("Honeybee",),
        "wing cases": ("Beetle",),
        "wing scales": ("Butterfly",),
    },
    {
        "radula": ("Clam",),
        "moulting": ("Leech",),
        "mandibles": ("Butterfly", "Hoverfly", "Salmon"),
        "tail sting": ("Honeybee",),
    },
    {
        ("Barnacle", "Limpet"): "both cling to rocks under a cone of shell",
        ("Woodlouse", "Millipede"): "are both armoured crawlers with many legs",
        ("Earthworm", "Roundworm", "Leech"): "are both worms",
        ("Sea squirt", "Sponge"): "both sit still and filter seawater",
        ("Hoverfly", "Honeybee"): "are both striped and visit flowers",
    },
)

EVERY_GROUP = (VERTEBRATES, MAMMALS, PLANTS, INVERTEBRATES)
