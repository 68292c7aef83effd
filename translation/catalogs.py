"""Extract every sentence, and update the catalogs. Any arguments are the codes of languages to add."""

import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import read_po, write_po

from pbem.i18n import languages

ROOT = Path(__file__).parent.parent
DOMAINS = ("pbem", "niya", "samurai", "takenoko")

_JINJA = "jinja2.ext:babel_extract"
_METHODS = {".py": "python", ".j2": _JINJA, ".html": _JINJA, ".txt": _JINJA}
_OPTIONS = {  # These must agree with the environment, or a sentence would be looked up in another form.
    **dict.fromkeys(("trimmed", "trim_blocks", "lstrip_blocks", "newstyle_gettext"), "true"),
    "extensions": "jinja2.ext.do",
    "silent": "false",
}
_FOR_OPERATORS = ("templates/items/operator/failure.j2", "templates/terminal.j2")


def extracted(domain: str) -> Catalog:
    """Return a domain's sentences, each with its files and with any comment that begins "Translators:"."""
    catalog = Catalog(domain=domain, project="pbem", fuzzy=False)
    for path in _sources(domain):
        found = extract_from_file(
            _METHODS[path.suffix], ROOT / path, DEFAULT_KEYWORDS, ["Translators:"], _OPTIONS, True
        )
        for _, message, comments, context in found:
            notes = [" ".join(comment.split()) for comment in comments]
            catalog.add(message, locations=[(path.as_posix(), None)], auto_comments=notes, context=context)
    return catalog


def file_of(language: str, domain: str) -> Path:
    return ROOT / "pbem" / "locale" / language / "LC_MESSAGES" / f"{domain}.po"


def read_catalog(language: str, domain: str) -> Catalog:
    with file_of(language, domain).open("rb") as file:
        return read_po(file, abort_invalid=True)


def _sources(domain: str) -> Iterator[Path]:
    """Yield a game's own code and templates, or for pbem all the others."""
    for file in sorted(file for folder in ("pbem", "templates") for file in (ROOT / folder).rglob("*.*")):
        path = file.relative_to(ROOT)
        owner = path.parts[2] if path.parts[1] == "games" and path.parts[2] in DOMAINS else "pbem"
        if owner == domain and path.suffix in _METHODS and path.as_posix() not in _FOR_OPERATORS:
            yield path


def _update(language: str, domain: str, template: Catalog) -> None:
    """Merge the sentences into a catalog. One that has changed keeps its old translation, marked fuzzy."""
    path = file_of(language, domain)
    catalog = read_catalog(language, domain) if path.exists() else _new_catalog(language)
    catalog.update(template, update_creation_date=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalog, width=110, ignore_obsolete=True, include_lineno=False)


def _new_catalog(language: str) -> Catalog:
    blank = dict.fromkeys(("msgid_bugs_address", "last_translator", "language_team"), "none")
    header = "# The translations are model-made. docs/translating.md says how to change them."
    return Catalog(language, header_comment=header, project="pbem", version="0", fuzzy=False, **blank)


if __name__ == "__main__":
    wanted = {*languages()[1:], *sys.argv[1:]}
    for name in DOMAINS:
        sentences = extracted(name)
        for code in wanted:
            _update(code, name, sentences)
        print(f"{name}: {len(sentences)} sentences")
