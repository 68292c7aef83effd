"""Playing in a game and giving it up: all that changes a position."""

from collections.abc import Sequence
from typing import Literal

from sqlmodel import col, select

from pbem.club.clocks import clock
from pbem.club.context import Context
from pbem.club.play import offers, watchers
from pbem.club.play.game_log import log
from pbem.club.play.queries import position_of, rules_of, seats_of, touch
from pbem.club.players import ratings
from pbem.games import conditionals
from pbem.games.bots import STRONGEST
from pbem.games.position import Position
from pbem.games.turns import EXACTLY, Attempt, Manner, attempt
from pbem.notices import Announced, Happened, Moved
from pbem.parsing.verbs import Verb
from pbem.store.tables import Auto, Game, GameStatus, Seat, Step

_LONGEST_TURN = 100


def play(
    context: Context,
    game: Game,
    seat: Seat,
    texts: Sequence[str],
    manner: Manner = EXACTLY,
    *,
    in_reply_to: str | None = None,
    by_operator: bool = False,
    by_bot: bool = False,
    by_condition: bool = False,
) -> Attempt:
    """Store those of the steps that stand, and tell whoever should know."""
    result = attempt(position_of(game), seat.number, texts, manner)
    if not result.taken:
        return result
    last = result.taken[-1]
    if by_operator:
        log(context, game, "operator_move", seat)
    for taken in result.taken:
        played = taken.played
        step = Step(
            game_id=game.id,
            number=taken.position.steps - 1,
            seat=seat.number,
            turn=game.turn,
            prompt=seat.prompt,
            step=taken.step,
            secret=played.secret,
            reveal=played.reveal,
            ends_turn=played.ends_turn,
            by_bot=by_bot and not seat.bot,
            events=[event.model_dump(mode="json") for event in played.events],
            played_at=context.now,
        )
        context.add(step)
    if not (seat.bot or by_bot):
        waiting = () if result.refusal else tuple(result.unplayed)
        moved = Moved(
            steps=tuple(result.steps),
            events=result.events_for(seat.number),
            ends_turn=last.played.ends_turn,
            by_operator=by_operator,
            by_condition=by_condition,
            written=tuple(texts),
            later=(*waiting, Verb.HOLD) if waiting and manner.holds else waiting,
        )
        context.tell_seat(seat, moved, in_reply_to)
        seat.news_from = seat.steps_shown
        touch(context, game)
    seat.prompt += 1
    if last.played.ends_turn:
        clock.spend_reserve(context, seat)
        seat.turns_missed = seat.turns_missed if by_bot else 0
        seat.to_move = False  # so that a second turn in a row gets a clock of its own
        if seat.auto == Auto.TURN:
            seat.auto = None
    _follow_lines(context, game, seat, result.steps[0])
    offers.note_steps(context, game, seat, has_reveal=any(taken.played.reveal for taken in result.taken))
    if last.played.ends_turn:
        _count_turn(context, game, last.position)
    advance(context, game, last.position)
    return result


def _count_turn(context: Context, game: Game, position: Position) -> None:
    """A seat has ended its turn. The next begins when somebody is newly to move, or nobody is."""
    to_move, seats = position.to_move, seats_of(context, game)
    if to_move and all(seats[number].to_move for number in to_move):
        return
    game.turn += 1
    if to_move and not position.setup_part:
        watchers.tell(context, game, Happened(item="watched"))


def play_conditionals(context: Context, game: Game) -> None:
    """Play the answers that were given in advance, of either seat, for as long as they match."""
    while seat := next(
        (each for each in seats_of(context, game) if each.to_move and each.conditionals), None
    ):
        if refusal := play(context, game, seat, seat.conditionals[0][:1], by_condition=True).refusal:
            raise refusal


def _follow_lines(context: Context, game: Game, mover: Seat, step: str) -> None:
    for seat in seats_of(context, game) if rules_of(game).allows_conditionals else ():
        if seat.conditionals:
            seat.conditionals = conditionals.after(seat.conditionals, step)
            if not seat.conditionals and seat is not mover:
                context.tell_seat(seat, Happened(item="lines_dropped"))


def leave_to_bot(
    context: Context, game: Game, seat: Seat, parts: set[str], in_reply_to: str | None = None
) -> None:
    """These parts of the set-up, or with a blank all of it, or once that is over this turn."""
    position = position_of(game)
    left = parts | set((seat.auto or "").split())
    if not position.setup_part:
        seat.auto = Auto.TURN
    elif "" in left or Auto.SETUP in left or left >= set(position.rules.setup_parts):
        seat.auto = Auto.SETUP
    else:
        seat.auto = " ".join(sorted(left))
    log(context, game, "auto", seat)
    clock.spend_reserve(context, seat)
    seat.turns_missed = 0
    context.tell_seat(seat, Happened(item="auto", about=seat.auto), in_reply_to)
    seat.prompt += 1
    seat.news_from = seat.steps_shown
    advance(context, game, position)


def resign(
    context: Context, game: Game, seat: Seat, in_reply_to: str | None = None, *, on_time: bool = False
) -> None:
    position = position_of(game).resign(seat.number, on_time=on_time)
    log(context, game, "timeout" if on_time else "resignation", seat)
    context.tell_seat(
        seat, Announced(item="timed_out") if on_time else Happened(item="resigned"), in_reply_to
    )
    seat.prompt += 1
    seat.bot, seat.auto = STRONGEST, None
    offers.overtake(context, game)
    advance(context, game, position)


def cancel(context: Context, game: Game, by: Literal["operator", "timeout"]) -> None:
    log(context, game, "cancellation", by=by)
    advance(context, game, position_of(game).cancel(by))


def steps_answering(context: Context, seat: Seat, prompt: int) -> list[str]:
    """What the seat played at a prompt, if that was lately."""
    recent = select(Step).where(Step.game_id == seat.game_id).order_by(col(Step.number).desc())
    steps = context.session.exec(recent.limit(_LONGEST_TURN)).all()
    return [step.step for step in reversed(steps) if (step.seat, step.prompt) == (seat.number, prompt)]


def advance(context: Context, game: Game, position: Position) -> None:
    """Store the position, and see to each seat's bot, clock and news."""
    game.state, game.steps = position.state.model_dump_json(), position.steps
    game.resigned, game.timed_out = list(position.resigned), list(position.timed_out)
    to_move, part = position.to_move, position.setup_part
    if not to_move:
        outcome, game.cancelled_by = position.outcome, position.cancelled_by
        game.draw_agreed = position.draw_agreed
        game.status = GameStatus.FINISHED if outcome else GameStatus.CANCELLED
        game.ended_at, game.idle_at, game.winners = (
            context.now,
            None,
            list(outcome.winners if outcome else ()),
        )
        offers.overtake(context, game)
        ratings.rate(context, game, position)
        watchers.tell(context, game, Happened(item="finished"))
    for seat in seats_of(context, game):
        was_to_move, seat.to_move = seat.to_move, seat.number in to_move
        if not part and seat.auto not in (Auto.TURN, Auto.KEPT):
            seat.auto = None
        by_bot = seat.bot or {*(seat.auto or "").split()} & {*Auto, part}
        seat.bot_due_at = (
            context.now if seat.to_move and by_bot and game.status == GameStatus.ACTIVE else None
        )
        if not to_move:
            seat.conditionals = []
            context.tell_seat(seat, Happened(item="finished"))
        if by_bot or not seat.to_move:
            clock.stop(seat)
        elif not was_to_move:
            seat.prompt += 1
            clock.reset(context, game, seat)
            context.tell_seat(seat, Happened(item="your_turn"))
