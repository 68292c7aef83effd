"""Render a notice as a subject, text and HTML. This decides what the templates are given."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache, partial
from typing import Any
from urllib.parse import quote

from pbem import codes
from pbem.games import Picture
from pbem.games.bots import gentle_bot
from pbem.games.missing import MissingRules, playable_names, rules_or_stand_in
from pbem.i18n import N_, _, speaking
from pbem.notices import MARKER, Board, Item, Moved, Notice, Refused, Timing
from pbem.notices.traits import BODY_ORDER, SUBJECT_ORDER
from pbem.orders.handlers.information import TOPICS
from pbem.orders.registry import ORDERS
from pbem.parsing.verbs import MOST_ORDERS, MOST_TALK, SETTINGS, WORDS
from pbem.render.environment import Format, environment, in_readers_words
from pbem.render.painter import paint
from pbem.render.text import tidy
from pbem.resources import resource_folder

# Translators: This stands for the reader among the names of players, as in "Ann and you".
_YOU = N_("you")
N_("You")  # A template gives this to `who` for the start of a sentence.
_MOST_REFUSALS = 5
_WIDEST_PICTURE = 494
_POINTS_PER_PIXEL = 0.7
_CONSTANTS: dict[str, Any] = {
    "marker": MARKER,
    "settings": SETTINGS,
    "commands": {verb: ORDERS[verb] for verb in WORDS},
    "topics": TOPICS,
    "most_talk": MOST_TALK,
    "most_orders": MOST_ORDERS,
    "rules_named": rules_or_stand_in,
    "gentle_bot": gentle_bot,
    "seconds": lambda count: timedelta(seconds=count),
}


@dataclass(frozen=True)
class Rendered:
    subject: str
    text: str
    html: str | None
    pictures: dict[str, bytes]
    attachments: dict[str, str]


def render_mail(notice: Notice, server_address: str, timing: Timing, now: datetime, **more: Any) -> Rendered:
    """Render a notice in its reader's language."""
    with speaking(notice.language, notice.board.rules if notice.board else None):
        return _render_mail(notice, server_address, timing, now, **more)


def _render_mail(
    notice: Notice,
    server_address: str,
    timing: Timing,
    now: datetime,
    *,
    is_part: bool = False,
    parts: Sequence[Rendered] = (),
    page_urls: Mapping[int, str] = {},
) -> Rendered:
    """Render a notice. A part of a combined mail has no frame, and that mail is given its `parts`."""
    board, sections = notice.board, _sections(notice)
    mailto = f"mailto:{quote(server_address, '@')}"

    def link(words: str, about: str | None = None) -> str:
        body = quote(in_readers_words(words, board), safe="")
        return f"{mailto}?subject={quote(f'Re: {about or subject}', safe='')}&body={body}"

    moves = [item for item in notice.items if isinstance(item, Moved)]
    later = [codes.masked(step) for step in moves[-1].later] if moves else []
    facts = {
        **_notice_facts(notice),
        "is_part": is_part,
        "parts": parts,
        "page_url": page_urls.get(board.game) if board else None,
        "ticket": None if notice.name is None else notice.code,
        "kinds": playable_names(),
        "waiting": notice.waiting,
        "timing": timing,
        "now": now,
        "link": link,
        "later": later,
        "draft": lambda *steps: link("".join(f"{step}\r\n" for step in (*steps, *later))),
    }
    plain = _context("text", facts | {"picture": _no_picture}, sections)
    subject = " ".join(tidy(_render("text", "subject.j2", plain)).split())
    if is_part and board:  # Only its links repeat a part's subject, and their bytes count against clipping.
        subject = f"{facts['title']} #{board.game} [{notice.code}]"
    text, html = tidy(_render("text", "mail.j2", plain)), None
    pictures: dict[str, bytes] = {}
    if not notice.text_only:
        rich = _context("html", facts | {"picture": partial(_picture, pictures, is_part)}, sections)
        html = "\n".join(filter(None, map(str.strip, _render("html", "mail.j2", rich).split("\n"))))
    attachments = {f"{board.rules}-{board.game}.json": notice.record} if board and notice.record else {}
    return Rendered(subject, text, html, pictures, attachments)


def render_board(board: Board, status: str, deadlines: list[datetime | None]) -> str:
    """Render a game for the terminal."""
    facts = {"status": status, "deadlines": deadlines, "picture": _no_picture, "zone": "UTC"}
    return tidy(
        _render("text", "terminal.j2", _context("text", facts | _explaining(True) | game_facts(board)))
    )


def page_context(notice: Notice, **own: Any) -> dict[str, Any]:
    """Return what the HTML templates of a short mail are given. A page adds its `own` links and pictures."""
    return _context("html", _notice_facts(notice) | _explaining(False) | own)


def _notice_facts(notice: Notice) -> dict[str, Any]:
    """Return the facts that need nothing but the notice."""
    board = notice.board

    def items(*names: str) -> list[Item]:
        return [item for item in notice.items if item.item in names]

    return {
        **_CONSTANTS,
        **game_facts(board),
        **_explaining(notice.explains, board.new_topics if board else ()),
        "notice": notice,
        "is_part": False,
        "items": items,
        "is_last": lambda item: item is items(item.item)[-1],
        "is_over": bool(board and board.ending),
        "later": [],
        "zone": notice.zone,
    }


def _explaining(explains: bool, new_topics: Sequence[str] = ()) -> dict[str, Any]:
    return {"explains": explains, "is_new": lambda topic: explains or topic in new_topics}


def _sections(notice: Notice) -> list[tuple[str, object]]:
    """List what the mail tells, each by its template's name: the items, and two states of its game."""
    refusals = [_without_codes(item) for item in notice.items if isinstance(item, Refused)]
    sections = [
        *((item.item, item) for item in notice.items if not isinstance(item, Refused)),
        *((item.item, item) for item in refusals[-_MOST_REFUSALS:]),
        ("open_offer", notice.board and notice.board.offer),
        ("waiting_game", notice.waiting),
    ]
    return [(name, item) for name, item in sections if item]


def _without_codes(refused: Refused) -> Refused:
    """Mask the codes in the words that a refusal repeats, or the mail would hold a second ticket."""
    echoed = {"words": refused.words, "unplayed": refused.unplayed, "choices": refused.choices}
    masked = {key: tuple(map(codes.masked, many)) for key, many in echoed.items()}
    values = {name: codes.masked(str(value)) for name, value in refused.values.items()}
    detail = codes.masked(refused.detail) if isinstance(refused.detail, str) else refused.detail
    return refused.changed(detail=detail, values=values, **masked)


def _context(
    form: Format, facts: dict[str, Any], sections: Sequence[tuple[str, object]] = ()
) -> dict[str, Any]:
    """Add to the facts this format's macros: those of `ui`, of the game, and of each section."""
    load = environment(form).get_template
    context = facts | {"ui": load("ui.j2").module}
    if facts["board"]:
        folder = facts["game_folder"]
        context["game"] = load(f"{folder}/words.j2").make_module(context)
        context["board_template"] = [f"{folder}/board.{end}" for end in (form.replace("text", "txt"), "j2")]
    macros = {name: load(_item_templates()[name]).make_module(context) for name in dict(sections)}

    def ordered(order: list[str], some: Sequence[tuple[str, object]]) -> list[tuple[object, object]]:
        ranked = sorted(some, key=lambda each: order.index(each[0] if each[0] in order else "*"))
        return [(macros[name], item) for name, item in ranked]

    return context | {
        "bodies": ordered(BODY_ORDER, sections),
        "subjects": ordered(SUBJECT_ORDER, sections[::-1]),
    }


@cache
def _item_templates() -> dict[str, str]:
    files = resource_folder("templates").glob("items/*/*.j2")
    return {file.stem: f"items/{file.parent.name}/{file.name}" for file in files}


def _render(form: Format, name: str, context: dict[str, Any]) -> str:
    return environment(form).get_template(name).render(context)


def game_facts(board: Board | None) -> dict[str, Any]:
    """Return what every template of a game is given."""
    if board is None:
        return {"board": None}
    rules = (rules_or_stand_in if board.has_rules else MissingRules)(board.rules, board.rules_version)
    # A sentence that begins with such a name might be an order.
    like_steps = {name for name in board.players if rules.is_step(name.lower())}

    def who(seat: int, you: str = _YOU) -> str:
        name = board.players[seat]
        if name in like_steps:
            name = (_("Player %(name)s") if you.istitle() else _("player %(name)s")) % {"name": name}
        return _(you) if seat == board.seat else name

    return {
        "board": board,
        "game_folder": "missing_rules" if isinstance(rules, MissingRules) else f"games/{board.rules}",
        "title": rules.title,
        "draw": rules.drawing,
        "in_words": rules.in_words,
        "view": rules.view_type.model_validate(board.view),
        "me": board.seat,
        "legal": board.legal,
        "players": board.players,
        "who": who,
        "names": lambda seats: [who(seat) for seat in seats],
        "others": [name for seat, name in enumerate(board.players) if seat != board.seat],
        "pace": timedelta(seconds=board.pace_seconds) if board.pace_seconds else None,
    }


def _no_picture(picture: Picture, alt: str, *, is_tall: bool = False) -> str:
    return ""


def _picture(
    pictures: dict[str, bytes], is_part: bool, picture: Picture, alt: str, *, is_tall: bool = False
) -> str:
    """Paint the picture, add it to `pictures`, and return the markup that shows it."""
    width = min(round(picture.width * _POINTS_PER_PIXEL), _WIDEST_PICTURE)
    png = paint(picture, width if is_part else None)  # A mail of many boards has no pixels to spare.
    # It is named by its content, since Gmail can show a thread's earlier picture for a repeated Content-ID.
    content_id = f"{picture.rules}-{zlib.crc32(png):08x}@pbem"
    pictures[content_id] = png
    ui: Any = environment("html").get_template("ui.j2").module
    markup: str = ui.image(f"cid:{content_id}", width, alt, is_tall)
    return markup
