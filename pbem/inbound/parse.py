"""The orders in a player's mail, and the answer to one that has none."""

import re

from pbem.club.outbox import find_entry
from pbem.club.play.queries import get_game, position_of, rules_of, running_games
from pbem.games import Ambiguous, Refusal
from pbem.games.registry import load_rules, rules_names
from pbem.mail.incoming import ParsedMessage
from pbem.notices import MARKER, Asked
from pbem.orders.request import Desk
from pbem.parsing.grammar import Reading, read_orders
from pbem.parsing.lines import bare_words
from pbem.parsing.normalize import plain, unpunctuated
from pbem.parsing.verbs import ANSWERS, COMMANDS
from pbem.parsing.vocabulary import Vocabulary
from pbem.spelling import nearest

_WORTH_GUESSING = [verb for verb in COMMANDS if verb not in ANSWERS]


def game_in_subject(letter: ParsedMessage) -> int | None:
    match = re.search(r"#([0-9]{1,9})\b", letter.subject)
    return int(match[1]) if match else None


def vocabulary_for(desk: Desk, *, of_all_games: bool = False) -> Vocabulary:
    """That of the game which the mail is about, since a word of one game is small talk in another."""
    games = [get_game(desk.context, desk.game_id)] if desk.game_id else []
    if of_all_games or not games:
        games += [game for game, _ in running_games(desk.context, desk.player)]
    kinds = {rules_of(game) for game in games} or {load_rules(name) for name in rules_names()}

    def is_step(text: str) -> bool:
        return any(rules.is_step(text) for rules in kinds)

    names = unpunctuated(plain(f"{desk.player.name} {desk.letter.sender_name}")).split()
    parts = {part for rules in kinds for part in rules.setup_parts}
    return Vocabulary(is_step, rules_names(), {name for name in names if name.isalpha()}, parts)


def read_letter(desk: Desk, vocabulary: Vocabulary) -> Reading:
    """Raises `OverLimit`."""
    answered = find_entry(desk.context, desk.sender.ticket.code) if desk.sender.ticket else None
    lines = desk.letter.own_lines(MARKER, answered.wording if answered else "")
    # A fresh mail may have an order as its subject, and so may a reply that says nothing else.
    if not (desk.letter.tickets and any(lines)) and read_orders([desk.letter.subject], vocabulary).orders:
        lines = [desk.letter.subject, "", *lines]
    reading = read_orders(lines, vocabulary)
    if desk.game_id and reading.games_mentioned - {desk.game_id}:
        return read_orders(lines, vocabulary_for(desk, of_all_games=True))
    return reading


def refuse_talk(desk: Desk, first_talk: str, vocabulary: Vocabulary) -> None:
    """Answer a mail with no order. If it held half a step, the rules can say what is missing."""
    seat = desk.seat_in(desk.game_id)
    if seat and seat.to_move:
        try:
            position_of(get_game(desk.context, seat.game_id)).read(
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
