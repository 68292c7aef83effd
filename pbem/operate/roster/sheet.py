"""Find the header of a spreadsheet of members, and read the rows below it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from pbem.errors import PbemError
from pbem.invisible import without_steering
from pbem.language_names import folded
from pbem.spreadsheets import rows_in, split_delimiter_line

_MOST_TITLE_ROWS = 100

# A heading is compared without its case, accents, spaces and punctuation. The earlier of two is preferred,
# so that "Address" is taken for the street if there is an "Email" too.
_HEADINGS = {
    "address": "email emailaddress emailadresse adresseemail adressemail mailaddress mailadresse mail "
    "emails courriel adressecourriel adresseelectronique adressedemessagerie courrierelectronique mel "
    "email1value email1 address addresses adresse contact kontakt",
    "nickname": "nickname nick handle alias screenname username spitzname benutzername pseudo pseudonyme "
    "surnom nomdutilisateur",
    "first_name": "firstname givenname forename first vorname rufname prenom",
    "last_name": "lastname surname familyname last nachname familienname zuname nomdefamille",
    "name": "name playername membername fullname displayname names player players member members "
    "playersname membersname nameofplayer nameofmember "
    "participant person spielername vollstandigername vorundnachname namevorname spieler spielerin mitglied "
    "teilnehmer nom nomcomplet nomprenom prenomnom nometprenom prenometnom nomdujoueur joueur membre "
    "adherent",
    "timezone": "timezone zone tz zeitzone fuseauhoraire fuseau",
    "language": "language preferredlanguage lang locale sprache langue",
}
_ASIDES = re.compile(r"\(.*?\)|^(?:what is |what's )?(?:your|dein|deine|ihr|ihre|votre|ton) ")
# These yield to any heading that speaks of email, such as "Work email".
_LOOSE = ("address", "addresses", "adresse", "contact", "kontakt")
_TOTAL = re.compile(r"(?:(?:grand |sub)?total|totals|sum|summe|gesamt)[\s:\d]*", re.IGNORECASE)
_ABOUT_EMAIL = re.compile(r"e-?mail|courriel")


@dataclass(frozen=True)
class SheetRow:
    number: int
    address: str = ""
    nickname: str = ""
    first_name: str = ""
    last_name: str = ""
    name: str = ""
    timezone: str = ""
    language: str = ""


def read_rows(text: str) -> list[SheetRow]:
    """Return the rows that are about somebody. Raise `PbemError` if there is no usable header."""
    delimiters, text = split_delimiter_line(text)
    delimiter, header_number, header = _find_header(text, delimiters)
    columns = _columns(header)
    for field, (_, *others) in columns.items():
        if others:
            raise PbemError(
                f"Row {header_number}: {header[others[0]]!r} is a second column for the "
                f"{field.replace('_', ' ')}; rename or remove one of them."
            )
    rows = []
    for number, written in islice(rows_in(text, delimiter), header_number, None):
        cells = [_tidy(cell) for cell in written]
        found = {field: cells[at] for field, (at,) in columns.items() if at < len(cells)}
        is_header_again = found.get("address") == header[columns["address"][0]]
        # An address in the wrong column is a fault, but a note beside the table or a sum below it is none.
        is_filled = any(map(str.isalpha, "".join(found.values()))) and not any(map(_TOTAL.fullmatch, cells))
        if not is_header_again and (is_filled or any("@" in cell for cell in cells)):
            rows.append(SheetRow(number, **found))
    return rows


def _find_header(text: str, delimiters: str) -> tuple[str, int, list[str]]:
    """Return the delimiter, number and cells of the first row with the most headings that we know."""
    candidates, complaints = [], []
    for delimiter in delimiters:
        try:
            for number, written in islice(rows_in(text, delimiter), _MOST_TITLE_ROWS):
                cells = [_tidy(cell) for cell in written]
                if "address" in (columns := _columns(cells)):
                    candidates.append((_fit(cells, columns), -number, delimiter, cells))
                    if _fit(cells, columns) >= (True, 2):
                        break  # A fuller header further down must not hide the members above it.
        except PbemError as error:  # Quotes may look unclosed only because the delimiter is another.
            complaints.append(error)
    if candidates:
        _, number, delimiter, cells = max(candidates)
        return delimiter, -number, cells
    if len(complaints) == len(delimiters):
        raise complaints[0]
    raise PbemError("No column is headed Email; put a row like Name,Email above the members.")


def _fit(cells: Sequence[str], columns: dict[str, list[int]]) -> tuple[bool, int]:
    """Return how well a row would serve as the header. A member's row has an address, and a header none."""
    return not any("@" in cell for cell in cells), len(columns)


def _columns(header: Sequence[str]) -> dict[str, list[int]]:
    """Return the places of the columns that best fit each field."""
    keys = [re.sub(r"[\W_]", "", _ASIDES.sub("", folded(cell))) for cell in header]
    columns = {}
    for field, headings in _HEADINGS.items():
        if best := next((heading for heading in headings.split() if heading in keys), None):
            columns[field] = [at for at, key in enumerate(keys) if key == best]
    about_email = [
        at for at, cell in enumerate(header) if _ABOUT_EMAIL.search(cell.lower()) and "@" not in cell
    ]
    is_named = "address" in columns and keys[columns["address"][0]] not in _LOOSE
    if about_email and not is_named and columns.keys() - {"address"}:
        columns["address"] = about_email
    return columns


def _tidy(cell: str) -> str:
    """Return a cell with single plain spaces, and without invisible marks at its ends."""
    words = without_steering(" ".join(cell.split())).split()
    return unicodedata.normalize("NFKC", " ".join(words)).strip("\ufeff\u200b\u200e\u200f\u2060 ")
