"""What the club's code relies on in a transaction, on both databases."""

from contextlib import suppress

import pytest
from sqlalchemy import exc

from pbem.club.play.create import Holder, begin, create_game
from pbem.games.registry import load_rules
from pbem.store.tables import Address, Block, Player
from tests.support.host import START, on_both

pytestmark = on_both


def test_a_deleted_row_is_not_found_again(host):
    with host.transaction() as context:
        context.delete(context.session.get(Address, "ann@example.com"))
        assert context.session.get(Address, "ann@example.com") is None


def test_a_savepoint_puts_back_the_rows_in_hand_too(host):
    with host.transaction() as context:
        session = context.session
        ann, address = session.get(Player, 1), session.get(Address, "ann@example.com")
        ann.quiet = "before"
        with session.begin_nested() as outer:
            with session.begin_nested():
                ann.quiet = "written"
                context.delete(address)
                context.add(Block(address="x@example.net", blocked_at=START))
            (ben := session.get(Player, 2)).quiet = "pending"
            outer.rollback()
        assert (ann.quiet, ben.quiet, session.get(Block, "x@example.net")) == ("before", None, None)
        assert context.find(Address, player_id=1) == [address]


def test_a_games_seats_follow_its_beginning_and_a_rollback(host):
    with host.transaction() as context:
        game = create_game(context, load_rules("niya"), 2, {})
        assert game.seat_rows == []
        with suppress(KeyError), context.session.begin_nested():
            begin(context, game, [Holder(1, None), Holder(2, None)])
            assert [seat.player_id for seat in game.seat_rows] == [1, 2]
            raise KeyError
        assert game.seat_rows == []


def test_an_error_does_not_show_the_values(host):
    with pytest.raises(exc.IntegrityError) as caught, host.transaction() as context:
        context.add(Address(address="secret@example.net", player_id=99, registered=False))
    assert "secret" not in str(caught.value)
