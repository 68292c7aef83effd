"""Handle what no person wrote: bounces, auto-replies, and the mail that an Unsubscribe button sends."""

from pbem import codes
from pbem.club import tickets
from pbem.club.context import Context
from pbem.club.play.lobby import stop_mail
from pbem.club.players.accounts import player_with_unsubscribe_code
from pbem.inbound.bounces import handle_bounce
from pbem.inbound.verdicts import Verdict, done, ignored
from pbem.mail.automated import BOUNCE, REACTION, machine_kind
from pbem.mail.incoming import ParsedMessage
from pbem.notices import Happened
from pbem.settings import Settings


def handle_if_automated(context: Context, settings: Settings, message: ParsedMessage) -> Verdict | None:
    """Do the little that an automated message may cause. Return None if a person may have written it."""
    kind, code = machine_kind(message, settings.address), codes.unsubscribe_code(message.subject)
    # This comes first, since an iPhone's Unsubscribe button sends its mail as an auto-reply.
    if code and (player := player_with_unsubscribe_code(context, code)):
        if player.stopped_at is None:
            stop_mail(context, player)
            if kind is None:
                context.tell(player.id, Happened(item="mail_stopped"), is_reply=True)
        return done("unsubscribed")
    if kind != BOUNCE:
        return (
            ignored(kind) if kind and (kind == REACTION or not _has_live_ticket(context, message)) else None
        )
    return handle_bounce(context, message, settings.operator)


def _has_live_ticket(context: Context, message: ParsedMessage) -> bool:
    ticket = tickets.find_ticket(context, next(iter(message.tickets), None))
    return ticket is not None and tickets.is_live(context, ticket)
