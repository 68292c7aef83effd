"""Every way in and out, against real servers."""

import os
from datetime import timedelta

import pytest

from pbem.mail.transports import imap, maildir
from pbem.mail.transports.smtp import open_smtp
from pbem.settings import Server, load_settings
from tests.support.host import INSTALLED
from tests.support.mails import Mail, letter
from tests.support.servers import AUTHORITY, PASSWORD, free_port

pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH while not", "ignore:Session.login_data")


@pytest.fixture
def trusted(tmp_path):
    AUTHORITY.cert_pem.write_to_path(tmp_path / "authority.pem")
    return {"SSL_CERT_FILE": str(tmp_path / "authority.pem")}


def test_a_whole_game_through_dovecot_and_smtp(host, dovecot, user, smtp, trusted):
    host.environment |= trusted
    host.set(
        inbox=f"imaps://{user.replace('@', '%40')}@127.0.0.1:{dovecot.tls_port}/INBOX",
        outbox=f"smtp://games@example.org@127.0.0.1:{smtp.port}",
        outbox_password_command=f"echo '{PASSWORD}'",
    )
    host.niya("Ann", "Ben")
    with smtp.running("starttls", PASSWORD):
        host.tick()
        assert len(smtp.connections) == 1
        for step in "d1 c3 a4 d3 a3 b1 c2 b3".split():
            (turn,) = [mail for mail in smtp.take() if mail.kind == "turn"]
            dovecot.append(user, turn.reply(step))
            host.tick()
    assert smtp.take().kinds == [("ann", "result"), ("ben", "result")]
    assert host.show()["winners"] == [1]
    with dovecot.client(user) as client:
        client.select_folder("INBOX", readonly=True)
        assert len(client.search("UNSEEN UNDELETED")) == 8


def test_imap_leaves_alone_what_came_before_init(host, dovecot, user):
    dovecot.append(user, letter("help"), when=INSTALLED - timedelta(hours=5))
    assert (host.tick(), host.json("mail", "list")) == ([], [])
    dovecot.append(user, letter("help"))
    assert len(host.tick()) == 1
    assert host.tick() == []


def test_a_new_uid_validity_loses_and_repeats_nothing(host, dovecot, user):
    host.set(inbox=f"imap://{user}@127.0.0.1:{dovecot.port}/Spiele%20für%20alle")
    old = [letter("help"), letter("games")]
    for raw in old:
        dovecot.append(user, raw, "Spiele für alle")
    host.tick()
    with dovecot.client(user) as client:
        client.delete_folder("Spiele für alle")
    for raw in (letter("rules"), *old):
        dovecot.append(user, raw, "Spiele für alle")
    host.tick()
    assert len(host.json("mail", "list")) == 3


def test_junk_is_read_for_mail_with_a_ticket(host, dovecot, user, turn):
    for raw in (letter("help"), turn.reply("a1")):
        dovecot.append(user, raw, "Junk Email")
    host.tick()
    assert (host.steps(), len(host.json("mail", "list"))) == (["a1"], 1)


def test_junk_is_read_for_the_mail_of_an_unsubscribe_button(host, dovecot, user, turn):
    subject = turn.message["List-Unsubscribe"].partition("subject=")[2].rstrip(">")
    for each in ("unsubscribe-k7m2q9xw4hd3p", subject):
        dovecot.append(user, letter("", Subject=each), "Junk Email")
    host.tick()
    assert (host.player("Ann")["stopped"], len(host.json("mail", "list"))) == (True, 1)


def test_of_a_mail_past_the_size_limit_only_the_start_is_fetched(host, dovecot, user, turn):
    dovecot.append(user, turn.reply("a1") + (b"x" * 998 + b"\n") * (imap.MOST_BYTES // 998))
    assert "40 MB" in host.tick().to("Ann").words
    assert len(host.call("mail", "show", 1, "--raw").stdout_bytes) == imap.MOST_HEADER_BYTES


@pytest.mark.parametrize(
    ("settings", "says"),
    [
        ({"inbox_password": "wrong"}, "refused the login"),
        ({"inbox_password": ""}, "set inbox_password or inbox_password_command"),
        ({"inbox_password_command": "echo locked >&2; exit 3"}, "ended with status 3 (locked)"),
        ({"inbox": "imaps://{user}@127.0.0.1:{tls_port}"}, "certificate is not trusted"),
        ({"inbox": "imap://{user}@127.0.0.1:{port}/Nowhere"}, "Nowhere"),
        ({"inbox": "imap://{user}@127.0.0.1:{closed}"}, "Connection refused"),
        ({"inbox": "imap://127.0.0.1:{port}"}, "it wants a login"),
        ({"inbox": "imaps://{user}@127.0.0.1:{port}"}, "write imap://"),
        ({"inbox": "maildir:nowhere"}, "Cannot read the Maildir"),
    ],
)
def test_an_unreadable_mailbox_is_one_sentence_and_the_rest_is_done(host, dovecot, user, settings, says):
    host.set(
        **{
            key: value.format(user=user, closed=free_port(), **vars(dovecot))
            for key, value in settings.items()
        }
    )
    host.niya("Ann", "Ben")
    error, mails = host.failing_tick()
    assert says in error
    assert len(mails) == 2


@pytest.fixture
def as_if_remote(monkeypatch):
    monkeypatch.setattr(Server, "is_loopback", False)


@pytest.mark.usefixtures("as_if_remote")
def test_imap_starttls_is_verified_off_loopback(host, user, trusted):
    assert "certificate is not trusted" in host.fails("run")
    host.environment |= trusted
    assert host.tick() == []


@pytest.mark.usefixtures("as_if_remote")
@pytest.mark.parametrize(("scheme", "security"), [("smtp", "starttls"), ("smtps", "tls")])
def test_smtp_is_verified(host, smtp, trusted, scheme, security):
    host.set(outbox=f"{scheme}://127.0.0.1:{smtp.port}")
    host.niya("Ann", "Ben")
    with smtp.running(security):
        assert "certificate is not trusted" in host.fails("run")
        host.environment |= trusted
        host.tick()
    assert len(smtp.take()) == 2


@pytest.mark.usefixtures("as_if_remote")
def test_smtp_without_starttls_is_refused_off_loopback(host, smtp):
    host.niya("Ann", "Ben")
    with smtp.running():
        assert "STARTTLS" in host.fails("run")
    assert smtp.take() == []


@pytest.mark.parametrize("password", [PASSWORD, "sésame"])
def test_a_refused_login_loses_nothing(host, smtp, password):
    host.set(outbox=f"smtp://games@127.0.0.1:{smtp.port}", outbox_password=password + "!")
    host.niya("Ann", "Ben")
    with smtp.running(password=password):
        error = host.fails("run")
        assert ("refused the login" in error, password in error) == (True, False)
        host.set(outbox_password=password)
        host.tick()
    assert len(smtp.take()) == 2


def test_an_unreachable_server_loses_nothing(host, turn, smtp):
    error, _ = host.failing_tick(turn.reply("a1"))
    assert error.endswith("Connection refused; the mail waits for the next tick.")
    assert (host.steps(), host.show()["deadlines"]) == (["a1"], [None, None])
    with smtp.running():
        host.tick()
    assert smtp.take().kinds == [("ann", "receipt"), ("ben", "turn")]


@pytest.mark.parametrize(
    ("stage", "answer", "status"),
    [
        ("RCPT", "451 4.7.1 Greylisted", 0),
        ("RCPT", "450 4.7.1 Recipient address rejected: message rate exceeded", 0),
        ("RCPT", "552 5.2.2 mailbox full, message quota exceeded", 1),
        ("RCPT", "421 4.3.2 Closing", 0),
        ("RCPT", "550 5.7.1 Relaying denied", 1),
        ("RCPT", "550 5.1.0 Sender address rejected: User unknown", 1),
        ("DATA", "554 5.2.2 mailbox full", 1),
    ],
)
def test_a_refusal_that_is_not_the_players_fault_backs_off_alone(clock, host, smtp, stage, answer, status):
    host.niya("Ann", "Ben")
    smtp.refuse[stage, "ann@example.com"] = answer
    with smtp.running():
        assert host.call("run").exit_code == status
        assert set(smtp.take().kinds) == {("ben", "info")}
        assert (host.player("Ann")["bouncing"], host.show()["deadlines"]) == (False, [None, None])
        smtp.refuse.clear()
        host.tick()
        assert smtp.take() == []
        clock.tick(60)
        if answer.startswith("5"):  # That is never repeated unasked.
            host.tick()
            assert smtp.take() == []
            host.pbem("mail", "resend")
        host.tick()
    assert "Fri 15 Jan, 09:01" in smtp.take().to("Ann").words


def test_an_unknown_address_is_marked_and_its_clock_starts(host, smtp):
    host.set(operator="op@example.org")
    host.niya("Ann", "Ben")
    smtp.refuse["RCPT", "ann@example.com"] = "550 5.1.1 No such user"
    with smtp.running():
        assert "see pbem player set-address" in host.fails("run")
    assert host.player("Ann")["bouncing"]
    assert host.show()["deadlines"][0]
    assert {mail.address for mail in smtp.take()} == {"ben@example.com", "op@example.org"}


def test_a_report_to_the_operator_keeps_no_deleted_address(host, smtp):
    host.set(operator="op@example.org")
    host.niya("Ann", "Ben")
    smtp.refuse["RCPT", "ann@example.com"] = "550 5.1.1 <ann@example.com>: No such user"
    with smtp.running():
        host.fails("run")
        host.pbem("player", "delete", "Ann", "--yes")
        host.call("run")
    assert b"ann@example" not in host.stored()


def test_our_quota_marks_nobody(clock, host, smtp):
    host.niya("Ann", "Ben")
    smtp.refuse["RCPT", "ann@example.com"] = "550 5.4.5 Daily user sending limit exceeded"
    with smtp.running():
        assert "quota" in host.fails("run")
        smtp.refuse.clear()
        clock.tick(60)
        host.tick()
    assert (len(smtp.take()), host.player("Ann")["bouncing"]) == (2, False)


def test_a_lost_answer_to_data_sends_the_same_mail_again(clock, host, smtp):
    host.niya("Ann", "Ben")
    smtp.refuse["DATA", "ann@example.com"] = "hang up"
    with smtp.running():
        assert "was lost" in host.fails("run")
        smtp.refuse.clear()
        clock.tick(60)
        host.tick()
    mails = smtp.take()
    first, second = mails.all_to("Ann")
    assert (first.message["Message-ID"], len(mails)) == (second.message["Message-ID"], 3)


@pytest.mark.usefixtures("one_mail_a_game")
def test_a_server_that_stops_answering_ends_the_stage(host, smtp):
    for _ in range(3):
        host.niya("Ann", "bot")
    smtp.refuse["DATA", "ann@example.com"] = "hang up"
    with smtp.running():
        assert "has stopped answering" in host.call("run").stderr
    assert len(smtp.take()) == 2


def test_a_mail_that_the_server_chokes_on_goes_to_the_back_of_the_queue(host, smtp):
    host.niya("Ann", "Ben")
    smtp.refuse["RCPT", "ann@example.com"] = "550 5.4.5 Daily user sending limit exceeded"
    with smtp.running():
        assert [host.call("run").exit_code for _ in range(2)] == [1, 0]
    assert smtp.take().kinds == [("ben", "info")]


def test_a_stuck_mail_joins_later_news_instead_of_arriving_after_it(clock, host, smtp):
    host.niya("Ann", "Ben")
    smtp.refuse["RCPT", "ann@example.com"] = "451 4.7.1 Greylisted"
    with smtp.running():
        host.tick()
        smtp.refuse.clear()
        host.tick(smtp.take().to("Ben").reply("resign"))
        clock.tick(3600)
        host.tick()
    assert smtp.take().kinds == [("ann", "result"), ("ben", "result")]


@pytest.mark.parametrize("other_mail_left", [True, False])
def test_a_mail_refused_for_five_days_starts_its_clock_only_if_other_mail_left(
    clock, host, smtp, other_mail_left
):
    host.niya("Ann", "bot")
    smtp.refuse["RCPT", "ann@example.com"] = "550 5.7.1 Blocked"
    with smtp.running():
        host.fails("run")
        clock.tick(timedelta(days=4))
        host.tick(*[letter("help", From="ben@example.com")] * other_mail_left)
        clock.tick(timedelta(days=1))
        assert ("given up" in host.call("run").stderr) is other_mail_left
    assert bool(host.show()["deadlines"][0]) is other_mail_left


def test_the_operator_hears_of_an_unreadable_mailbox_once_a_day(clock, host):
    host.set(operator="op@example.org", inbox=f"imap://127.0.0.1:{free_port()}")
    for hours, told in ((0, 1), (23, 0), (1, 1)):
        clock.tick(timedelta(hours=hours))
        assert len(host.failing_tick()[1]) == told


def test_sendmail(host, tmp_path):
    program = tmp_path / "sendmail"
    program.write_text('#!/bin/sh\ncd "$(dirname "$0")"; echo "$@" > "$5.args"; cat > "$5.eml"\n')
    program.chmod(0o755)
    host.environment["PATH"] = f"{tmp_path}:{os.environ['PATH']}"
    host.set(outbox="sendmail:")
    host.niya("Ann", "Ben")
    host.tick()
    assert (tmp_path / "ann@example.com.args").read_text() == "-i -f games@example.org -- ann@example.com\n"
    assert Mail((tmp_path / "ann@example.com.eml").read_bytes()).kind == "turn"


@pytest.mark.parametrize("status", [os.EX_NOPERM, os.EX_CONFIG])
def test_a_sendmail_whose_login_or_settings_are_wrong_is_tried_once_and_starts_no_clock(
    host, tmp_path, status
):
    program = tmp_path / "sendmail"
    program.write_text(f'#!/bin/sh\necho tried >> "$0.log"; echo "msmtp: no good" >&2; exit {status}\n')
    program.chmod(0o755)
    host.set(outbox=f"sendmail:{program}")
    host.niya("Ann", "Ben")
    assert "msmtp: no good" in host.fails("run")
    assert ((tmp_path / "sendmail.log").read_text(), host.show()["deadlines"]) == ("tried\n", [None, None])


def test_deliver_spools_for_the_next_tick_whatever_the_inbox_is(host, turn, tmp_path):
    maildir.create(tmp_path / "other")
    host.set(inbox=f"maildir:{tmp_path / 'other'}")
    assert (
        host.pbem("deliver", stdin=b"From ann@example.com Mon Jan  4 09:00:00 2027\n" + turn.reply("a1"))
        == ""
    )
    assert host.steps() == []
    host.tick()
    assert host.steps() == ["a1"]


def test_deliver_asks_the_mail_server_to_try_again(host):
    host.home = host.home / "missing"
    result = host.call("deliver", stdin=letter("a1"))
    assert (result.exit_code, len(result.stderr.splitlines())) == (75, 1)


def test_another_maildir_keeps_what_came_before_init(host, turn, tmp_path):
    maildir.create(tmp_path / "Maildir")
    old, read = tmp_path / "Maildir/new/old", tmp_path / "Maildir/cur/read:2,S"
    old.write_bytes(turn.reply("d4"))
    os.utime(old, (0, 0))
    read.write_bytes(turn.reply("a1"))
    host.set(inbox=f"maildir:{tmp_path / 'Maildir'}")
    host.tick()
    assert (host.steps(), old.exists(), read.exists()) == (["a1"], True, False)


def test_lines_that_begin_with_a_dot_arrive_as_written(host, smtp):
    raw = b"Subject: dots\r\n\r\n.\r\n..\r\n.a\r\nb.\r\n"
    with (
        smtp.running(),
        open_smtp(load_settings(host.home, host.environment).outbox, "games@example.org") as send,
    ):
        send("ann@example.com", raw)
    assert smtp.received == [raw]


@pytest.mark.parametrize(
    ("complaint", "reply", "field"),
    [
        ("recipient address ann@example.com not accepted", "550 5.1.1 No such user", "bouncing"),
        ("the server did not accept the mail", "550 5.4.5 Daily user sending limit exceeded", "mail_goes_on"),
    ],
)
def test_the_reply_that_msmtp_passes_on_is_read(host, tmp_path, complaint, reply, field):
    program = tmp_path / "sendmail"
    program.write_text(
        f'#!/bin/sh\nprintf "msmtp: {complaint}\\nmsmtp: server message: {reply}" >&2; exit 69\n'
    )
    program.chmod(0o755)
    host.set(outbox=f"sendmail:{program}")
    host.niya("Ann", "bot-random")
    assert (reply in host.fails("run"), bool(host.json("status")[field])) == (True, True)
