"""Challenges, invitations and signing up."""

import pytest

from tests.support.mails import letter, report

pytestmark = pytest.mark.usefixtures("clock")
ZOE = "zoe@example.net"


@pytest.fixture
def invitation(host):
    return host.write("Ann", f"challenge niya {ZOE}").to(ZOE)


def names(host):
    return [player["name"] for player in host.json("player", "list")]


def test_a_game_begins_when_all_have_accepted(host):
    mails = host.write("Ann", "challenge samurai Ben, CLEO@example.com and bot-easy pace=2 days")
    assert mails.kinds == [("ann", "info"), ("ben", "invitation"), ("cleo", "invitation")]
    assert all(
        words in mails.to("Ben").words for words in ("by Ann", "may take 2 days", "not rated", "Japan")
    )
    assert "cleo" not in mails.to("Ben").text.lower()
    assert (host.show()["status"], host.show()["waiting_for"]) == ("waiting", ["Ben", "cleo@example.com"])
    assert host.tick(mails.to("Ben").reply("Yes please")).kinds == [("ann", "info"), ("ben", "info")]
    assert "in that game already" in host.tick(mails.to("Ben").reply("accept")).to("Ben").words
    host.tick(mails.to("Cleo").reply("accept"))
    assert (host.show()["status"], sorted(host.show()["players"])) == (
        "active",
        ["Ann", "Ben", "Cleo", "bot-easy"],
    )


@pytest.mark.slow
def test_seats_are_drawn_by_lot(host):
    host.write("Ann", "\n".join(f"challenge niya bot-random pace={days}d" for days in range(1, 21)))
    assert {game["players"][0] for game in host.json("game", "list")} == {"Ann", "bot-random"}
    assert "limit of new games" in host.write("Ann", "challenge niya bot").to("Ann").words


@pytest.mark.parametrize("rules", ["niya", "samurai", "takenoko"])
def test_an_invitation_tells_the_game_in_ten_lines_and_offers_practice(host, rules):
    mail = host.write("Ann", f"{rules} challenge Ann Zoe Smith <{ZOE}>").to(ZOE)
    assert 5 <= len(mail.text.partition("how it is played:\n")[2].partition("\n\n")[0].splitlines()) <= 10
    assert {"accept", "decline", f"challenge {rules} bot-easy"} <= set(mail.links)


@pytest.mark.parametrize(
    ("words", "sender", "name"),
    [
        ("accept", ZOE, "Zoe"),
        ("accept", f'"Smith, Zoë" <{ZOE}>', "Zoë"),
        ("accept", f"Ben Other <{ZOE}>", "Ben2"),
        ("accept", f"Bot <{ZOE}>", "Bot2"),
        ("Accept as McZoe, thanks!", ZOE, "McZoe"),
    ],
)
def test_one_accept_signs_a_newcomer_up(host, invitation, words, sender, name):
    assert name not in names(host)
    host.tick(invitation.reply(words, From=sender))
    assert (name in host.show()["players"], host.player(name)["addresses"]) == (True, [ZOE])


def test_a_name_that_cannot_be_had_loses_nothing(host, invitation):
    refusal = host.tick(invitation.reply("accept as ann")).to(ZOE)
    assert ("called Ann already" in refusal.words, host.show()["status"]) == (True, "waiting")
    host.tick(refusal.reply("accept as Zoe"))
    assert host.show()["status"] == "active"


def test_an_invitation_counts_from_any_address(host, invitation):
    host.tick(invitation.reply("accept", From="zoe@work.example"))
    assert host.player("Zoe")["addresses"] == [ZOE, "zoe@work.example"]
    ben = host.write("Ann", "challenge takenoko Ben").to("Ben")
    host.tick(ben.reply("accept", From="ben@work.example"))
    assert (host.show(2)["status"], host.player("Ben")["addresses"]) == ("active", ["ben@example.com"])


def test_from_elsewhere_an_invitation_is_good_for_nothing_else(host):
    ben = host.write("Ann", "challenge niya Ben").to("Ben")
    assert host.tick(ben.reply("accept; set name Evil", From="x@example.net")).kinds == [
        ("ben", "confirmation")
    ]
    assert host.show()["status"] == "waiting"


def test_a_player_who_was_invited_at_another_address_gets_no_second_account(host, invitation):
    again = host.tick(invitation.reply("accept", From="ben@example.com")).to("Ben")
    host.tick(again.reply("accept"))
    assert (sorted(host.show()["players"]), len(names(host))) == (["Ann", "Ben"], 4)


def test_a_practice_game_signs_up_and_leaves_the_invitation_open(host, invitation):
    assert "Cathala" in host.tick(invitation.reply("rules")).to(ZOE).words
    assert "not a player here yet" in host.tick(invitation.reply("challenge niya Ben\ngames")).to(ZOE).words
    assert host.tick(invitation.reply("challenge niya bot-easy")).to(ZOE).kind == "turn"
    host.tick(invitation.reply("accept"))
    assert [(game["status"], game["rated"]) for game in host.json("game", "list")] == [
        ("active", True),
        ("active", False),
    ]


@pytest.mark.slow
def test_an_invitation_reminds_once_and_expires(host, invitation, wait):
    assert wait(days=7, seconds=-1) == []
    assert "our one reminder" in wait(days=7).to(ZOE).words
    ended = wait(seconds=1)
    assert (len(ended), f"We heard nothing from {ZOE}" in ended.to("Ann").words) == (1, True)
    assert "has expired" in host.tick(invitation.reply("accept")).to(ZOE).words
    assert (host.show()["status"], len(names(host))) == ("cancelled", 4)
    assert "no record" in host.fails("game", "export", 1)


def test_an_accept_that_waited_in_the_mailbox_counts(clock, host, invitation):
    host.post(invitation.reply("accept"))
    clock.tick(20 * 86400)
    host.tick()
    assert host.show()["status"] == "active"


def test_a_decline_or_a_withdrawal_calls_it_off_for_all(host):
    mails = host.write("Ann", "challenge samurai Ben Cleo")
    told = host.tick(mails.to("Ben").reply("No thanks"))
    assert ["Ben has declined" in told.to(name).words for name in ("Ann", "Cleo")] == [True, True]
    host.write("Ann", "challenge niya Ben")
    assert "Ann has withdrawn" in host.write("Ann", "leave 2").to("Ben").words
    host.write("Ann", "challenge niya Cleo")
    host.pbem("game", "cancel", 3)
    assert "the organiser has cancelled" in host.tick().to("Cleo").words


def test_a_mistyped_address_is_told_to_the_challenger(host, invitation):
    assert f"our mail to {ZOE} came back" in host.tick(report(invitation, recipient=ZOE)).to("Ann").words


def test_a_stranger_gets_two_invitations_a_month_from_everybody_together(clock, host, invitation):
    assert "same players already" in host.write("Ann", f"challenge niya {ZOE}").to("Ann").words
    assert host.write("Ann", "leave 1").all_to(ZOE) == []
    assert len(host.write("Ben", f"challenge niya {ZOE}\nsay Buy now").all_to(ZOE)) == 1
    assert host.write("Cleo", f"challenge niya {ZOE}").kinds == [("cleo", "refusal")]
    assert len(host.json("game", "list")) == 2


@pytest.mark.parametrize(("words", "invited_later"), [("decline", True), ("stop", False)])
def test_a_strangers_no_is_respected(clock, host, invitation, words, invited_later):
    assert "has declined" in host.tick(invitation.reply(words)).to("Ann").words
    assert host.write("Ben", f"challenge niya {ZOE}").all_to(ZOE) == []
    clock.tick(31 * 86400)
    assert bool(host.write("Cleo", f"challenge niya {ZOE}").all_to(ZOE)) is invited_later


def test_an_accept_without_its_ticket_gets_the_invitation_again_but_only_once(host, invitation):
    assert host.tick(letter("help", From=ZOE)) == []
    again = host.tick(letter("accept", From=ZOE), letter("yes", From=ZOE)).to(ZOE)
    assert (again.kind, host.show()["status"]) == ("invitation", "waiting")
    host.tick(again.reply("accept"))
    assert "has begun already" in host.tick(again.reply("accept")).to(ZOE).words


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("Accept. Looking forward to it!", "active"),
        ("Hi Ann,\n\nSure, I'm in! Can't wait.\n\nZoe", "active"),
        ("decline, sorry, no time", "cancelled"),
        ("Yes, but only after Easter", "waiting"),
        ("Sure, who is this?", "waiting"),
    ],
)
def test_a_newcomers_own_words(host, invitation, words, status):
    answer = host.tick(invitation.reply(words)).to(ZOE)
    assert (host.show()["status"], "neither accepted" in answer.words) == (status, status == "waiting")


@pytest.mark.parametrize(
    "line", ["Sign up", "Challenge Manager", "Join", "Open Door 3", "Add address book", "Records"]
)
def test_a_footer_is_no_order(host, turn, line):
    mails = host.tick(turn.reply(f"a1\nsay Good luck\n\n{line}"))
    assert (mails.kinds, "Good luck" in mails.to("Ben").words) == (
        [("ann", "receipt"), ("ben", "turn")],
        True,
    )


def test_accept_to_the_old_games_mail_brings_the_rematchs_invitation(host, turn):
    results = host.tick(turn.reply("resign"))
    host.tick(results.to("Ann").reply("rematch"))
    assert host.tick(results.to("Ben").reply("accept the rematch")).to("Ben").kind == "invitation"


def test_a_player_writes_to_ten_new_addresses_a_day(host):
    mails = host.write("Ann", "\n".join(f"challenge niya new{n}@example.net" for n in range(12)))
    assert [kind for _, kind in mails.kinds].count("invitation") == 10
    assert "limit of mail to new addresses" in mails.of("refusal").words


@pytest.mark.slow
def test_a_player_cannot_be_pestered_either(host):
    kinds = [host.write("Ann", f"leave {n}\nchallenge niya Ben").kinds for n in range(7)]
    assert sum(each.count(("ben", "invitation")) for each in kinds) == 5


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("challenge nyia Ben", "did you mean niya?"),
        ("challenge chess Ben", "choose niya, samurai"),
        ("challenge niya Benn", "Did you mean Ben?"),
        ("challenge niya Ben pase=3d", "did you mean pace?"),
        ("challenge niya Ben public=maybe", "choose yes or no"),
        ("challenge niya Ben Cleo", "Niya is for 2 players, not 3"),
        ("challenge samurai Ben ben@example.com", "named twice"),
        ("challenge niya bot-hard", "choose bot"),
        ("challenge niya games@example.org", "cannot write to"),
        ("challenge niya zoe@", "not an email address"),
        ("challenge Ben", "The games on offer are"),
        ("challenge niya", 'like "challenge niya Ben"'),
        ("chalenge niya Ben", 'Did you mean "challenge niya ben"'),
        ("open niya 3", "Niya is for 2 players"),
        ("standings nyia", "did you mean niya?"),
        ("help chalenge", "Did you mean challenge"),
        ("invite Ben", "The games on offer are"),
        ("challenge niya Ben pace 3d", "as in pace=VALUE"),
        ("note", 'like "note Mind'),
        ("set name www.pills.example", "could pass for"),
        ("set name \u0410nn", "could pass for"),
        ("delete", 'Did you mean "delete me"'),
        ("accept", "no offer or invitation"),
        ("rematch", "no game for"),
    ],
)
@pytest.mark.slow
def test_bad_input_gets_the_way_out_and_changes_nothing(host, words, said):
    assert said in host.write("Ann", words).to("Ann").words
    assert host.json("game", "list") == []


def test_a_closed_server_invites_no_newcomer(host):
    host.set(signup="closed", default_pace="36h", default_rated="no")
    assert "takes no new players" in host.write("Ann", f"challenge niya {ZOE}").to("Ann").words
    assert "36 hours. A player" in host.write("Ann", "challenge niya ben@example.com").to("Ben").words
    assert host.show()["rated"] is False


def test_a_rematch_keeps_the_options_and_changes_the_seats(host):
    host.niya("Ann", "Ben", pace="2d")
    turn = host.tick().to("Ann")
    assert "not over yet" in host.tick(turn.reply("rematch")).to("Ann").words
    results = host.tick(turn.reply("resign"))
    assert host.tick(results.to("Ann").reply("Rematch?")).to("Ben").kind == "invitation"
    host.tick(results.to("Ben").reply("rematch"))
    assert (host.show(2)["players"], host.show(2)["options"]) == (["Ben", "Ann"], host.show(1)["options"])
    assert "Game #2 is for the same" in host.tick(results.to("Ben").reply("rematch")).to("Ben").words


def test_signup_is_confirmed_and_only_on_an_open_server(host):
    assert host.tick(letter("signup Zoe", From=ZOE)) == []
    host.set(signup="open")
    assert '"signup Zoe"' in host.tick(letter("Hello?", From=ZOE)).to(ZOE).words
    assert '"signup Zoe"' in host.tick(letter("Sign me up, please", From=ZOE)).of("confirmation").words
    assert "called Ann already" in host.tick(letter("signup ann", From=ZOE)).to(ZOE).words
    question = host.tick(letter("Sign me up as Zoé", From=ZOE, Subject="signup")).to(ZOE)
    assert (question.kind, len(names(host))) == ("confirmation", 4)
    welcome = host.tick(question.reply("yes")).to(ZOE)
    assert host.player("Zoé")["addresses"] == [ZOE]
    assert "a player already" in host.tick(welcome.reply("signup Other")).to(ZOE).words


def test_a_name_that_was_taken_meanwhile_can_be_chosen_again(host):
    host.set(signup="open")
    question = host.tick(letter("signup Zoe", From=ZOE)).to(ZOE)
    host.pbem("player", "add", "Zoe", "other@example.net")
    host.tick(host.tick(question.reply("yes")).to(ZOE).reply("signup Zed"))
    assert host.player("Zed")["addresses"] == [ZOE]


def test_the_operator_adds_one_who_is_invited(host, invitation):
    host.pbem("player", "add", "Zed", ZOE)
    host.tick(invitation.reply("accept"))
    assert "Zed" in host.show()["players"]
