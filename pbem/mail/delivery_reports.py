"""Find out why a mail was refused, whether a server said so at once or sent a bounce later."""

import base64
import email
import re
from contextlib import suppress
from dataclasses import dataclass

from flufl.bounce import scan_message

from pbem.i18n import in_every_language
from pbem.mail.incoming import ParsedMessage
from pbem.mail.mime import OverLimit, Part
from pbem.mail.transports.failures import RejectionCause
from pbem.notices import MARKER

_MOST_READ = 32 * 1024
_STATUS_TYPES = ("message/delivery-status", "message/global-delivery-status")
_STATUS = re.compile(r"(?<![\d.])[45]\.[0-7]\.\d{1,3}(?![\d.]*\d)")
_DEAD = {"5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.1.351", "5.2.1", "5.4.4", "5.4.310"}
OUR_QUOTA = re.compile(
    r"(?<![\d.])5\.(?:4\.5|1\.90|7\.23[236])\b"
    r"|daily (?:user |smtp )?(?:sending|message|relay) (?:quota|limit)"
    r"|reached a limit for sending|SubmissionQuotaExceeded|OutboundSpamException"
    r"|sending (?:quota|limit) exceeded|exceeded the max emails",
    re.IGNORECASE,
)
_NO_SUCH_ADDRESS = re.compile(
    r"(?:user|recipient|mailbox|address|account)(?: name)?(?: is| was| has been)? (?:unknown|not found"
    r"|disabled|not recogni[sz]ed|unavailable|does ?n[o']t exist|could ?n[o']t be found|no longer)"
    r"|RecipNotFound"
    r"|(?:unknown|no such|invalid|unrouteable) (?:local )?(?:user|recipient|mailbox|address)"
    r"|no mailbox here|does ?n[o']t have an? \S+ account|tried to reach (?:does not exist|is disabled)"
    r"|domain (?:name )?not found|\b5\.4\.1 (?:\S+ )?recipient address rejected",
    re.IGNORECASE,
)
_ABOUT_US = re.compile(
    r"\bsender\b[^\n]{0,40}(?:rejected|refused|verif|unknown)|\brelay(?:ing)? [^\n]{0,20}denied"
    r"|STOREDRV\.Submission|\bunauthenticated\b|\b(?:spf|dkim|dmarc) (?:policy|check|fail)"
    r"|\bspamhaus\b|\b(?:black|block) ?list",
    re.IGNORECASE,
)
_TOO_FAST = re.compile(r"at a rate|too quickly|sending rate", re.IGNORECASE)
_FULL = re.compile(
    r"over ?(?:the |its )?quota|(?:mail|in)box (?:is |was )?full|out of storage|mailbox size limit"
    r"|(?:mailbox|disk|user|storage) quota|exceeded storage|quota exceeded \(mailbox",
    re.IGNORECASE,
)
_UNDELIVERED = re.compile(
    r"(?:could ?n[o']t|can ?n[o']t|was ?n[o']t|has not been) (?:be )?delivered|(?:unable|failed) to deliver"
    r"|undeliver(?:able|ed)|delivery (?:has )?failed|permanent (?:fatal )?(?:error|failure)"
    r"|invalid user address|no valid recipients|requested action not taken|user unknown|unknown user",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}", re.ASCII)
_RECIPIENT = re.compile(r"^(?:final|original)-recipient:.{0,300}", re.IGNORECASE | re.MULTILINE)
_DIAGNOSTIC = re.compile(r"diagnostic-code: |\b[45]\d\d[ -]", re.IGNORECASE)
_DELAYED = re.compile(
    r"^action: ?(?:delayed|delivered|relayed|expanded)|this is a warning message only|has been delayed"
    r"|will (?:be retried|keep trying|continue to try)",
    re.IGNORECASE | re.MULTILINE,
)
_ORIGINAL_HEADER = "^(?:received|dkim-signature|x-pbem-kind|return-path):"


def cause_of(words: str) -> RejectionCause:
    """Return the cause of a final refusal, from its status codes (RFC 3463) or else its words."""
    statuses = set(_STATUS.findall(words))
    if OUR_QUOTA.search(words):
        return RejectionCause.OUR_QUOTA
    if _ABOUT_US.search(words) or any(each[2:] in ("1.7", "1.8") or each[2] == "7" for each in statuses):
        return RejectionCause.OUR_SENDER
    if _TOO_FAST.search(words):
        return RejectionCause.OTHER
    if statuses & {"4.2.2", "5.2.2"} or _FULL.search(words):
        return RejectionCause.MAILBOX_FULL
    return (
        RejectionCause.NO_SUCH_ADDRESS
        if statuses & _DEAD or _NO_SUCH_ADDRESS.search(words)
        else RejectionCause.OTHER
    )


@dataclass(frozen=True)
class Bounce:
    cause: RejectionCause
    recipients: frozenset[str]
    """These addresses failed. The set is empty if the report names none that we can read."""
    mentioned: frozenset[str]
    """These are the first few addresses that it names in any way."""
    words: str
    """This is a line from it that says what went wrong."""


def read_bounce(message: ParsedMessage) -> Bounce | None:
    """Read a delivery report. Return None unless it reports a final failure."""
    status, prose = _texts_of(message)
    words = f"{status}\n{prose}"
    failed = re.search(r"^action: ?(?:failed|error)", words, re.IGNORECASE | re.MULTILINE)
    if not failed and (
        _DELAYED.search(words) or re.search("delay|warning", message.subject.split("#")[0], re.I)
    ):
        return None
    flat = " ".join(words.split())
    # The status part is the more exact, since the text for people may list every cause there is.
    cause = cause_of(" ".join(status.split()))
    named = _ADDRESS.findall(" ".join(_RECIPIENT.findall(status)).lower())
    recipients = frozenset(named) or _failed_recipients(message)
    said = " ".join((status if _DIAGNOSTIC.search(status) else words).split())
    diagnostic = _DIAGNOSTIC.search(said)
    return Bounce(
        cause_of(flat) if cause is RejectionCause.OTHER else cause,
        recipients,
        frozenset([*sorted(recipients)[:10], *_ADDRESS.findall(flat.lower())[:10]]),
        said[diagnostic.start() if diagnostic else 0 :][:300],
    )


def says_undelivered(message: ParsedMessage) -> bool:
    """Return whether the message begins by saying, in any words, that a mail was not delivered."""
    return bool(_UNDELIVERED.search(" ".join(_texts_of(message)[1][:1000].split())))


def _texts_of(message: ParsedMessage) -> tuple[str, str]:
    """Return a report's status fields and its text for people, without any copy of our own mail."""
    try:
        parts = message.parts
    except OverLimit:
        return "", ""
    status = next((_status_fields(part) for part in parts if part.content_type in _STATUS_TYPES), "")
    texts = [part for part in parts if part.content_type == "text/plain"]
    texts = texts or [part for part in parts if part.content_type == "text/html"]
    return status, "\n".join(_original_mail().split(part.text(_MOST_READ))[0] for part in texts[:2])


def _status_fields(part: Part) -> str:
    """Return a status part's text. RFC 6533 lets it be in base64, which `email` leaves as it is."""
    with suppress(ValueError):
        return base64.b64decode(b"".join(part.data[:_MOST_READ].split()), validate=True).decode()
    return part.text(_MOST_READ)


def _failed_recipients(message: ParsedMessage) -> frozenset[str]:
    try:
        found = scan_message(email.message_from_bytes(message.raw[:_MOST_READ]))
    except Exception:  # Its detectors assume well-formed mail, and naming nobody is a safe answer.
        return frozenset()
    return frozenset(each.decode("latin-1").lower() for each in found if b"@" in each)


def _original_mail() -> re.Pattern[str]:
    """Return a pattern for the start of our own mail, where a report repeats it."""
    starts = [_ORIGINAL_HEADER, *map(re.escape, in_every_language(MARKER))]
    return re.compile("|".join(starts), re.IGNORECASE | re.MULTILINE)
