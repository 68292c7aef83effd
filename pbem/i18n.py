"""Translate sentences into the language of whoever is being written to. docs/translating.md has the rules.

Call `_` only while a mail or page is rendered, and never cache what it returns. A sentence that is made
earlier, or stored, is marked with `N_` and translated when it is shown.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ENGLISH = "en"

_FOLDERS = {"pbem": Path(__file__).parent / "locale"}
_language = ContextVar("language", default=ENGLISH)
_game = ContextVar("game", default="pbem")


@contextmanager
def speaking(language: str | None, game: str | None = None) -> Iterator[None]:
    """Translate into a language in this thread. If a game is named, its catalog is asked first."""
    tokens = _language.set(language or ENGLISH), _game.set(game or "pbem")
    try:
        yield
    finally:
        _language.reset(tokens[0])
        _game.reset(tokens[1])


def current_language() -> str:
    return _language.get()


def N_(message: str) -> str:
    """Return the message as it is. It is translated later, when its reader is known."""
    return message


def gettext(message: str) -> str:
    return translations().gettext(message) if message else ""  # The empty message is a catalog's header.


_ = gettext


def ngettext(singular: str, plural: str, count: int) -> str:
    return translations().ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return translations().pgettext(context, message)


def translations(game: str | None = None) -> NullTranslations:
    """Return the current language's catalogs: first the game's, then pbem's, then those of other games."""
    return _chain(_language.get(), game or _game.get())


def current_locale() -> Locale:
    """Return Babel's data for the current language. Our English is British, as in `a, b and c`."""
    return _locale(_language.get())


def languages() -> list[str]:
    """List English, and then each language that pbem has a catalog for."""
    return [ENGLISH, *sorted({file.parts[-3] for file in _FOLDERS["pbem"].glob("*/LC_MESSAGES/pbem.[pm]o")})]


def add_catalogs(domain: str, folder: Path | None) -> None:
    """Look for a game's catalogs in a folder, or else beside pbem's own."""
    _FOLDERS[domain] = folder or _FOLDERS["pbem"]
    _chain.cache_clear()


@cache
def _locale(language: str) -> Locale:
    return Locale.parse("en_GB" if language == ENGLISH else language)


@cache
def _chain(language: str, first: str) -> NullTranslations:
    domains = sorted(_FOLDERS, key=lambda domain: domain != first)
    head, *rest = (copy(_catalog(_FOLDERS[each] / language / "LC_MESSAGES" / each)) for each in domains)
    for catalog in rest:
        head.add_fallback(catalog)
    return head


@cache
def _catalog(stem: Path) -> NullTranslations:
    """Read a catalog. A wheel holds it compiled. A checkout holds its source, which cannot be out of date."""
    source, compiled = stem.with_suffix(".po"), stem.with_suffix(".mo")
    if source.is_file():
        made = BytesIO()
        write_mo(made, read_po(BytesIO(source.read_bytes())))
        return GNUTranslations(BytesIO(made.getvalue()))
    return GNUTranslations(BytesIO(compiled.read_bytes())) if compiled.is_file() else NullTranslations()
