"""From a player's mail to orders that each know their game."""

import re
from collections.abc import Collection
from dataclasses import replace

from pbem.club.deliveries import entry_with
from pbem.club.games import ended_games, game_numbered, may_know, position_of, rules_of, running_games
from pbem.commands.desk import Desk
from pbem.games import Ambiguous, Refusal
from pbem.games.registry import load_rules, rules_names
from pbem.mail.letter import Letter
from pbem.notices import MARKER, Asked, Cause
from pbem.orders.grammar import Reading, read_orders
from pbem.orders.lines import bare_words
from pbem.orders.table import ANSWERS, CHANGES_POSITION, COMMANDS, NEEDS_GAME, TAKES_NUMBER, Order, Verb
from pbem.orders.vocabulary import Vocabulary
from pbem.orders.words import plain, unpunctuated
from pbem.spelling import nearest

_WORTH_GUESSING = [verb for verb in COMMANDS if verb not in ANSWERS]


def game_in_subject(letter: Letter) -> int | None:
    match = re.search(r"#([0-9]{1,9})\b", letter.subject)
    return int(match[1]) if match else None


def vocabulary_for(desk: Desk, letter: Letter, *, of_all_games: bool = False) -> Vocabulary:
    """That of the game which the mail is about, since a word of one game is small talk in another."""
    games = [game_numbered(desk.club, desk.game_id)] if desk.game_id else []
    if of_all_games or not games:
        games += [game for game, _ in running_games(desk.club, desk.sender.player)]
    kinds = {rules_of(game) for game in games} or {load_rules(name) for name in rules_names()}

    def is_step(text: str) -> bool:
        return any(rules.is_step(text) for rules in kinds)

    names = unpunctuated(plain(f"{desk.sender.player.name} {letter.sender_name}")).split()
    parts = {part for rules in kinds for part in rules.setup_parts}
    return Vocabulary(is_step, rules_names(), {name for name in names if name.isalpha()}, parts)


def read_letter(desk: Desk, letter: Letter, vocabulary: Vocabulary) -> Reading:
    """Raises `OverLimit`."""
    answered = entry_with(desk.club, desk.sender.ticket.code) if desk.sender.ticket else None
    lines = letter.own_lines(MARKER, answered.wording if answered else "")
    # A fresh mail may have an order as its subject, and so may a reply that says nothing else.
    if not (letter.tickets and any(lines)) and read_orders([letter.subject], vocabulary).orders:
        lines = [letter.subject, "", *lines]
    reading = read_orders(lines, vocabulary)
    if desk.game_id and reading.games_mentioned - {desk.game_id}:
        return read_orders(lines, vocabulary_for(desk, letter, of_all_games=True))
    return reading


def with_games(desk: Desk, orders: list[Order], mentioned: Collection[int]) -> list[Order] | None:
    """None, after a refusal, if the game of some order is not the player's or is not clear."""
    placed = []
    for order in orders:
        # A ticket's game may have been given to somebody else since.
        ticket = desk.sender.ticket if order.verb in NEEDS_GAME else None
        named = desk.game_id or (ticket.game_id if ticket else None) if order.game is None else order.game
        if (
            named is not None
            and order.verb not in TAKES_NUMBER
            and not may_know(desk.club, named, desk.player.id)
        ):
            _ask_back(desk, "no_such_game", f"#{named}")
            return None
        candidates = [order.game or desk.game_id]
        if order.game is None and order.verb in NEEDS_GAME:
            candidates = _candidates(desk, order, mentioned if order.verb in CHANGES_POSITION else ())
        if len(candidates) != 1:
            _ask_back(desk, "which_game", order.written)
            return None
        placed.append(replace(order, game=candidates[0]))
    return placed


def _ask_back(desk: Desk, cause: Cause, words: str) -> None:
    desk.refuse(cause, None, words)
    if desk.player.is_member:
        desk.tell(Asked(item="games"))


def _candidates(desk: Desk, order: Order, mentioned: Collection[int]) -> list[int | None]:
    """Talk of another of the player's games may mean that the order is for that one."""
    if desk.game_id and not mentioned:
        return [desk.game_id]
    running = running_games(desk.club, desk.player)
    if order.verb is Verb.REMATCH or (order.verb is Verb.RECORD and not running):
        return [game.id for game in ended_games(desk.club, desk.player, 2)]
    likely: list[int | None] = []
    if desk.game_id:
        likely = [desk.game_id]
    elif order.verb is Verb.STEP:
        likely = [game.id for game, seat in running if seat.to_move and rules_of(game).is_step(order.text)]
    return list({*likely, *(game.id for game, _ in running if game.id in mentioned or not likely)})


def refuse_talk(desk: Desk, first_talk: str, vocabulary: Vocabulary) -> None:
    """Answer a mail with no order. If it held half a step, the rules can say what is missing."""
    seat = desk.seat_in(desk.game_id)
    if seat and seat.to_move:
        try:
            position_of(game_numbered(desk.club, seat.game_id)).read(
                seat.number, bare_words(first_talk, vocabulary)
            )
        except Ambiguous as refusal:
            desk.refuse("rule", seat.game_id, first_talk, detail=str(refusal))
            return
        except Refusal:
            pass
    words = bare_words(first_talk, vocabulary).split()
    near = nearest(words[0], _WORTH_GUESSING, likeness=0.8) if 0 < len(words) <= 4 else []
    desk.refuse("no_order", desk.game_id, first_talk, detail=near[0] if near else "")
    if desk.game_id is None and not near:
        desk.tell(Asked(item="help"))
