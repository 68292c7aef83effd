"""Leave a mail server alone, for longer each time, after it has refused our whole account."""

import hashlib
from datetime import datetime, timedelta

from pbem import codes
from pbem.club.context import Context
from pbem.mail.transports.failures import AccountRefused, Trouble
from pbem.settings import Maildir, Sendmail, Server
from pbem.store.tables import AccountPause

INBOX, OUTBOX = "inbox", "outbox"

_MINUTE, _HOUR, _DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
_WAITS = {
    Trouble.RATE: (timedelta(seconds=1), _HOUR),
    Trouble.BUSY: (2 * _MINUTE, _HOUR),
    Trouble.LOGIN: (2 * _MINUTE, _HOUR),
    Trouble.LOGINS: (15 * _MINUTE, 2 * _HOUR),
    Trouble.FULL: (15 * _MINUTE, 2 * _HOUR),
    Trouble.BLOCKED: (15 * _MINUTE, 2 * _HOUR),
    Trouble.QUOTA: (_HOUR, 6 * _HOUR),  # Most quotas count the last 24 hours, so room comes bit by bit.
}
"""The first wait and the longest. Each refusal in a row doubles it."""
_UNREPORTED_RATES = 5

_Transport = Maildir | Sendmail | Server


def find(context: Context, setting: str) -> AccountPause | None:
    """Return the pause of the inbox or the outbox. It is kept after its wait, until an attempt succeeds."""
    return context.session.get(AccountPause, setting)


def paused_until(context: Context, setting: str, place: _Transport) -> datetime | None:
    """Return when the server may be tried again, or None if now. A changed login is tried at once."""
    pause = find(context, setting)
    return pause.until if pause and pause.until > context.now and pause.login_hash == _hash(place) else None


def record_refusal(context: Context, setting: str, place: _Transport, error: AccountRefused) -> AccountPause:
    """Begin or prolong the pause. Workers that meet the same refusal together prolong it only once."""
    pause = find(context, setting)
    if pause is None:
        pause = AccountPause(setting=setting, until=context.now)
        context.session.add(pause)
    if (pause.trouble, pause.login_hash) != (error.trouble, _hash(place)):
        pause.trouble, pause.login_hash, pause.until = error.trouble, _hash(place), context.now
        pause.refusals, pause.reported_at = 0, None
    if pause.until <= context.now:
        first, longest = _WAITS[error.trouble]
        pause.until = context.now + min(first * 2 ** min(pause.refusals, 20), longest)
        pause.refusals += 1
    pause.reason = codes.masked(str(error)).replace("\0", "")
    return pause


def is_worth_reporting(context: Context, pause: AccountPause) -> bool:
    """Return True at most once a day, and not for a rate that a few seconds' wait has always cured."""
    is_routine = pause.trouble == Trouble.RATE and pause.refusals <= _UNREPORTED_RATES
    return not is_routine and (pause.reported_at is None or context.now - pause.reported_at >= _DAY)


def record_success(context: Context, setting: str, place: _Transport) -> None:
    """End the pause, unless another worker has begun it while this attempt was under way."""
    if not paused_until(context, setting, place):
        end(context, setting)


def end(context: Context, *settings: str) -> None:
    for setting in settings:
        if pause := find(context, setting):
            context.delete(pause)


def _hash(place: _Transport) -> str:
    """Return a hash of the login that is too short to give the password away."""
    return hashlib.sha256(repr(vars(place)).encode(errors="replace")).hexdigest()[:3]
