"""Sum up a player's games."""

from collections import Counter

from sqlmodel import col, select

from pbem.club.context import Context
from pbem.club.play.queries import position_of
from pbem.club.players import ratings
from pbem.games.missing import rules_or_stand_in
from pbem.notices.competitions import Career, Stats
from pbem.store.tables import Game, GameStatus, LogEntry, Player, Rating, Seat, Step


def stats_of(context: Context, player: Player, reader: Player) -> Stats:
    held = select(Game.rules, Game.status, Game.winners, Seat).join(Seat).where(Seat.player_id == player.id)
    rows = context.session.exec(held).all()
    finished = [
        (rules, seat.number in won) for rules, status, won, seat in rows if status == GameStatus.FINISHED
    ]
    careers = []
    for rules, games in sorted(Counter(rules for rules, _ in finished).items()):
        rating = context.session.get(Rating, (rules, player.id))
        careers.append(
            Career(
                title=rules_or_stand_in(rules).title,
                games=games,
                wins=finished.count((rules, True)),
                rating=ratings.points(rating.mu) if rating else None,
            )
        )
    played, missed = _turns_played_and_missed(context, player)
    return Stats(
        name=player.name,
        careers=tuple(careers),
        turns=played + missed,
        turns_on_time=max(played - sum(seat.late_turns for *_, seat in rows), 0),
        head_to_head=None if reader is player else _head_to_head(context, reader, player),
    )


def _turns_played_and_missed(context: Context, player: Player) -> tuple[int, int]:
    """Count the player's turns, without those played in their seats before they came or after they left."""
    logged = select(LogEntry).join(Seat, col(Seat.game_id) == LogEntry.game_id)
    entries = context.session.exec(
        logged.where(Seat.player_id == player.id, Seat.number == LogEntry.seat)
    ).all()
    entries = sorted(entries, key=lambda each: each.id)
    came = {each.game_id: each for each in entries if each.kind == "replacement"}
    own = [each for each in entries if each.game_id not in came or each.id > came[each.game_id].id]
    left = {each.game_id: each.after for each in own if each.kind in ("resignation", "timeout")}
    ends = select(Step.game_id, Step.number).join(Seat, col(Seat.game_id) == Step.game_id)
    ends = ends.where(Seat.player_id == player.id, Seat.number == Step.seat, col(Step.ends_turn))
    played = sum(
        (came[game].after if game in came else 0) <= number < left.get(game, number + 1)
        for game, number in context.session.exec(ends.where(~col(Step.by_bot), ~col(Step.in_advance)))
    )
    return played, sum(each.kind in ("timeout", "caretaker") for each in own)


def _head_to_head(context: Context, reader: Player, player: Player) -> tuple[int, int, int]:
    mine = {seat.game_id: seat.number for seat in context.find(Seat, player_id=reader.id)}
    gaps = []
    for theirs in context.find(Seat, player_id=player.id):
        game = context.session.get(Game, theirs.game_id) if theirs.game_id in mine else None
        if game and game.status == GameStatus.FINISHED and (outcome := position_of(game).outcome):
            gaps.append(outcome.ranks[theirs.number] - outcome.ranks[mine[game.id]])
    return sum(gap > 0 for gap in gaps), gaps.count(0), sum(gap < 0 for gap in gaps)
