"""Manage the games that wait for their players: challenges, and open games that anybody may join."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal

from sqlmodel import col, select

from pbem.club.context import Context
from pbem.club.play.create import Holder, begin, holders_of
from pbem.club.play.queries import entrant_of, entrants_of, get_game, name_of, waiting_games
from pbem.club.players.accounts import addresses_of, get_player, is_blocked
from pbem.games import Chance
from pbem.notices import Invited, LobbyNews
from pbem.store.tables import Entrant, Game, GameStatus, Player

INVITATION_LIFE = timedelta(days=14)
_OPEN_LIFE = timedelta(days=30)


def open_game(context: Context, game: Game, host: Player) -> None:
    game.is_open, game.expires_at = True, context.now + _OPEN_LIFE
    context.add(Entrant(game_id=game.id, player_id=host.id, has_joined=True))


def challenge(
    context: Context, game: Game, host: Player, others: Sequence[tuple[Holder, str | None]]
) -> None:
    """Invite the others to a game. Each comes with the address that the host named them by, if any."""
    game.expires_at = context.now + INVITATION_LIFE
    game.is_rated &= not any(holder.bot for holder, _ in others)
    context.add(Entrant(game_id=game.id, player_id=host.id, has_joined=True))
    for (player_id, bot), by_address in others:
        entrant = Entrant(game_id=game.id, player_id=player_id, bot=bot, has_joined=bot is not None)
        if player_id is not None:
            entrant.by_address, entrant.remind_at = by_address, context.now + INVITATION_LIFE / 2
            context.tell(player_id, Invited(), game.id)
        context.add(entrant)
    _begin_if_full(context, game)


def join(context: Context, game: Game, player: Player) -> None:
    """Let the player into a waiting game, and begin it if it is full."""
    entrant = entrant_of(context, game, player.id)
    entrant = entrant or context.add(Entrant(game_id=game.id, player_id=player.id, has_joined=True))
    entrant.has_joined, entrant.remind_at = True, None
    if not _begin_if_full(context, game):
        host = entrants_of(context, game)[0]
        context.tell(host.player_id or 0, LobbyNews(event="joined", about=player.name), game.id)


def leave(context: Context, game: Game, entrant: Entrant) -> None:
    """Take an entrant out. That ends a challenge, but an open game waits while anybody is left in it."""
    others = [each for each in entrants_of(context, game) if each is not entrant]
    if not (game.is_open and others):
        call_off(context, game, "withdrawn" if entrant.has_joined else "declined", entrant)
        return
    context.tell(others[0].player_id or 0, LobbyNews(event="left", about=name_of(context, entrant)), game.id)
    context.delete(entrant)


def decline(context: Context, game: Game, entrant: Entrant) -> None:
    """Call a challenge off, but let the entrant take that back until the invitation would have expired."""
    entrant.may_accept_until = game.expires_at
    leave(context, game, entrant)


def decliner_of(context: Context, game: Game) -> Entrant | None:
    """Return the entrant whose decline called the game off, if they can still take it back."""
    entrants = entrants_of(context, game) if game.status == GameStatus.CANCELLED else []
    decliner = next(
        (e for e in entrants if e.may_accept_until and e.may_accept_until > context.arrival), None
    )
    people = (get_player(context, each.player_id) for each in entrants if each.player_id)
    return decliner if decliner and all(_is_reachable(context, each) for each in people) else None


def _is_reachable(context: Context, player: Player) -> bool:
    rows = addresses_of(context, player)
    return bool(rows) and player.stopped_at is None and not is_blocked(context, rows[0].address)


def reopen(game: Game, decliner: Entrant) -> None:
    """Let a declined challenge wait again until its old expiry."""
    game.status, game.ended_at, game.expires_at = GameStatus.WAITING, None, decliner.may_accept_until
    decliner.may_accept_until = None


def tell_of_reopening(context: Context, game: Game, player: Player) -> None:
    """Tell all who heard that the game was called off that this player has accepted after all."""
    for entrant in entrants_of(context, game):
        if (
            entrant.player_id not in (None, player.id)
            and get_player(context, entrant.player_id or 0).is_member
        ):
            context.tell(entrant.player_id or 0, LobbyNews(event="reopened", about=player.name), game.id)


def call_off(
    context: Context,
    game: Game,
    why: Literal["declined", "withdrawn", "expired", "bounced", "cancelled"],
    by: Entrant | None = None,
) -> None:
    """Cancel a waiting game, and tell its entrants.

    Those who were only invited asked for no mail, so they are not told of an expiry, and guests not at all.
    """
    game.status, game.ended_at, game.expires_at = GameStatus.CANCELLED, context.now, None
    for entrant in entrants_of(context, game):
        entrant.remind_at = None
        if entrant is by or entrant.player_id is None:
            continue
        is_member = get_player(context, entrant.player_id).is_member
        if entrant.has_joined or (is_member and why != "expired"):
            about = known_as(context, game, by, entrant.player_id) if by else ""
            context.tell(entrant.player_id, LobbyNews(event=why, about=about), game.id)


def known_as(context: Context, game: Game, entrant: Entrant, reader_id: int | None) -> str:
    """Return what a reader may call the entrant, or "" if they may not know. None reads as the operator."""
    if entrant.has_joined or entrant.by_address is None:
        return name_of(context, entrant)
    return entrant.by_address if reader_id in (None, entrants_of(context, game)[0].player_id) else ""


def leave_all(context: Context, player: Player) -> None:
    for game, entrant in waiting_games(context, player):
        leave(context, game, entrant)


def stop_mail(context: Context, player: Player) -> None:
    """Stop the player's mail, and leave their waiting games, which would otherwise begin unnoticed."""
    player.stopped_at = context.now
    leave_all(context, player)


def call_off_bounced_invitations(context: Context, guest: Player) -> None:
    """Call off a guest's games after a bounce, since the address was most likely mistyped."""
    for game, entrant in waiting_games(context, guest):
        call_off(context, game, "bounced", entrant)


def remind_next(context: Context) -> bool:
    """Send one invitation's only reminder. Return False if none is due."""
    entrant = context.session.exec(
        select(Entrant).where(col(Entrant.remind_at) <= context.now).limit(1)
    ).first()
    if entrant:
        entrant.remind_at, game = None, get_game(context, entrant.game_id)
        if game.expires_at and game.expires_at > context.now:
            context.tell(entrant.player_id or 0, Invited(is_reminder=True), game.id)
    return entrant is not None


def expired_games(context: Context, collected_at: datetime) -> Sequence[int]:
    return context.session.exec(select(Game.id).where(col(Game.expires_at) <= collected_at)).all()


def expire(context: Context, game: Game, collected_at: datetime) -> None:
    """Call off an expired game, unless it has begun since it was found."""
    if game.expires_at and game.expires_at <= collected_at:
        call_off(context, game, "expired")


def _begin_if_full(context: Context, game: Game) -> bool:
    """Begin the game if all have joined, and return whether it began.

    The seats are drawn by lot from the game's seed, except that in a rematch everybody moves up by one.
    """
    holders = [Holder(each.player_id, each.bot) for each in entrants_of(context, game) if each.has_joined]
    if len(holders) < game.seats:
        return False
    if game.rematch_of is None:
        holders = Chance(game.seed, "seats").shuffled(holders)
    else:
        before = holders_of(get_game(context, game.rematch_of))
        holders = [*before[1:], before[0]] if Counter(before) == Counter(holders) else holders
    begin(context, game, holders)
    return True
