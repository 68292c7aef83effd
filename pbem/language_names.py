"""Name the languages that pbem speaks, and read their names."""

import re
import unicodedata

from babel import Locale

from pbem.i18n import languages


def language_called(text: str) -> str | None:
    """Return the code for `de`, `de-CH`, or the language's name in any language that pbem speaks."""
    codes = {folded(code): code for code in languages()}
    names = {folded(language_name(code, spoken)): code for code in languages() for spoken in languages()}
    words = folded(text.replace("-", "_"))
    return (names | codes).get(re.sub(r"^(?:in|auf|en) ", "", words)) or codes.get(words.partition("_")[0])


def language_name(code: str, spoken: str | None = None) -> str:
    """Return what a language is called in the `spoken` one, or else in itself."""
    return Locale.parse(code).get_display_name(spoken or code) or code


def language_tag(code: str) -> str:
    """Return a code as HTML and mail headers write it."""
    return code.replace("_", "-")


def folded(words: str) -> str:
    """Return the words in lower case, without accents and with single spaces."""
    letters = unicodedata.normalize("NFKD", words.casefold())
    return " ".join("".join(each for each in letters if not unicodedata.combining(each)).split())
