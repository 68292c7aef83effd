"""Bounces, auto-replies and loops; stop and start."""

from datetime import timedelta

import pytest

from tests.support.mails import letter, report

MACHINES = {
    "auto-reply": [
        {"Auto_Submitted": "auto-replied"},
        {"Auto_Submitted": "auto-generated (away)"},
        {"X_Autoreply": "yes"},
        {"Precedence": "auto_reply"},
        {"Subject": "Automatic reply: your move"},
        {"Subject": "[EXTERNAL] Out-of-Office: your move"},
        {"Subject": "Ann is out of the office"},
        {"Subject": "Abwesenheitsnotiz: your move"},
        {"Subject": "Réponse automatique : your move"},
    ],
    "list mail": [{"List_Id": "<club.example.com>"}, {"Precedence": "bulk"}],
    "receipt or abuse report": [{"Subject": "Read: your move"}],
    "no return path": [{"Return_Path": "<>"}],
    "no-reply sender": [{"From": "no-reply@example.com"}],
    "delivery report": [{"From": "MAILER-DAEMON@example.com"}, {"Subject": "Undeliverable: your move"}],
    "mail from a pbem server": [{"X_PBEM_Kind": "turn"}],
    "our own address": [{"From": "games@example.org"}],
}


@pytest.mark.parametrize(("kind", "headers"), [(kind, each) for kind in MACHINES for each in MACHINES[kind]])
def test_a_machine_is_not_answered_without_both_an_order_and_a_live_ticket(host, turn, kind, headers):
    host.set(signup="open")
    assert (
        host.tick(letter("a1", **headers), turn.reply("I am away.\n\nNote: back on Monday.", **headers)) == []
    )
    assert (host.steps(), host.last_mail()["status"]) == ([], "ignored")
    assert host.last_mail()["reason"].startswith(kind)


@pytest.mark.parametrize(
    "headers",
    [
        {"X_Auto_Response_Suppress": "All"},
        {"Auto_Submitted": "no"},
        {"List_Unsubscribe": "<mailto:relay@example.com>"},
        {"Subject": "Vacation: back on Monday"},
        {"Return_Path": "<ann@example.com>"},
        {"Disposition_Notification_To": "ann@example.com"},
        {"Subject": "Sorry, I was out of the office"},
        {"Subject": "Re: Out of office"},
    ],
)
def test_a_person_is_not_taken_for_a_machine(host, turn, headers):
    host.tick(turn.reply("a1", **headers))
    assert host.steps() == ["a1"]


def test_a_hard_bounce_marks_the_address_and_tells_the_table_once(host, turn):
    mails = host.tick(report(turn))
    assert mails.kinds == [("ben", "info")]
    assert "Our mail to Ann is coming back" in mails[0].words
    assert "ann@example.com" not in mails[0].text
    assert (host.player("Ann")["bouncing"], host.player("Ann")["stopped"]) == (True, False)
    host.tick(letter("games"))  # anybody could have sent that
    assert host.tick(report(turn, words="No such user")) == []
    host.tick(turn.reply("a1"))
    assert not host.player("Ann")["bouncing"]


def test_a_bounce_in_plain_words_counts_too(host, turn):
    body = f"<ann@example.com>:\nSorry, no mailbox here by that name.\n\n---\n\n{turn.raw.decode()}"
    host.tick(letter(body, From="MAILER-DAEMON@example.com", Subject="failure notice"))
    assert host.player("Ann")["bouncing"]


@pytest.mark.parametrize(
    "details",
    [
        {"action": "delayed", "status": "4.4.1"},
        {"action": "delivered", "status": "2.0.0"},
        {"status": "5.2.2", "words": "Mailbox full"},
        {"status": "5.7.1", "words": "Mailbox unavailable: you are on a block list"},
        {"status": "5.1.8", "words": "Sender address rejected: domain not found"},
        {"status": "5.2.1", "words": "The user is receiving mail at a rate that prevents delivery"},
        {"recipient": "ben@example.com"},
        {"mail": None},
    ],
)
def test_other_reports_mark_nobody(host, turn, details):
    is_unreached = details.get("status") == "5.2.2" or "recipient" in details
    assert host.tick(report(**{"mail": turn} | details)).kinds == [("ben", "info")] * is_unreached
    assert not any(player["bouncing"] for player in host.json("player", "list"))


def test_a_bounce_for_our_own_quota_queues_the_mail_again_and_stops_its_clock(clock, host, turn):
    assert host.tick(report(turn, status="5.4.5", words="Daily user sending limit exceeded")) == []
    assert (host.player("Ann")["bouncing"], host.show()["deadlines"]) == (False, [None, None])
    clock.tick(timedelta(hours=2))
    assert host.tick().to("Ann").ticket == turn.ticket
    assert host.show()["deadlines"] == ["2100-01-15T11:00:00Z", None]


def test_stop_gets_one_last_mail_while_clocks_run_on_and_start_resumes(clock, host, turn):
    mails = host.tick(turn.reply("a1\nstop"))
    assert "This is our last mail" in mails.to("Ann").words
    assert host.tick(mails.to("Ben").reply("a2"), letter("board")).kinds == [("ben", "receipt")]
    assert host.show()["deadlines"] == ["2100-01-15T09:00:00Z", None]
    clock.tick(timedelta(days=6))
    assert host.tick() == []
    assert host.tick(mails.to("Ann").reply("start")).kinds == [("ann", "turn")]


def test_stop_and_start_without_a_ticket_are_confirmed(host, turn):
    for order, stopped in (("stop", True), ("start", False)):
        question = host.tick(letter(order)).to("Ann")
        assert host.player("Ann")["stopped"] is not stopped
        host.tick(question.reply("yes"))
        assert host.player("Ann")["stopped"] is stopped


@pytest.mark.parametrize(("headers", "answers"), [({}, 1), ({"Auto_Submitted": "auto-replied"}, 0)])
def test_the_unsubscribe_code_stops_mail_and_can_do_nothing_else(host, turn, headers, answers):
    subject = turn.message["List-Unsubscribe"].partition("subject=")[2].rstrip(">")
    mails = host.tick(letter("resign", Subject=subject, From="other@example.net", **headers))
    assert (len(mails.all_to("Ann")), len(mails)) == (answers, answers)
    assert (host.player("Ann")["stopped"], host.show()["status"]) == (True, "active")
    host.tick(letter("a1", Subject=f"[{subject.partition('-')[2]}]"))
    assert host.steps() == []


def test_a_machine_cannot_say_stop(host, turn):
    host.tick(turn.reply("stop", Auto_Submitted="auto-replied"))
    assert not host.player("Ann")["stopped"]


@pytest.mark.parametrize("pause", [timedelta(minutes=1), timedelta(hours=5), timedelta(days=3)])
@pytest.mark.parametrize("keeps_ticket", [True, False])
@pytest.mark.slow
def test_a_responder_that_passes_for_a_person_ends_at_any_tick_rate(clock, host, pause, keeps_ticket):
    host.niya("Ann", "Ben", pace="none")
    mails, answers = host.tick().all_to("Ann"), []
    while mails and len(answers) < 50:
        host.post(mails[0].reply("I am away") if keeps_ticket else letter("I am away"))
        clock.tick(pause)
        mails = host.tick()
        answers += mails
    assert len(answers) == (10 if not keeps_ticket and pause == timedelta(minutes=1) else 20)
    assert ["we will not answer" in mail.words for mail in answers] == [False] * (len(answers) - 1) + [True]


def test_past_the_cap_a_move_is_still_played_and_starts_a_new_row(host, turn):
    host.tick(*(turn.reply("board") for _ in range(20)))
    assert host.tick(turn.reply("board")) == []
    assert host.tick(turn.reply("a1")).to("Ann").kind == "receipt"
    assert host.tick(turn.reply("board")).kinds == [("ann", "info")]


def test_answers_resume_after_a_quiet_day(clock, host, turn):
    host.tick(*(turn.reply("board") for _ in range(21)), *(letter("board") for _ in range(11)))
    clock.tick(timedelta(hours=25))
    assert host.tick(turn.reply("board")).kinds == host.tick(letter("board")).kinds == [("ann", "info")]


@pytest.mark.parametrize("subject", ["Hello", "[k7m2q9xw4hd3p]"])
def test_a_forger_cannot_silence_a_player(host, turn, subject):
    assert len(host.tick(*(letter("stop", Subject=subject) for _ in range(25)))) == 10
    assert host.tick(turn.reply("b2")).kinds == [("ann", "refusal")]
    assert host.tick(turn.reply("a1", From="ann@example.net")).kinds == [("ann", "confirmation")]


@pytest.mark.slow
def test_strangers_get_fifty_answers_a_day_in_all(host):
    host.set(signup="open")
    assert len(host.tick(*(letter("hello", From=f"s{n}@example.net") for n in range(55)))) == 50
    assert host.tick(letter("help")).kinds == [("ann", "info")]


@pytest.mark.parametrize("words", ["a1\n\nAcme Ltd\nUnsubscribe", "Stop!\nYou are too good\na1"])
def test_stop_among_talk_is_confirmed_first(host, turn, words):
    (question,) = [mail for mail in host.tick(turn.reply(words)) if mail.kind == "confirmation"]
    assert (host.steps(), host.player("Ann")["stopped"]) == (["a1"], False)
    host.tick(question.reply("Too much mail.\nyes"))
    assert host.player("Ann")["stopped"]
