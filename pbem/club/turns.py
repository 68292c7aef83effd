"""Starting a game, playing in it and giving it up: all that changes a position."""

from collections.abc import Mapping, Sequence

from sqlmodel import col, select

from pbem.club import clocks
from pbem.club.club import Club
from pbem.club.games import position_of, seats_of
from pbem.club.players import player_named
from pbem.errors import PbemError
from pbem.games.bots import STRONGEST, find_bot, is_bot_name
from pbem.games.chance import new_seed, seed_from
from pbem.games.options import read_options
from pbem.games.position import Position
from pbem.games.records import LogKind
from pbem.games.rules import AnyRules
from pbem.games.turns import EXACTLY, Attempt, Manner, attempt
from pbem.notices import Happened, Moved
from pbem.orders.table import Verb
from pbem.store.tables import Game, GameStatus, LogEntry, Seat, Step

_LONGEST_TURN = 100
_THIS_TURN, _WHOLE_SETUP = "turn", "setup"


def start_game(
    club: Club, rules: AnyRules, names: Sequence[str], given: Mapping[str, str], seed_text: str | None = None
) -> Game:
    options = read_options(rules, given)
    seed = new_seed() if seed_text is None else seed_from(seed_text)
    position = Position.start(rules, options.own, len(names), seed)
    game = Game(
        rules=rules.name,
        rules_version=rules.version,
        options=options.given,
        pace_seconds=None if options.pace is None else round(options.pace.total_seconds()),
        seed=seed,
        chance_chosen=seed_text is not None or rules.fixes_chance(options.own),
        seats=len(names),
        state=position.state.model_dump_json(),
        created_at=club.now,
    )
    club.add(game)
    seated = set()
    for number, name in enumerate(names):
        seat = Seat(game_id=game.id, number=number)
        if is_bot_name(name):
            find_bot(rules, name)
            seat.bot = name.lower()
        else:
            seat.player_id = player_named(club, name).id
            if seat.player_id in seated:
                raise PbemError(f"{name} is named twice; a player holds one seat of a game.")
            seated.add(seat.player_id)
        club.tell_seat(club.add(seat), Happened(item="started"))
    _advance(club, game, position)
    return game


def play(
    club: Club,
    game: Game,
    seat: Seat,
    texts: Sequence[str],
    manner: Manner = EXACTLY,
    *,
    in_reply_to: str | None = None,
    by_operator: bool = False,
    by_bot: bool = False,
) -> Attempt:
    """Store those of the steps that stand, and tell whoever should know."""
    result = attempt(position_of(game), seat.number, texts, manner)
    if not result.taken:
        return result
    last = result.taken[-1]
    if by_operator:
        _log(club, game, seat, "operator_move")
    for taken in result.taken:
        played = taken.played
        step = Step(
            game_id=game.id,
            number=taken.position.steps - 1,
            seat=seat.number,
            prompt=seat.prompt,
            step=taken.step,
            secret=played.secret,
            reveal=played.reveal,
            ends_turn=played.ends_turn,
            by_bot=by_bot and not seat.bot,
            events=[event.model_dump(mode="json") for event in played.events],
            played_at=club.now,
        )
        club.session.add(step)
    if not (seat.bot or by_bot):
        waiting = () if result.refusal else tuple(result.unplayed)
        moved = Moved(
            steps=tuple(result.steps),
            events=result.events_for(seat.number),
            ends_turn=last.played.ends_turn,
            by_operator=by_operator,
            later=(*waiting, Verb.HOLD) if waiting and manner.holds else waiting,
        )
        club.tell_seat(seat, moved, in_reply_to)
        seat.news_from = seat.steps_shown
    seat.prompt += 1
    if last.played.ends_turn:
        game.turn += 1
        seat.to_move = False  # so that a second turn in a row gets a clock of its own
        if seat.auto == _THIS_TURN:
            seat.auto = None
    _advance(club, game, last.position)
    return result


def can_hand_over(game: Game, part: str) -> bool:
    position = position_of(game)
    return not part or (part in position.rules.setup_parts and position.setup_part is not None)


def hand_over(club: Club, game: Game, seat: Seat, part: str, in_reply_to: str | None = None) -> None:
    """To a bot: one `part` of the set-up, or else all of it, or once that is over this turn."""
    position = position_of(game)
    seat.auto = part or (_WHOLE_SETUP if position.setup_part else _THIS_TURN)
    _log(club, game, seat, "auto")
    club.tell_seat(seat, Happened(item="auto", about=seat.auto), in_reply_to)
    seat.prompt += 1
    seat.news_from = seat.steps_shown
    _advance(club, game, position)


def resign(club: Club, game: Game, seat: Seat, in_reply_to: str | None = None) -> None:
    position = position_of(game).resign(seat.number)
    _log(club, game, seat, "resignation")
    club.tell_seat(seat, Happened(item="resigned"), in_reply_to)
    seat.prompt += 1
    seat.to_move = False
    seat.bot = STRONGEST
    clocks.stop(seat)
    _advance(club, game, position)


def steps_answering(club: Club, seat: Seat, prompt: int) -> list[str]:
    """What the seat played at a prompt, if that was lately."""
    recent = select(Step).where(Step.game_id == seat.game_id).order_by(col(Step.number).desc())
    steps = club.session.exec(recent.limit(_LONGEST_TURN)).all()
    return [step.step for step in reversed(steps) if (step.seat, step.prompt) == (seat.number, prompt)]


def _log(club: Club, game: Game, seat: Seat, kind: LogKind) -> None:
    club.add(LogEntry(game_id=game.id, kind=kind, seat=seat.number, after=game.steps, logged_at=club.now))


def _advance(club: Club, game: Game, position: Position) -> None:
    game.state = position.state.model_dump_json()
    game.steps = position.steps
    game.resigned = list(position.resigned)
    to_move, part = position.to_move, position.setup_part
    if outcome := position.outcome:
        game.status, game.ended_at, game.winners = GameStatus.FINISHED, club.now, list(outcome.winners)
    for seat in seats_of(club, game):
        was_to_move, seat.to_move = seat.to_move, seat.number in to_move
        if seat.auto != _THIS_TURN and not part:
            seat.auto = None
        by_bot = seat.bot or (seat.auto and seat.auto in (_THIS_TURN, _WHOLE_SETUP, part))
        seat.bot_due_at = club.now if seat.to_move and by_bot else None
        if outcome:
            club.tell_seat(seat, Happened(item="finished"))
        if by_bot or not seat.to_move:
            clocks.stop(seat)
        elif not was_to_move:
            seat.prompt += 1
            clocks.wind(game, seat)
            club.tell_seat(seat, Happened(item="your_turn"))
