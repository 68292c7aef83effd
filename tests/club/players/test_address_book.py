"""A player's mail moves to another address, and both addresses are told."""

import pytest

pytestmark = pytest.mark.usefixtures("clock")


def test_one_yes_from_the_new_address_moves_the_mail(host, turn):
    question = host.tick(turn.reply("address change New@example.net")).to("new@example.net")
    assert host.player("Ann")["addresses"] == ["ann@example.com"]
    mails = host.tick(question.reply("yes"))
    farewell, fresh = mails.to("Ann"), mails.to("new@example.net")
    assert host.player("Ann")["addresses"] == ["new@example.net"]
    assert ("last mail" in farewell.words, "Ticket" in farewell.text) == (True, False)
    host.tick(fresh.reply("a1"))
    assert host.steps() == ["a1"]


def test_a_no_moves_nothing_and_another_players_address_is_refused(host, turn):
    question = host.tick(turn.reply("address change new@example.net")).to("new@example.net")
    host.tick(question.reply("no"))
    assert host.tick(turn.reply("address change ben@example.com")).kinds == [("ann", "refusal")]
    assert host.player("Ann")["addresses"] == ["ann@example.com"]


def test_a_proven_alias_takes_over_at_once(host):
    for address in ("first@example.net", "second@example.net"):
        host.pbem("player", "add-address", "Ann", address)
    assert host.write("Ann", "address change second@example.net").kinds == [
        ("ann", "info"),
        ("second", "info"),
    ]
    assert host.player("Ann")["addresses"] == ["second@example.net", "first@example.net"]


def test_the_operators_change_is_told_to_both_addresses(host):
    host.set(operator="boss@example.com")
    host.pbem("player", "set-address", "Ann", "new@example.net")
    mails = host.tick()
    assert ("boss@example.com" in mails.to("Ann").words, "new@" in mails.to("Ann").text) == (True, False)
    assert host.tick(mails.to("new@example.net").reply("set brief on")).kinds == [("new", "info")]


def test_the_old_address_is_told_in_its_players_language(host):
    host.pbem("player", "set", "Ann", "language", "de")
    host.tick()
    host.pbem("player", "set-address", "Ann", "new@example.net")
    assert host.tick().to("Ann").language == "de"
