"""What is pruned after `keep_days`, and what is kept."""

import pytest

from pbem.club import retention
from pbem.inbound import process
from tests.support.host import on_both
from tests.support.mails import letter

pytestmark = [on_both, pytest.mark.usefixtures("clock")]


@pytest.mark.slow
def test_old_mail_and_spent_tickets_are_pruned_but_nothing_that_is_needed(clock, host, monkeypatch):
    monkeypatch.setattr(retention, "_AT_ONCE", 2)
    host.set(keep_days="31")
    host.niya("Ann", "Ben", pace="none")
    move = host.tick().to("Ann").reply("a1\nsay xyzzy")
    ben = host.tick(move, letter("resign")).to("Ben")
    host.write("Cleo", "challenge niya zoe@example.net")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(process, "handle_message", None)
        host.failing_tick(letter("plugh", From="dev@example.com"))
    for days in (15, 17, 15):
        clock.tick(days * 86400)
        for _ in range(8):
            host.tick()
    counts = [host.sql(f"SELECT count(*) FROM {table}")[0][0] for table in ("rawmessage", "ticket", "outbox")]
    assert (counts, host.sql("SELECT * FROM confirmation"), host.sql("SELECT * FROM tally")) == (
        [1, 1, 1],
        [],
        [],
    )
    assert (b"zoe@" in host.stored(), "plugh" in host.pbem("mail", "show", 5)) == (False, True)
    assert host.tick(move, ben.reply("b1")).kinds == [("ann", "turn"), ("ben", "receipt")]
