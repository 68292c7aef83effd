"""Tickets, confirmations, aliases and strangers."""

from datetime import timedelta

import pytest

from tests.support.mails import letter

ELSEWHERE = "ann.at.work@example.net"


@pytest.mark.parametrize(
    "place", ["subject", "shouted subject", "in-reply-to", "references", "footer", "html"]
)
def test_a_ticket_in_any_one_place_is_enough(host, turn, place):
    raw = {
        "subject": letter("a1", Subject=f"AW: [Case 42] {turn.subject}"),
        "shouted subject": letter("a1", Subject=turn.subject.upper()),
        "in-reply-to": letter("a1", In_Reply_To=turn.message["Message-ID"]),
        "references": letter("a1", References=f"<x@example.com> {turn.message['Message-ID']}"),
        "footer": turn.reply("a1", Subject="my move", In_Reply_To="<replaced@example.net>"),
        "html": letter(f"a1<blockquote>{turn.html}</blockquote>", "html"),
    }[place]
    host.tick(raw)
    assert host.steps() == ["a1"]


@pytest.mark.usefixtures("one_mail_a_game")
def test_where_tickets_differ_the_subject_counts_and_then_in_reply_to(host):
    for rival in ("Ben", "Cleo", "Dev"):
        host.niya("Ann", rival)
    one, two, three = sorted(host.tick().all_to("Ann"), key=lambda mail: mail.subject)
    host.tick(three.reply("a1", Subject=one.subject, In_Reply_To=two.message["Message-ID"]))
    host.tick(three.reply("a2", Subject=None, In_Reply_To=two.message["Message-ID"]))
    assert [host.steps(game) for game in (1, 2, 3)] == [["a1"], ["a2"], []]


@pytest.mark.parametrize("order", ["b1", "resign"])
def test_a_reply_to_an_older_prompt_gets_the_position_and_changes_nothing(host, turn, order):
    host.play(turn, "b4 d2")
    answer = host.tick(turn.reply(order)).to("Ann")
    assert "You answered an older mail" in answer.words
    assert (host.steps(), host.show()["status"]) == (["b4", "d2"], "active")
    host.tick(answer.reply("b1"))
    assert host.steps() == ["b4", "d2", "b1"]


def test_a_move_sent_ahead_on_a_receipt_is_not_played(host, turn):
    mails = host.tick(turn.reply("b4"))
    host.tick(mails.to("Ben").reply("d2"), mails.to("Ann").reply("b1"))
    assert host.steps() == ["b4", "d2"]


def test_a_mail_delivered_twice_counts_once(host, turn):
    raw = turn.reply("a1")
    host.tick(raw, b"Received: by another route\r\n" + raw.replace(b"\n", b"\r\n"))
    assert host.tick(raw) == []
    assert len(host.json("mail", "list")) == 1


def test_a_move_sent_twice_is_played_once(host, turn):
    answer = host.tick(turn.reply("a1"), turn.reply("a1")).to("Ann")
    assert "It was played the first time" in answer.words
    assert host.steps() == ["a1"]


def test_mail_is_played_in_order_of_arrival_and_not_by_its_date(host, turn):
    host.tick(
        turn.reply("a1", Date="Tue, 5 Jan 2027 09:00 +0000"),
        turn.reply("d4", Date="Mon, 4 Jan 2027 09:00 +0000"),
    )
    assert host.steps() == ["a1"]


def test_an_unknown_ticket_is_stale_and_not_absent(host, turn):
    answer = host.tick(turn.reply("a1", Subject="Re: Niya #1: your move [k7m2q9xw4hd3p]")).to("Ann")
    assert (answer.kind, host.steps()) == ("refusal", [])
    host.tick(answer.reply("a1"))
    assert host.steps() == ["a1"]


def test_a_ticket_lasts_thirty_days_or_for_as_long_as_its_move_is_due(clock, host):
    host.niya("Ann", "Ben", pace="none")
    mails = host.tick()
    clock.tick(timedelta(days=31))
    assert host.tick(mails.to("Ben").reply("stop")).kinds == [("ben", "confirmation")]
    host.tick(mails.to("Ann").reply("a1"))
    assert host.steps() == ["a1"]


@pytest.mark.parametrize("header", ["Cc", "To"])
def test_a_ticket_that_others_have_seen_is_retired_after_that_mail(host, turn, header):
    shared = {header: "games@example.org, Ben <ben@example.com>"}
    answer = host.tick(turn.reply("board", **shared)).to("Ann")
    assert "also went to somebody else" in answer.words
    assert host.tick(turn.reply("a1")).kinds == [("ann", "refusal")]
    host.tick(answer.reply("d4", **shared))
    assert host.steps() == ["d4"]


def test_a_copy_to_oneself_retires_nothing(host, turn):
    host.tick(turn.reply("board", Cc="ann@example.com"), turn.reply("a1"))
    assert host.steps() == ["a1"]


def test_answers_go_to_the_registered_address_and_never_to_reply_to(host, turn):
    mails = host.tick(letter("board", Reply_To="eve@example.net"))
    assert mails.kinds == [("ann", "info")]


def test_no_player_sees_anothers_ticket(host, turn):
    mails = host.tick(turn.reply("a1", Message_ID=f"<{turn.ticket}@example.com>"))
    assert turn.ticket.encode() not in mails.to("Ben").raw
    assert turn.ticket not in host.pbem("mail", "list", "--json") + host.pbem("mail", "show", 1)


class TestWithoutATicket:
    @pytest.mark.parametrize("raw", [letter("a1"), letter("", Subject="a1"), letter("#1 iris sun")])
    def test_a_move_waits_for_yes(self, host, turn, raw):
        question = host.tick(raw).to("Ann")
        assert (question.kind, host.steps()) == ("confirmation", [])
        assert 'asks for "a1"' in question.words
        assert host.tick(question.reply("Yes please")).kinds == [("ann", "receipt"), ("ben", "turn")]
        assert host.steps() == ["a1"]

    def test_no_drops_it_for_good(self, host, turn):
        question = host.tick(letter("resign")).to("Ann")
        assert "dropped that mail" in host.tick(question.reply("no")).to("Ann").words
        assert host.tick(question.reply("yes")).kinds == [("ann", "refusal")]
        assert host.show()["status"] == "active"

    def test_a_forger_cannot_say_yes(self, host, turn):
        host.tick(letter("resign"), letter("yes"), letter("resign\nyes", Authentication_Results="dmarc=pass"))
        assert host.show()["status"] == "active"

    def test_yes_is_tied_to_the_position_it_showed(self, host, turn):
        question = host.tick(letter("b1")).to("Ann")
        host.play(turn, "b4 d2")
        assert host.tick(question.reply("yes")).kinds == [("ann", "refusal")]
        assert host.steps() == ["b4", "d2"]

    @pytest.mark.parametrize(
        ("words", "steps"),
        [
            ("yes, a1", ["a1"]),
            ("d4", ["d4"]),
            ("no, iris sun", []),
            ("yes\nd4", []),
            ("no, a1", []),
            ("yes\nno", []),
        ],
    )
    def test_other_answers_to_the_question(self, host, turn, words, steps):
        assert host.tick(host.tick(letter("a1")).to("Ann").reply(words)).all_to("Ann")
        assert host.steps() == steps

    def test_an_unclear_answer_is_asked_again(self, host, turn):
        again = host.tick(host.tick(letter("a1")).to("Ann").reply("What is this?")).to("Ann")
        host.tick(letter("yes", Subject=again.links["yes"][1]))
        assert host.steps() == ["a1"]

    def test_each_question_has_a_mail_of_its_own(self, host, turn):
        questions = host.tick(letter("a1"), letter("resign"))
        (move,) = [mail for mail in questions if 'asks for "a1"' in mail.words]
        host.tick(move.reply("yes"))
        assert (host.steps(), host.show()["status"]) == (["a1"], "active")

    def test_an_illegal_move_is_refused_at_once(self, host, turn):
        assert host.tick(letter("b2")).kinds == [("ann", "refusal")]

    def test_a_move_that_fits_two_games_is_asked_back(self, host, turn):
        host.niya("Ann", "Cleo")
        host.tick()
        answer = host.tick(letter("a1")).to("Ann")
        assert "cannot tell which game" in answer.words
        assert "Niya #2 with Cleo" in answer.words

    @pytest.mark.parametrize("how", [{"words": "#2 a1"}, {"words": "a1", "Subject": "Niya #2"}])
    def test_a_ticket_of_another_game_is_no_ticket(self, host, turn, how):
        host.niya("Ann", "Cleo")
        host.tick()
        question = host.tick(turn.reply(**how)).to("Ann")
        assert (question.kind, host.steps(1), host.steps(2)) == ("confirmation", [], [])
        host.tick(question.reply("yes"))
        assert (host.steps(1), host.steps(2)) == ([], ["a1"])

    @pytest.mark.parametrize(
        "words", ["Game 2:\nresign", "For #2 (Cleo):\na1", "a1\n#2", "a1\nThis is for game 2"]
    )
    def test_talk_of_another_game_keeps_a_move_out_of_this_one(self, host, turn, words):
        host.niya("Ann", "Cleo")
        before = host.tick(), host.json("game", "list")
        assert host.tick(turn.reply(words)).to("Ann").kind in ("confirmation", "refusal")
        assert host.json("game", "list") == before[1]

    def test_somebody_elses_game_is_not_shown(self, host, turn):
        answer = host.tick(letter("#1 board", From="cleo@example.com")).to("Cleo")
        assert 'You have no game "#1"' in answer.words
        assert "iris" not in answer.text


class TestFromAnotherAddress:
    def test_one_yes_plays_the_move_and_adds_the_alias(self, host, turn):
        mails = host.tick(turn.reply("a1", From=ELSEWHERE))
        assert (mails.kinds, host.steps()) == ([("ann", "confirmation")], [])
        assert ELSEWHERE in mails[0].words
        mails = host.tick(mails[0].reply("yes", From=ELSEWHERE))
        assert host.player("Ann")["addresses"] == ["ann@example.com", ELSEWHERE]
        second = host.tick(mails.to("Ben").reply("a2")).to("Ann")
        assert host.tick(second.reply("b2", From=ELSEWHERE)).kinds == [("ann", "receipt"), ("ben", "turn")]

    def test_the_forwarded_ticket_cannot_confirm_itself(self, host, turn):
        host.tick(turn.reply("a1", From=ELSEWHERE), turn.reply("yes", From=ELSEWHERE))
        assert (host.steps(), host.player("Ann")["addresses"]) == ([], ["ann@example.com"])

    def test_no_retires_the_ticket_that_got_out(self, host, turn):
        answer = host.tick(host.tick(turn.reply("resign", From=ELSEWHERE))[0].reply("no")).to("Ann")
        assert host.tick(turn.reply("resign", From=ELSEWHERE)) == []
        assert host.tick(turn.reply("resign")).kinds == [("ann", "refusal")]
        host.tick(answer.reply("a1"))
        assert host.steps() == ["a1"]

    def test_no_counts_even_past_the_cap(self, host, turn):
        host.tick(*(turn.reply("board") for _ in range(20)))
        host.tick(host.tick(turn.reply("resign", From=ELSEWHERE))[0].reply("no"))
        assert host.tick(turn.reply("resign", From=ELSEWHERE)) == []

    def test_a_questions_ticket_can_only_answer_it(self, host, turn):
        question = host.tick(letter("a1")).to("Ann")
        assert host.tick(question.reply("resign", From=ELSEWHERE)).kinds == [("ann", "confirmation")]
        host.tick(question.reply("yes", From=ELSEWHERE))
        assert (host.steps(), host.player("Ann")["addresses"]) == (["a1"], ["ann@example.com"])

    def test_a_forwarded_player_can_stop_their_mail(self, host, turn):
        host.tick(host.tick(turn.reply("stop", From=ELSEWHERE))[0].reply("yes", From=ELSEWHERE))
        assert host.player("Ann")["stopped"]

    def test_a_stale_move_is_not_revived_by_yes(self, host, turn):
        host.play(turn, "b4 d2")
        host.tick(host.tick(turn.reply("b1", From=ELSEWHERE))[0].reply("yes"))
        assert host.steps() == ["b4", "d2"]

    def test_another_player_never_becomes_an_alias(self, host, turn):
        mails = host.tick(turn.reply("a1", From="ben@example.com"))
        assert mails.kinds == [("ann", "confirmation"), ("ben", "info")]
        host.tick(mails.to("Ann").reply("yes"))
        assert (host.steps(), host.player("Ann")["addresses"]) == (["a1"], ["ann@example.com"])

    def test_a_mail_with_no_sender_is_held_too(self, host, turn):
        question = host.tick(turn.reply("a1", From=None, Message_ID=None)).to("Ann")
        host.tick(question.reply("yes"))
        assert host.steps() == ["a1"]

    def test_a_typo_is_answered_once_the_address_is_known(self, host, turn):
        question = host.tick(turn.reply("resing", From=ELSEWHERE)).to("Ann")
        answer = host.tick(question.reply("yes")).to("Ann")
        host.tick(answer.reply("a1", From=ELSEWHERE))
        assert host.steps() == ["a1"]

    def test_a_held_move_holds_its_clock_for_a_sixth_of_the_pace_once(self, clock, host, turn):
        host.tick(turn.reply("a1", From=ELSEWHERE), turn.reply("a2", From=ELSEWHERE))
        assert host.show()["deadlines"] == ["2100-01-16T13:00:00Z", None]


class TestStrangers:
    @pytest.mark.parametrize("signup", ["invite", "closed"])
    def test_get_no_answer(self, host, signup):
        host.set(signup=signup)
        assert host.tick(letter("help", From="eve@example.net")) == []
        assert (host.last_mail()["status"], host.last_mail()["reason"]) == ("ignored", "not from a player")

    def test_are_told_how_to_join_under_open(self, host):
        host.set(signup="open")
        answer = host.tick(letter("Buy my pills", From="eve@example.net", Subject="pills")).to(
            "eve@example.net"
        )
        assert '"signup Zoe"' in answer.words
        assert b"pills" not in answer.raw
        assert "Ticket" not in answer.text
