"""Settings, addresses, deletion and blocks, by mail and by the operator."""

import pytest

from tests.support.mails import letter, report

pytestmark = pytest.mark.usefixtures("clock")
NEW = "ann@new.example"


def test_a_name_keeps_its_case_and_is_unique(host, turn):
    assert "called Ben already" in host.tick(turn.reply("set name BEN")).to("Ann").words
    assert "is reserved" in host.tick(turn.reply("set name resign")).to("Ann").words
    assert "one word" in host.tick(turn.reply("set name Ann Lee")).to("Ann").words
    host.tick(turn.reply("Set my name to Anne-Sophie, please."))
    assert (host.show()["players"], "no player called" in host.fails("player", "show", "Ann")) == (
        ["Anne-Sophie", "Ben"],
        True,
    )


def test_text_only_mail_is_whole_and_keeps_its_attachment(host, turn):
    plain = host.tick(turn.reply("set format text")).to("Ann")
    assert (plain.message.get_content_type(), plain.html) == ("text/plain", "")
    result = host.tick(plain.reply("resign")).to("Ann")
    assert (result.html, list(result.files)) == ("", ["niya-1.json"])
    assert host.tick(result.reply("set format html")).to("Ann").html


def test_without_receipts_only_a_played_move_goes_unanswered(host, turn):
    host.tick(turn.reply("set receipts off"))
    assert host.tick(turn.reply("b2")).kinds == [("ann", "refusal")]
    mails = host.tick(turn.reply("a1\nsay hi"))
    assert mails.kinds == [("ben", "turn")]
    assert "Ben took b1" in host.tick(mails.to("Ben").reply("b1")).to("Ann").words


def test_without_reminders_the_last_warning_still_comes(host, turn, wait):
    host.tick(turn.reply("set reminders off"))
    assert ["the last reminder" in mail.words for mail in wait(days=6)] == [True]


def test_set_alone_lists_the_account_and_the_operator_has_the_same(host):
    host.pbem("player", "set", "Ann", "timezone", "New", "York")
    host.pbem("player", "set", "Ann", "receipts", "off")
    host.pbem("player", "add-address", "Ann", NEW)
    words = host.write("Ann", "set").to("Ann").words
    assert all(each in words for each in (NEW, "Time zone: America/New_York", "Receipts: off"))
    assert "could mean" in host.fails("player", "set", "Ann", "timezone", "IST")
    assert "already" in host.fails("player", "set", "Ann", "name", "ben")
    host.pbem("player", "remove-address", "Ann", "ann@example.com")
    assert host.player("Ann")["addresses"] == [NEW]
    assert "set-address" in host.fails("player", "remove-address", "Ann", NEW)


@pytest.mark.slow
def test_an_address_is_added_by_its_own_yes_and_can_take_the_old_ones_place(host, turn):
    assert "checked no other" in host.tick(turn.reply("address remove ann@example.com")).to("Ann").words
    question = host.tick(turn.reply(f"address add Ann <{NEW}>")).to(NEW)
    assert (question.kind, host.player("Ann")["addresses"]) == ("confirmation", ["ann@example.com"])
    host.tick(question.reply("yes"))
    question = host.tick(turn.reply("address remove ann@example.com", From=NEW)).to("Ann")
    deadlines = host.show()["deadlines"]
    mails = host.tick(question.reply("yes"))
    assert ({mail.address for mail in mails}, host.player("Ann")["addresses"]) == ({NEW}, [NEW])
    assert (host.show()["deadlines"], host.tick(turn.reply("board"))[0].kind) == (deadlines, "confirmation")
    host.tick(mails.of("turn").reply("a1"))
    assert host.steps() == ["a1"]


def test_the_question_to_a_new_address_gives_a_stranger_nothing(host, turn):
    question = host.tick(turn.reply(f"address add {NEW}")).to(NEW)
    assert question.message["List-Unsubscribe"].endswith("=stop>")
    assert host.tick(question.reply("set name Evil", From="ann@example.com")).to(NEW).kind == "confirmation"
    assert "was no" in host.tick(question.reply("no")).to("Ann").words
    assert host.tick(question.reply("yes")) == []
    assert host.tick(turn.reply(f"address add {NEW}"), turn.reply("address add ben@example.com")).kinds == [
        ("ann", "refusal")
    ]
    assert host.player("Ann")["addresses"] == ["ann@example.com"]


def test_an_alias_that_never_got_a_mail_cannot_become_the_registered_address(host, turn):
    host.tick(host.tick(turn.reply("board", From=NEW)).to("Ann").reply("yes"))
    assert host.player("Ann")["addresses"] == ["ann@example.com", NEW]
    assert "checked no other" in host.tick(turn.reply("address remove ann@example.com")).to("Ann").words


def test_adding_an_address_takes_over_its_invitation(host):
    host.write("Ben", f"challenge niya {NEW}")
    mails = host.tick(host.write("Ann", f"address add {NEW}").to(NEW).reply("yes"))
    host.tick(mails.of("invitation").reply("accept"))
    assert sorted(host.show()["players"]) == ["Ann", "Ben"]


@pytest.mark.slow
def test_delete_me_is_always_confirmed_and_erases_addresses_and_words(host, turn):
    host.new("tricks", "Ann", "Ben", "Cleo")
    cleo = host.tick().to("Cleo")
    host.write("Dev", "challenge samurai ann@example.com")
    host.pbem("player", "add-address", "Ann", NEW)
    mails = host.tick(turn.reply("a1\nsay xyzzy\nnote plugh"), report(turn, status="4.4.1"))
    ben = next(mail for mail in mails.all_to("Ben") if mail.game == 1)
    host.tick(ben.reply("say hello"), letter("frobnicate", From=NEW))
    question = host.tick(turn.reply("delete me")).to("Ann")
    assert (question.kind, b"xyzzy" in host.stored()) == ("confirmation", True)
    mails = host.tick(question.reply("yes"))
    assert ("deleted" in mails.to("Ann").words, mails.to("Ben").kind) == (True, "result")
    assert "called off" in mails.to("Dev").words
    secrets = (b"ann@example", NEW.encode(), b"xyzzy", b"plugh", b"frobnicate")
    assert [word for word in secrets if word in host.stored()] == []
    assert (host.record()["players"], host.log(2)) == (["Ann", "Ben"], [("resignation", 0)])
    host.verify()
    assert "Ann has left this server" in host.tick(mails.to("Ben").reply("rematch")).to("Ben").words
    assert host.tick(cleo.reply("say bye"), turn.reply("games")).kinds == [("ben", "info"), ("cleo", "info")]
    host.pbem("player", "add", "Ann", "ann@example.com")
    assert host.player("Ann")["games"] == []


def test_a_player_who_has_stopped_their_mail_can_still_be_deleted(host, turn):
    host.tick(turn.reply("stop"))
    mails = host.tick(host.tick(turn.reply("delete me")).to("Ann").reply("yes"))
    assert (mails.kinds, b"ann@example" in host.stored()) == ([("ben", "result")], False)


def test_the_operator_deletes_only_when_sure(host, turn):
    assert host.call("player", "delete", "Ann").exit_code == 1
    host.pbem("player", "delete", "Ann", "--yes")
    assert host.tick().kinds == [("ann", "info"), ("ben", "result")]


def test_a_blocked_address_is_neither_read_nor_written_to(host, turn):
    host.set(signup="open")
    assert "belongs to Ann" in host.pbem("player", "block", "Ann <ANN@example.com>")
    host.pbem("player", "block", "pest@example.net")
    raws = (turn.reply("a1"), turn.reply("a1", From=NEW), letter("signup Pest", From="pest@example.net"))
    assert (host.tick(*raws), host.steps(), host.last_mail()["reason"]) == ([], [], "blocked")
    assert host.write("Ben", "challenge niya pest@example.net\n#1 say hello").kinds == [
        ("ben", "info"),
        ("ben", "refusal"),
    ]
    assert "is blocked" in host.fails("player", "add", "Pest", "pest@example.net")
    host.pbem("player", "unblock", "ann@example.com")
    assert [row["address"] for row in host.json("player", "blocked")] == ["pest@example.net"]
    host.tick(turn.reply("a1"))
    assert host.steps() == ["a1"]


def test_stop_from_an_address_that_was_asked_lasts(clock, host, turn):
    host.tick(host.tick(turn.reply(f"address add {NEW}")).to(NEW).reply("stop"))
    clock.tick(40 * 86400)
    assert host.write("Cleo", f"address add {NEW}\nchallenge niya {NEW}").all_to(NEW) == []


def test_a_forged_alias_gives_way_to_the_addresss_owner(host, turn):
    for address in (NEW, "zoe@example.net"):
        host.tick(host.tick(turn.reply("board", From=address)).to("Ann").reply("yes"))
    host.pbem("player", "add", "Zoe", "zoe@example.net")
    host.tick(host.write("Ben", f"address add {NEW}").to(NEW).reply("yes"))
    assert [len(host.player(name)["addresses"]) for name in ("Ann", "Ben", "Zoe")] == [1, 2, 1]
