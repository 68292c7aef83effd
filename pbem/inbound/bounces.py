"""Act on a bounce. It is our fault unless it says that the address is dead or its mailbox is full."""

import textwrap

from pbem import codes
from pbem.club import delivery, outbox
from pbem.club.clocks.outages import installation
from pbem.club.context import Context
from pbem.club.notify import tell_operator
from pbem.club.players.accounts import proven_owner
from pbem.inbound.verdicts import Verdict, ignored
from pbem.mail.automated import BOUNCE
from pbem.mail.delivery_reports import Bounce, read_bounce
from pbem.mail.incoming import ParsedMessage
from pbem.mail.transports.failures import RejectionCause
from pbem.store.tables import OutboxEntry

_OUR_FAULTS = {
    RejectionCause.OUR_QUOTA: "our quota was used up",
    RejectionCause.OUR_SENDER: "our sender was not trusted",
    RejectionCause.OTHER: "something failed that pbem does not understand",
}
_PHONE_COLUMNS = 40
_ADVICE = "see pbem mail list --status ignored"


def handle_bounce(context: Context, message: ParsedMessage, operator: str | None) -> Verdict:
    # Only somebody who has seen a mail of ours knows its code, and can bounce it.
    entry = next(filter(None, (outbox.find_entry(context, each) for each in message.tickets[:10])), None)
    bounce, effect = read_bounce(message), None
    if bounce and entry and entry.sent_at:
        effect = _note_bounce(context, bounce, entry, operator)
    elif bounce and entry is None and any(proven_owner(context, each) for each in bounce.mentioned):
        effect = "it quotes no mail of ours"
        tell_operator(context, operator, f"A player's mail may have come back, but {effect}; {_ADVICE}.")
    return ignored(f"{BOUNCE}: {effect}" if effect else BOUNCE, entry.player_id if entry else None)


def _note_bounce(context: Context, bounce: Bounce, entry: OutboxEntry, operator: str | None) -> str:
    """Mark a dead address, or queue the mail again if the fault was ours. Return what was done."""
    notice = outbox.notice_in(entry)
    address = notice.address
    if fault := _OUR_FAULTS.get(bounce.cause):
        installation(context).bounced_at = context.now
        words = textwrap.fill(
            f"Mail {context.message_id} says: {codes.masked(bounce.words)}",
            _PHONE_COLUMNS,
            break_long_words=False,
            break_on_hyphens=False,
        )
        tell_operator(context, operator, f"Mail is coming back because {fault}; {_ADVICE}.", words)
        # A stranger's address may be forged, and their provider would hold a second mail against us.
        may_repeat = notice.name is not None or bounce.cause is RejectionCause.OUR_QUOTA
        is_queued = may_repeat and delivery.requeue(context, entry)
        return f"{fault}, so the mail is queued again" if is_queued else fault
    if bounce.cause is RejectionCause.NO_SUCH_ADDRESS and (
        not bounce.recipients or address in bounce.recipients
    ):
        if delivery.mark_bouncing(context, address):
            tell_operator(context, operator, f"{address} does not exist; see pbem player set-address.")
        return f"{address} does not exist"
    is_full = bounce.cause is RejectionCause.MAILBOX_FULL
    effect = f"the mailbox of {address} is full" if is_full else f"{address} forwards to a dead address"
    if delivery.tell_unreached(context, address, is_ours=False):
        tell_operator(context, operator, f"Mail is coming back because {effect}.")
    return effect
