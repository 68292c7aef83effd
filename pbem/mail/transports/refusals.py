"""Read an SMTP server's refusal: is it about one mail, or about our whole account?"""

import re
from typing import Literal

from pbem.mail.delivery_reports import OUR_QUOTA, cause_of
from pbem.mail.transports.failures import AccountRefused, RefusedForGood, Rejected, RejectionCause, Trouble

Stage = Literal["session", "recipient", "data"]
"""A `session` is all that comes before the recipient is named."""

_TROUBLES = {
    Trouble.RATE: re.compile(r"maximum sending rate", re.IGNORECASE),
    Trouble.QUOTA: OUR_QUOTA,
    Trouble.FULL: re.compile(r"\b5\.2\.251\b|5\.2\.2\b.*(?:STOREDRV\.Submission|MapiException)"),
    Trouble.BUSY: re.compile(
        r"^421 (?!4\.3\.2)|^432 |\b4\.7\.(?:28|500)\b|sending rate exceeded|^454 .*throttl", re.IGNORECASE
    ),
    Trouble.BLOCKED: re.compile(
        r"^530 |\b5\.(?:1\.8|2\.25[2-5]|7\.(?:57|60|70[58]))\b|SendAsDenied|sending (?:paused|suspended)",
        re.IGNORECASE,
    ),
}
_MAYBE_ALL_MAIL = re.compile(
    r"^5.*(?:\brelay(?:ing)? .{0,20}denied|\bsender address rejected)", re.IGNORECASE
)
_SENTENCES = {
    Trouble.RATE: "{server} says that we send too fast ({words}); set mails_per_minute.",
    Trouble.BUSY: "{server} wants us to slow down ({words}); if that lasts, set mails_per_minute.",
    Trouble.QUOTA: "{server} says that our sending quota is used up ({words}); see daily_mail_limit.",
    Trouble.FULL: "{server} sends nothing while our own mailbox is full ({words}); see clear_mailbox_days.",
    Trouble.BLOCKED: "{server} takes no mail from us ({words}); see to the account at the provider.",
}


def words_of(code: int, answer: bytes | str) -> str:
    text = answer.decode(errors="replace") if isinstance(answer, bytes) else answer
    return f"{code} {' '.join(text.split())}"


def read_refusal(server: object, words: str, stage: Stage) -> Rejected | AccountRefused:
    """Return the error that a reply stands for. `words` begins with the reply's code."""
    trouble = next((each for each, pattern in _TROUBLES.items() if pattern.search(words)), None)
    is_final, cause = words.startswith("5"), cause_of(words)
    if trouble and (stage != "recipient" or trouble is Trouble.RATE):
        return _of_account(server, words, trouble)
    if stage == "session":
        return _of_account(server, words, Trouble.BLOCKED if is_final else Trouble.BUSY)
    if is_final and trouble is not Trouble.QUOTA:
        is_named = stage == "recipient" or cause is RejectionCause.MAILBOX_FULL
        alone: Rejected = RefusedForGood(words, cause if is_named else RejectionCause.OTHER)
    elif trouble is Trouble.QUOTA:
        alone = Rejected(f"our quota seems to be used up: {words}")
    else:
        alone = Rejected(words, is_routine=True)
    if is_final and stage == "data" and cause is RejectionCause.MAILBOX_FULL:
        trouble = Trouble.FULL
    elif _MAYBE_ALL_MAIL.search(words):
        trouble = trouble or Trouble.BLOCKED
    return _of_account(server, words, trouble, alone) if trouble else alone


def _of_account(
    server: object, words: str, trouble: Trouble, alone: Rejected | None = None
) -> AccountRefused:
    return AccountRefused(_SENTENCES[trouble].format(server=server, words=words[:200]), trouble, alone)
