"""The models by name. A name is a family's, and then any of "+f", "+i" and "+g"."""

from typing import NamedTuple

from phylostep.data.alignment import Kind
from phylostep.data.errors import InputError
from phylostep.stepping.settings import option_named


class Family(NamedTuple):
    title: str
    kinds: tuple[Kind, ...]
    """The kinds of alignment that it is for."""
    about: str
    takes: tuple[str, ...] = ()
    """Its parameters, as the settings name them."""


BASES: tuple[Kind, ...] = ("dna", "rna")
PROTEIN: tuple[Kind, ...] = ("protein",)
FAMILIES = {
    "jc69": Family("JC69", BASES, "every base is as common, and every change as likely"),
    "k2p": Family("K2P", BASES, "transitions have a rate of their own", ("kappa",)),
    "f81": Family("F81", BASES, "some bases are commoner than others", ("frequencies",)),
    "hky": Family(
        "HKY",
        BASES,
        "some bases are commoner than others, and transitions have a rate of their own",
        ("kappa", "frequencies"),
    ),
    "gtr": Family(
        "GTR",
        BASES,
        "some bases are commoner than others, and each pair of bases has a rate of its own",
        ("rates", "frequencies"),
    ),
    "poisson": Family("Poisson", PROTEIN, "every change of amino acid is as likely"),
    "jtt": Family("JTT", PROTEIN, "the rates are those of Jones, Taylor and Thornton (1992)"),
    "wag": Family("WAG", PROTEIN, "the rates are those of Whelan and Goldman (2001)"),
    "lg": Family("LG", PROTEIN, "the rates are those of Le and Gascuel (2008)"),
    "mk": Family("Mk", ("morphology",), "every change of state is as likely"),
}
ADDITIONS = {"f": "frequencies", "i": "invariable", "g": "alpha"}
OTHER_NAMES = {"jc": "jc69", "k80": "k2p", "hky85": "hky", "g4": "g", "gamma": "g"}


def model_named(setting: str, value: object) -> str:
    """In its usual spelling: "GTR+F+G4+I" is "gtr+i+g". A choice among models is its best."""
    value = getattr(value, "best", value)
    if not isinstance(value, str):
        raise InputError(
            f'The {setting} must be a name, such as "hky+g", or a run of choose_model.'
        )
    parts = (part.strip() for part in value.replace("Γ", "g").lower().split("+"))
    first, *additions = (OTHER_NAMES.get(part, part) for part in parts)
    name = option_named(setting, first, list(FAMILIES))
    for addition in additions:
        if addition not in ADDITIONS:
            raise InputError(
                f'The {setting} "{value}" has "+{addition}". Add "+g" for gamma rates, "+i" for'
                ' invariable sites, or "+f" to count the frequencies of amino acids.'
            )
    family = FAMILIES[name]
    if "f" in additions and family.kinds != PROTEIN:
        if "frequencies" not in family.takes:
            raise InputError(f'In {family.title} all states are equally common. Leave out "+f".')
        additions = [each for each in additions if each != "f"]
    return "+".join([name, *(each for each in ADDITIONS if each in additions)])


def family_of(model: str) -> Family:
    return FAMILIES[model.partition("+")[0]]


def title_of(model: str) -> str:
    return "+".join([family_of(model).title, *model.upper().split("+")[1:]])


def parameters_of(model: str) -> tuple[str, ...]:
    return (*family_of(model).takes, *(ADDITIONS[each] for each in model.split("+")[1:]))


def models_for(kind: str) -> dict[str, str]:
    """The title of each by its name, for a menu."""
    additions = ("", "+g") if kind == "morphology" else ("", "+i", "+g", "+i+g")
    suited = [name for name, family in FAMILIES.items() if kind in family.kinds]
    return {name + each: title_of(name + each) for name in suited for each in additions}
