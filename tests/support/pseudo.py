"""A pseudo-language, in which every letter of every extracted sentence is Cyrillic.

It goes by the code of Russian, so that Babel's dates and lists have no Latin letters either.
"""

import re
from contextlib import contextmanager
from functools import cache

from babel.messages import Catalog
from babel.messages.mofile import write_mo

from pbem import i18n
from pbem.games.registry import load_rules
from translation.catalogs import DOMAINS, extracted

PSEUDO = "ru"
PLACEHOLDER = r"%\(\w+\)[sd]"
_CYRILLIC = "абцдефгхийклмнопчрстувшжызАБЦДЕФГХИЙКЛМНОПЧРСТУВШЖЫЗ"
_LETTERS = str.maketrans("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", _CYRILLIC)

sentences_of = cache(extracted)


def pseudo(message):
    parts = re.split(rf"({PLACEHOLDER}|Ticket(?= %)|</?\w+>|&\w+;)", message)
    return "".join(part if at % 2 else part.translate(_LETTERS) for at, part in enumerate(parts))


def write_catalogs(folder):
    (folder / PSEUDO / "LC_MESSAGES").mkdir(parents=True)
    for domain in DOMAINS:
        catalog = Catalog(PSEUDO)
        for message in filter(lambda each: each.id, sentences_of(domain)):
            forms = (*message.id, message.id[1]) if message.pluralizable else ()
            catalog.add(message.id, tuple(map(pseudo, forms)) or pseudo(message.id), context=message.context)
        with (folder / PSEUDO / "LC_MESSAGES" / f"{domain}.mo").open("wb") as file:
            write_mo(file, catalog)
    return folder


@contextmanager
def catalogs_in(folder):
    """Read pbem's own catalogs from another folder."""
    for game in DOMAINS[1:]:
        load_rules(game)
    usual = i18n._FOLDERS["pbem"]
    try:
        for domain in DOMAINS:
            i18n.add_catalogs(domain, folder)
        yield
    finally:
        for domain in DOMAINS:
            i18n.add_catalogs(domain, usual)
