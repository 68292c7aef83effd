"""The little that a bounce may do: mark a bouncing address, or queue a mail again."""

from pbem.club import deliveries, outbox
from pbem.club.club import Club
from pbem.club.telling import tell_operator
from pbem.commands.verdicts import Verdict
from pbem.mail.bounces import read_bounce
from pbem.mail.letter import Letter
from pbem.mail.machines import BOUNCE
from pbem.mail.transport import Cause
from pbem.store.tables import MessageStatus, Outbox

_OUR_FAULTS = {Cause.OUR_QUOTA: "our quota was used up", Cause.OUR_SENDER: "our sender was not trusted"}


def note_bounce(club: Club, letter: Letter, operator: str | None) -> Verdict:
    """Only somebody who has seen a mail of ours can bounce it."""
    entry = next(filter(None, (outbox.entry_with(club, code) for code in letter.tickets[:10])), None)
    effect = _effect(club, letter, entry, operator) if entry else None
    reason = f"{BOUNCE}: {effect}" if effect else BOUNCE
    return Verdict(MessageStatus.IGNORED, reason, entry.player_id if entry else None)


def _effect(club: Club, letter: Letter, entry: Outbox, operator: str | None) -> str | None:
    if entry.sent_at is None or (bounce := read_bounce(letter)) is None:
        return None
    address = outbox.notice_in(entry).address
    if fault := _OUR_FAULTS.get(bounce.cause):
        summary = f"Mail is coming back because {fault}; see pbem mail list --status ignored."
        tell_operator(club, operator, summary)
        return f"{fault}, so the mail is queued again" if deliveries.requeue(club, entry) else fault
    if bounce.cause is Cause.NO_SUCH_ADDRESS and (not bounce.recipients or address in bounce.recipients):
        deliveries.mark_bouncing(club, address)
        return f"{address} does not exist"
    return f"the mail to {address} was not delivered"
