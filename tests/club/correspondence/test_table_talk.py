"""A player gets peace from another, and shows the organiser why."""

import pytest


def test_a_muted_players_talk_stops_and_nothing_tells_them(host, turn):
    mails = host.tick(turn.reply("a1\nmute ben"))
    answers = host.tick(mails.to("Ben").reply("say Gooseberry\na2"))
    assert ("Gooseberry" in answers.to("Ann").text, "Gooseberry" in answers.to("Ben").text) == (False, True)
    assert "mute" not in mails.to("Ben").text + answers.to("Ben").text
    assert host.sql("SELECT heard_by FROM saying") == [("[2]",)]
    host.tick(turn.reply("unmute Ben"))
    assert "Raspberry" in host.tick(answers.to("Ben").reply("say Raspberry")).to("Ann").text


def test_talk_that_waits_for_a_digest_is_dropped(host, turn):
    host.pbem("player", "set", "Ben", "digest", "20")
    host.tick(turn.reply("say Gooseberry"))
    assert "Gooseberry" not in host.write("Ben", "mute Ann\n#1 board")[-1].text
    assert host.sql("SELECT * FROM news") == []


@pytest.mark.parametrize(
    "order", ["challenge niya Ann\nsay Hi", "challenge niya ann@example.com", "#1 rematch"]
)
def test_a_muted_player_cannot_challenge(host, turn, order):
    host.tick(turn.reply("resign\nmute Ben"))
    (answer,) = host.write("Ben", order)
    assert (answer.address, answer.kind, "mute" in answer.text) == ("ben@example.com", "refusal", False)


def test_an_invitations_note_can_be_reported_and_a_mute_declines_it(host):
    invitation = host.write("Ben", "challenge niya Ann\nsay You coward").to("Ann")
    assert "Ben says: You coward" in host.tick(invitation.reply("report")).to("boss").text
    host.tick(invitation.reply("mute Ben"))
    assert host.sql("SELECT status FROM game") == [("cancelled",)]


@pytest.mark.parametrize("name", ["Ann", "Bem", "bot"])
def test_only_another_player_can_be_muted(host, name):
    assert host.write("Ann", f"mute {name}").kinds == [("ann", "refusal")]


def test_a_report_has_the_talk_and_the_reason_but_no_notes(host, turn):
    host.pbem("player", "set", "Ben", "talk", "on")
    heard = host.tick(turn.reply("a1\nsay You <fool>\nnote Secret plan")).to("Ben")
    mails = host.tick(heard.reply("a2\nreport\nThat was the third time this week."))
    report = mails.to("boss")
    assert ("Ann says: You <fool>" in report.text, "third time" in report.text) == (True, True)
    assert ("Secret" in report.text, "third time" in mails.to("Ann").text) == (False, False)
    assert host.pbem("game", "talk", 1) == "2100-01-08T09:00:00Z  Ann: You <fool>\n"
    assert "no game 7" in host.fails("game", "talk", 7)


def test_a_report_in_everyday_words_never_goes_to_the_table(host, turn):
    host.pbem("player", "set", "Ann", "talk", "on")
    mails = host.tick(turn.reply("a1\n\nReport Ben for calling me names."))
    assert "calling" not in "".join(mail.text for mail in mails.all_to("Ben"))
    assert "calling" in host.tick(mails.of("confirmation").reply("yes")).to("boss").text
    assert host.steps() == ["a1"]


@pytest.mark.parametrize("name", ["J.Smith", "b_b", "O'Neil", "李明"])
def test_any_name_can_be_muted(host, name):
    host.pbem("player", "set", "Ben", "name", name)
    assert f"challenges from {name}" in host.write("Ann", f"Mute {name}.").to("Ann").words
