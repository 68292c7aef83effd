"""Email addresses, reduced to the one form in which they are stored and compared."""

import re
import unicodedata

from pbem.errors import PbemError

_PLAIN = re.compile(r"[a-z0-9_][a-z0-9.!#$%&'*+/=?^_`{|}~-]{0,63}@[a-z0-9-]+(\.[a-z0-9-]+)*")
_DECORATION = re.compile(r'"[^"]*+"|\([^()]*+\)|=\?[^?\s]++\?[bBqQ]\?[^?\s]*+\?=')
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")


def _plain(text: str) -> str | None:
    local, _, domain = text.strip().lower().removeprefix("mailto:").rpartition("@")
    if len(domain) > 253 or "=?" in local:  # a header would show "=?" as an encoded word
        return None
    try:
        address = f"{local}@{domain.encode('idna').decode()}"
    except UnicodeError:
        return None
    return address if _PLAIN.fullmatch(address) else None


def addresses_in(header: str) -> list[str]:
    """The addresses of a From, To or Cc header, however malformed. A display name is never one.

    `email.utils.getaddresses` recurses on nested brackets, and its answer to an unquoted comma
    differs between patch releases of Python.
    """
    found = []
    for entry in re.split(r"[,;]", _DECORATION.sub(" ", re.sub(r"\\.", "", header))):
        candidates = re.findall(r"<([^<>]*)>", entry) or re.split(r"[\s:<>]+", entry)
        found += [address for text in candidates if "@" in text and (address := _plain(text))]
    return found


def read_address(text: str) -> str:
    """The one address in `text`, which may have been pasted with its display name.

    A slip is refused and not repaired: `ann,lee@example.org` must not become Lee's address.
    """
    pasted = _as_typed(text)
    bracketed = re.findall(r"<([^<>]*)>", _DECORATION.sub(" ", pasted)) or _BRACKETED.findall(pasted)
    candidates = [each for each in bracketed if "@" in each] or [_BRACKETED.sub("", pasted)]
    found = {_plain(each.strip(" '\"").rstrip(".,;")) for each in candidates} | set(addresses_in(pasted))
    address = found.pop()
    if address is None or found or not pasted.isprintable():
        is_accented = re.search(r"[^\x00-\x7f][\w.+-]{0,64}@", pasted)
        advice = "pbem takes only ASCII before the @" if is_accented else "write it like ann@example.org"
        raise PbemError(f"{text!r} is not an email address; {advice}.")
    return address


def display_name(text: str) -> str:
    """What stands in front of the address that `read_address` finds in `text`."""
    before = re.fullmatch(r"(.*?)[<(\[][^<>()]*@.*", " ".join(text.split()))
    name = before[1].strip(" '\"") if before else ""
    return "" if "@" in name else name


def _as_typed(text: str) -> str:
    """Without the unseen marks, odd spaces and wide brackets that copying brings along."""
    seen = "".join(c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
    return seen.replace("\t", " ").strip()
