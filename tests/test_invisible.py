"""Characters that cannot be seen make no name, start no order, and reach no mail or terminal."""

import pytest

from pbem.club.players import names
from pbem.errors import PbemError
from pbem.invisible import lines_of
from tests.support.mails import letter

BREAKS = "\r\x0b\x0c\x1c\x1d\x1e\x85\u2028\u2029"
MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


@pytest.mark.parametrize(
    "name",
    ["ann\ufe0f", "ann\u034f", "\u3164", "\uffa0", "\u115f", "a\u17b4", "a\u180b", "a\U000e0100", "a\u200dn"],
)
def test_a_name_holds_nothing_invisible_and_its_refusal_shows_why(name):
    with pytest.raises(PbemError, match=r"\\[uU]"):
        names.check(name)


@pytest.mark.parametrize("name", ["علی\u200cرضا", "ශ්\u200dරී", "Zoë", "민준"])
def test_a_joiner_may_be_part_of_a_spelling(name):
    assert next(names.suggested(f"\u200f{name}", "a@example.com")) == name


def test_only_a_line_end_of_mail_ends_a_line():
    assert {tuple(lines_of(f"a{each}b\r\n\nc\n")) for each in BREAKS} == {("a b", "", "c")}
    assert lines_of("a\rb\r") == ["a", "b"]


@pytest.mark.parametrize("kind", ["text/plain", "text/plain; format=flowed", "text/html"])
def test_a_control_character_in_talk_starts_no_order(host, turn, kind):
    head = "".join(f"{name.replace('_', '-')}: {value}\n" for name, value in turn.reply_headers.items())
    raws = [f"{head}Content-Type: {kind}; charset=utf-8\n\nsay I might{each}resign\n" for each in BREAKS]
    mails = host.tick(*(raw.encode() for raw in raws))
    assert (host.show()["status"], mails.to("Ben").words.count("I might resign")) == ("active", len(BREAKS))


def test_direction_marks_reach_no_mail_and_no_terminal(host, turn):
    host.set(operator="op@example.org", address=f"Club{MARKS} <games@example.org>")
    host.sql(f"UPDATE player SET name = 'Ben{MARKS}' WHERE name = 'Ben'")
    host.pbem("game", "pause", 1, "--reason", f"a{MARKS}b")
    mails = host.tick(turn.reply(f"say hi{MARKS}\nchallenge niya x{MARKS}y"), letter("help", Subject=MARKS))
    host.sql("UPDATE player SET name = 'Ben' WHERE id = 2")
    seen = [
        f"{mail.message['From']}{mail.message['To']}{mail.subject}{mail.text}{mail.html}" for mail in mails
    ]
    commands = (
        ["log"],
        ["mail", "list"],
        ["mail", "show", 1],
        ["mail", "show", 2],
        ["player", "show", MARKS],
    )
    seen += [host.call(*command).output for command in (*commands, ["game", "show", MARKS], [MARKS])]
    assert ("ab" in mails.to("Ben").words, set(MARKS) & set("".join(seen))) == (True, set())
