"""Answer the addresses under /s/TOKEN. A GET only reads, and a POST that changes a game names its prompt."""

from concurrent.futures import wait
from typing import Any

from flask import Blueprint, abort, current_app, g, redirect, request
from flask.typing import ResponseReturnValue

from pbem.club import page_links
from pbem.club.clocks.timeouts import take_seat_back
from pbem.club.context import Context
from pbem.club.play.queries import get_game
from pbem.club.players.accounts import get_player
from pbem.i18n import speaking
from pbem.parsing.chat import as_text
from pbem.parsing.verbs import MOST_TALK, Order, Verb
from pbem.store.tables import PageLink, Seat
from pbem.web import acting, page_data
from pbem.web.choices import MOST_STEPS, ChosenSteps, try_choices
from pbem.web.page import render_page
from pbem.web.site import Site

seats = Blueprint("seats", __name__, url_prefix="/s/<token>")

_QUICK_BOT = 1.0  # A bot that needs fewer seconds than this has answered when the next page is shown.
_LARGEST_NUMBER = 2**31


@seats.get("")
def show(token: str, note: str = "", unsaid: str = "") -> str:
    query = request.args
    with _site().transaction(read_only=True) as context:
        link, seat = _follow(context, token)
        sight, position = page_data.read_sight(context, link, seat, query.get("turn", type=int))
    draft = ChosenSteps(position, seat.number, seat.prompt)
    is_current = query.get("prompt", seat.prompt, type=int) == seat.prompt
    if sight.board.legal:
        steps, taps = (query.getlist(key) if is_current else [] for key in ("step", "tap"))
        draft = try_choices(position, seat.number, seat.prompt, steps, taps)
    extras: dict[str, Any] = {
        "token": token,
        "note": note or ("" if is_current else "moved_on"),
        "asked": query.get("ask") if is_current else None,
        "unsaid": unsaid,
        "demo_mails": current_app.config["DEMO_MAILS"],
    }
    with speaking(g.language, sight.board.rules):
        return render_page(sight, draft, **extras)


@seats.get("/version")
def version(token: str) -> ResponseReturnValue:
    with _site().transaction(read_only=True) as context:
        return {"version": page_data.version_of(context, _follow(context, token)[1])}


@seats.post("")
def act(token: str) -> ResponseReturnValue:
    site, action = _site(), request.form.get("do")
    with site.transaction(read_only=True) as context:  # A wrong token never waits for the write lock.
        _follow(context, token, counts=False)
    with site.transaction(read_only=False) as context:
        link, seat = _follow(context, token)
        if action == "next":
            return redirect(_next_token(context, link, seat), 303)
        prompt = seat.prompt
        cause = _carry_out(context, link, seat, action)
        # Only a move puts the mail off. Otherwise a player could keep their clock from ever starting.
        if has_moved := seat.prompt != prompt:
            acting.put_off_turn_mail(context, seat, site.mail_delay)
    if cause:
        return show(token, cause, request.form.get("words", "")), 409
    if has_moved:
        wait([site.let_bots_answer(seat)], _QUICK_BOT)
    # Talk leaves the steps that are chosen as they were.
    query = request.query_string.decode("ascii", "ignore") if action == "say" else ""
    return redirect(f"{token}{'?' * bool(query)}{query}{'#talk' * (action == 'say')}", 303)


def _carry_out(context: Context, link: PageLink, seat: Seat, action: str | None) -> str | None:
    """Do what the form asks, and return the cause if it is refused."""
    if action == "return":
        take_seat_back(context, get_game(context, seat.game_id), seat)
        return None
    prompt, orders = _number("prompt"), _orders(action, seat.game_id)
    if action == "say" and len(orders[0].text) > MOST_TALK:
        return "too_much_talk"
    if action == "say" and not orders[0].text:
        return None
    offer = _number("offer") if action in ("accept", "decline") else None
    refused = acting.obey(context, _site().worker.settings, seat, orders, prompt, offer)
    if refused is None:
        link.has_moved |= action in ("play", "auto")
        return None
    return None if refused.cause == "already_played" else refused.cause  # The button was pressed twice.


def _orders(action: str | None, game_id: int) -> list[Order]:
    steps = request.form.getlist("step")
    if action == "play" and 0 < len(steps) <= MOST_STEPS:
        return [Order(Verb.STEP, step, game_id) for step in steps]
    if action == "say":
        return [Order(Verb.SAY, as_text(" ".join(request.form["words"].split())), game_id)]
    if action not in ("auto", "accept", "decline"):
        abort(400)
    return [Order(Verb(action), game=game_id)]


def _number(name: str) -> int:
    number = request.form.get(name, type=int)
    if number is None or not 0 <= number < _LARGEST_NUMBER:
        abort(400)
    return number


def _next_token(context: Context, link: PageLink, seat: Seat) -> str:
    """Return the way to the player's next waiting game. Merely holding a link opens no other seat."""
    games = page_data.other_waiting_games(context, seat) if link.has_moved else []
    return page_links.issue(context, link.ticket_code, games[0]).token if games else link.token


def _follow(context: Context, token: str, *, counts: bool = True) -> tuple[PageLink, Seat]:
    """Return the link and its seat, and note its language. All wrong tokens share one rate limit."""
    found, config = page_links.follow(context, token), current_app.config
    if found:
        g.language = context.language_of(get_player(context, found[1].player_id or 0))
    player = str(found[1].player_id) if found else "nobody"
    if (counts or not found) and not config["LIMITER"].hit(config["RATE_LIMIT"], player):
        abort(429)
    return found or abort(404)


def _site() -> Site:
    site: Site = current_app.config["SITE"]
    return site
