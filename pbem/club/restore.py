"""Restart the club after a restore. Players hold mails from a lost future, and none may play a move."""

from sqlmodel import col, select, update

from pbem.club import account_pauses, outbox, rate_limits
from pbem.club.clocks import clock
from pbem.club.clocks.outages import installation
from pbem.club.context import Context
from pbem.club.correspondence.waiting_talk import is_waiting_talk
from pbem.club.play.lobby import INVITATION_LIFE
from pbem.club.play.queries import entrants_of, touch
from pbem.notices import ClubNews, Happened, Invited
from pbem.store.tables import (
    Confirmation,
    Game,
    Message,
    MessageStatus,
    News,
    OutboxEntry,
    OutboxStatus,
    Ticket,
)
from pbem.store.tables.games import UNFINISHED

_NEVER_REPEATED = ("competition_news", "announcement", "passed_on")


def restart_games(context: Context) -> int:
    """Retire every ticket, drop the unsent mail and ask for each due move afresh.

    Return the number of games that go on.
    """
    session, server = context.session, installation(context)
    server.ticked_at = server.collected_at = server.disturbed_at = server.behind_until = None
    server.moved_to = None
    server.restored_at = context.now.replace(microsecond=0)  # IMAP counts seconds.
    session.exec(update(Ticket).values(retired=True))
    session.exec(update(Confirmation).values(answered=True))  # The no to a held move may have been lost.
    session.exec(update(Message).where(col(Message.status) == MessageStatus.WAITING).values(started_at=None))
    rate_limits.reset_all_but_monthly(context)
    account_pauses.end(context, account_pauses.INBOX, account_pauses.OUTBOX)
    _drop_unsent_mail(context)
    games = session.exec(select(Game).where(col(Game.status).in_(UNFINISHED))).all()
    for game in games:
        touch(context, game)
        if game.expires_at:
            _invite_again(context, game)
        for seat in game.seat_rows:
            if seat.bot_due_at:
                seat.bot_due_at = context.now
            if not seat.bot:
                context.tell_seat(seat, ClubNews(item="restored"))
            if seat.awaits_player:
                clock.reset(context, game, seat)
                context.tell_seat(seat, Happened(item="your_turn"))
    return len(games)


def _drop_unsent_mail(context: Context) -> None:
    """Drop all unsent mail but what nothing repeats: results, news of events, and people's words."""
    unsent = context.find(OutboxEntry, status=OutboxStatus.WAITING)
    unsent = [entry for entry in unsent if outbox.notice_in(entry).items[0].item != "passed_on"]
    told = [(entry.player_id, part) for entry in unsent for part in outbox.notice_in(entry).told]
    results = {(player_id, part.game) for player_id, part in told if part.kind == "result"}
    results |= {
        (n.player_id, n.game_id)
        for n in context.session.exec(select(News)).all()
        if n.item["item"] == "finished"
    }
    kept = [(to, item) for to, part in told for item in part.items if item.item in _NEVER_REPEATED]
    for entry in unsent:
        outbox.drop(entry, "the club was restored from a backup")
    for news in context.session.exec(select(News)).all():
        is_talk = is_waiting_talk(context, news) or (news.held_at and news.item["item"] == "said")
        if not (is_talk or news.item["item"] in _NEVER_REPEATED):
            context.session.delete(news)
    for player_id, item in kept:
        context.tell(player_id or 0, item)
    for player_id, game_id in results:
        context.tell(player_id or 0, Happened(item="finished"), game_id)


def _invite_again(context: Context, game: Game) -> None:
    game.expires_at = max(game.expires_at or context.now, context.now + INVITATION_LIFE / 2)
    for entrant in entrants_of(context, game):
        if entrant.player_id and not entrant.has_joined:
            entrant.remind_at = None
            context.tell(entrant.player_id, Invited(), game.id)
