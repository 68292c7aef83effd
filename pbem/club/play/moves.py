"""Change the position of a stored game, by a move, a resignation or a cancellation."""

from collections.abc import Sequence
from typing import Literal

from sqlmodel import col, select

from pbem.club.clocks import clock
from pbem.club.context import Context
from pbem.club.play import offers, watchers
from pbem.club.play.game_log import log
from pbem.club.play.queries import get_game, lacks_rules, position_of, touch
from pbem.club.players import experience, ratings
from pbem.club.players.accounts import get_player
from pbem.club.refusal import OrderRefused
from pbem.club.substitutes import vacancies
from pbem.games import conditionals
from pbem.games.bots import STRONGEST, wished_step
from pbem.games.position import Position
from pbem.games.tuples import without
from pbem.games.turns import EXACTLY, Attempt, Manner, Taken, attempt
from pbem.notices import ClubNews, Happened, Moved
from pbem.parsing.verbs import Verb
from pbem.store.tables import Auto, Competition, Game, GameStatus, Seat, Step

Mover = Literal["player", "operator", "bot", "conditional"]

_LONGEST_TURN = 100


def submit_move(
    context: Context,
    seat: Seat,
    texts: Sequence[str],
    expected_prompt: int,
    manner: Manner = EXACTLY,
    *,
    by: Mover = "player",
    answer_later: bool = False,
) -> Attempt:
    """Play steps for a seat, and then the conditional moves that answer them. Every move comes through here.

    Raise `OrderRefused` if the seat may not move at `expected_prompt`. A step that the rules forbid is in
    the result instead, since the steps before it may stand. A caller that has conditional moves of this
    seat to store first gives `answer_later`, and then calls `play_conditionals` itself.
    """
    check_move(context, seat, texts, expected_prompt, by)
    game = get_game(context, seat.game_id)
    position = position_of(game)
    result = attempt(position, seat.number, texts, manner)
    if result.taken:
        is_set_up = position.setup_part is not None
        _store_steps(context, game, seat, result.taken, by, is_set_up=is_set_up)
        if seat.wishes:  # Those that were skipped stay until the seat's first turn, whose mail names them.
            seat.wishes = _left_of(seat.wishes, result.steps) if is_set_up else []
        if by != "bot":
            context.tell_seat(seat, _moved(seat, texts, manner, result, by))
            seat.news_from = seat.steps_shown
            touch(context, game)
            _record_experience(context, seat, position, ends_turn=result.ends_turn)
        _move_on(context, game, seat, result, by)
    if not answer_later:
        play_conditionals(context, game)
    return result


def check_move(
    context: Context,
    seat: Seat,
    texts: Sequence[str],
    expected_prompt: int | None,
    by: Mover = "player",
    *,
    resigns: bool = False,
) -> None:
    """Raise `OrderRefused` unless the seat may act now. Without steps, it need not be the seat's turn."""
    game, played = get_game(context, seat.game_id), None
    if expected_prompt is not None and expected_prompt != seat.prompt:
        played = steps_answering(context, seat, expected_prompt)
    if texts and played and played[: len(texts)] == list(texts):
        raise OrderRefused("already_played")
    if game.ended_at or (seat.number in game.resigned and by != "bot"):
        raise OrderRefused("game_over")
    # Rules may stay missing for good, so a player can resign from such a pause.
    if game.status == GameStatus.PAUSED and not (resigns and lacks_rules(game)):
        raise OrderRefused("paused")
    if played is not None:
        raise OrderRefused("overtaken", choices=played)
    if texts and not seat.to_move:
        raise OrderRefused("not_your_turn")


def play_conditionals(context: Context, game: Game) -> None:
    """Play the answer that the seat to move has given in advance, which may call up the next one."""
    if seat := next((each for each in game.seat_rows if each.to_move and each.conditionals), None):
        result = submit_move(context, seat, seat.conditionals[0][:1], seat.prompt, by="conditional")
        if result.refusal:
            raise result.refusal


def _record_experience(context: Context, seat: Seat, position: Position, *, ends_turn: bool) -> None:
    if seat.player_id:
        player = get_player(context, seat.player_id)
        experience.record_move(player, position, seat.number, ends_turn=ends_turn)


def _left_of(wishes: Sequence[str], played: Sequence[str]) -> list[str]:
    left = tuple(wishes)
    for step in played:
        left = without(left, step) if step in left else left
    return list(left)


def _store_steps(
    context: Context, game: Game, seat: Seat, steps: Sequence[Taken], by: Mover, *, is_set_up: bool
) -> None:
    stands_in = by == "bot" and not seat.bot
    in_advance = stands_in and is_set_up and seat.auto not in (Auto.TURN, Auto.KEPT)
    if by == "operator":
        log(context, game, "operator_move", seat)
    context.session.add_all(
        Step(
            game_id=game.id,
            number=taken.position.steps - 1,
            seat=seat.number,
            turn=game.turn,
            prompt=seat.prompt,
            step=taken.step,
            secret=taken.played.secret,
            reveal=taken.played.reveal,
            ends_turn=taken.played.ends_turn,
            by_bot=stands_in and not in_advance,
            in_advance=in_advance,
            events=[event.model_dump(mode="json") for event in taken.played.events],
            played_at=context.now,
        )
        for taken in steps
    )


def _moved(seat: Seat, texts: Sequence[str], manner: Manner, result: Attempt, by: Mover) -> Moved:
    waiting = () if result.refusal else tuple(result.unplayed)
    return Moved(
        steps=tuple(result.steps),
        events=result.events_for(seat.number),
        ends_turn=result.ends_turn,
        by_operator=by == "operator",
        by_condition=by == "conditional",
        written=tuple(texts),
        later=(*waiting, Verb.HOLD) if waiting and manner.holds else waiting,
    )


def _move_on(context: Context, game: Game, seat: Seat, result: Attempt, by: Mover) -> None:
    """Bring the prompt, the clocks, the conditional moves and any offer up to date with the steps."""
    position, seats = result.taken[-1].position, game.seat_rows
    seat.prompt += 1
    for each in (each for each in seats if each.conditionals):
        each.conditionals = conditionals.after(each.conditionals, result.steps[0])
        if not each.conditionals and each is not seat:
            context.tell_seat(each, Happened(item="lines_dropped"))
    offers.note_steps(context, game, seat, has_reveal=any(taken.played.reveal for taken in result.taken))
    if result.ends_turn:
        clock.spend_reserve(context, seat)
        seat.turns_missed = seat.turns_missed if by == "bot" else 0
        seat.to_move = False  # A second turn in a row then gets a clock of its own.
        seat.auto = None if seat.auto == Auto.TURN else seat.auto
        # The next turn begins when somebody is newly to move, or when nobody is.
        if not position.to_move or not all(seats[number].to_move for number in position.to_move):
            game.turn += 1
            if position.to_move and not position.setup_part:
                watchers.tell(context, game, Happened(item="watched"))
    advance(context, game, position)


def leave_to_bot(context: Context, game: Game, seat: Seat, parts: set[str]) -> None:
    """Have a bot play this turn, or during the set-up these parts of it. An empty string means all."""
    position = position_of(game)
    left = parts | set((seat.auto or "").split())
    if not position.setup_part:
        seat.auto = Auto.TURN
        log(context, game, "auto", seat)  # How a set-up was chosen is the player's secret.
    elif "" in left or Auto.SETUP in left or left >= set(position.rules.setup_parts):
        seat.auto = Auto.SETUP
    else:
        seat.auto = " ".join(sorted(left))
    clock.spend_reserve(context, seat)
    seat.turns_missed = 0
    _record_experience(context, seat, position, ends_turn=True)
    context.tell_seat(seat, Happened(item="auto", about=seat.auto))
    seat.prompt += 1
    seat.news_from = seat.steps_shown
    advance(context, game, position)


def keep_wishes(seat: Seat, steps: Sequence[str]) -> None:
    """Store wishes for the set-up. They replace the earlier ones that begin with the same word."""
    verbs = {step.split()[0] for step in steps}
    seat.wishes = [*(step for step in seat.wishes if step.split()[0] not in verbs), *steps]


def act_on_wishes(context: Context, game: Game, seat: Seat) -> None:
    """Acknowledge a seat's new wishes, and set the bots' job going if one can be played."""
    position = position_of(game)
    if wished_step(position, seat.number, seat.wishes):
        clock.spend_reserve(context, seat)
    seat.turns_missed, seat.news_from = 0, seat.steps_shown
    context.tell_seat(seat, Happened(item="wished"))
    advance(context, game, position)


def resign(context: Context, game: Game, seat: Seat, *, on_time: bool = False) -> None:
    position = position_of(game).resign(seat.number, on_time=on_time)
    log(context, game, "timeout" if on_time else "resignation", seat)
    context.tell_seat(seat, ClubNews(item="timed_out") if on_time else Happened(item="resigned"))
    seat.prompt += 1
    seat.bot, seat.auto, seat.wishes = STRONGEST, None, []
    offers.overtake(context, game)
    advance(context, game, position)


def cancel(context: Context, game: Game, by: Literal["operator", "timeout"]) -> None:
    log(context, game, "cancellation", by=by)
    advance(context, game, position_of(game).cancel(by))


def steps_answering(context: Context, seat: Seat, prompt: int) -> list[str]:
    """Return the steps that the seat played at a prompt, if that was recently."""
    recent = select(Step).where(Step.game_id == seat.game_id).order_by(col(Step.number).desc())
    steps = context.session.exec(recent.limit(_LONGEST_TURN)).all()
    return [step.step for step in reversed(steps) if (step.seat, step.prompt) == (seat.number, prompt)]


def advance(context: Context, game: Game, position: Position) -> None:
    """Store the position. Then end the game, or set each seat's clock or bot going, and tell the players."""
    game.state, game.steps = position.state.model_dump_json(), position.steps
    game.resigned, game.timed_out = list(position.resigned), list(position.timed_out)
    to_move, part = position.to_move, position.setup_part
    if not to_move:
        outcome, game.cancelled_by = position.outcome, position.cancelled_by
        game.draw_agreed = position.draw_agreed
        game.status = GameStatus.FINISHED if outcome else GameStatus.CANCELLED
        game.ended_at, game.idle_at = context.now, None
        game.winners = list(outcome.winners if outcome else ())
        offers.overtake(context, game)
        vacancies.close(context, game)
        ratings.rate(context, game, position)
        if game.competition_id:
            context.session.get_one(Competition, game.competition_id).due_at = context.now
        watchers.tell(context, game, Happened(item="finished"))
    for seat in game.seat_rows:
        was_awaited, seat.to_move = seat.awaits_player, seat.number in to_move
        if not part and seat.auto not in (Auto.TURN, Auto.KEPT):
            seat.auto = None
        by_bot = seat.bot or {*(seat.auto or "").split()} & {*Auto, part}
        # The bots' job plays wishes too, so that not even the order of steps tells them from `auto`.
        is_played_for = by_bot or wished_step(position, seat.number, seat.wishes)
        is_due = seat.to_move and is_played_for and game.status == GameStatus.ACTIVE
        seat.bot_due_at = context.now if is_due else None
        if not to_move:
            seat.conditionals = []
            context.tell_seat(seat, Happened(item="finished"))
        if is_played_for or not seat.to_move:
            clock.stop(seat)
        elif not was_awaited:
            seat.prompt += 1
            clock.reset(context, game, seat)
            context.tell_seat(seat, Happened(item="your_turn"))
