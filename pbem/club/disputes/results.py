"""Reopen a game or void its result. Ratings and events follow, and the record logs it."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.club.competitions import corrections
from pbem.club.context import Context
from pbem.club.notify import tell_players
from pbem.club.play import moves, offers, watchers
from pbem.club.play.create import reserve_seconds
from pbem.club.play.game_log import log
from pbem.club.play.queries import name_of, position_of, require_rules, rules_of, steps_of, touch
from pbem.club.players import ratings
from pbem.club.players.accounts import get_player
from pbem.errors import PbemError
from pbem.games.position import VOID
from pbem.notices.disputes import Ruling
from pbem.store.tables import Game, GameStatus, Player, Seat


class Corrected(NamedTuple):
    """This is all that one ruling has changed."""

    rulings: dict[int, Ruling]
    """The key is the game's id. Games that a withdrawal had given up follow the one that was named."""
    reinstated: Sequence[Player]


def reopen(context: Context, game: Game, seat: Seat | None, reason: str) -> Corrected:
    """Take back the seat's timeout or resignation, or by default the game's latest."""
    if seat is None and game.resigned and not game.cancelled_by:
        seat = game.seat_rows[game.resigned[-1]]
    if obstacle := _obstacle_to_reopening(context, game, seat):
        raise PbemError(obstacle)
    late = [seat] if seat and seat.number in game.timed_out else []
    return _with_withdrawals_undone(context, game, _reopen(context, game, seat, reason), late)


def void(context: Context, game: Game, reason: str, *, replay: bool) -> Corrected:
    """Let a game count for nothing. With `replay`, its tournament plays it again."""
    if game.status == GameStatus.WAITING:
        raise PbemError(f"Game {game.id} has not begun; see pbem game cancel {game.id}.")
    if game.status == GameStatus.CANCELLED:
        raise PbemError(f"Game {game.id} is cancelled, and counts for nothing already.")
    require_rules(game)
    if replay:
        corrections.play_again(context, game)
    late = [seat for seat in game.seat_rows if corrections.was_lost_on_time(game, seat)]
    ruling = Ruling(item="voided", reason=reason, was_rated=ratings.take_back(context, game), replay=replay)
    log(context, game, "void")
    if game.ended_at:
        game.status, game.cancelled_by, game.winners = GameStatus.CANCELLED, VOID, []
    else:
        moves.advance(context, game, position_of(game).void())
    for seat in game.seat_rows:
        context.tell_seat(seat, ruling)
    watchers.tell(context, game, ruling)
    return _with_withdrawals_undone(context, game, ruling, late)


def _obstacle_to_reopening(context: Context, game: Game, seat: Seat | None) -> str | None:
    """Return why the game cannot be reopened for the seat, or None if it can."""
    require_rules(game)
    position = position_of(game)
    if game.started_at is None:
        return f"Game {game.id} has not begun."
    if game.cancelled_by not in (None, "timeout"):
        return f"Game {game.id} was cancelled or voided for good."
    if game.draw_agreed or not position.rules.to_move(position.state):
        return f"Game {game.id} was played to its end, or agreed drawn; see pbem game void {game.id}."
    if seat is None and not game.cancelled_by:
        return f"Game {game.id} is {game.status}, and nobody has run out of time or resigned."
    if seat and seat.number not in game.resigned:
        return f"{name_of(context, seat)} has neither run out of time nor resigned in game {game.id}."
    for each in game.seat_rows:
        if each.player_id and (each is seat or not each.bot):
            player = get_player(context, each.player_id)
            if not player.is_member or player.retired_at:
                return f"{player.name} has left the club, so game {game.id} cannot go on."
    return None


def _reopen(context: Context, game: Game, seat: Seat | None, reason: str) -> Ruling:
    number = seat.number if seat else None
    is_revealed = game.ended_at is not None and _has_secrets(context, game)
    ruling = Ruling(
        item="reopened",
        seat=number,
        on_time=number in game.timed_out,
        reason=reason,
        was_rated=ratings.take_back(context, game),
        is_revealed=is_revealed,
    )
    position = position_of(game).reopen(number)
    log(context, game, "reopening", seat, **({"revealed": True} if is_revealed else {}))
    offers.overtake(context, game)
    if game.ended_at:
        game.status, game.ended_at, game.cancelled_by, game.winners = GameStatus.ACTIVE, None, None, []
        game.is_rated &= not is_revealed
    for each in [seat] if seat else [each for each in game.seat_rows if each.player_id and not each.bot]:
        each.bot, each.turns_missed, each.prompt = None, 0, each.prompt + 1
        each.to_move = False  # A turn that is due then gets a fresh clock.
        if ruling.on_time or seat is None:
            each.reserve_seconds = reserve_seconds(game)
    touch(context, game)
    tell_players(context, game, ruling)
    watchers.tell(context, game, ruling)
    moves.advance(context, game, position)
    return ruling


def _has_secrets(context: Context, game: Game) -> bool:
    """Return whether the seed may tell a player anything. Only rules with conditional moves deny that."""
    has_shown_any = any(step.secret or step.reveal for step in steps_of(context, game))
    return has_shown_any or not rules_of(game).allows_conditionals


def _with_withdrawals_undone(context: Context, game: Game, ruling: Ruling, late: Sequence[Seat]) -> Corrected:
    """Take back into the event those whom this game's timeout put out, with the games that they forfeited."""
    rulings, reinstated = {game.id: ruling}, []
    for seat in late:
        if competitor := corrections.withdrawn_for(context, game, seat):
            for other, theirs in corrections.games_given_up(context, competitor):
                if not _obstacle_to_reopening(context, other, theirs):
                    rulings[other.id] = _reopen(context, other, theirs, "")
            corrections.reinstate(context, competitor)
            reinstated.append(get_player(context, competitor.player_id))
    corrections.review(context, game)
    return Corrected(rulings, reinstated)
