"""Authority is checked in one place, for every order, and is denied unless it is shown."""

import pytest

from pbem.club.players import names
from pbem.errors import PbemError
from pbem.orders.registry import ORDERS, Change, OrderSpec, vocabulary
from pbem.parsing.verbs import WORDS, Verb
from tests.orders.scenes import scene_for, to_move
from tests.support.mails import letter

pytestmark = pytest.mark.usefixtures("clock")
TABLES = ("game", "seat", "step", "logentry", "entrant", "offer", "watcher", "player", "address", "rating")
TABLES += ("competitor", "fixture", "letter", "mute")
EXAMPLES = [
    "a1",
    *(each.replace("GAME", "niya").replace("12", "1") for v in WORDS for each in ORDERS[v].examples),
]


def club_of(host):
    """Every row that an order could change, but for the time at which a player last wrote."""
    host.sql("UPDATE player SET heard_at = NULL")
    return {table: sorted(host.sql(f"SELECT * FROM {table}"), key=repr) for table in TABLES}


@pytest.mark.parametrize("example", EXAMPLES)
@pytest.mark.slow
def test_a_forged_from_changes_nothing_and_reaches_nobody_else(host, example):
    mail = to_move(host) if example == "a1" else scene_for(host, example)
    before = club_of(host)
    answers = host.tick(
        *(letter(example, From=mail.address, Subject=subject) for subject in ("Hi", "Niya #1"))
    )
    assert club_of(host) == before
    assert {each.address for each in answers} <= {mail.address}


@pytest.mark.parametrize(
    "example", ["a1", "resign", "say Hello", "set name Eve", "stop", "challenge niya Cleo"]
)
def test_a_ticket_from_another_address_changes_nothing_but_a_clock(host, turn, example):
    before = club_of(host)
    assert host.tick(turn.reply(example, From="eve@example.net")).kinds == [("ann", "confirmation")]
    assert club_of(host) | {"seat": None} == before | {"seat": None}


def test_an_order_that_says_nothing_of_authority_needs_a_ticket(host, turn, monkeypatch):
    def rename(request, order):
        return Change(lambda: setattr(request.player, "name", "Anna"))

    monkeypatch.setitem(ORDERS, Verb.LOBBY, ORDERS[Verb.LOBBY])
    OrderSpec(Verb.LOBBY, "club")(rename)
    question = host.tick(letter("lobby")).to("Ann")
    assert (question.kind, host.player("Ann")["name"]) == ("confirmation", "Ann")
    host.tick(question.reply("yes"))
    assert host.player("Ann")["name"] == "Anna"


def test_every_verb_has_a_specification_with_help():
    assert set(ORDERS) == set(Verb)
    assert [verb for verb in WORDS if "%(order)s" not in ORDERS[verb].summary] == []


@pytest.mark.parametrize("word", vocabulary().spellings)
def test_no_player_can_be_called_like_an_order(word):
    with pytest.raises(PbemError, match="reserved"):
        names.check(word)
