"""Finds out why a mail was refused, whether a server said so at once or sent a bounce later."""

import email
import re
from dataclasses import dataclass

from flufl.bounce import scan_message

from pbem.mail.incoming import ParsedMessage
from pbem.mail.mime import OverLimit
from pbem.mail.transports.failures import Cause

_MOST_READ = 32 * 1024
_STATUS = re.compile(r"(?<![\d.])([45])\.([0-7])\.(\d{1,3})(?![\d.]*\d)")
_OUR_QUOTA = re.compile(
    r"\b5\.4\.5\b|daily (?:user )?sending (?:quota|limit)|reached a limit for sending|SubmissionQuotaExceeded"
    r"|sending (?:rate|quota|limit) exceeded|exceeded the max emails",
    re.IGNORECASE,
)
_NO_SUCH_ADDRESS = re.compile(
    r"(?:user|recipient|mailbox|address|account)(?: name)?(?: is| was| has been)? (?:unknown|not found"
    r"|disabled|not recogni[sz]ed|unavailable|does ?n[o']t exist|could ?n[o']t be found|no longer)"
    r"|RecipNotFound"
    r"|(?:unknown|no such|invalid|unrouteable) (?:local )?(?:user|recipient|mailbox|address)"
    r"|no mailbox here|does ?n[o']t have an? \S+ account|tried to reach (?:does not exist|is disabled)"
    r"|domain (?:name )?not found",
    re.IGNORECASE,
)
_ABOUT_US = re.compile(
    r"\bsender\b[^\n]{0,40}(?:rejected|refused|verif|unknown)|\brelay(?:ing)? [^\n]{0,20}denied"
    r"|\b5\.7\.(?:2[0-7]|509|515)\b|\bunauthenticated\b|\b(?:spf|dkim|dmarc) (?:policy|check|fail)"
    r"|\bspamhaus\b|\b(?:black|block) ?list",
    re.IGNORECASE,
)
_TOO_MUCH = re.compile(r"at a rate|too quickly|over quota|mailbox (?:is )?full", re.IGNORECASE)
_DELAYED = re.compile(
    r"^action: ?(?:delayed|delivered|relayed|expanded)|this is a warning message only|has been delayed"
    r"|will (?:be retried|keep trying|continue to try)",
    re.IGNORECASE | re.MULTILINE,
)
_ORIGINAL_MAIL = re.compile(
    r"^(?:received|dkim-signature|x-pbem-kind|return-path):", re.IGNORECASE | re.MULTILINE
)


def cause_of(words: str) -> Cause:
    """Return the cause of a permanent refusal, from its status code (RFC 3463) or else its words."""
    if _OUR_QUOTA.search(words):
        return Cause.OUR_QUOTA
    if _ABOUT_US.search(words):
        return Cause.OUR_SENDER
    if _TOO_MUCH.search(words):
        return Cause.OTHER
    for kind, subject, detail in _STATUS.findall(words):
        status = f"{kind}.{subject}.{detail}"
        if status in ("5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1"):
            return Cause.NO_SUCH_ADDRESS
        if status not in ("5.0.0", "5.1.0", "5.3.0", "5.4.4", "5.5.0"):  # These say too little.
            return Cause.OTHER
    return Cause.NO_SUCH_ADDRESS if _NO_SUCH_ADDRESS.search(words) else Cause.OTHER


@dataclass(frozen=True)
class Bounce:
    cause: Cause
    recipients: frozenset[str]
    """These addresses failed. The set is empty if the report names none that we can read."""


def read_bounce(message: ParsedMessage) -> Bounce | None:
    """Read a delivery report. Return None unless it reports a final failure."""
    try:
        parts = [p for p in message.parts if p.content_type in ("text/plain", "message/delivery-status")]
    except OverLimit:
        return None
    # The status part is the more exact, so it is read first. Our own mail, if quoted, is not read.
    parts.sort(key=lambda part: part.content_type == "text/plain")
    words = "\n".join(_ORIGINAL_MAIL.split(part.text(_MOST_READ))[0] for part in parts[:3])
    failed = re.search(r"^action: ?(?:failed|error)", words, re.IGNORECASE | re.MULTILINE)
    if not failed and (
        _DELAYED.search(words) or re.search("delay|warning", message.subject.split("#")[0], re.I)
    ):
        return None
    return Bounce(cause_of(" ".join(words.split())), _failed_recipients(message))


def _failed_recipients(message: ParsedMessage) -> frozenset[str]:
    try:
        found = scan_message(email.message_from_bytes(message.raw[:_MOST_READ]))
    except Exception:  # Its detectors assume well-formed mail, and naming nobody is a safe answer.
        return frozenset()
    return frozenset(each.decode("latin-1").lower() for each in found if b"@" in each)
