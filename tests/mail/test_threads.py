"""A game is one thread for clients that go by References, and no ticket travels in that header."""

from pbem.mail.threads import ancestry, references
from tests.support.mails import SERVER


def ids(mail):
    return mail.message.get("References", "").split()


def test_all_mails_of_a_game_share_a_root_that_no_other_game_has(host):
    host.niya("Ann", "Ben")
    first = host.tick().to("Ann")
    chain = " ".join([*ids(first), "<earlier@example.com>", first.message["Message-ID"]])
    mails = host.tick(first.reply("b4", References=chain, Message_ID="<move@example.com>"))
    later = host.tick(mails.to("Ben").reply("d3")).to("Ann")
    (root,) = ids(first)
    assert ids(mails.to("Ann")) == [root, "<earlier@example.com>", "<move@example.com>"]
    assert mails.to("Ann").message["In-Reply-To"] == "<move@example.com>"
    assert ids(mails.to("Ben")) == ids(later) == [root]
    host.niya("Ann", "Ben")
    assert root not in ids(host.tick().to("Ann"))


def test_no_ticket_is_repeated_even_as_a_messages_own_id():
    ticket = "<pbem.0123456789abc@example.org>"
    assert references(ancestry([ticket, "<a@example.com>"], ticket.upper()), None, SERVER) == [
        "<a@example.com>"
    ]


def test_an_answer_about_another_game_goes_under_that_games_root():
    (one,), (two,) = (references([], game, SERVER) for game in (1, 2))
    assert references([one, "<a@example.com>"], 2, SERVER) == [two, "<a@example.com>"]
    assert references([], 1, "other@example.org") != [one]


def test_a_long_thread_keeps_its_first_and_its_latest_ids():
    chain = [f"<{number}@example.com>" for number in range(5000)]
    kept = ancestry(chain, "<last@example.com>")
    assert kept == [chain[0], *chain[-(len(kept) - 2) :], "<last@example.com>"]
    assert 500 < len(" ".join(kept)) < 700
