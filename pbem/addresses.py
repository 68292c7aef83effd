"""Reduce email addresses to the one form in which they are stored and compared."""

import email.utils
import re
import unicodedata
from contextlib import suppress

import idna

from pbem.errors import PbemError
from pbem.i18n import N_

_PLAIN = re.compile(r"[a-z0-9_][a-z0-9.!#$%&'*+/=?^_`{|}~-]{0,63}@[a-z0-9-]+(\.[a-z0-9-]+)*")
_DECORATION = re.compile(r'"[^"]*+"|\([^()]*+\)|=\?[^?\s]++\?[bBqQ]\?[^?\s]*+\?=')
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
# `getaddresses` would take an unquoted display name that holds an @ for an address.
_AROUND_BRACKETS = re.compile(r'(?<![^,;])[^,;"(<]*+(?=<)|(?<=>)[^,;"()<]++')
# A strict `getaddresses` finds nobody in a header with one flaw, which would hide who else has a ticket.
_LENIENT = {"strict": False} if getattr(email.utils, "supports_strict_parsing", False) else {}


def ascii_domain(domain: str) -> str | None:
    """Return a domain in ASCII and lower case, by IDNA 2008, or None if it cannot be one.

    Some domains in use, such as those with symbols, are valid only in IDNA 2003. That is safe for
    all but the two letters that it replaces, which would make them another domain.
    """
    with suppress(UnicodeError):
        return idna.encode(domain, uts46=True).decode()
    with suppress(UnicodeError):
        return None if re.search("[ßẞς]", domain) else domain.encode("idna").decode().lower()
    return None


def _normalized(text: str) -> str | None:
    local, _, domain = text.strip().rpartition("@")
    if not local or len(domain) > 253 or "=?" in local:  # A header would show "=?" as an encoded word.
        return None
    address = f"{local.lower().removeprefix('mailto:')}@{ascii_domain(domain) or ''}"
    return address if _PLAIN.fullmatch(address) else None


def addresses_in(header: str) -> list[str]:
    """Return the valid addresses in a From, To or Cc header. A display name is never taken for one."""
    try:
        pairs = email.utils.getaddresses([_AROUND_BRACKETS.sub("", header)], **_LENIENT)
    except RecursionError:  # The library recurses on nested comments and groups.
        return []
    # After an unclosed quote, the library returns the name and the address together.
    found = (_normalized(text.rpartition("<")[2].removesuffix(">")) for _, text in pairs)
    return [address for address in found if address]


def read_address(text: str) -> str:
    """Return the one address in `text`, which may have been pasted with its display name.

    A slip is refused and not repaired: `ann,lee@example.org` must not become Lee's address.
    """
    pasted = _as_typed(text)
    undecorated = _DECORATION.sub(" ", pasted)
    bracketed = re.findall(r"<([^<>]*)>", undecorated) or _BRACKETED.findall(pasted)
    bare = _BRACKETED.sub("", re.sub(r"\)(?=\w)", ") ", pasted))  # A comment must not join two words.
    candidates = [each for each in bracketed if "@" in each] or [bare]
    found = {_normalized(each.strip(" '\"").rstrip(".,;")) for each in candidates}
    found.update(addresses_in(undecorated))
    address = found.pop()
    if address is None or found or not pasted.isprintable():
        message = N_("%(text)s is not an email address; write it like ann@example.org.")
        if re.search(r"[^\x00-\x7f][\w.+-]{0,64}@", pasted):
            message = N_("%(text)s is not an email address; pbem takes only ASCII before the @.")
        raise PbemError(message, text=repr(text))
    return address


def display_name(text: str) -> str:
    """Return what stands in front of the address that `read_address` finds in `text`."""
    before = re.fullmatch(r"(.*?)[<(\[][^<>()]*@.*", " ".join(text.split()))
    name = before[1].strip(" '\"") if before else ""
    return "" if "@" in name else name


def _as_typed(text: str) -> str:
    """Undo the invisible marks, odd spaces and wide brackets that copying brings along."""
    seen = "".join(c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
    return seen.replace("\t", " ").strip()
