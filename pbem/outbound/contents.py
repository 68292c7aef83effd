"""What a notice to a player holds besides its news: its ticket, the board, and what was asked for."""

import json
from collections.abc import Sequence

from pbem import codes
from pbem.club.context import Context
from pbem.club.play import offers, overviews, watchers
from pbem.club.play.queries import get_game, is_invited, may_know, seat_of
from pbem.club.play.views import board_for, record_of
from pbem.club.players.accounts import addresses_of
from pbem.notices import Asked, Board, Confirm, Item, Kind, Listed, Moved, Notice, Previewed, Refused
from pbem.store.tables import Game, Player, Seat, Ticket


def addressed(
    context: Context, notice: Notice, player: Player, game_id: int | None, seat: Seat | None
) -> Notice:
    question = next((item for item in notice.items if isinstance(item, Confirm)), None)
    ticket = Ticket(
        code=notice.code,
        player_id=player.id,
        confirmation_id=question.confirmation if question else None,
        issued_at=context.now,
    )
    if question and question.new_address:  # whoever reads it may be a stranger
        context.add(ticket)
        return notice.changed(kind="confirmation", address=question.new_address, name="", is_guest=True)
    if game_id and (seat or may_know(context, game_id, player.id)):
        notice = _with_game(context, notice, ticket, get_game(context, game_id), seat)
    context.add(ticket)
    return _with_lists(context, notice, player).changed(
        kind=_kind(notice.items, notice.board),
        address=addresses_of(context, player)[0].address,
        name=player.name,
        zone=player.zone,
        is_guest=player.is_guest,
        text_only=player.text_only,
        unsubscribe_code=player.unsubscribe_code,
    )


def _with_game(context: Context, notice: Notice, ticket: Ticket, game: Game, seat: Seat | None) -> Notice:
    """A mail that asks for a `yes` of its own shows no offer and is no invitation."""
    ticket.game_id, is_question = game.id, ticket.confirmation_id is not None
    if game.started_at is None:
        ticket.is_invitation = not is_question and is_invited(context, game.id, ticket.player_id)
        return notice.changed(waiting=overviews.describe_waiting(context, game, ticket.player_id))
    topics = {item.item for item in notice.items}
    watcher = None if seat else watchers.watcher_of(context, game.id, ticket.player_id)
    # Answers that were given in advance make sense only between the steps that they answer.
    has_answers = any(isinstance(item, Moved) and item.by_condition for item in notice.items)
    reader = seat or watcher
    news_from = reader.steps_shown if reader and (watcher or has_answers) else None
    board = board_for(context, game, seat, with_history="history" in topics, news_from=news_from)
    if reader:
        reader.steps_shown = game.steps
    if seat and has_answers:
        seat.news_from = game.steps
    if isinstance(preview := notice.items[0], Previewed):
        board = board.changed(view=preview.view, legal=(), news=(), offer=None)
    if is_question:
        board = board.changed(offer=None)
    if seat:
        offer = offers.open_offer(context, game) if board.offer else None
        ticket.prompt, ticket.offer_id = seat.prompt, offer.id if offer else None
    record = (
        json.dumps(record_of(context, game).model_dump()) + "\n" if topics & {"record", "finished"} else None
    )
    return notice.changed(board=board, record=record)


def _with_lists(context: Context, notice: Notice, player: Player) -> Notice:
    topics = {item.item for item in notice.items}
    games = overviews.games_listed(context, player) if topics & {"games", "reminder"} else []
    if "games" in topics:
        games[: overviews.MOST_LISTED] = [
            _with_ticket(context, e, player) for e in games[: overviews.MOST_LISTED]
        ]
    tables = [item.rules for item in notice.items if isinstance(item, Asked) and item.item == "standings"]
    return notice.changed(
        games=tuple(games),
        other_games=overviews.other_games(context, player) if "games" in topics else None,
        lobby=overviews.lobby_for(context, player) if "lobby" in topics else None,
        standings=tuple(overviews.standings_for(context, player, rules) for rules in tables),
        account=overviews.account_of(context, player) if "account" in topics else None,
    )


def _with_ticket(context: Context, listed: Listed, player: Player) -> Listed:
    seat = seat_of(context, listed.game, player.id)
    if seat is None or not listed.my_turn:
        return listed
    ticket = Ticket(
        code=codes.new_code(),
        player_id=player.id,
        game_id=listed.game,
        prompt=seat.prompt,
        issued_at=context.now,
    )
    return listed.changed(ticket=context.add(ticket).code)


def _kind(items: Sequence[Item], board: Board | None) -> Kind:
    has = {item.item for item in items}
    to_move = bool(board and board.legal)
    # "Thanks!" is a fault only where a move was wanted.
    refused = any(isinstance(item, Refused) and (to_move or item.cause != "no_order") for item in items)
    fits: dict[Kind, object] = {
        "confirmation": "confirm" in has,
        "invitation": "invited" in has,
        "result": "finished" in has,
        "refusal": refused,
        "reminder": "reminder" in has,
        "turn": to_move and has & {"your_turn", "moved", "auto"},
        "receipt": has & {"moved", "auto", "resigned"},
    }
    return next((kind for kind, fit in fits.items() if fit), "info")
