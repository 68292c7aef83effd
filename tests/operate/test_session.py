"""A transaction's rows stay true to the database, whatever it has remembered."""

from contextlib import suppress

import pytest
from sqlalchemy import exc
from sqlmodel import delete, select, update

from pbem.store.tables import Address, Block, Game, Player, Seat, Tally
from tests.support.host import START, on_both

pytestmark = on_both


def test_a_row_is_one_object_however_it_is_found(host):
    host.niya("Ann", "Ben")
    with host.transaction() as context:
        session, seat = context.session, context.session.get(Seat, (1, 1))
        assert session.find(Seat, game_id=1)[1] is seat
        assert session.first(select(Seat).where(Seat.number == 1)) is seat
        game, joined, name = session.tuples(
            select(Game, Seat, Player.name).select_from(Game).join(Seat).join(Player).order_by(Seat.number)
        )[1]
        assert (game.rules, joined is seat, name, session.get(Seat, (1, 2))) == ("niya", True, "Ben", None)


def test_values_come_back_as_they_went_in(host):
    with host.transaction() as context:
        context.session.put(Tally(cap="é'%s", times=[1.5], counted_at=START))
    with host.transaction() as context:
        tally = context.session.get(Tally, "é'%s")
        assert (tally.times, tally.counted_at, context.session.get(Player, 1).receipts) == (
            [1.5],
            START,
            True,
        )
        context.session.put(Tally(cap="é'%s", times=[], counted_at=START))
    with host.transaction() as context:
        assert [each.times for each in context.session.all(select(Tally))] == [[]]


def test_a_search_sees_every_change_before_it(host):
    with host.transaction() as context:
        session = context.session

        def of_ann():
            return [row.address for row in session.find(Address, player_id=1, bouncing_since=None)]

        assert of_ann() == ["ann@example.com"]
        added = session.add(Address(address="a@example.net", player_id=1, registered=False))
        assert of_ann() == ["a@example.net", "ann@example.com"]
        session.get(Address, "ann@example.com").bouncing_since = START
        assert of_ann() == ["a@example.net"]
        session.get(Address, "ben@example.com").player_id = 1
        session.flush()
        assert of_ann() == ["a@example.net", "ben@example.com"]
        session.delete(added)
        assert (of_ann(), session.get(Address, "a@example.net")) == (["ben@example.com"], None)
        session.change_all(update(Address).values(player_id=2))
        assert (of_ann(), session.get(Address, "ben@example.com").player_id) == ([], 2)
        session.change_all(delete(Address))
        assert session.get(Address, "ben@example.com") is None


def test_only_the_changed_columns_are_written(host):
    with host.transaction() as context:
        ann = context.session.get(Player, 1)
        context.session.connection.exec_driver_sql("UPDATE player SET timezone = 'UTC' WHERE id = 1")
        ann.quiet = "22-7"
    assert host.sql("SELECT timezone, quiet FROM player WHERE id = 1") == [("UTC", "22-7")]


def test_a_change_that_cannot_be_written_fails_the_transaction(host):
    def change_a_lost_row():
        with host.transaction() as context:
            context.session.get(Address, "ann@example.com").is_proven = False
            context.session.connection.exec_driver_sql("DELETE FROM address")

    with pytest.raises(LookupError):
        change_a_lost_row()
    assert len(host.sql("SELECT * FROM address")) == 4


@pytest.mark.parametrize("by", ["raising", "asking"])
def test_a_savepoint_puts_back_the_rows_in_hand_too(host, by):
    with host.transaction() as context:
        session = context.session
        ann, address = session.get(Player, 1), session.get(Address, "ann@example.com")
        ann.quiet = "before"
        with session.savepoint(), suppress(KeyError), session.savepoint() as undo:
            ann.quiet = "written"
            session.delete(address)
            session.add(Block(address="x@example.net", blocked_at=START))
            (ben := session.get(Player, 2)).quiet = "pending"
            undo() if by == "asking" else {}[by]
        assert (ann.quiet, ben.quiet, session.get(Block, "x@example.net")) == ("before", None, None)
        assert session.find(Address, player_id=1)[0] is address
        address.is_proven = False
    assert host.sql("SELECT quiet FROM player WHERE id < 3 ORDER BY id") == [("before",), (None,)]
    assert host.sql("SELECT address FROM address WHERE NOT is_proven") == [("ann@example.com",)]


def test_an_error_does_not_show_the_values(host):
    with pytest.raises(exc.IntegrityError) as caught, host.transaction() as context:
        context.session.add(Address(address="secret@example.net", player_id=99, registered=False))
    assert "secret" not in str(caught.value)
