"""Messages that no person wrote: bounces, auto-replies, and those that an Unsubscribe button sends."""

from pbem import codes
from pbem.club import delivery, outbox, tickets
from pbem.club.context import Context
from pbem.club.notify import tell_operator
from pbem.club.play.lobby import stop_mail
from pbem.club.players.accounts import player_with_unsubscribe_code
from pbem.inbound.verdicts import Verdict, done, ignored
from pbem.mail.automated import BOUNCE, REACTION, machine_kind
from pbem.mail.delivery_reports import read_bounce
from pbem.mail.incoming import ParsedMessage
from pbem.mail.transports.failures import Cause
from pbem.notices import Happened
from pbem.settings import Settings
from pbem.store.tables import OutboxEntry

_OUR_FAULTS = {Cause.OUR_QUOTA: "our quota was used up", Cause.OUR_SENDER: "our sender was not trusted"}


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
    # Only somebody who has seen a mail of ours knows its code, and can bounce it.
    entry = next(filter(None, (outbox.find_entry(context, each) for each in message.tickets[:10])), None)
    effect = _note_bounce(context, message, entry, settings.operator) if entry else None
    return ignored(f"{BOUNCE}: {effect}" if effect else BOUNCE, entry.player_id if entry else None)


def _has_live_ticket(context: Context, message: ParsedMessage) -> bool:
    ticket = tickets.find_ticket(context, next(iter(message.tickets), None))
    return ticket is not None and tickets.is_live(context, ticket)


def _note_bounce(
    context: Context, message: ParsedMessage, entry: OutboxEntry, operator: str | None
) -> str | None:
    """Mark a dead address, or queue the mail again if the fault was ours. Return what was done."""
    if entry.sent_at is None or (bounce := read_bounce(message)) is None:
        return None
    address = outbox.notice_in(entry).address
    if fault := _OUR_FAULTS.get(bounce.cause):
        tell_operator(
            context, operator, f"Mail is coming back because {fault}; see pbem mail list --status ignored."
        )
        return f"{fault}, so the mail is queued again" if delivery.requeue(context, entry) else fault
    if bounce.cause is Cause.NO_SUCH_ADDRESS and (not bounce.recipients or address in bounce.recipients):
        delivery.mark_bouncing(context, address)
        return f"{address} does not exist"
    return f"the mail to {address} was not delivered"
