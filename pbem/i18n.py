"""Translate sentences into the language of whoever is being written to. docs/translating.md has the rules.

Call `_` only while a mail or page is rendered, and cache what it returns only with `cached_by_language`.
A sentence that is made earlier, or stored, is marked with `N_` and translated when it is shown.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from functools import cache, lru_cache, wraps
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ENGLISH = "en"

P = ParamSpec("P")
T = TypeVar("T")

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


def translations(domain: str | None = None) -> NullTranslations:
    """Return the current language's catalogs: the domain's, the current game's, pbem's, and then the rest."""
    return _chain(_language.get(), (domain, _game.get()))


def in_every_language(message: str) -> list[str]:
    """Return one of pbem's own messages in English, and in each language that has translated it."""
    return list(dict.fromkeys(_catalog(each, "pbem").gettext(message) for each in languages()))


def cached_by_language(size: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Return a decorator like `lru_cache`, for a function whose result may hold translated words."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @lru_cache(size)
        def cached(language: str, /, *args: Any, **named: Any) -> T:
            return function(*args, **named)

        return wraps(function)(lambda *args, **named: cached(_language.get(), *args, **named))

    return decorate


def current_locale() -> Locale:
    """Return Babel's data for the current language. Our English is British, as in `a, b and c`."""
    return _locale(_language.get())


@cache
def languages() -> tuple[str, ...]:
    """List English, and then each language that pbem has a catalog for."""
    return ENGLISH, *sorted({file.parts[-3] for file in _FOLDERS["pbem"].glob("*/LC_MESSAGES/pbem.[pm]o")})


def add_catalogs(domain: str, folder: Path | None) -> None:
    """Look for a game's catalogs in a folder, or else beside pbem's own."""
    _FOLDERS[domain] = folder or _FOLDERS["pbem"]
    _chain.cache_clear()
    languages.cache_clear()


@cache
def _locale(language: str) -> Locale:
    return Locale.parse("en_GB" if language == ENGLISH else language)


@cache
def _chain(language: str, first: tuple[str | None, ...]) -> NullTranslations:
    domains = dict.fromkeys(each for each in (*first, *_FOLDERS) if each is not None and each in _FOLDERS)
    head, *rest = (copy(_catalog(language, each)) for each in domains)
    for catalog in rest:
        head.add_fallback(catalog)
    return head


def _catalog(language: str, domain: str) -> NullTranslations:
    return _read(_FOLDERS[domain] / language / "LC_MESSAGES", domain)


@cache
def _read(folder: Path, domain: str) -> NullTranslations:
    """Read a compiled catalog. In a checkout its source may be newer, and is then compiled in memory."""
    file = max(sorted(folder.glob(f"{domain}.[pm]o"))[::-1], key=lambda f: f.stat().st_mtime_ns, default=None)
    if file is None:
        return NullTranslations()
    content = BytesIO(file.read_bytes())
    if file.suffix == ".po":
        catalog, content = read_po(content), BytesIO()
        write_mo(content, catalog)
    return GNUTranslations(BytesIO(content.getvalue()))
