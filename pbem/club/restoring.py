"""After a restore. Players hold mails from a future that is now gone, and none of them may play a move."""

from sqlmodel import col, delete, select, update

from pbem.club import caps, clocks, outbox
from pbem.club.club import Club
from pbem.club.games import entrants_of, seats_of, touch
from pbem.club.lobby import INVITATION_LIFE
from pbem.club.uptime import installation
from pbem.notices import Announced, Happened, Invited
from pbem.store.tables import (
    Game,
    GameStatus,
    Message,
    MessageStatus,
    News,
    Outbox,
    OutboxStatus,
    Ticket,
)

_UNDER_WAY = (GameStatus.WAITING, GameStatus.ACTIVE, GameStatus.PAUSED)


def start_over(club: Club) -> int:
    """Gives the number of games that go on."""
    session, server = club.session, installation(club)
    server.ticked_at = server.collected_at = server.disturbed_at = server.behind_until = None
    server.restored_at = club.now.replace(microsecond=0)  # IMAP counts seconds
    session.change_all(update(Ticket).values(retired=True))
    session.change_all(
        update(Message).where(col(Message.status) == MessageStatus.WAITING).values(started_at=None)
    )
    caps.reset_all_but_monthly(club)
    _drop_unsent_mail(club)
    games = session.all(select(Game).where(col(Game.status).in_(_UNDER_WAY)))
    for game in games:
        touch(club, game)
        if game.expires_at:
            _invite_again(club, game)
        for seat in seats_of(club, game):
            if seat.bot_due_at:
                seat.bot_due_at = club.now
            if not seat.bot:
                club.tell_seat(seat, Announced(item="restored"))
            if seat.awaits_player:
                clocks.wind(club, game, seat)
                club.tell_seat(seat, Happened(item="your_turn"))
    return len(games)


def _drop_unsent_mail(club: Club) -> None:
    """A result is told again, since nothing else would tell it."""
    unsent = club.session.find(Outbox, status=OutboxStatus.WAITING)
    results = {(e.player_id, e.game_id) for e in unsent if outbox.notice_in(e).kind == "result"}
    results |= {
        (n.player_id, n.game_id) for n in club.session.all(select(News)) if n.item["item"] == "finished"
    }
    for entry in unsent:
        outbox.drop(entry, "the club was restored from a backup")
    club.session.change_all(delete(News))
    for player_id, game_id in results:
        club.tell(player_id or 0, Happened(item="finished"), game_id)


def _invite_again(club: Club, game: Game) -> None:
    game.expires_at = max(game.expires_at or club.now, club.now + INVITATION_LIFE / 2)
    for entrant in entrants_of(club, game):
        if entrant.player_id and not entrant.has_joined:
            entrant.remind_at = None
            club.tell(entrant.player_id, Invited(), game.id)
