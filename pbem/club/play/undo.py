"""Take a turn back. Its steps move into the log, and the state is replayed from the seed."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import JsonValue
from sqlmodel import col, select

from pbem.club.context import Context
from pbem.club.notify import tell_players
from pbem.club.play import moves, offers, watchers
from pbem.club.play.admin import check_status
from pbem.club.play.game_log import log
from pbem.club.play.queries import position_after, position_of, steps_of, touch
from pbem.errors import PbemError
from pbem.notices import ClubNews, Happened
from pbem.store.tables import Game, LogEntry, Step


def undo(context: Context, game: Game, *, past_a_reveal: bool) -> Sequence[Step]:
    """Take back, for the operator, the last whole or partial turn of a player and the bots' answers to it."""
    check_status(game)
    undone = from_last_turn(context, game, {seat.number for seat in game.seat_rows if not seat.bot})
    if not undone:
        raise PbemError(f"No player has a turn to take back in game {game.id}.")
    if not past_a_reveal and (reveal := next((step for step in undone if step.reveal), None)):
        raise PbemError(
            f"That would take back step {reveal.number + 1}, whose draw or roll has been seen; "
            "give --past-reveal if the players agree to that."
        )
    take_back(context, game, undone[0].number, by_consent=False)
    return undone


def take_back(context: Context, game: Game, first: int, *, by_consent: bool) -> None:
    """Take back the steps from number `first` on, and give every seat a new prompt."""
    steps, seats = steps_of(context, game), game.seat_rows
    kept, undone = steps[:first], steps[first:]
    offers.overtake(context, game)
    now, position = position_of(game), position_after(game, kept)
    for step in undone:
        context.delete(step)
    for entry in context.session.exec(
        select(LogEntry).where(LogEntry.game_id == game.id, col(LogEntry.after) > first)
    ).all():
        entry.after = first
    game.steps, game.turn = first, undone[0].turn
    written: list[JsonValue] = [
        {"seat": s.seat, "step": s.step, "secret": s.secret, "reveal": s.reveal} for s in undone
    ]
    log(context, game, "undo", seats[undone[0].seat], steps=written)
    for seat in seats:
        seat.prompt += 1
        seat.to_move = False  # Each turn that is due then gets a fresh clock.
        seat.steps_shown = min(seat.steps_shown, first)
        has_played = any(step.seat == seat.number for step in kept)
        seat.news_from = (seat.news_from and min(seat.news_from, first)) if has_played else None
    watchers.rewind(context, game)
    # Otherwise a bot that played the turn for its player would play it again at once.
    seats[undone[0].seat].auto, seats[undone[0].seat].turns_missed = None, 0
    seats[undone[0].seat].wishes = []
    touch(context, game)
    news = ClubNews(item="agreed_undo" if by_consent else "undone", seat=undone[0].seat)
    tell_players(context, game, news.changed(about="reveal") if any(step.reveal for step in undone) else news)
    for seat in (each for each in seats if each.conditionals):
        seat.conditionals = []
        context.tell_seat(seat, Happened(item="lines_dropped", about="undo"))
    moves.advance(context, game, replace(now, state=position.state, steps=first))


def from_last_turn(context: Context, game: Game, seats: set[int]) -> Sequence[Step]:
    """Return all steps since the start of the last turn that one of these seats played."""
    steps = steps_of(context, game)
    first = next((step.number for step in reversed(steps) if step.seat in seats), None)
    while first and steps[first - 1].seat == steps[first].seat and not steps[first - 1].ends_turn:
        first -= 1
    return [] if first is None else steps[first:]
