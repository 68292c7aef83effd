"""Add to a player's notice what it holds besides its news: a ticket, the board, and any lists."""

import json

from pbem import codes
from pbem.club.clocks import due_moves
from pbem.club.competitions.reports import part_played_by
from pbem.club.context import Context
from pbem.club.play import offers, overviews, watchers
from pbem.club.play.queries import get_game, is_invited, may_know, running_games, seat_of
from pbem.club.play.views import board_for, record_of
from pbem.club.players.accounts import addresses_of
from pbem.club.substitutes.vacancies import offered_to
from pbem.notices import Asked, Confirm, Listed, Moved, Notice, Previewed, Setting, mail_kind
from pbem.store.tables import Game, Player, Seat, Ticket


def complete_for_player(
    context: Context, notice: Notice, player: Player, game_id: int | None, seat: Seat | None
) -> Notice:
    """Issue the notice's ticket, and return the notice with its reader, its kind and its contents."""
    question = next((item for item in notice.items if isinstance(item, Confirm)), None)
    ticket = Ticket(
        code=notice.code,
        player_id=player.id,
        confirmation_id=question.confirmation if question else None,
        issued_at=context.now,
    )
    if question and question.new_address:  # Whoever reads this mail may be a stranger.
        context.session.add(ticket)
        return notice.changed(kind="confirmation", address=question.new_address, name="", is_guest=True)
    if game_id and (seat or may_know(context, game_id, player.id)):
        notice = _with_game(context, notice, ticket, get_game(context, game_id), seat)
    notice = _with_lists(context, notice.changed(kind=mail_kind(notice.items, notice.board)), player)
    ticket.listed = [each.ticket for each in notice.games if each.ticket] or None
    context.session.add(ticket)
    return addressed_to(context, notice, player)


def addressed_to(context: Context, notice: Notice, player: Player) -> Notice:
    """Return the notice with its reader, and with how they want their mail."""
    return notice.changed(
        address=addresses_of(context, player)[0].address,
        name=player.name,
        zone=context.zone_of(player),
        language=context.language_of(player),
        is_guest=player.is_guest,
        text_only=player.text_only,
        unsubscribe_code=player.unsubscribe_code,
    )


def _with_game(context: Context, notice: Notice, ticket: Ticket, game: Game, seat: Seat | None) -> Notice:
    """Add the game as the reader may see it, and tie the ticket to the game's prompt and open offer.

    A mail that asks for a confirmation shows no offer and is no invitation, so that `yes` has one meaning.
    """
    ticket.game_id, is_question = game.id, ticket.confirmation_id is not None
    if game.started_at is None:
        ticket.is_invitation = not is_question and is_invited(context, game.id, ticket.player_id)
        return notice.changed(waiting=overviews.describe_waiting(context, game, ticket.player_id))
    ticket.is_invitation = not (seat or is_question) and bool(offered_to(context, game, ticket.player_id))
    topics = {item.item for item in notice.items}
    watcher = None if seat else watchers.watcher_of(context, game.id, ticket.player_id)
    # Conditional moves make sense only between the steps that they answer, so all steps are shown.
    has_conditionals = any(isinstance(item, Moved) and item.by_condition for item in notice.items)
    reader = seat or watcher
    news_from = reader.steps_shown if reader and (watcher or has_conditionals) else None
    board = board_for(context, game, seat, with_history="history" in topics, news_from=news_from)
    board = board.changed(competition=part_played_by(context, game, ticket.player_id))
    if reader:
        reader.steps_shown = game.steps
    if seat and has_conditionals:
        seat.news_from = game.steps
    if isinstance(preview := notice.items[0], Previewed):
        board = board.changed(view=preview.view, legal=(), news=(), offer=None)
    if is_question:
        board = board.changed(offer=None)
    if seat:
        offer = offers.open_offer(context, game) if board.offer else None
        ticket.prompt, ticket.offer_id = seat.prompt, offer.id if offer else None
    has_record = topics & {"record", "finished"} and (board.has_rules or not board.ending)
    record = json.dumps(record_of(context, game).model_dump()) + "\n" if has_record else None
    return notice.changed(board=board, record=record)


def _with_lists(context: Context, notice: Notice, player: Player) -> Notice:
    """Add the lists that the notice's items call for."""
    topics = {item.item for item in notice.items}
    games = overviews.games_listed(context, player) if topics & {"games", "reminder"} else []
    if "games" in topics:
        games[: overviews.MOST_LISTED] = [
            _with_ticket(context, each, player) for each in games[: overviews.MOST_LISTED]
        ]
    tables = [item.rules for item in notice.items if isinstance(item, Asked) and item.item == "standings"]
    return notice.changed(
        games=tuple(games),
        other_games=overviews.other_games(context, player) if "games" in topics else None,
        lobby=overviews.lobby_for(context, player) if "lobby" in topics else None,
        standings=tuple(overviews.standings_for(context, player, rules) for rules in tables),
        account=overviews.account_of(context, player) if "account" in topics else None,
        also_waiting=_also_waiting(context, notice, player) if notice.kind == "receipt" else (),
        too_quick=_too_quick(context, notice, player) if context.digest_of(player) else (),
    )


def _also_waiting(context: Context, notice: Notice, player: Player) -> tuple[int, ...]:
    seats = due_moves.seats_to_move(context, player)
    return tuple(seat.game_id for seat in seats if seat.game_id != notice.game)


def _too_quick(context: Context, notice: Notice, player: Player) -> tuple[int, ...]:
    """Return the notice's game if it is too quick for a digest, or all such games if the digest is new."""
    games = [get_game(context, notice.game)] if notice.game else []
    if any(isinstance(item, Setting) and item.key == "digest" for item in notice.items):
        games = [game for game, _ in running_games(context, player)]
    return tuple(game.id for game in games if due_moves.is_too_quick_for_digest(game))


def _with_ticket(context: Context, listed: Listed, player: Player) -> Listed:
    """Give a listed game a ticket of its own if the player is to move in it."""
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
