"""Handle `challenge`, `rematch` and `open`, each of which makes a game that waits for its players."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace

from pydantic import JsonValue

from pbem.club import rate_limits
from pbem.club.correspondence import table_talk
from pbem.club.play import lobby
from pbem.club.play.create import create_game, holders_of
from pbem.club.play.queries import entrants_of, is_invited, waiting_games
from pbem.club.players.accounts import find_player
from pbem.club.refusal import OrderRefused
from pbem.games.bots import is_bot_name
from pbem.games.options import read_options, split_pairs
from pbem.games.position import Position
from pbem.games.registry import load_rules, rules_names
from pbem.games.rules import AnyRules
from pbem.i18n import N_
from pbem.notices import LobbyNews
from pbem.orders.handlers.joining import enrol, join, rematch_of
from pbem.orders.handlers.talk import holds_note
from pbem.orders.opponents import Opponent, check_invitable, count_invitation, opponents_named
from pbem.orders.registry import Change, Needs, OrderSpec, Plan
from pbem.orders.request import Request
from pbem.orders.result import Reply
from pbem.parsing.new_game import NewGame, read_new_game
from pbem.parsing.verbs import Order, Verb
from pbem.parsing.vocabulary import Phrase, Syntax
from pbem.store.tables import Game, GameStatus

Options = Mapping[str, JsonValue]

_LONGEST_NOTE = 200
# A mail client makes a link of anything like a domain, an address or a phone number.
_LINK = re.compile(
    r"[^\s.][.\u3002][^\W\d_]{2}|\w@|:/|[a-z]:[^\W\d]|\\\\|\d(?:[ ()./-]{0,2}\d){6}|\d(?:\.\d+){3}", re.I
)


@OrderSpec(
    Verb.CHALLENGE,
    "club",
    ("challenge GAME Ben", "challenge GAME zoe@example.com pace=3d", "challenge GAME bot"),
    N_("%(order)s invites a player, a bot or any address to a game."),
    N_(
        "Name the game, then the other players, then any options. It begins when all accept, and the turn "
        "order is drawn by lot. An invitation lasts 14 days. Somebody new needs no account: their one reply "
        'signs them up. They see your address, and a short note if you add a line that begins with "%(say)s" '
        "below the challenge."
    ),
    Syntax(is_literal=True),
    for_guests=True,
)
def challenge(request: Request, order: Order) -> Plan:
    wanted = read_new_game(order.text, rules_names())
    rules, options = _rules_and_options(request, wanted)
    if not (opponents := opponents_named(request, rules, wanted.words)):
        raise OrderRefused("usage", Verb.CHALLENGE)
    if request.player.is_guest and not all(each.holder.bot for each in opponents):
        raise OrderRefused("guest")
    says = request.orders_for(None, Verb.SAY)
    note = " ".join(each.text for each in says)
    if len(note) > _LONGEST_NOTE or _LINK.search(unicodedata.normalize("NFKC", note)) or holds_note(note):
        raise OrderRefused("unfit_note", str(_LONGEST_NOTE))
    return replace(_invite(request, rules, options, opponents, note=note), orders=[order, *says])


@OrderSpec(
    Verb.REMATCH,
    "game",
    summary=N_("%(order)s invites the same players to another game."),
    details=N_("The options stay, and everybody moves up one place in the turn order."),
    syntax=Syntax(phrases=(Phrase(r"rematch[ ?]+"),), takes_number=True),
    needs=Needs.GAME,
)
def rematch(request: Request, order: Order) -> Plan:
    game, seat = request.game_and_seat(order)
    if not game.ended_at:
        raise OrderRefused("not_over")
    if (asked := rematch_of(request, game.id)) is None:
        others = [Opponent(each) for at, each in enumerate(holders_of(game)) if at != seat.number]
        return _invite(request, load_rules(game.rules), game.options, others, after=game.id)
    if is_invited(request.context, asked.id, request.player.id):
        return join(request, Order(Verb.JOIN, game=asked.id))
    raise OrderRefused("asked_already", f"#{asked.id}")


@OrderSpec(
    Verb.OPEN,
    "club",
    ("open GAME 2", "open GAME 2 pace=2d public=yes"),
    N_("%(order)s offers a game for so many players, which anybody can join."),
    N_("It waits 30 days at most, and begins when it is full. The turn order is drawn by lot."),
    Syntax(stands_alone=False),
)
def open_game(request: Request, order: Order) -> Plan:
    wanted = read_new_game(order.text, rules_names())
    rules, options = _rules_and_options(request, wanted)
    seats = wanted.words[0] if wanted.words else str(rules.seats[0])
    if not (seats.isascii() and seats.isdecimal()):
        raise OrderRefused("usage", Verb.OPEN)
    _check_playable(rules, int(seats), options)

    def apply() -> list[Reply]:
        game = _create(request, rules, int(seats), options)
        lobby.open_game(request.context, game, request.player)
        return [Reply(LobbyNews(event="opened", is_mine=True), game.id)]

    return Change(apply)


def _rules_and_options(request: Request, wanted: NewGame) -> tuple[AnyRules, Options]:
    word = wanted.rules
    is_opponent = "@" in word or is_bot_name(word) or find_player(request.context, word)
    if word not in rules_names() and (not word or is_opponent):
        raise OrderRefused("usage", Verb.CHALLENGE)
    return load_rules(word), request.settings.default_options(word.lower()) | split_pairs(wanted.options)


def _check_playable(rules: AnyRules, seats: int, options: Options) -> None:
    """Raise `PbemError` if the rules take no such seats or options."""
    Position.start(rules, read_options(rules, options).own, seats, seed="")


def _invite(
    request: Request,
    rules: AnyRules,
    options: Options,
    opponents: Sequence[Opponent],
    after: int | None = None,
    note: str = "",
) -> Change:
    _check_playable(rules, len(opponents) + 1, options)
    for opponent in opponents:
        check_invitable(request, opponent)
    if same := _same_challenge(request, rules, opponents):
        raise OrderRefused("asked_already", f"#{same.id}")

    def apply() -> list[Reply]:
        game = _create(request, rules, len(opponents) + 1, options)
        game.rematch_of = after
        replies = enrol(request, "", game.id) if request.player.is_guest else []
        lobby.challenge(
            request.context, game, request.player, [count_invitation(request, o) for o in opponents]
        )
        if note:
            _pass_note_on(request, game, note)
        if game.status == GameStatus.WAITING:
            replies.append(Reply(LobbyNews(event="opened", is_mine=True), game.id))
        return replies

    return Change(apply)


def _pass_note_on(request: Request, game: Game, note: str) -> None:
    context, player = request.context, request.player
    request.spend(rate_limits.chat_messages(player.id), "talk_cap", str(rate_limits.SAYINGS))
    table_talk.pass_on(context, game, player, note, [each.player_id for each in entrants_of(context, game)])


def _create(request: Request, rules: AnyRules, seats: int, options: Options) -> Game:
    request.spend(rate_limits.new_games(request.player.id), "daily_cap", "games")
    return create_game(request.context, rules, seats, options)


def _same_challenge(request: Request, rules: AnyRules, opponents: Sequence[Opponent]) -> Game | None:
    """Return a challenge that still waits for the same people and rules, whoever made it."""
    wanted = {request.player.id, *(each.holder.player_id for each in opponents if not each.holder.bot)}
    for game, _ in waiting_games(request.context, request.player):
        people = {each.player_id for each in entrants_of(request.context, game) if each.player_id}
        if game.rules == rules.name and not game.is_open and people == wanted:
            return game
    return None
