"""`pbem player import`, and the CSV that pbem writes."""

import csv
import io

import pytest

from pbem.spreadsheets import as_csv

PLAIN = "Name,Email\nZoë Ünal,zoe@example.com\nEva Lee,eva@example.com\n"
WANTED = [("Zoë", "zoe@example.com"), ("Eva", "eva@example.com")]


@pytest.fixture
def sheet(tmp_path):
    def save(content):
        (path := tmp_path / "members.csv").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        return path

    return save


def names_from(host, path, *flags):
    return [(row["name"], row["address"]) for row in host.json("player", "import", path, *flags)]


SAVED = {
    "plain": PLAIN,
    "semicolons": PLAIN.replace(",", ";"),
    "tabs": PLAIN.replace(",", "\t"),
    "sep line": "sep=;\r\n" + PLAIN.replace(",", ";"),
    "bom": "\ufeff" + PLAIN,
    "unicode text": PLAIN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big endian": ("\ufeff" + PLAIN).encode("utf-16-be"),
    "crlf": PLAIN.replace("\n", "\r\n"),
    "cr": PLAIN.replace("\n", "\r"),
    "no last newline": PLAIN.rstrip(),
    "padded": PLAIN.replace(",", " , "),
    "no-break spaces": PLAIN.replace(" ", "\u00a0").replace("\n", "\u00a0\n").replace(",", ",\u200b"),
    "decomposed": PLAIN.replace("ë", "e\u0308"),
    "titles": "Tea House, members and email list\nEmail\n,\n" + PLAIN,
    "title with commas": "Members, spring, 2100;\n" + PLAIN.replace(",", ";"),
    "empty rows": PLAIN.replace("\n", "\n\n , \n"),
    "empty columns": "".join(f",{line},,,\n" for line in PLAIN.splitlines()),
    "total": PLAIN + "Total,2\n",
    "code fence": f"```csv\n{PLAIN}```\n",
    "wide letters": PLAIN.replace("Eva", "\uff25\uff56\uff41"),
    "a fuller header below": PLAIN.replace("Eva Lee", "Name,Email,Zone\nEva Lee"),
    "header again": PLAIN.replace("Eva Lee", "Name,Email\nEva Lee"),
    "quoted": '"E-MAIL ADDRESS";"full_name"\n"ZOE@Example.com";"Ünal, Zoë"\n"eva@example.com";"Lee, Eva"\n',
    "german": "Name;Vorname;Adresse;E-Mail-Adresse\nÜnal;Zoë;Weg 1, Bonn;zoe@example.com\n"
    "Lee;Eva;;eva@example.com",
    "french": "Nom;Prénom;Courriel\nÜNAL;Zoë;zoe@example.com\nLEE;Eva;eva@example.com",
    "surname in capitals": "Nom,Adresse e-mail\nÜNAL Zoë,zoe@example.com\nDr. Eva Lee,eva@example.com",
    "two names": "Last Name,First Name,Work email\nÜnal,Zoë,zoe@example.com\nLee,Eva,eva@example.com",
    "nickname": "Name,Nickname,Email\nMrs Ünal,Zoë,zoe@example.com\nEva Lee,,eva@example.com",
    "pasted": 'Email\nZoë Ünal <zoe@example.com>\n"""Lee, Eva"" <eva@example.com>"',
    "mailto": PLAIN.replace("zoe@", "mailto:zoe@"),
    "form": 'Timestamp,Your name,Your email (required),Notes\n1,Zoë,zoe@example.com,"a\nb"\n'
    "2,Eva,eva@example.com,",
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_sheet_is_read_however_it_was_saved(host, sheet, content):
    assert names_from(host, sheet(content), "--dry-run") == WANTED


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "utf-16-le"])
def test_another_encoding_must_be_named(host, sheet, encoding):
    path = sheet(PLAIN.encode(encoding))
    assert "--encoding" in host.fails("player", "import", path)
    assert names_from(host, path, "--encoding", encoding) == WANTED


def test_names_are_derived_and_whoever_has_only_one_word_chooses_first(host, sheet):
    given = {
        "Eva Lee": "EvaL",
        "Eva Long": "EvaLong",
        "Eva": "Eva",
        "eva": "eva2",
        "Ann Smith": "AnnS",
        "Niya Rao": "NiyaR",
        "Resign": "Resign2",
        "J. Smith": "JSmith",
        "Jean-Luc O'Neil": "Jean-Luc",
        "山田 太郎": "山田",
        "=1+1": "M",
        "": "M2",
    }
    rows = "".join(f"{name},m.{at}@example.com\n" for at, name in enumerate(given))
    assert [name for name, _ in names_from(host, sheet(f"Name,Email\n{rows}"))] == list(given.values())


def test_a_dry_run_adds_nobody_and_a_second_run_only_the_new(host, sheet):
    before = host.json("player", "list")
    assert "Would add 2 players." in host.pbem("player", "import", sheet(PLAIN), "--dry-run", "--welcome")
    assert (host.json("player", "list"), host.tick()) == (before, [])
    host.pbem("player", "import", sheet(PLAIN), "--welcome")
    assert len(host.tick()) == 2
    host.pbem("player", "set", "Eva", "name", "Evie")
    more = sheet(PLAIN + "Finn,finn@example.com\nFinn Berg,FINN@example.com\n")
    rows = host.json("player", "import", more, "--welcome")
    assert [(row["name"], row["status"]) for row in rows] == [
        ("Zoë", "member"),
        ("Evie", "member"),
        ("Finn", "new"),
        ("Finn", "repeat"),
    ]
    (welcome,) = host.tick()
    assert "Finn" in welcome.text


def test_every_fault_names_its_row_and_nobody_is_added(host, sheet):
    host.pbem("player", "block", "spam@example.net")
    before = host.json("player", "list")
    faults = {
        "Finn;finn@": "not an email address",
        "Gus;": "address is missing",
        "Hal;eva@example.com": "in row 4 too",
        "Ida;spam@example.net": "is blocked",
        "Jo;games@example.org": "server's own address",
        "Kim;kim@example.com;IST": "could mean Asia/Kolkata",
        "Lou;lou@example.com;;Klingon": "language cannot be 'Klingon'",
        "Max;max@example.com, mia@example.com": "not an email address",
    }
    top = 'sep=;\nMembers\n\nName;Email;Zone;Language;Notes\nEva;eva@example.com;;;"two\nlines"\n'
    result = host.call("player", "import", sheet(top + "\n".join(faults)))
    *lines, last = result.stderr.splitlines()
    for number, (line, says) in enumerate(zip(lines, faults.values(), strict=True), 5):
        assert (line.startswith(f"Row {number}: "), says in line) == (True, True)
    assert (result.exit_code, "Nobody was added" in last, host.json("player", "list")) == (1, True, before)


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ("", "No column is headed Email"),
        ("Eva,eva@example.com\n", "No column is headed Email"),
        ("Name,Email\n", "nobody below its header"),
        ("Name,Email,E-mail\nEva,eva@example.com,lee@example.com", "Row 1: 'E-mail' is a second column"),
        ('Name,Email,Notes\nEva,eva@example.com,"tall\nFinn,finn@example.com,', "Row 2: a quote"),
        (b"PK\x03\x04\x14\x00", "is a workbook"),
    ],
)
def test_a_file_that_cannot_be_read_is_one_sentence(host, sheet, content, says):
    assert says in host.fails("player", "import", sheet(content))


def test_our_own_csv_imports_again_and_fixes_no_default(host, sheet):
    text = "Name,Email,Zeitzone,Langue\nZoë,zoe@example.com,Wien,Deutsch\nEva,eva@example.com,,\n"
    host.pbem("player", "import", sheet(text))
    written = host.pbem("player", "list", "--csv")
    host.pbem("player", "delete", "Zoë", "eva@example.com", "--yes")
    host.pbem("player", "import", sheet(written))
    assert host.pbem("player", "list", "--csv") == written
    host.set(default_timezone="Tokyo", default_language="fr")
    settings = [(host.player(name)["timezone"], host.player(name)["language"]) for name in ("Zoë", "Eva")]
    assert settings == [("Europe/Vienna", "de"), ("Asia/Tokyo", "fr")]


def test_no_text_that_we_write_is_a_formula():
    values = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t1", ["=a", "b"], -1.5, "Ann", None]
    _, *rows = csv.reader(io.StringIO(as_csv([{"cell": each} for each in values], ["cell"])))
    wanted = ["'=1+1", "'+1", "'-1", "'@SUM(A1)", "' =1", "'\t1", "'=a b", "-1.5", "Ann", ""]
    assert [cell for (cell,) in rows] == wanted
