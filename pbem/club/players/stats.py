"""Sum up a player's games."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from sqlmodel import col, select

from pbem.club.context import Context
from pbem.club.play.queries import position_of
from pbem.club.players import ratings
from pbem.games.missing import rules_or_stand_in
from pbem.games.position import VOID
from pbem.notices.competitions import Career, Stats
from pbem.store.tables import Game, GameStatus, LogEntry, Player, Rating, Seat, Step

_OUT_AND_IN = ("resignation", "timeout", "reopening")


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
    logged = select(LogEntry, Game.cancelled_by).join(Game).join(Seat)
    rows = context.session.exec(logged.where(Seat.player_id == player.id, Seat.number == LogEntry.seat)).all()
    entries: dict[int, list[LogEntry]] = defaultdict(list)
    for entry, _ in sorted(rows, key=lambda row: row[0].id):
        entries[entry.game_id].append(entry)
    ends = select(Step.game_id, Step.number).join(Seat, col(Seat.game_id) == Step.game_id)
    ends = ends.where(Seat.player_id == player.id, Seat.number == Step.seat, col(Step.ends_turn))
    played = sum(
        _was_present(entries[game], number)
        for game, number in context.session.exec(ends.where(~col(Step.by_bot), ~col(Step.in_advance)))
    )
    voided = {entry.game_id for entry, cancelled_by in rows if cancelled_by == VOID}
    return played, sum(_turns_missed(entries[game]) for game in entries.keys() - voided)


def _was_present(entries: Sequence[LogEntry], step: int) -> bool:
    """Return whether a seat's present holder played it at this step, going by the seat's log."""
    if any(each.kind == "replacement" and each.after > step for each in entries):
        return False
    changes = [each.kind for each in entries if each.after <= step and each.kind in _OUT_AND_IN]
    return not changes or changes[-1] == "reopening"


def _turns_missed(entries: Sequence[LogEntry]) -> int:
    """Count the turns that a seat's present holder missed. A timeout that was taken back is none."""
    missed, is_timed_out = 0, False
    for entry in entries:
        missed = 0 if entry.kind == "replacement" else missed + (entry.kind == "caretaker")
        is_timed_out = entry.kind == "timeout" if entry.kind in _OUT_AND_IN else is_timed_out
    return missed + is_timed_out


def _head_to_head(context: Context, reader: Player, player: Player) -> tuple[int, int, int]:
    mine = {seat.game_id: seat.number for seat in context.find(Seat, player_id=reader.id)}
    gaps = []
    for theirs in context.find(Seat, player_id=player.id):
        game = context.session.get(Game, theirs.game_id) if theirs.game_id in mine else None
        if game and game.status == GameStatus.FINISHED and (outcome := position_of(game).outcome):
            gaps.append(outcome.ranks[theirs.number] - outcome.ranks[mine[game.id]])
    return sum(gap > 0 for gap in gaps), gaps.count(0), sum(gap < 0 for gap in gaps)
