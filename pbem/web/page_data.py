"""Read from the club what one seat's page shows. Nothing here changes anything."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col, func, select

from pbem.club.clocks import clock, due_moves
from pbem.club.context import Context
from pbem.club.correspondence.table_talk import muted_by
from pbem.club.play import offers
from pbem.club.play.queries import get_game, lacks_rules, position_of
from pbem.club.play.views import board_for, earlier_board
from pbem.club.players.accounts import get_player
from pbem.games.position import Position
from pbem.notices import Board, Timing
from pbem.store.tables import Game, PageLink, Saying, Seat, Step

_MOST_SAYINGS = 30


@dataclass(frozen=True)
class Sight:
    board: Board
    is_earlier: bool
    """The board is that of an earlier turn."""
    latest_turn: int
    prompt: int
    offer_id: int | None
    version: str
    is_bot_thinking: bool
    is_setting_up: bool
    timing: Timing
    now: datetime
    zone: str
    talk: list[tuple[str, str]]
    """Each entry is a name and that player's words."""
    others_waiting: int
    leads_on: bool


def read_sight(context: Context, link: PageLink, seat: Seat, turn: int | None) -> tuple[Sight, Position]:
    """Return what the page shows, now or at the start of a turn, and the position to try steps in."""
    game, player = get_game(context, seat.game_id), get_player(context, seat.player_id or 0)
    position, offer = position_of(game), offers.open_offer(context, game)
    is_earlier = turn is not None and 1 <= turn < game.turn and not lacks_rules(game)
    if turn and is_earlier:
        board = earlier_board(context, game, seat, turn)
    else:
        board = board_for(context, game, seat, news_from=_first_recent_step(context, game, seat))
    sight = Sight(
        board=board.changed(legal=()) if seat.bot_due_at else board,
        is_earlier=is_earlier,
        latest_turn=game.turn,
        prompt=seat.prompt,
        offer_id=offer.id if offer else None,
        version=version_of(context, seat),
        is_bot_thinking=any(each.bot_due_at and each.bot_due_at <= context.now for each in game.seat_rows),
        is_setting_up=position.setup_part is not None,
        timing=clock.timing_if_sent_now(context, seat),
        now=context.now,
        zone=context.zone_of(player),
        talk=[(get_player(context, each.player_id).name, each.text) for each in _sayings(context, seat)],
        others_waiting=len(other_waiting_games(context, seat)),
        leads_on=link.has_moved,
    )
    return sight, position


def version_of(context: Context, seat: Seat) -> str:
    """Return a few words that change whenever the seat's page should be loaded again."""
    game = get_game(context, seat.game_id)
    offer, sayings = offers.open_offer(context, game), _sayings(context, seat)
    latest = [offer.id if offer else 0, sayings[-1].id if sayings else 0]
    return " ".join(map(str, [game.status, game.turn, seat.prompt, *latest]))


def other_waiting_games(context: Context, seat: Seat) -> list[int]:
    seats = due_moves.seats_to_move(context, get_player(context, seat.player_id or 0))
    return [each.game_id for each in seats if each.game_id != seat.game_id]


def _first_recent_step(context: Context, game: Game, seat: Seat) -> int:
    """Return the first step of the last round of turns. The seat's own turn counts if it is due."""
    first_turn = game.turn - game.seats + seat.to_move
    recent = select(func.min(Step.number)).where(Step.game_id == game.id, Step.turn >= first_turn)
    return context.session.exec(recent).one() or 0


def _sayings(context: Context, seat: Seat) -> list[Saying]:
    latest = select(Saying).where(Saying.game_id == seat.game_id).order_by(col(Saying.id).desc())
    sayings = context.session.exec(latest.limit(_MOST_SAYINGS)).all()
    muted = muted_by(context, seat.player_id or 0) if sayings else set()
    return [
        each for each in reversed(sayings) if seat.player_id in each.heard_by and each.player_id not in muted
    ]
