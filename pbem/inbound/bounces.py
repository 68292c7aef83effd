"""The little that a bounce may do: mark a bouncing address, or queue a mail again."""

from pbem.club import delivery, outbox
from pbem.club.context import Context
from pbem.club.notify import tell_operator
from pbem.inbound.verdicts import Verdict
from pbem.mail.automated import BOUNCE
from pbem.mail.delivery_reports import read_bounce
from pbem.mail.incoming import ParsedMessage
from pbem.mail.transports.failures import Cause
from pbem.store.tables import MessageStatus, OutboxEntry

_OUR_FAULTS = {Cause.OUR_QUOTA: "our quota was used up", Cause.OUR_SENDER: "our sender was not trusted"}


def note_bounce(context: Context, letter: ParsedMessage, operator: str | None) -> Verdict:
    """Only somebody who has seen a mail of ours can bounce it."""
    entry = next(filter(None, (outbox.find_entry(context, code) for code in letter.tickets[:10])), None)
    effect = _effect(context, letter, entry, operator) if entry else None
    reason = f"{BOUNCE}: {effect}" if effect else BOUNCE
    return Verdict(MessageStatus.IGNORED, reason, entry.player_id if entry else None)


def _effect(context: Context, letter: ParsedMessage, entry: OutboxEntry, operator: str | None) -> str | None:
    if entry.sent_at is None or (bounce := read_bounce(letter)) is None:
        return None
    address = outbox.notice_in(entry).address
    if fault := _OUR_FAULTS.get(bounce.cause):
        summary = f"Mail is coming back because {fault}; see pbem mail list --status ignored."
        tell_operator(context, operator, summary)
        return f"{fault}, so the mail is queued again" if delivery.requeue(context, entry) else fault
    if bounce.cause is Cause.NO_SUCH_ADDRESS and (not bounce.recipients or address in bounce.recipients):
        delivery.mark_bouncing(context, address)
        return f"{address} does not exist"
    return f"the mail to {address} was not delivered"
