"""Handle the orders that make up a move: steps, `auto` and `resign`, with `hold` and `preview`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from pbem.club.play import moves
from pbem.club.play.queries import position_of
from pbem.club.refusal import OrderRefused
from pbem.games import Incomplete, Refusal, Wishes
from pbem.games.position import Position
from pbem.games.turns import EXACTLY, Attempt, Manner, TooManySteps, attempt
from pbem.i18n import N_
from pbem.notices import Begun, Previewed
from pbem.orders.registry import Authority, Change, Needs, OrderSpec, Phase, Plan
from pbem.orders.request import Request
from pbem.orders.result import Reply, refusal
from pbem.parsing.verbs import CHANGES_POSITION, MANNERS, Order, Verb
from pbem.parsing.vocabulary import Syntax
from pbem.store.tables import Game, Seat

_MoveSpec = partial(
    OrderSpec, needs=Needs.GAME, authority=Authority.GAME_TICKET, phase=Phase.MOVE, merges=True
)


@dataclass(frozen=True)
class _Move:
    """All that one request asks of one game's position."""

    orders: Sequence[Order]
    texts: list[str]
    parts: set[str]
    """The parts of the set-up that `auto` names. An empty string stands for all of them."""
    resigns: bool
    previews: bool
    manner: Manner
    wishes: Wishes | None = None
    """If the request has wishes for the set-up, `texts` are only those that are played at once."""


@_MoveSpec(Verb.STEP, None, syntax=Syntax(stands_alone=False))
@_MoveSpec(
    Verb.AUTO,
    "turn",
    summary=N_("%(order)s has a bot finish your turn, or all your part of a set-up."),
    details=N_(
        "The other players are told of a turn, but not of a set-up. In Samurai you can also send your own "
        "figures and hand in advance, as its rules explain."
    ),
    syntax=Syntax(endings=("setup", "set-up", "set up", "the rest")),
)
@_MoveSpec(
    Verb.RESIGN,
    "game",
    summary=N_("%(order)s gives the game up, at once."),
    details=N_("While two others remain, a bot takes your place."),
    syntax=Syntax(endings=("the game", "this game", "this one")),
)
def play(request: Request, order: Order) -> Plan:
    game, seat = request.game_and_seat(order)
    move, position = _move_in(request, game.id), position_of(game)
    words = [each.written for each in move.orders]
    try:
        move = move if request.is_exact else _with_wishes(move, position, seat)
        _check(request, game, seat, move)
    except Refusal as wrong_wish:
        return [refusal("rule", game.id, *words, detail=wrong_wish.wording)]
    except OrderRefused as error:
        raise OrderRefused(error.cause, words=words, choices=error.choices) from None
    trial = Attempt([])
    if move.texts:
        trial = attempt(position, seat.number, move.texts, replace(move.manner, is_trial=True))
    if trial.refusal:
        return _begun(game, seat, move) or _refusals(game, trial)
    if move.previews:
        return [_preview(game, seat, move, trial)]
    if move.wishes:
        return Change(partial(_apply, request, game, seat, move), orders=move.orders)
    # A question shows the steps as we understood them, unless the trial had to stop before a draw.
    shown, is_sure = move.texts if trial.unplayed else trial.steps, all(each.is_sure for each in move.orders)
    steps = [Order(Verb.STEP, step, game.id, is_sure) for step in shown]
    others = [each for each in dict.fromkeys(move.orders) if each.verb is not Verb.STEP]
    hold = [Order(Verb.HOLD)] if move.manner.holds else []
    return Change(partial(_apply, request, game, seat, move), orders=[*steps, *others, *hold])


@OrderSpec(
    Verb.HOLD,
    "turn",
    ("irrigate; hold",),
    N_("%(order)s plays the steps of the same mail, but leaves your turn open."),
    syntax=Syntax(endings=("it", "turn", "my turn", "the turn", "my turn open")),
    merges=True,
)
@OrderSpec(
    Verb.PREVIEW,
    "turn",
    ("preview a1",),
    N_("%(order)s shows what the steps of the same mail would do, and plays nothing."),
    N_("It stops before anything is drawn or rolled."),
    merges=True,
)
def require_steps(request: Request, order: Order) -> Plan:
    """Refuse these orders if they stand alone. Beside a move, `play` takes care of them."""
    if any(each.verb in CHANGES_POSITION for each in request.orders):
        return []
    return [refusal("needs_steps", request.game_id, *(o.verb for o in request.orders if o.verb in MANNERS))]


def _move_in(request: Request, game_id: int) -> _Move:
    orders = request.orders_for(game_id, *CHANGES_POSITION)
    parts = {order.text for order in orders if order.verb is Verb.AUTO}
    held = {order.game for order in request.orders if order.verb is Verb.HOLD}
    moved = {order.game for order in request.orders if order.verb in CHANGES_POSITION}
    # A `hold` that stands with no game's steps in particular is for all of them.
    holds = game_id in held or (bool(held) and held.isdisjoint(moved))
    manner = Manner(by_mail=not parts, holds=holds, claims=request.player.autoclaim)
    return _Move(
        orders,
        texts=[order.text for order in orders if order.verb is Verb.STEP],
        parts=parts,
        resigns=any(order.verb is Verb.RESIGN for order in orders),
        previews=any(order.verb is Verb.PREVIEW for order in request.orders),
        manner=EXACTLY if request.is_exact else manner,
    )


def _with_wishes(move: _Move, position: Position, seat: Seat) -> _Move:
    """Set apart the texts that the rules take for wishes."""
    if move.previews or move.manner.holds or not (move.texts and position.to_move and position.setup_part):
        return move
    if (wishes := position.rules.wishes(position.state, seat.number, move.texts)) is None:
        return move
    parts, left = move.parts - {""}, {"", *position.rules.setup_left(position.state)}
    # An `auto` for a part that is over is passed over like a wish that is taken, unless it stands alone.
    if ("" in move.parts or wishes.has_auto) and (wishes.part in left or not (wishes.steps or wishes.now)):
        parts.add(wishes.part)
    return replace(move, texts=list(wishes.now), parts=parts, wishes=wishes)


def _check(request: Request, game: Game, seat: Seat, move: _Move) -> None:
    """Refuse a move that comes at the wrong time, or whose orders do not go together."""
    verbs, position = {order.verb for order in move.orders}, position_of(game)
    # A preview changes nothing, and `auto` means the same all through a set-up, so any prompt will do.
    is_timeless = move.previews or (verbs == {Verb.AUTO} and position.setup_part is not None)
    is_timeless |= bool(move.wishes and move.wishes.is_timeless)
    moves.check_move(
        request.context,
        seat,
        move.texts,
        None if is_timeless else request.proof.prompts.get(game.id),
        resigns=move.resigns,
    )
    if request.proof.has_dead_ticket and not move.previews:
        raise OrderRefused("dead_ticket")
    if move.resigns and len(verbs) > 1:
        raise OrderRefused("two_moves")
    if (move.previews or move.manner.holds) and verbs != {Verb.STEP}:
        raise OrderRefused("needs_steps")
    if move.parts and not (seat.to_move or position.setup_part):
        raise OrderRefused("not_your_turn")
    if not move.parts <= {"", *position.rules.setup_left(position.state)}:
        raise OrderRefused("no_such_part")


def _preview(game: Game, seat: Seat, move: _Move, trial: Attempt) -> Reply:
    position = trial.taken[-1].position if trial.taken else position_of(game)
    preview = Previewed(
        prompt=seat.prompt,
        written=(*move.texts, *([Verb.HOLD] if move.manner.holds else [])),
        steps=tuple(trial.steps),
        unplayed=tuple(trial.unplayed[:1]),
        events=trial.events_for(seat.number),
        view=position.view(seat.number).model_dump(mode="json"),
    )
    return Reply(preview, game.id)


def _begun(game: Game, seat: Seat, move: _Move) -> list[Reply]:
    """Offer the ways to complete the last step, if it is only begun and all before it can be played."""
    position = position_of(game)
    before = attempt(position, seat.number, move.texts[:-1], Manner(is_trial=True))
    if before.refusal or before.unplayed or before.ends_turn or move.parts or move.wishes:
        return []
    position = before.taken[-1].position if before.taken else position
    half = attempt(position, seat.number, move.texts[-1:], Manner(is_trial=True)).refusal
    if not isinstance(half, Incomplete):
        return []
    begun = Begun(
        prompt=seat.prompt,
        steps=tuple(before.steps),
        start=half.start,
        manners=(Verb.HOLD,) * move.manner.holds + (Verb.PREVIEW,) * move.previews,
        detail=half.wording,
        view=position.view(seat.number).model_dump(mode="json"),
    )
    return [Reply(begun, game.id)]


def _apply(request: Request, game: Game, seat: Seat, move: _Move) -> list[Reply]:
    context, played = request.context, Attempt([])
    was_setting_up = position_of(game).setup_part is not None
    if move.wishes:
        moves.keep_wishes(seat, move.wishes.steps)
    if move.texts:
        prompt = seat.prompt if move.wishes else request.proof.prompts[game.id]
        has_conditions = bool(request.orders_for(game.id, Verb.IF))
        played = moves.submit_move(
            context, seat, move.texts, prompt, move.manner, answer_later=has_conditions
        )
    # The player's own steps may have finished what `auto` was meant for.
    is_unfinished = position_of(game).setup_part is not None if was_setting_up else not played.ends_turn
    if move.resigns:
        moves.resign(context, game, seat)
    elif move.parts and is_unfinished and not played.refusal:
        moves.leave_to_bot(context, game, seat, move.parts)
    if move.wishes and move.wishes.steps:
        moves.act_on_wishes(context, game, seat)
    return _refusals(game, played)


def _refusals(game: Game, result: Attempt) -> list[Reply]:
    if isinstance(result.refusal, TooManySteps):
        return [refusal("two_moves", game.id, *result.refused)]
    if result.refusal:
        return [
            refusal("rule", game.id, *result.refused, detail=result.refusal.wording, unplayed=result.unplayed)
        ]
    return []
