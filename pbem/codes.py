"""Make and find the random codes in our mails: tickets, and each player's code for List-Unsubscribe."""

import re
import secrets

_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
_LENGTH = 13  # This makes 65 bits, since a random byte gives each of the 32 characters equally often.
# A code has at least one digit, so that no word has the shape of a code.
_CODE = rf"(?=[a-z]{{0,{_LENGTH - 1}}}[0-9])([{_ALPHABET}]{{{_LENGTH}}})(?![a-z0-9])"

_FLAGS = re.IGNORECASE | re.ASCII
_ANYWHERE = re.compile(rf"(?<![a-z0-9]){_CODE}", _FLAGS)
# A scanner that wraps a link escapes the mark before a code, as %2F, %252F, -2D or *5B.
_EVEN_IN_LINKS = re.compile(
    rf"(?:(?<![a-z0-9])|(?<=[%*-][0-9a-f]{{2}})|(?<=%25[0-9a-f]{{2}})){_CODE}", _FLAGS
)
_IN_MESSAGE_ID = re.compile(rf"pbem\.{_CODE}@", _FLAGS)
_IN_FOOTER = re.compile(rf"ticket[\s>*:\xa0\u202f]{{1,20}}{_CODE}", _FLAGS)
_IN_BODY = re.compile(rf"%5B{_CODE}%5D|\[{_CODE}\]|pbem\.{_CODE}@", _FLAGS)
_IN_SUBJECT = re.compile(rf"\[ ?{_CODE}|(?<![a-z0-9]){_CODE}\]|ticket:? {_CODE}", _FLAGS)
_UNSUBSCRIBE = re.compile(rf"\bunsubscribe-{_CODE}", _FLAGS)


def new_code() -> str:
    while True:
        code = "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in secrets.token_bytes(_LENGTH))
        if _ANYWHERE.fullmatch(code):
            return code


def new_token() -> str:
    """Return the token of a link to a board page. It is two codes, so that `masked` hides it too."""
    return f"{new_code()}-{new_code()}"


def is_token(text: str) -> bool:
    return text.count("-") == 1 and all(map(_ANYWHERE.fullmatch, text.split("-")))


def message_id(ticket: str, address: str) -> str:
    return f"<pbem.{ticket}@{address.rpartition('@')[2]}>"


def unsubscribe_subject(code: str) -> str:
    return f"unsubscribe-{code}"


def _found(pattern: re.Pattern[str], text: str) -> list[str]:
    return list(dict.fromkeys(match[match.lastindex or 0].lower() for match in pattern.finditer(text)))


def tickets_in_subject(subject: str) -> list[str]:
    """Return the tickets from last to first, since gateways put their own tags in front."""
    return _found(_IN_SUBJECT, subject)[::-1]


def tickets_in_message_ids(header: str) -> list[str]:
    """Return the tickets from newest to oldest."""
    return _found(_IN_MESSAGE_ID, header)[::-1]


def tickets_in_body(text: str) -> list[str]:
    """Return the tickets in footers, then those in links and quoted headers, which may be another game's."""
    return list(dict.fromkeys([*_found(_IN_FOOTER, text), *_found(_IN_BODY, text)]))


def unsubscribe_code(subject: str) -> str | None:
    return next(iter(_found(_UNSUBSCRIBE, subject)), None)


def masked(text: str) -> str:
    """Hide anything that could be a code, for logs and for text that other people will read."""
    return _EVEN_IN_LINKS.sub("...", text)
