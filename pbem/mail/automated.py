"""Recognise mail that no person wrote to us. It is never obeyed, and no mail loop can start from it."""

import re
from collections.abc import Callable

from pbem import codes
from pbem.mail.delivery_reports import says_undelivered
from pbem.mail.incoming import ParsedMessage
from pbem.mail.mime import OverLimit, first_word, parameters_of

_FLAGS = re.IGNORECASE | re.VERBOSE
_GATEWAY_TAGS = re.compile(r"(?:\W*\[(?!auto)[^\]]*\])*\W*", re.IGNORECASE)
_REPORT_SUBJECT = re.compile(
    r"""undeliver | delivery\ (?:status|failure|has\ failed|notification) | returned\ mail | failure\ notice
      | mail\ delivery\ (?:failed|failure|status|system) | warning:\ (?:message|could\ not\ send)
      | unzustellbar | non\ remis | onbestelbaar | non\ recapitabile | no\ se\ puede\ entregar""",
    _FLAGS,
)
_AWAY_SUBJECT = re.compile(
    r"""auto\W*(?:matic|mated)?\W*(?:reply|response|responder|antwort|svar) | (?:ooo|oof)\b
      | (?:auto|away|absence)\ ?: | on\ (?:vacation|holiday|leave)(?::|$)
      | (?:.*\b(?:is|am|i'm)\ (?:currently\ )?)? out.of.(?:the.)?office
      | automatische?\ antwo | abwesen | afwezig | réponse\ automatique | res(?:pue|po)sta\ automática
      | fuera\ de\ la\ oficina | risposta\ automatica | automatiskt?\ svar | automaattinen\ vastaus
      | odpowiedź\ automatyczna | automatická\ odpověď | automatikus\ válasz | otomatik\ yanıt
      | автоответ | автоматический\ ответ | 自动[回答]复 | 自動(?:回覆|応答|返信) | 자동\ 회신""",
    _FLAGS,
)
_RECEIPT_SUBJECT = re.compile(
    r"""(?: (?:not\ )?read | delivered | recall | return\ receipt[^:]*
      | gelesen | gelezen | lu | leído | letto | прочитано )\ ?:""",
    _FLAGS,
)
_GMAIL_REACTION = "text/vnd.google.email-reaction+json"
_OUTLOOK_REACTION = re.compile(r"\s*\[\w{1,20}\]\s[^\n]{1,100} reacted to your message:")
_POSTMASTER = re.compile(r"po+st.?master|mail(?:er)?.?d(?:ae|e)mon|mdaemon")
_GATEWAY = re.compile(
    r"staff|admin(?:istrator)?|system|support|root|mail(?:er|admin)?|gateway|bounces?|no.?reply"
)
_AUTO_REPLY_HEADERS = ("x-autoreply", "x-autorespond", "x-autoresponder", "x-autoreply-from", "x-vacation")
_LIST_HEADERS = ("list-id", "list-post", "x-mailing-list", "mailing-list")


def _subject_begins(pattern: re.Pattern[str], message: ParsedMessage) -> bool:
    return bool(pattern.match(_GATEWAY_TAGS.sub("", message.subject[:200], count=1)))


def _report_type(message: ParsedMessage) -> str | None:
    is_report = first_word(message.header("content-type")) == "multipart/report"
    return parameters_of(message.headers).get("report-type", "").lower() if is_report else None


def _mailbox_name(message: ParsedMessage) -> str:
    """Return the part of the sender before the @. A daemon's address often has no domain."""
    return (message.sender or message.header("from").lower().rpartition("<")[2]).partition("@")[0]


def _is_bounce(message: ParsedMessage) -> bool:
    """Recognise any delivery report. `read_bounce` tells a failure from a delay or a success."""
    return (
        _report_type(message) in ("delivery-status", "global-delivery-status")
        or "x-failed-recipients" in message.headers
        or "mailer-daemon" in _mailbox_name(message)
        or _subject_begins(_REPORT_SUBJECT, message)
        or _is_bounce_in_free_text(message)
    )


def _is_bounce_in_free_text(message: ParsedMessage) -> bool:
    """Recognise a gateway's bounce by its sender and its words. A player may have such an address too."""
    name = _mailbox_name(message)
    if _POSTMASTER.fullmatch(name) and _has_no_return_path(message):
        return True
    is_reply = codes.tickets_in_subject(message.subject) and re.match(r"\w{1,4} ?:", message.subject)
    is_official = _POSTMASTER.fullmatch(name) or _GATEWAY.fullmatch(name)
    return bool(
        (_has_no_return_path(message) or (is_official and not is_reply)) and says_undelivered(message)
    )


def _is_report(message: ParsedMessage) -> bool:
    """Recognise read receipts and abuse reports."""
    is_complaint = message.subject.lower().startswith("complaint about message from")
    return _report_type(message) is not None or is_complaint or _subject_begins(_RECEIPT_SUBJECT, message)


def _is_reaction(message: ParsedMessage) -> bool:
    """Recognise the mail that a client sends when its user taps an emoji."""
    try:
        parts = message.parts if message.header_tickets else []
    except OverLimit:
        return False
    return any(
        part.content_type == _GMAIL_REACTION or _OUTLOOK_REACTION.match(part.text(300)) for part in parts
    )


def _is_from_a_pbem(message: ParsedMessage) -> bool:
    return "x-pbem-kind" in message.headers


def _is_auto_reply(message: ParsedMessage) -> bool:
    """Look for many signs, since most lack RFC 3834's header. People send X-Auto-Response-Suppress too."""
    return (
        first_word(message.header("auto-submitted")) not in ("", "no")
        or any(name in message.headers for name in _AUTO_REPLY_HEADERS)
        or "auto_reply" in (message.header("precedence") + message.header("x-precedence")).lower()
        or "autorespon" in message.header("x-post-messageclass").lower()
        or _subject_begins(_AWAY_SUBJECT, message)
    )


def _is_list_mail(message: ParsedMessage) -> bool:
    bulk = message.header("precedence").lower() in ("bulk", "junk", "list")
    # Privacy relays add List-Unsubscribe to a person's reply.
    newsletter = "list-unsubscribe" in message.headers and not message.tickets
    return bulk or newsletter or any(name in message.headers for name in _LIST_HEADERS)


def _has_no_return_path(message: ParsedMessage) -> bool:
    path = message.header("return-path").lower().replace(" ", "")
    return path == "<>" or "mailer-daemon" in path


def _is_from_no_reply(message: ParsedMessage) -> bool:
    return bool(re.search(r"(?:^|[.+_-])(?:no|do.?not).?reply(?:$|[.+_-])", _mailbox_name(message)))


BOUNCE, REACTION = "delivery report", "reaction"
_LIST_MAIL, _NO_RETURN_PATH = "list mail", "no return path"
_NO_REPLY, _OWN_ADDRESS = "no-reply sender", "our own address"
ALSO_FORWARDED = (_LIST_MAIL, _NO_RETURN_PATH, _NO_REPLY, _OWN_ADDRESS)
"""A person's mail can look like these once it has passed through a forwarder or a group."""

# A bounce comes first: it is also an auto-reply, and it alone can mark an address.
CHECKS: tuple[tuple[str, Callable[[ParsedMessage], bool]], ...] = (
    (BOUNCE, _is_bounce),
    ("receipt or abuse report", _is_report),
    (REACTION, _is_reaction),
    ("mail from a pbem server", _is_from_a_pbem),
    ("auto-reply", _is_auto_reply),
    (_LIST_MAIL, _is_list_mail),
    (_NO_RETURN_PATH, _has_no_return_path),
    (_NO_REPLY, _is_from_no_reply),
)


def machine_kind(message: ParsedMessage, own_address: str) -> str | None:
    """Return the name of the first check that fits, or None for a person's mail."""
    kind = next((name for name, check in CHECKS if check(message)), None)
    return kind or (_OWN_ADDRESS if message.sender == own_address else None)
