"""Set up Jinja for the two formats. They share the templates, but each has its own `ui` and layout."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import cache, lru_cache, partial
from importlib.metadata import version
from itertools import product
from pathlib import Path
from typing import Literal, get_args

import jinja2
from jinja2.runtime import Context
from markupsafe import Markup, escape

from pbem import codes
from pbem.games.missing import playable_names, rules_or_stand_in
from pbem.games.registry import load_rules
from pbem.i18n import current_language, languages, pgettext, speaking, translations
from pbem.language_names import language_name, language_tag
from pbem.notices import Board
from pbem.orders.registry import vocabulary
from pbem.parsing.grammar import is_order
from pbem.parsing.translation.translator import example_in, in_language, translators
from pbem.parsing.vocabulary import Vocabulary
from pbem.render import formats, text
from pbem.resources import resource_folder
from pbem.spelling import listed
from pbem.times.durations import describe_duration
from pbem.wording import Value, spelled

Format = Literal["text", "html"]

_VERSIONS = f"pbem-{version('pbem')}-jinja-{jinja2.__version__}"
_WIDEST_UNBROKEN = 12  # A longer cell must break, or its table would not fit on a phone.
_CACHED_LINES = 4096  # Most sentences are the same in every mail.


def environment(form: Format) -> jinja2.Environment:
    """Return the current language's environment.

    Each language has its own, since Jinja keeps imported templates, and runs filters on constants only once.
    """
    return _environment(form, current_language())


@cache
def _environment(form: Format, language: str) -> jinja2.Environment:
    root = resource_folder("templates")
    made = jinja2.Environment(
        loader=jinja2.ChoiceLoader(
            [jinja2.FunctionLoader(_packaged_template), jinja2.FileSystemLoader([root / form, root])]
        ),
        extensions=["jinja2.ext.i18n", "jinja2.ext.do"],
        autoescape=form == "html",
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        cache_size=-1,
    )
    made.policies["ext.i18n.trimmed"] = True
    callables = {name: _translating(name) for name in ("gettext", "ngettext", "pgettext", "npgettext")}
    made.install_gettext_callables(**callables, newstyle=True)  # type: ignore[attr-defined]
    styled = _html_order if form == "html" else _text_order

    @jinja2.pass_context
    def order(context: Context, words: str) -> str:
        return styled(in_readers_words(words, context.get("board")))

    @jinja2.pass_context
    def steps_listed(
        context: Context, steps: Iterable[str], joint: str = "or", *, quote: bool = False
    ) -> str:
        in_words = context.get("in_words", str)
        before, after = _quotation_marks() if quote else ("", "")
        return _listed((before + order(context, in_words(step)) + after for step in steps), joint)

    made.filters.update(
        order=order,
        example=partial(example_in, language),
        orders=steps_listed,
        quoted=jinja2.pass_context(partial(steps_listed, quote=True)),
        listed=_listed,
        unbroken=_unbroken if form == "text" else _html_unbroken,
        sentence=_text_sentence if form == "text" else _html_sentence,
        wrap=lru_cache(_CACHED_LINES)(partial(text.wrap, is_order=_is_order)),
        tabulated=partial(text.tabulated, is_order=_is_order),
        spoken=partial(text.spoken, is_order=_is_order) if form == "text" else _html_spoken,
        verbatim=partial(text.verbatim, is_order=_is_order),
        is_order=_is_order,
        inert=_inert,
        game_number="#{}".format,
        duration=describe_duration,
        when=_when,
        zone_name=formats.zone_name,
        weekday_and_time=formats.weekday_and_time,
        number=formats.number,
        language_name=language_name,
    )
    made.globals.update(language_tag=language_tag(language), languages=languages, in_language=_in_language)
    return made


@contextmanager
def compiled_templates_in(cache_folder: Path) -> Iterator[None]:
    """Keep compiled templates on disk for the next tick, unless the folder cannot be written.

    Jinja notices only a change in a template's source. The compiled code also depends on our filters, so each
    version, format and language has a folder of its own.
    """
    kinds = list(product(get_args(Format), languages()))
    for form, language in kinds:
        folder = cache_folder / f"{_VERSIONS}-{language}-{form}"
        with suppress(OSError):
            cache_folder.mkdir(mode=0o700, exist_ok=True)
            folder.mkdir(mode=0o700, exist_ok=True)
        if os.access(folder, os.W_OK):
            _environment(form, language).bytecode_cache = jinja2.FileSystemBytecodeCache(str(folder))
    try:
        yield
    finally:
        for form, language in kinds:
            _environment(form, language).bytecode_cache = None


def in_readers_words(orders: str, board: Board | None) -> str:
    """Write lines of orders and steps in the current language. Any other text is left as it is."""
    if (language := current_language()) not in translators() or isinstance(orders, Markup):
        return orders
    return in_language(orders, language, [rules_or_stand_in(board.rules)] if board else _all_games().kinds)


def _translating(function: str) -> Callable[..., str]:
    """Return one of gettext's functions for the templates. A game's template asks its own catalog first."""

    @jinja2.pass_context
    def translate(context: Context, *message: str | int) -> str:
        folder, *rest = (context.name or "").split("/")
        catalogs = translations(rest[0] if folder == "games" else "pbem")
        translated: str = getattr(catalogs, function)(*message) if message[0] else ""
        return translated

    return translate


def _in_language(language: str, caller: Callable[[], str]) -> str:
    """Render the body of a `call` block in another language than the rest of its mail."""
    with speaking(language):
        return caller()


def _packaged_template(name: str) -> tuple[str, str, None] | None:
    """Return the source and the path of a template that a plug-in brings, or None."""
    folder, _, rest = name.partition("/")
    rules, _, file = rest.partition("/")
    if folder == "games" and (root := rules_or_stand_in(rules).templates) and (root / file).is_file():
        return (root / file).read_text("utf-8"), str(root / file), None
    return None


@cache
def _all_games() -> Vocabulary:
    return vocabulary([load_rules(name) for name in playable_names()], languages=translators())


@lru_cache(_CACHED_LINES)
def _is_order(line: str) -> bool:
    return is_order(line, _all_games())


def _quotation_marks() -> tuple[str, str]:
    # Translators: These stand around orders and a player's words. Use the marks that your sentences have.
    return pgettext("opening quotation mark", '"'), pgettext("closing quotation mark", '"')


def _listed(words: Iterable[object], joint: str = "and") -> str:
    """Write "a, b and c". Like Jinja's `join`, keep any markup and escape the rest."""
    words = list(words)
    if any(isinstance(each, Markup) for each in words):
        return Markup(listed(map(escape, words), joint))
    return listed(words, joint)


@jinja2.pass_context
def _text_sentence(context: Context, sentence: Value) -> str:
    return text.with_orders_held(spelled(sentence, codes.masked, partial(_as_order, context)))


@jinja2.pass_context
def _html_sentence(context: Context, sentence: Value) -> str:
    def escaped(words: str) -> str:
        return str(escape(codes.masked(words)))

    if isinstance(sentence, Markup):
        return sentence
    return Markup(spelled(sentence, escaped, partial(_as_order, context)))


def _as_order(context: Context, step: str) -> str:
    return str(context.environment.call_filter("order", codes.masked(step), context=context))


def _inert(words: str) -> str:
    """Add a dot to words that stand alone, as in a table's cell, if they would read as an order."""
    return words + "\u00a0\u00b7" if _is_order(str(words)) else words


def _html_spoken(words: str, speaker: str) -> str:
    return Markup("<b>{}{}</b> <bdi>{}</bdi>").format("~ " * _is_order(f"{speaker} {words}"), speaker, words)


def _unbroken(words: str) -> str:
    return words.replace(" ", text.GLUE)


def _html_unbroken(words: str) -> str:
    return words.replace(" ", "\u00a0") if len(words) <= _WIDEST_UNBROKEN else words


def _text_order(words: str) -> str:
    return _unbroken(words) + text.KEEP_WITH_NEXT


def _html_order(words: str) -> str:
    return Markup(f"<b>{escape(words)}</b>")


@jinja2.pass_context
def _when(context: Context, moment: datetime) -> str:
    return formats.moment_in(context["zone"], moment, context.get("now", moment))
