"""Taking a turn back. The steps move into the log, and the state is played again from the seed."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import JsonValue
from sqlmodel import col, select

from pbem.club import turns
from pbem.club.club import Club
from pbem.club.games import position_of, rules_of, seats_of, steps_of, touch
from pbem.club.logbook import log
from pbem.club.umpire import check_status, tell_table
from pbem.errors import PbemError
from pbem.games.options import read_options
from pbem.games.position import Position
from pbem.notices import Timely
from pbem.store.tables import Game, LogEntry, Step


def undo(club: Club, game: Game, *, past_a_reveal: bool) -> Sequence[Step]:
    """The last turn in a player's seat, whole or half played, with the bots' answers to it."""
    check_status(game)
    steps, seats = steps_of(club, game), seats_of(club, game)
    first = _start_of_last_turn(steps, {seat.number for seat in seats if not seat.bot})
    if first is None:
        raise PbemError(f"No player has a turn to take back in game {game.id}.")
    kept, undone = steps[:first], steps[first:]
    if not past_a_reveal and (reveal := next((step for step in undone if step.reveal), None)):
        raise PbemError(
            f"That would take back step {reveal.number + 1}, whose draw or roll has been seen; "
            "give --past-reveal if the players agree to that."
        )
    rules, now = rules_of(game), position_of(game)
    position = Position.start(rules, read_options(rules, game.options).own, game.seats, game.seed)
    for step in kept:
        position, _ = position.play(step.seat, step.step)
    for step in undone:
        club.session.delete(step)
    for entry in club.session.exec(
        select(LogEntry).where(LogEntry.game_id == game.id, col(LogEntry.after) > first)
    ):
        entry.after = first
    game.steps, game.turn = first, 1 + sum(step.ends_turn for step in kept)
    written: list[JsonValue] = [{"seat": s.seat, "step": s.step, "secret": s.secret} for s in undone]
    log(club, game, "undo", seats[undone[0].seat], steps=written)
    for seat in seats:
        seat.prompt += 1
        seat.to_move = False  # so that each turn which is due gets a fresh clock
        seat.steps_shown = min(seat.steps_shown, first)
        seat.news_from = seat.news_from and min(seat.news_from, first)
    # Or the bot that played the turn would play it again at once.
    seats[undone[0].seat].auto, seats[undone[0].seat].missed = None, 0
    touch(club, game)
    tell_table(club, game, Timely(item="undone", seat=undone[0].seat))
    turns.advance(club, game, replace(now, state=position.state, steps=first))
    return undone


def _start_of_last_turn(steps: Sequence[Step], players: set[int]) -> int | None:
    first = next((step.number for step in reversed(steps) if step.seat in players), None)
    while first and steps[first - 1].seat == steps[first].seat and not steps[first - 1].ends_turn:
        first -= 1
    return first
