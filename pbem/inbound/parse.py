"""Extract what a player wrote, and read it as orders."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from pbem.club.competitions.queries import find_competition, under_way
from pbem.club.context import Context
from pbem.club.outbox import find_entry
from pbem.club.play.queries import get_game, rules_of, running_games
from pbem.club.players.accounts import find_player, names_like
from pbem.club.players.names import key_of
from pbem.games.missing import playable_names
from pbem.games.registry import load_rules
from pbem.mail.incoming import ParsedMessage
from pbem.mail.mime import CannotOpen
from pbem.mail.unmarked_quotes import wording
from pbem.notices import MARKER
from pbem.orders.registry import vocabulary
from pbem.orders.request import Request
from pbem.parsing.grammar import Reading, read_orders
from pbem.parsing.normalize import plain, unpunctuated
from pbem.parsing.prose.asides import games_named
from pbem.parsing.vocabulary import Fault, Named, Vocabulary
from pbem.spelling import one_slip


def parse(request: Request, message: ParsedMessage) -> Reading:
    try:
        lines = own_lines(request, message)
    except CannotOpen as error:
        return Reading(fault=Fault(error.cause), is_over_limit=True)
    # A fresh message may have an order as its subject, and so may a reply that says nothing else.
    if (
        not (message.tickets and any(lines))
        and read_orders([message.subject], vocabulary_for(request)).orders
    ):
        lines = [message.subject, "", *lines]
    return read_lines(request, lines)


def own_lines(request: Request, message: ParsedMessage) -> list[str]:
    """Return the lines that the player wrote, without those that quote the mail which they answer."""
    answered = find_entry(request.context, request.ticket.code) if request.ticket else None
    lines = message.own_lines(MARKER, answered.wording if answered else "")
    # A first line without words, such as a tile's picture, cannot be compared with our mail. It is ours
    # if other lines are.
    if lines and lines[0] and not any(map(str.isalnum, lines[0])) and lines != message.own_lines(MARKER):
        return lines[1:]
    return lines


def in_our_words(request: Request, lines: Iterable[str]) -> set[str]:
    """Return those of the lines whose words stand just so in the answered mail."""
    answered = find_entry(request.context, request.ticket.code) if request.ticket else None
    sent = answered.wording.replace("-", " ") if answered else ""
    return {line for line in lines if wording(line.replace("-", " "), "").rstrip("| ") + " " in sent}


def read_lines(request: Request, lines: list[str]) -> Reading:
    reading = read_orders(lines, vocabulary_for(request), mends_typos=True)
    if request.game_id and _games_in(reading) - {request.game_id}:
        return read_orders(lines, vocabulary_for(request, of_all_games=True), mends_typos=True)
    return reading


def _games_in(reading: Reading) -> set[int]:
    return reading.games_mentioned.union(*(games_named(each.written) for each in reading.remarks))


def vocabulary_for(request: Request, *, of_all_games: bool = False) -> Vocabulary:
    """Know only the steps of the request's game, since a word of one game is small talk in another."""
    games = [get_game(request.context, request.game_id)] if request.game_id else []
    if of_all_games or not games:
        games += [game for game, _ in running_games(request.context, request.player)]
    kinds = {rules_of(game) for game in games} or {load_rules(name) for name in playable_names()}
    names = unpunctuated(plain(f"{request.player.name} {request.display_name}")).split()
    language = request.context.language_of(request.player)
    known = vocabulary(kinds, {name for name in names if name.isalpha()}, [language])
    return replace(known, knows=partial(_knows, request.context))


def _knows(context: Context, kind: Named, name: str) -> bool:
    """Return whether the club has an event or a player of this name, give or take a slip."""
    if (find_competition if kind == "event" else find_player)(context, name):
        return True
    others = [each.name for each in under_way(context)] if kind == "event" else names_like(context, name)
    return any(len(other) > 2 and one_slip(name, key_of(other)) for other in others)
