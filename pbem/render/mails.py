"""What the templates are given, and what comes of them."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache, partial
from typing import Any
from urllib.parse import quote

from pbem import codes
from pbem.games import Picture
from pbem.games.bots import gentle_bot
from pbem.games.registry import load_rules, rules_names
from pbem.notices import MARKER, Board, Item, Moved, Notice, Refused, Timing
from pbem.orders.handlers.information import TOPICS
from pbem.orders.registry import ORDERS
from pbem.parsing.verbs import MOST_ORDERS, MOST_TALK, SETTINGS, WORDS
from pbem.render.environment import Format, environment
from pbem.render.painter import paint
from pbem.render.text import tidy

_MOST_REFUSALS = 5
_WIDEST_PICTURE = 494
_POINTS_A_PIXEL = 0.7
_CONSTANTS: dict[str, Any] = {
    "marker": MARKER,
    "settings": SETTINGS,
    "commands": {verb: ORDERS[verb] for verb in WORDS},
    "topics": TOPICS,
    "most_talk": MOST_TALK,
    "most_orders": MOST_ORDERS,
    "rules_named": load_rules,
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


def render_mail(notice: Notice, server_address: str, timing: Timing, now: datetime) -> Rendered:
    board, present = notice.board, {item.item for item in notice.items}
    mailto = f"mailto:{quote(server_address, '@')}"

    def items(*kinds: str) -> list[Item]:
        return [] if present.isdisjoint(kinds) else [item for item in notice.items if item.item in kinds]

    def link(words: str, about: str | None = None) -> str:
        return f"{mailto}?subject={_in_link(f'Re: {about or subject}')}&body={_in_link(words)}"

    later = [
        codes.masked(step) for item in items("moved")[-1:] if isinstance(item, Moved) for step in item.later
    ]
    refusals = [_without_codes(item) for item in notice.items if isinstance(item, Refused)]
    facts = (
        _CONSTANTS
        | _game_facts(board)
        | {
            "notice": notice,
            "items": items,
            "refusals": refusals[-_MOST_REFUSALS:],
            "ticket": None if notice.name is None else notice.code,
            "kinds": rules_names(),
            "waiting": notice.waiting,
            "timing": timing,
            "now": now,
            "zone": notice.zone,
            "link": link,
            "later": later,
            "draft": lambda *steps: link("".join(f"{step}\r\n" for step in (*steps, *later))),
        }
    )
    plain = _context("text", facts | {"opening": _greeter(notice.name), "picture": _no_picture})
    subject = " ".join(_render("text", "subject.j2", plain).split())
    text, html = tidy(_render("text", "mail.j2", plain)), None
    pictures: dict[str, bytes] = {}
    if not notice.text_only:
        rich = _context(
            "html", facts | {"opening": _greeter(notice.name), "picture": partial(_picture, pictures)}
        )
        html = "\n".join(filter(None, map(str.strip, _render("html", "mail.j2", rich).split("\n"))))
    attachments = {f"{board.rules}-{board.game}.json": notice.record} if board and notice.record else {}
    return Rendered(subject, text, html, pictures, attachments)


@lru_cache(maxsize=256)  # each of a mail's links repeats its subject
def _in_link(words: str) -> str:
    return quote(words, safe="")  # a space is never "+"


def _no_picture(picture: Picture, alt: str) -> str:
    return ""


def _picture(pictures: dict[str, bytes], picture: Picture, alt: str) -> str:
    png = paint(picture)
    # Named by its content, since Gmail can show a thread's earlier picture for a repeated Content-ID.
    content_id = f"{picture.rules}-{zlib.crc32(png):08x}@pbem"
    pictures[content_id] = png
    width = min(round(picture.width * _POINTS_A_PIXEL), _WIDEST_PICTURE)
    ui: Any = environment("html").get_template("ui.j2").module
    markup: str = ui.image(f"cid:{content_id}", width, alt)
    return markup


def render_board(board: Board, status: str, deadlines: list[datetime | None]) -> str:
    """For the terminal."""
    facts = {"status": status, "deadlines": deadlines, "picture": _no_picture, "zone": "UTC"}
    return tidy(_render("text", "terminal.j2", _context("text", facts | _game_facts(board))))


def _context(form: Format, facts: dict[str, Any]) -> dict[str, Any]:
    templates = environment(form)
    context = facts | {"ui": templates.get_template("ui.j2").module}
    if board := facts["board"]:
        folder = f"games/{board.rules}"
        context["game"] = templates.get_template(f"{folder}/words.j2").make_module(context)
        context["board_template"] = [f"{folder}/board.{end}" for end in (form.replace("text", "txt"), "j2")]
    return context


def _render(form: Format, name: str, context: dict[str, Any]) -> str:
    return environment(form).get_template(name).render(context)


def _game_facts(board: Board | None) -> dict[str, Any]:
    if board is None:
        return {"board": None}
    rules = load_rules(board.rules, board.rules_version)
    # A sentence that begins with such a name might be an order.
    like_steps = {name for name in board.players if rules.is_step(name.lower())}

    def who(seat: int, you: str = "you") -> str:
        name = board.players[seat]
        if name in like_steps:
            name = f"{'Player' if you.istitle() else 'player'} {name}"
        return you if seat == board.seat else name

    return {
        "board": board,
        "title": rules.title,
        "draw": rules.drawing,
        "view": rules.view_type.model_validate(board.view),
        "me": board.seat,
        "legal": board.legal,
        "players": board.players,
        "who": who,
        "names": lambda seats: [who(seat) for seat in seats],
        "others": [name for seat, name in enumerate(board.players) if seat != board.seat],
        "pace": timedelta(seconds=board.pace_seconds) if board.pace_seconds else None,
    }


def _greeter(name: str | None) -> Callable[[str], str]:
    """Whichever part of a mail comes first greets the reader: "Ben, it is", and later "It is"."""
    greeted = not name

    def opening(words: str) -> str:
        nonlocal greeted
        was_greeted, greeted = greeted, True
        return words[0].upper() + words[1:] if was_greeted else f"{name}, {words}"

    return opening


def _without_codes(refused: Refused) -> Refused:
    """Words that we repeat must not put a second ticket into the mail."""
    echoed = {"words": refused.words, "unplayed": refused.unplayed, "choices": refused.choices}
    masked = {key: tuple(map(codes.masked, many)) for key, many in echoed.items()}
    values = {name: codes.masked(value) for name, value in refused.values.items()}
    return refused.changed(detail=codes.masked(refused.detail), values=values, **masked)
