"""Apply what the words around a move say to the request: the move stays sure, or becomes a question."""

from collections.abc import Sequence
from dataclasses import replace

from sqlmodel import col, select

from pbem.club.play.queries import get_game, lacks_rules, position_of, running_games
from pbem.orders.request import Request
from pbem.orders.result import doubt_about
from pbem.orders.select_game import select_games
from pbem.parsing import hedges
from pbem.parsing.normalize import plain
from pbem.parsing.prose.asides import Aside
from pbem.parsing.prose.doubts import may_be_signature
from pbem.parsing.prose.move_reader import MoveReader, Proposal
from pbem.parsing.prose.readings import Move
from pbem.parsing.prose.signatures import Role
from pbem.parsing.verbs import Order, Verb
from pbem.store.tables import Seat, Step

_RECENT_STEPS = 6


def reader_for(request: Request, game_id: int | None) -> MoveReader | None:
    """Return a reader of moves for the game, if the player is to move in it or it is being set up."""
    seat = request.seat_in(game_id)
    if seat is None or not (game := get_game(request.context, seat.game_id)).started_at:
        return None
    if lacks_rules(game) or not ((position := position_of(game)).setup_part or seat.to_move):
        return None
    return MoveReader(position, seat.number, lambda: _recent_steps(request, seat))


def weigh_moves(request: Request, asides: Sequence[Aside], *, is_answer: bool) -> tuple[Request, list[Aside]]:
    """Return the request with each doubted move marked or replaced, and the lines that changed one."""
    if not any(order.verb is Verb.STEP for order in request.orders):
        return request, []
    request = _with_preview_if_asked(request, asides)
    asking = _manners_in(asides).get(Verb.PREVIEW)
    used = [each for each in asides if each.text == asking]
    is_preview = any(order.verb is Verb.PREVIEW for order in request.orders)
    steps = [order for order in select_games(request)[0] if order.verb is Verb.STEP]
    written = [order for order in request.orders if order.verb is Verb.STEP]
    for game_id in () if is_preview else dict.fromkeys(order.game for order in steps):
        mine = [order for order, selected in zip(written, steps, strict=True) if selected.game == game_id]
        reader = reader_for(request, game_id)
        if reader and (proposal := _weigh(request, reader, mine, asides, is_answer)):
            request = _proposing(request, game_id, mine, proposal)
            used += [] if proposal.is_as_written else proposal.because_of
            if not is_answer:
                request = replace(request, orders=[o for o in request.orders if o.verb is not Verb.NO])
    return _with_manners_asked(request, asides), used


def guess_move(request: Request, talk: Sequence[Aside]) -> tuple[Request, Sequence[Aside], bool]:
    """Return the request with a move guessed from talk, the lines that hold it, and whether it is likely."""
    waiting = [] if request.game_id else running_games(request.context, request.player)
    games = [request.game_id] if request.game_id else [game.id for game, seat in waiting if seat.to_move]
    reader = reader_for(request, games[0]) if len(games) == 1 else None
    if reader is None or request.games_mentioned - {*games} or (proposal := reader.guess(talk)) is None:
        return request, (), False
    used = [each for each in talk if reader.names_anything(each)] or talk
    proposal = replace(proposal, because_of=used)
    return _proposing(request, games[0], [], proposal), used, proposal.moves[0].is_likely


def _weigh(
    request: Request, reader: MoveReader, steps: list[Order], asides: Sequence[Aside], is_answer: bool
) -> Proposal | None:
    texts, verbs = [order.text for order in steps], [order.verb for order in request.orders]
    if Verb.NO in verbs and not is_answer:
        cut = sum(order in steps for order in request.orders[: verbs.index(Verb.NO)])
        return reader.choose_after_no(texts[:cut], texts[cut:])
    proposal = reader.weigh(texts, asides, first_order=(first := request.orders.index(steps[0])))
    above = request.orders[first - 1] if first else None
    if proposal is None and above and above.verb is Verb.NOTE and _is_unfinished(above.text):
        return reader.choose_after_no([], texts)  # "Note to self, look at" may run on into the step.
    if proposal is None and request.is_cut_short:
        return replace(reader.choose_after_no([], texts), is_as_written=True)
    return proposal


def _is_unfinished(note: str) -> bool:
    return note.endswith(":") or hedges.dangles(plain(note))


def _proposing(request: Request, game_id: int | None, steps: list[Order], proposal: Proposal) -> Request:
    first, *others = proposal.moves
    kept = [order for order in request.orders if order not in steps]
    is_unchanged = list(first.texts) == [order.text for order in steps]
    texts = first.texts if is_unchanged else _as_shown(first)
    proposed = [Order(Verb.STEP, text, game_id, is_sure=False) for text in texts]
    lines = proposal.because_of
    shown = [] if proposal.is_as_written else [order.text for order in steps]
    doubt = doubt_about([each.text for each in lines] or shown).changed(
        others=tuple(_as_shown(move) for move in others),
        is_even=proposal.is_even,
        stands=proposal.is_as_written,
        is_guess=not proposal.is_as_written and (not lines or not is_unchanged),
        reason=proposal.reason,
        lines=tuple(each.digest for each in lines),
        signature=tuple(each.digest for each in lines if proposal.is_as_written and may_be_signature(each)),
    )
    return replace(request, orders=[*proposed, *kept], doubts={**request.doubts, game_id: doubt})


def _as_shown(move: Move) -> tuple[str, ...]:
    return move.steps if move.is_tried else move.texts


def _manners_in(asides: Sequence[Aside]) -> dict[Verb, str]:
    asked = ((hedges.manner_asked(plain(each.text)), each.text) for each in asides if each.role is Role.TALK)
    return {verb: text for verb, text in asked if verb}


def _with_preview_if_asked(request: Request, asides: Sequence[Aside]) -> Request:
    """Take "just a preview, please" at its word, since a preview changes nothing."""
    if Verb.PREVIEW in _manners_in(asides):
        return replace(request, orders=[*request.orders, Order(Verb.PREVIEW)])
    return request


def _with_manners_asked(request: Request, asides: Sequence[Aside]) -> Request:
    """Add a `hold` or an `auto` that talk seems to ask for, and have the move confirmed with it."""
    verbs = {order.verb for order in request.orders}
    asked = {verb: text for verb, text in _manners_in(asides).items() if verb not in verbs}
    if not asked:
        return request
    steps = [replace(order, is_sure=order.verb is not Verb.STEP) for order in request.orders]
    return replace(
        request, orders=[*steps, *map(Order, asked)], doubts={None: doubt_about([*asked.values()])}
    )


def _recent_steps(request: Request, seat: Seat) -> list[str]:
    """Return the last steps of the other seats that are no secret."""
    latest = select(Step).where(Step.game_id == seat.game_id).order_by(col(Step.number).desc())
    steps = request.context.session.exec(latest.limit(_RECENT_STEPS))
    return [step.step for step in steps if step.seat != seat.number and not step.secret]
