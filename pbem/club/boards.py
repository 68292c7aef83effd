"""The one exit for what is known of a game: boards for seats and spectators, and records."""

from collections.abc import Iterable

from sqlmodel import col, select

from pbem.club.club import Club
from pbem.club.games import names_in, position_of, rules_of, running_games, seats_of, steps_of
from pbem.club.players import player_numbered
from pbem.games import Outcome
from pbem.games.chance import seed_hash
from pbem.games.records import Logged, Record, RecordedStep, ended_by
from pbem.notices import Board, Ending, Listed, Told
from pbem.store.tables import Auto, Game, GameStatus, LogEntry, Player, Seat, Step

_MOST_EVENTS = 300  # keeps a mail under the size at which Gmail clips it


def board_for(club: Club, game: Game, seat: Seat | None, *, with_history: bool = False) -> Board:
    position = position_of(game)
    number = seat.number if seat else None
    recent = steps_of(club, game, seat.news_from or 0) if seat else []
    news = [step for step in recent if step.seat != number or step.by_bot]
    history = _events(steps_of(club, game), number) if with_history else []
    ending = None
    if how := ended_by(position):
        outcome = position.outcome or Outcome(winners=(), ranks=())
        ending = Ending(
            outcome=outcome,
            scores=position.scores,
            ended_by=how,
            seed=game.seed,
            is_cancelled=not outcome.ranks,
        )
    is_paused = game.status == GameStatus.PAUSED
    is_playing = seat is not None and seat.number not in game.resigned and not is_paused
    playing = [each for each in seats_of(club, game) if each.player_id and not each.bot and not ending]
    vacations = ((each.number, player_numbered(club, each.player_id or 0).away_until) for each in playing)
    return Board(
        game=game.id,
        rules=game.rules,
        rules_version=game.rules_version,
        players=tuple(names_in(club, game)),
        seat=number,
        view=position.view(number).model_dump(mode="json"),
        turn=game.turn,
        to_move=position.to_move,
        legal=tuple(position.legal(number) if is_playing else ()),
        resigned=position.resigned,
        pace_seconds=game.pace_seconds,
        seed_hash=None if game.chance_chosen else seed_hash(game.seed),
        ending=ending,
        timeout=game.timeout,
        is_paused=is_paused,
        timed_out=position.timed_out,
        kept=tuple(each.number for each in playing if each.auto == Auto.KEPT),
        away=tuple((each, until) for each, until in vacations if until),
        has_played=seat is not None and seat.news_from is not None,
        auto=seat.auto if seat else None,
        news=tuple(_events(news, number)[-_MOST_EVENTS:]),
        history=tuple(history[-_MOST_EVENTS:]),
        history_is_whole=len(history) <= _MOST_EVENTS,
    )


def games_listed(club: Club, player: Player) -> list[Listed]:
    """Those that wait for the player first, the most pressing at the top."""
    listed = []
    for game, mine in running_games(club, player):
        names = names_in(club, game)
        others = [seat for seat in seats_of(club, game) if seat.number != mine.number]
        entry = Listed(
            game=game.id,
            title=rules_of(game).title,
            opponents=tuple(names[seat.number] for seat in others),
            waiting_for=tuple(names[seat.number] for seat in others if seat.to_move),
            my_turn=mine.to_move and game.status == GameStatus.ACTIVE,
            is_paused=game.status == GameStatus.PAUSED,
            deadline=mine.deadline,
        )
        listed.append(entry)
    return sorted(
        listed, key=lambda entry: (not entry.my_turn, not entry.deadline, entry.deadline or club.now)
    )


def record_of(club: Club, game: Game) -> Record:
    position = position_of(game)
    running = bool(position.to_move)
    steps = [
        RecordedStep(seat=s.seat, step=s.step) for s in steps_of(club, game) if not (running and s.secret)
    ]
    entries = club.session.exec(
        select(LogEntry).where(LogEntry.game_id == game.id).order_by(col(LogEntry.id))
    )
    log = [_logged(entry, hides_secrets=running) for entry in entries]
    record = Record.of(position, game.options, names_in(club, game), steps, log)
    record.status = game.status
    if running and game.chance_chosen:
        record.seed_hash = None  # a chosen seed may be easy to guess, and its hash would confirm the guess
    return record


def _logged(entry: LogEntry, *, hides_secrets: bool) -> Logged:
    logged = Logged.model_validate(entry, from_attributes=True)
    if logged.kind == "undo":
        shown = [each for each in entry.detail["steps"] if not (hides_secrets and each["secret"])]
        logged.detail = {"steps": [{"seat": each["seat"], "step": each["step"]} for each in shown]}
    return logged


def _events(steps: Iterable[Step], seat: int | None) -> list[Told]:
    events = (
        Told.model_validate(event | {"bot_for": step.seat if step.by_bot else None})
        for step in steps
        for event in step.events
    )
    return [event for event in events if event.shown_to(seat)]
