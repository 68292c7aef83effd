"""`pbem log`."""

import pytest

from tests.support.host import on_both
from tests.support.mails import letter

pytestmark = [on_both, pytest.mark.usefixtures("clock")]


def test_the_log_follows_one_mail_from_its_arrival_to_its_answers(clock, host, turn, smtp):
    smtp.refuse["RCPT", "ben@example.com"] = f"451 4.7.1 Greylisted {turn.ticket}"
    with smtp.running():
        host.tick(turn.reply("a1"), letter("help", From="cleo@example.com"))
        trail = [(row["event"], row["detail"]) for row in host.json("log", 1)]
        assert trail == [
            ("arrived", "from ann@example.com: Re: Niya #1: your move, turn 1 against Ben [...]"),
            ("done", "obeyed"),
            ("sent", "receipt to ann@example.com"),
            ("unsent", "turn to ben@example.com, tried 1 time: 451 4.7.1 Greylisted ..."),
        ]
        smtp.refuse.clear()
        clock.tick(60)
        host.tick()
    assert host.json("log", "-n", 1)[0]["detail"] == "turn to ben@example.com, tried 2 times"
    assert [row["mails"] for row in host.json("log", "--player", "Cleo")] == [[2]] * 3
    assert turn.ticket not in host.pbem("log", "--game", 1)
