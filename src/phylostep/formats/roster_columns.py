"""Which columns of a roster say who is who: by their headings, or else by what they hold."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

from phylostep.data.errors import InputError
from phylostep.data.wording import listed, listed_in_quotes
from phylostep.formats.cells import cell_at
from phylostep.formats.limits import MARGIN

# A student's id is the first that they have, in the order of these roles and of their headings.
ID_HEADINGS = {
    "login": "SIS login ID, login ID, login, username, NetID, Anmeldename, Benutzername, "
    "nom d'utilisateur, nombre de usuario, usuario, gebruikersnaam, nazwa użytkownika, логин",
    "email": "email address, email, mail, E-Mail-Adresse, courriel, adresse de courriel, "
    "adresse e-mail, correo, correo electrónico, dirección de correo, e-mailadres, e-post",
    "number": "SIS user ID, ID number, student ID, student number, student no, student num, ID no, "
    "Matrikelnummer, Matrikelnr, ID-Nummer, numéro d'identification, numéro étudiant, matricule, "
    "número de ID, matrícula, matricola, studentnummer, numer albumu, nr albumu, 学号, 学籍番号",
    "user id": "user ID",
    "id": "ID",
    "identifier": "identifier",
}
NAME_HEADINGS = {
    "name": "student, student name, full name, name, names, students, vollständiger Name, "
    "Studierende, Teilnehmer, nom, nom complet, étudiant, étudiants, nombre, nombre completo, "
    "alumno, alumnos, estudiante, estudiantes, nome, nome completo, aluno, studente, naam, namn, "
    "navn, imię i nazwisko, ad soyad, ФИО, 姓名, 氏名",
    "first name": "first name, given name, given names, forename, Vorname, prénom, nombres, "
    "voornaam, förnamn, fornavn, imię, ad, adı, имя, 名",  # noqa: RUF001
    "last name": "last name, surname, family name, Nachname, Familienname, nom de famille, "
    "apellido, apellidos, sobrenome, apelido, cognome, achternaam, efternamn, efternavn, "
    "etternavn, nazwisko, soyad, soyadı, фамилия, 姓",  # noqa: RUF001
}
OTHER_HEADINGS = {
    "group": "section, group, groups, Gruppe, Gruppen, groupe, groupes, grupo, grupos",
    # What these hold can look like names or student numbers.
    "unused": "city, country, department, institution, major, program, programme, role, roles, "
    "status, advisor, tutor, grade, comment, comments, note, notes, phone, date of birth",
}
EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")
NUMBER = re.compile(r"[A-Za-z]{0,4}\d{5,12}[A-Za-z]?")
NAME = re.compile(r"[^\W\d_]+(?:[-.,'’ ]+[^\W\d_]+){0,5}\.?")
HOLDING = {"email": "email addresses", "number": "student numbers"}


def heading_key(heading: str) -> str:
    """Without case, accents, spaces and punctuation."""
    return re.sub(r"[\W_]", "", normalize("NFKD", heading).casefold())


ROLES = {
    heading_key(heading): role
    for role, headings in (ID_HEADINGS | NAME_HEADINGS | OTHER_HEADINGS).items()
    for heading in headings.split(",")
}
RANKS = {key: rank for rank, key in enumerate(ROLES)}


class RosterColumn(NamedTuple):
    at: int
    heading: str
    role: str

    @property
    def rank(self) -> int:
        return RANKS.get(heading_key(self.heading), len(RANKS))

    def cell(self, cells: Sequence[str]) -> str:
        return cell_at(cells, self.at)


def role_of_heading(heading: str) -> str:
    return ROLES.get(heading_key(heading), "")


def role_of_cell(cell: str) -> str:
    """Of one that looks like an identifier."""
    return "email" if EMAIL.fullmatch(cell) else "number" if NUMBER.fullmatch(cell) else ""


def is_heading(cell: str) -> bool:
    return role_of_heading(cell) in ID_HEADINGS | NAME_HEADINGS


def role_of_cells(cells: Sequence[str]) -> str:
    """What most of a column holds. One that keeps repeating itself tells nobody apart."""
    for role, pattern in (("email", EMAIL), ("number", NUMBER), ("name", NAME)):
        fitting = {cell for cell in cells if len(cell) > 1 and pattern.fullmatch(cell)}
        if len(fitting) > len(cells) / 2 or (role == "name" and len(fitting) > 12):
            return role
    return ""


def columns_of(
    where: str, headings: Sequence[str], rows: Sequence[Sequence[str]]
) -> tuple[list[RosterColumn], list[str]]:
    """Those that say who is who, and a note on any that were told by what they hold."""
    columns = [RosterColumn(at, each, role_of_heading(each)) for at, each in enumerate(headings)]
    known = [each for each in columns if each.role not in ("", "unused")]
    names = [each for each in known if each.role in NAME_HEADINGS]
    has_id = any(each.role in ID_HEADINGS for each in known)
    if names and has_id:
        return known, []
    holding: dict[str, list[RosterColumn]] = {"email": [], "number": [], "name": [], "": []}
    for each in columns[:MARGIN]:
        if not each.role:
            role = role_of_cells([each.cell(cells) for cells in rows])
            holding[role].append(each._replace(role=role))
    told = [] if names else _name_columns(where, holding["name"])
    if not has_id:
        told += _only_one(where, holding["email"], "Email")
        # Numbers may be telephones or birthdays, so headed names that differ are a safer id.
        different_names = {tuple(each.cell(cells) for each in names) for cells in rows}
        if not names or len(different_names) < len(rows):
            is_needed = not holding["email"]
            told += _only_one(where, holding["number"], "ID") if is_needed else holding["number"]
    meanings = [f'"{each.heading}" as {HOLDING.get(each.role, "names")}' for each in sorted(told)]
    notes = [f"{where}: going by what they hold, read {listed(meanings)}."] if told else []
    return sorted(known + told), notes


def _name_columns(where: str, columns: list[RosterColumn]) -> list[RosterColumn]:
    if len(columns) > 2:
        raise InputError(
            f"{where}: {_quoted(columns)} could each hold the students' names. Head the right one"
            ' "Name", or two of them "First name" and "Last name".'
        )
    roles = ("first name", "last name")
    return [each._replace(role=role) for each, role in zip(columns, roles, strict=False)]


def _only_one(where: str, columns: list[RosterColumn], heading: str) -> list[RosterColumn]:
    if len(columns) > 1:
        raise InputError(
            f"{where}: {_quoted(columns)} could each hold the students' own"
            f' {HOLDING[columns[0].role]}. Head the right one "{heading}".'
        )
    return columns


def _quoted(columns: list[RosterColumn]) -> str:
    return listed_in_quotes(each.heading[:40] for each in columns)
