"""Mail that no person wrote to us. It is never answered, so two servers cannot talk for ever."""

import re
from collections.abc import Callable

from pbem.mail.incoming import ParsedMessage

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
_AUTO_REPLY_HEADERS = ("x-autoreply", "x-autorespond", "x-autoresponder", "x-autoreply-from", "x-vacation")
_LIST_HEADERS = ("list-id", "list-post", "x-mailing-list", "mailing-list")


def _subject_begins(pattern: re.Pattern[str], letter: ParsedMessage) -> bool:
    return bool(pattern.match(_GATEWAY_TAGS.sub("", letter.subject[:200], count=1)))


def _report_type(letter: ParsedMessage) -> str | None:
    content_type, parameters = letter.headers.parameters("content-type")
    return parameters.get("report-type", "").lower() if content_type == "multipart/report" else None


def _mailbox_name(letter: ParsedMessage) -> str:
    """From the header itself, since a daemon's address often has no domain."""
    return (letter.sender or letter.headers.first("from").lower().rpartition("<")[2]).partition("@")[0]


def _is_bounce(letter: ParsedMessage) -> bool:
    """Delay notes and reports of success too: `bounces` tells them apart."""
    return (
        _report_type(letter) in ("delivery-status", "global-delivery-status")
        or "x-failed-recipients" in letter.headers
        or "mailer-daemon" in _mailbox_name(letter)
        or _subject_begins(_REPORT_SUBJECT, letter)
        or (_mailbox_name(letter) == "postmaster" and _has_no_return_path(letter))
    )


def _is_report(letter: ParsedMessage) -> bool:
    """Read receipts and abuse reports."""
    return _report_type(letter) is not None or _subject_begins(_RECEIPT_SUBJECT, letter)


def _is_from_a_pbem(letter: ParsedMessage) -> bool:
    return "x-pbem-kind" in letter.headers


def _is_auto_reply(letter: ParsedMessage) -> bool:
    """Most lack RFC 3834's header. X-Auto-Response-Suppress proves nothing: people's mail has it too."""
    headers = letter.headers
    return (
        headers.parameters("auto-submitted")[0] not in ("", "no")
        or any(name in headers for name in _AUTO_REPLY_HEADERS)
        or "auto_reply" in (headers.first("precedence") + headers.first("x-precedence")).lower()
        or "autorespon" in headers.first("x-post-messageclass").lower()
        or _subject_begins(_AWAY_SUBJECT, letter)
    )


def _is_list_mail(letter: ParsedMessage) -> bool:
    bulk = letter.headers.first("precedence").lower() in ("bulk", "junk", "list")
    # Privacy relays add List-Unsubscribe to a person's reply.
    newsletter = "list-unsubscribe" in letter.headers and not letter.tickets
    return bulk or newsletter or any(name in letter.headers for name in _LIST_HEADERS)


def _has_no_return_path(letter: ParsedMessage) -> bool:
    path = letter.headers.first("return-path").lower().replace(" ", "")
    return path == "<>" or "mailer-daemon" in path


def _is_from_no_reply(letter: ParsedMessage) -> bool:
    return bool(re.search(r"(?:^|[.+_-])(?:no|do.?not).?reply(?:$|[.+_-])", _mailbox_name(letter)))


BOUNCE = "delivery report"

# A bounce comes first: it is also an auto-reply, and it alone can mark an address.
CHECKS: tuple[tuple[str, Callable[[ParsedMessage], bool]], ...] = (
    (BOUNCE, _is_bounce),
    ("receipt or abuse report", _is_report),
    ("mail from a pbem server", _is_from_a_pbem),
    ("auto-reply", _is_auto_reply),
    ("list mail", _is_list_mail),
    ("no return path", _has_no_return_path),
    ("no-reply sender", _is_from_no_reply),
)


def machine_kind(letter: ParsedMessage, own_address: str) -> str | None:
    """The name of the first check that fits, or None for a person's mail."""
    kind = next((name for name, check in CHECKS if check(letter)), None)
    return kind or ("our own address" if letter.sender == own_address else None)
