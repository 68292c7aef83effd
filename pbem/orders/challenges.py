"""`challenge`, `rematch` and `open`: each makes a game that waits for its players."""

from collections.abc import Mapping, Sequence

from pydantic import JsonValue

from pbem.club import rate_limits
from pbem.club.play import lobby
from pbem.club.play.create import create_game, holders_of
from pbem.club.play.queries import entrants_of, is_invited, rules_of, waiting_games
from pbem.club.players.accounts import find_player
from pbem.games.bots import is_bot_name
from pbem.games.options import read_options, split_pairs
from pbem.games.position import Position
from pbem.games.registry import load_rules, rules_names
from pbem.games.rules import AnyRules
from pbem.notices import LobbyNews
from pbem.orders import signing_up
from pbem.orders.joining import join
from pbem.orders.opponents import Opponent, check_invitable, counted, opponents_named
from pbem.orders.request import Desk, Refuse
from pbem.parsing.challenge import Wish, read_wish
from pbem.parsing.verbs import Order, Verb
from pbem.store.tables import Game, GameStatus


def challenge(desk: Desk, order: Order) -> None:
    wish = read_wish(order.text, rules_names())
    rules, options = _rules_and_options(desk, wish)
    opponents = opponents_named(desk, rules, wish.words)
    if not opponents:
        raise Refuse("usage", Verb.CHALLENGE)
    if desk.player.is_guest and not all(each.holder.bot for each in opponents):
        raise Refuse("guest")
    _invite(desk, order, rules, options, opponents)


def rematch(desk: Desk, order: Order) -> None:
    game, seat = desk.table_of(order)
    if not game.ended_at:
        raise Refuse("not_over")
    if (asked := _rematch_of(desk, game.id)) is None:
        others = [
            Opponent(holder) for at, holder in enumerate(holders_of(desk.context, game)) if at != seat.number
        ]
        _invite(desk, order, load_rules(rules_of(game).name), game.options, others, rematch_of=game.id)
    elif is_invited(desk.context, asked.id, desk.player.id):
        join(desk, Order(Verb.JOIN, game=asked.id))
    else:
        raise Refuse("asked_already", f"#{asked.id}")


def rematch_awaiting(desk: Desk, game_id: int) -> Game | None:
    """One to which the player is invited."""
    asked = _rematch_of(desk, game_id)
    return asked if asked and is_invited(desk.context, asked.id, desk.player.id) else None


def _rematch_of(desk: Desk, game_id: int) -> Game | None:
    return desk.context.find_first(Game, rematch_of=game_id, ended_at=None)


def open_game(desk: Desk, order: Order) -> None:
    wish = read_wish(order.text, rules_names())
    rules, options = _rules_and_options(desk, wish)
    count = wish.words[0] if wish.words else str(rules.seats[0])
    if not (count.isascii() and count.isdecimal()):
        raise Refuse("usage", Verb.OPEN)
    _check(rules, int(count), options)
    if desk.may(order):
        game = _create(desk, rules, int(count), options)
        lobby.open_game(desk.context, game, desk.player)
        desk.tell(LobbyNews(event="opened", is_mine=True), game.id)


def _rules_and_options(desk: Desk, wish: Wish) -> tuple[AnyRules, Mapping[str, JsonValue]]:
    word = wish.rules
    if word not in rules_names() and (
        not word or "@" in word or is_bot_name(word) or find_player(desk.context, word)
    ):
        raise Refuse("usage", Verb.CHALLENGE)
    return load_rules(word), desk.settings.default_options(word.lower()) | split_pairs(wish.options)


def _check(rules: AnyRules, seats: int, options: Mapping[str, JsonValue]) -> None:
    """Before anybody is asked for a `yes`."""
    Position.start(rules, read_options(rules, options).own, seats, seed="")


def _invite(
    desk: Desk,
    order: Order,
    rules: AnyRules,
    options: Mapping[str, JsonValue],
    opponents: Sequence[Opponent],
    rematch_of: int | None = None,
) -> None:
    _check(rules, len(opponents) + 1, options)
    for opponent in opponents:
        check_invitable(desk, opponent)
    if same := _same_challenge(desk, rules, opponents):
        raise Refuse("asked_already", f"#{same.id}")
    if not desk.may(order):
        return
    game = _create(desk, rules, len(opponents) + 1, options)
    game.rematch_of = rematch_of
    if desk.player.is_guest:
        signing_up.enrol(desk, "", game.id)
    lobby.challenge(desk.context, game, desk.player, [counted(desk, each) for each in opponents])
    if game.status == GameStatus.WAITING:
        desk.tell(LobbyNews(event="opened", is_mine=True), game.id)


def _create(desk: Desk, rules: AnyRules, seats: int, options: Mapping[str, JsonValue]) -> Game:
    desk.spend(rate_limits.new_games(desk.player.id), "daily_cap", "games")
    desk.changed = True
    return create_game(desk.context, rules, seats, options)


def _same_challenge(desk: Desk, rules: AnyRules, opponents: Sequence[Opponent]) -> Game | None:
    """One that still waits, whoever made it."""
    wanted = {desk.player.id, *(each.holder.player_id for each in opponents if not each.holder.bot)}
    for game, _ in waiting_games(desk.context, desk.player):
        people = {each.player_id for each in entrants_of(desk.context, game) if each.player_id}
        if game.rules == rules.name and not game.is_open and people == wanted:
            return game
    return None
