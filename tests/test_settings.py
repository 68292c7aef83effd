"""Settings, names and addresses as people type, paste and save them."""

import os
import subprocess
import sys

import pytest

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
        "ann@example,com",
        "Ann <ann@example,com>",
        "ann@example.com, ben@example.com",
        "ann@example.com, Ben <ben@example.com>",
        "ann@example.com (ben@example.com)",
        "Ann\nBcc: x <ann@example.com>",
        "",
    ],
)
def test_a_slip_does_not_become_another_address(slip):
    with pytest.raises(PbemError, match="not an email address"):
        read_address(slip)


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
