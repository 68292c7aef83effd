"""Settings, names and addresses as people type, paste and save them."""

import os
import subprocess
import sys

import pytest
from sqlalchemy import make_url

from pbem.addresses import display_name, read_address
from pbem.errors import PbemError
from pbem.settings import load_settings


@pytest.mark.parametrize(
    ("pasted", "name"),
    [
        ("Ann Lee <Ann@Example.com>", "Ann Lee"),
        ("Lee, Ann <ann@example.com>", "Lee, Ann"),
        ('"Lee, Ann (home)" <ann@example.com>;', "Lee, Ann (home)"),
        ('"ben@example.com" <ann@example.com>', ""),
        ("Ann Lee (ann@example.com)", "Ann Lee"),
        ("ann@example.com (Ann Lee)", ""),
        ("Ann Lee [mailto:ann@example.com]", "Ann Lee"),
        ("ann@example.com <mailto:ann@example.com>", ""),
        ("Ann\u00a0Lee\t<ann@example.com>\r\n", "Ann Lee"),
        ("\u200eann@example.com\u200e", ""),
        ("'ann@example.com'", ""),
        ("ann@example.com.", ""),
        ("علی\u200cرضا <ann@example.com>", "علی\u200cرضا"),
    ],
)
def test_a_pasted_address(pasted, name):
    assert (read_address(pasted), display_name(pasted)) == ("ann@example.com", name)


@pytest.mark.parametrize(
    "slip",
    [
        "ann,lee@example.com",
        "ann lee@example.com",
        "ann:lee@example.com",
        "ann(home)lee@example.com",
        "ann@example,com",
        "Ann <ann@example,com>",
        "ann@example.com, ben@example.com",
        "ann@example.com, Ben <ben@example.com>",
        "ann@example.com (ben@example.com)",
        "Ann\nBcc: x <ann@example.com>",
        "ann@☃ß.example",
        "",
    ],
)
def test_a_slip_does_not_become_another_address(slip):
    with pytest.raises(PbemError, match="not an email address"):
        read_address(slip)


@pytest.mark.parametrize(
    ("domain", "stored"),
    [
        ("straße.example.org", "xn--strae-oqa.example.org"),
        ("βόλος.example", "xn--nxasmm1c.example"),
        ("ΒΌΛΟΣ.example", "xn--nxasmq6b.example"),
        ("Bücher.example", "xn--bcher-kva.example"),
        ("☃.example", "xn--n3h.example"),
        ("AB--cd.example-.org", "ab--cd.example-.org"),
    ],
)
def test_a_domain_keeps_its_identity_in_ascii(domain, stored):
    assert read_address(f"zoe@{domain}") == read_address(f"zoe@{stored}") == f"zoe@{stored}"


def saved(home, *lines, encoding="utf-8-sig"):
    text = "".join(f"{line}\r\n" for line in ('address = "Café <games@example.org>"', *lines))
    (home / "pbem.toml").write_bytes(text.encode(encoding))
    return load_settings(home)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_saved_on_windows(tmp_path, encoding):
    lines = (r"inbox = 'imaps://CLUB\tom@imap.example.org'", r"inbox_password = 'pä\ss'")
    settings = saved(tmp_path, *lines, encoding=encoding)
    assert (settings.sender_name, settings.inbox.user, settings.inbox.password) == (
        "Café",
        r"CLUB\tom",
        r"pä\ss",
    )


@pytest.mark.parametrize(
    ("line", "says"),
    [
        (r'inbox_password = "hunter2\x"', "between single quotes"),
        (r'inbox_password = "hunter2\"', "between single quotes"),
        (r'inbox_password = "hunter2\t"', "between single quotes"),
        (r"inbox = 'maildir:C:\Users\me'", "Windows path"),
        ("inbox_password = \u201chunter2\u201d", "straight quotes"),
        ('inbox_password =\u00a0"hunter2"', "no-break space"),
        ('address = "play@example.org"', "stands twice"),
    ],
)
def test_what_an_editor_spoils_is_named(tmp_path, line, says):
    with pytest.raises(PbemError, match=says) as caught:
        saved(tmp_path, line)
    assert "hunter2" not in str(caught.value)


def test_a_url_may_hold_bare_reserved_characters(tmp_path):
    settings = saved(
        tmp_path,
        'inbox = "IMAPS://a#b?[c]@example.org@Straße.example.org/#shared/[Games]?/"',
        'outbox = "smtp://[::1]:25"',
        'database = "postgres://me:p@ss#?@db.example.org:5433/club?application_name=a@b"',
    )
    inbox, url = settings.inbox, make_url(settings.database.written)
    assert (inbox.user, inbox.folder) == ("a#b?[c]@example.org", "#shared/[Games]?")
    assert (str(inbox), str(settings.outbox)) == ("xn--strae-oqa.example.org:993", "::1:25")
    assert (url.password, url.query) == ("p@ss#?", {"application_name": "a@b"})
    assert str(settings.database) == "postgresql://me@db.example.org:5433/club"


def test_no_password_shows_in_the_settings_repr(tmp_path):
    lines = ('inbox_password = "hunter2"', 'database = "postgresql://me:hunter2@example.org/club"')
    assert "hunter2" not in repr(saved(tmp_path, 'inbox = "imaps://me@example.org"', *lines))


def test_the_login_of_a_maildir_is_not_checked(tmp_path):
    assert saved(tmp_path, 'inbox_auth = "anything"').inbox.path == tmp_path / "inbox"


@pytest.mark.slow
def test_names_in_any_script_are_one_name_however_they_are_typed(host):
    host.pbem("player", "add", "Zoe\u0308", "Zoë Ünal <zoe@example.com>")
    host.pbem("player", "add", "李明", "李明＜li@example.com＞")
    host.niya("ZOË", "李明")
    mails = host.tick()
    host.tick(mails.to("zoe").reply("a1"))
    assert (host.show()["players"], host.steps()) == (["Zoë", "李明"], ["a1"])
    assert mails.to("li").message["To"] == "李明 <li@example.com>"
    command = [sys.executable, "-m", "pbem", "--home", host.home, "game", "show", "1"]
    in_latin_1 = os.environ | host.environment | {"PYTHONIOENCODING": "latin-1"}
    assert subprocess.check_output(command, env=in_latin_1).startswith(b"Niya #1: Zo\xeb and \\u674e\\u660e")
