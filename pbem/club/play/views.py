"""Make boards and records. All that anybody learns of a game leaves through this module."""

from collections.abc import Iterable

from sqlmodel import col, select

from pbem.club.context import Context
from pbem.club.play import offers
from pbem.club.play.queries import (
    lacks_rules,
    name_of,
    names_in,
    position_after,
    position_of,
    require_rules,
    steps_of,
)
from pbem.club.players import experience
from pbem.club.players.accounts import get_player
from pbem.errors import PbemError
from pbem.games import Outcome
from pbem.games.chance import seed_hash
from pbem.games.records import Logged, Record, RecordedStep, ended_by
from pbem.notices import Board, Ending, Offered, Seen, Told
from pbem.store.tables import Auto, Game, GameStatus, LogEntry, Seat, Step

_MOST_EVENTS = 300  # This keeps a mail under the size at which Gmail clips it.


def board_for(
    context: Context,
    game: Game,
    seat: Seat | None,
    *,
    with_history: bool = False,
    news_from: int | None = None,
) -> Board:
    """Return the game as a seat sees it, or as a spectator does if `seat` is None.

    The news is normally what others have played since the seat's last move. With `news_from`, it is every
    step from that one on, the reader's own too.
    """
    position = position_of(game)
    number = seat.number if seat else None
    recent = steps_of(context, game, seat.news_from or 0) if seat else []
    seats = game.seat_rows
    news = [step for step in recent if step.seat != number or step.by_bot or step.in_advance]
    if news_from is not None:
        news = list(steps_of(context, game, news_from))
    history = _events(steps_of(context, game), number) if with_history else []
    ending = None
    if how := ended_by(position):
        outcome = position.outcome or Outcome(winners=(), ranks=())
        ending = Ending(
            outcome=outcome,
            scores=position.scores,
            ended_by=how,
            seed=game.seed,
            is_cancelled=not outcome.ranks,
            ratings=game.rating_changes,
        )
    is_paused = game.status == GameStatus.PAUSED
    is_playing = seat is not None and seat.number not in game.resigned and not is_paused
    playing = [each for each in seats if each.player_id and not each.bot and not ending]
    vacations = ((each.number, get_player(context, each.player_id or 0).away_until) for each in playing)
    view, legal = position.view(number), tuple(position.legal(number) if is_playing else ())
    reader = get_player(context, seat.player_id) if seat and seat.player_id else None
    topics = position.rules.topics(view) if legal else ()
    return Board(
        game=game.id,
        rules=game.rules,
        rules_version=game.rules_version,
        players=tuple(name_of(context, each) for each in seats),
        seat=number,
        view=view.model_dump(mode="json"),
        turn=game.turn,
        to_move=position.to_move,
        legal=legal,
        resigned=position.resigned,
        pace_seconds=game.pace_seconds,
        seed_hash=None if game.chance_chosen else seed_hash(game.seed),
        ending=ending,
        timeout=game.timeout,
        is_paused=is_paused,
        is_rated=game.is_rated,
        is_public=game.is_public,
        offer=_offered(context, game, seat) if seat else None,
        notes=tuple(seat.notes if seat else ()),
        lines=tuple(map(tuple, seat.conditionals if seat else ())),
        wishes=tuple(seat.wishes if seat else ()),
        timed_out=position.timed_out,
        kept=tuple(each.number for each in playing if each.auto == Auto.KEPT),
        away=tuple((each, until) for each, until in vacations if until),
        daily=tuple(
            each.number for each in playing if context.digest_of(get_player(context, each.player_id or 0))
        ),
        has_played=seat is not None and seat.news_from is not None,
        auto=seat.auto if seat else None,
        news=tuple(_events(news, number)[-_MOST_EVENTS:]),
        history=tuple(history[-_MOST_EVENTS:]),
        history_is_whole=len(history) <= _MOST_EVENTS,
        is_newcomer=reader is None or experience.is_newcomer(reader, position),
        new_topics=experience.new_topics(reader, game.rules, topics) if reader else (),
        has_rules=not lacks_rules(game),
    )


def earlier_board(context: Context, game: Game, seat: Seat, turn: int) -> Board:
    """Return the game as the seat saw it when that turn began. The news is the turn before."""
    steps = [step for step in steps_of(context, game) if step.turn < turn]
    position = position_after(game, steps)
    return board_for(context, game, seat).changed(
        view=position.view(seat.number).model_dump(mode="json"),
        turn=turn,
        to_move=position.to_move,
        legal=(),
        ending=None,
        offer=None,
        news=tuple(_events((step for step in steps if step.turn == turn - 1), seat.number)),
    )


def _offered(context: Context, game: Game, seat: Seat) -> Offered | None:
    if seat.bot or (offer := offers.open_offer(context, game)) is None:
        return None
    undone = [] if offer.back_to is None else steps_of(context, game, offer.back_to)
    return Offered(
        kind=offers.kind_of(offer),
        seat=offer.seat,
        waiting_for=tuple(offers.waiting_for(game, offer)),
        taken_back=tuple(_events(undone, seat.number)),
        seen=tuple(_seen(step) for step in undone if step.reveal),
    )


def _seen(step: Step) -> Seen:
    is_private = any(event.get("only_for") == [step.seat] for event in step.events)
    return Seen(seat=step.seat, step="" if step.secret else step.step, is_private=is_private)


def record_of(context: Context, game: Game) -> Record:
    """Return the game's record. While the game runs, its secret steps are left out."""
    if game.started_at is None:
        raise PbemError(f"Game {game.id} has not begun, so it has no record.")
    if game.status == GameStatus.FINISHED:  # Only the rules know its scores.
        require_rules(game)
    position = position_of(game)
    running = bool(position.to_move)
    # Loading whole rows would mostly be spent on their events, which a record does not have.
    played = select(Step.seat, Step.step, Step.secret).where(Step.game_id == game.id)
    steps = [
        RecordedStep(seat=seat, step=step)
        for seat, step, secret in context.session.exec(played.order_by(col(Step.number))).all()
        if not (running and secret)
    ]
    entries = context.find(LogEntry, game_id=game.id)
    log = [_logged(entry, hides_secrets=running) for entry in entries]
    record = Record.of(position, game.options, names_in(context, game), steps, log)
    record.status = game.status
    if running and game.chance_chosen:
        record.seed_hash = None  # A chosen seed may be easy to guess, and its hash would confirm a guess.
    return record


def _logged(entry: LogEntry, *, hides_secrets: bool) -> Logged:
    logged = Logged.model_validate(entry, from_attributes=True)
    if logged.kind == "replacement":
        logged.detail = {key: entry.detail[key] for key in ("before", "now")}
    if logged.kind == "undo":
        shown = [each for each in entry.detail["steps"] if not (hides_secrets and each["secret"])]
        logged.detail = {"steps": [{"seat": each["seat"], "step": each["step"]} for each in shown]}
        if any(each.get("reveal") for each in entry.detail["steps"]):
            logged.detail["past_reveal"] = True
    return logged


def _events(steps: Iterable[Step], seat: int | None) -> list[Told]:
    """Return the events of these steps that the seat, or a spectator, may see."""
    events = (
        Told.model_validate(event | {"bot_for": step.seat if step.by_bot else None})
        for step in steps
        for event in step.events
    )
    return [event for event in events if event.shown_to(seat)]
