"""Read a reply to a mail of several games as one reply to each game's part of that mail.

So each game stands or falls alone. Only words above or below all the moves, which may be about any of them,
are weighed with every game.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import dropwhile, takewhile

from pbem.club import tickets
from pbem.club.play.queries import get_game, lacks_rules, may_know, position_of, rules_of
from pbem.inbound.authenticate import Credential, Sender, proof_of
from pbem.inbound.decide import carry_out
from pbem.inbound.meaning.move_in_talk import with_move_set_apart
from pbem.inbound.meaning.understand import understand
from pbem.inbound.meaning.weigh_moves import reader_for
from pbem.inbound.parse import own_lines, read_lines, vocabulary_for
from pbem.mail.incoming import ParsedMessage
from pbem.mail.mime import CannotOpen
from pbem.notices import Asked, Unsaid
from pbem.orders.request import Request
from pbem.orders.result import Reply, Result, refusal
from pbem.parsing.chat import as_text
from pbem.parsing.grammar import read_orders
from pbem.parsing.prose.asides import account_for, games_named
from pbem.parsing.sections import Sections, orders_in, split_by_game
from pbem.parsing.verbs import ANSWERS, MANNERS, MOST_ORDERS, MOST_TALK, RESPONSES, SPEECH, Order, Verb
from pbem.parsing.vocabulary import Vocabulary
from pbem.store.tables import Membership, Ticket

_MOST_CHARACTERS = 20_000
"""A longer message is read as a whole, since some of its lines would be read again for every game."""
_WISHED_IN_TALK = (Verb.VACATION, Verb.OFFER, Verb.STOP)


@dataclass
class _Share:
    """What one game gets of the message."""

    lines: list[str]
    above: list[str] = field(default_factory=list)
    below: list[str] = field(default_factory=list)
    """These and those above are borrowed from the rest of the message. They can put a move in doubt."""


def is_for_many_games(sender: Sender) -> bool:
    ticket = sender.ticket
    return bool(sender.credential is Credential.TICKET and ticket and (ticket.parts or ticket.listed))


def run_by_game(request: Request, sender: Sender, message: ParsedMessage) -> Result | None:
    """Run each game's orders. Return None if the message is to be read as a whole instead."""
    if sender.ticket is None or not is_for_many_games(sender):
        return None
    try:
        lines = own_lines(request, message)
    except CannotOpen:
        return None
    if not any(lines) or sum(map(len, lines)) + len(lines) > _MOST_CHARACTERS:
        return None
    known = vocabulary_for(request, of_all_games=True)
    sections = split_by_game(lines, known)
    sections.games = {game: own for game, own in sections.games.items() if not _is_blank(own, known)}
    if len(sections.games) > MOST_ORDERS:
        return None
    within = tickets.tickets_within(request.context, sender.ticket)
    orders = [order for order in read_orders(sections.head, known).orders if order.verb not in MANNERS]
    result, shares = Result(), _shares(request, sections, known)
    if not shares and (setting_up := _set_ups_left_to_bot(request, within, orders)):
        shares = {game: _Share(list(sections.head)) for game in setting_up}
    elif orders or not shares:
        games = _games_meant(request, sender.ticket, within, orders)
        if len(games) > 1:
            result = Result([refusal("which_game", None, orders[0].written), Reply(Asked(item="games"))])
        else:
            game = games[0] if games else None
            own = shares.pop(game, _Share([])) if game else _Share([])
            shares = {game: _Share([*sections.head, *own.lines], [], own.below), **shares}
    general = _general_lines(request, sections, known) if len(shares) > 1 else set()
    chat: dict[str, None] = {}
    for number, share in shares.items():
        if request.player.membership != Membership.DELETED:
            done, unsaid = _run(request, sender, within, number, share, general)
            result, chat = result + done, chat | dict.fromkeys(unsaid)
    if chat and result.changed and request.player.talk != "off":
        result += Result([Reply(Unsaid(text=as_text(" ".join(chat))[:MOST_TALK], has_table=False))])
    return result


def _set_ups_left_to_bot(request: Request, within: Sequence[Ticket], orders: Sequence[Order]) -> list[int]:
    """Return all the games of the mail, if each is being set up and the reply is a bare `auto`."""
    games = list(
        dict.fromkeys(each.game_id for each in within if each.game_id and request.seat_in(each.game_id))
    )
    if list(orders) != [Order(Verb.AUTO)] or request.game_id:
        return []
    stored = (get_game(request.context, game) for game in games)
    return games if all(not lacks_rules(game) and position_of(game).setup_part for game in stored) else []


def _general_lines(request: Request, sections: Sections, known: Vocabulary) -> set[str]:
    """Return the lines that stand apart above or below all the moves. As talk, they are for no one table."""
    below = dropwhile(str.strip, _afterword(request, sections, known))
    return {line.strip() for line in (*sections.head, *below)}


def _is_blank(own: Sequence[str], known: Vocabulary) -> bool:
    """Return whether a game's number was left without words, though a signature may follow further down."""
    return not any(map(str.strip, own[:2])) and not any(orders_in(line, known) for line in own)


def _shares(request: Request, sections: Sections, known: Vocabulary) -> dict[int | None, _Share]:
    above = [line for line in sections.head if _may_concern_all(line, known)]
    shares: dict[int | None, _Share] = {game: _Share(own, above) for game, own in sections.games.items()}
    for game, line in sections.unnumbered:
        for named in () if orders_in(line, known) else games_named(line) & (shares.keys() - {game}):
            shares[named].below.append(line)
    below = [line for line in _afterword(request, sections, known) if not games_named(line) & shares.keys()]
    for other in shares.keys() - {sections.last}:
        shares[other].below += below
    return shares


def _afterword(request: Request, sections: Sections, known: Vocabulary) -> list[str]:
    """Return the lines at the end of the message that are not plainly about the last game alone."""
    if not (own := sections.games.get(sections.last or 0)):
        return sections.tail
    ends = [at + 1 for at, line in enumerate(own) if not _may_concern_all(line, known)]
    first = max([len(own) - len(sections.tail), *ends])
    closest = list(takewhile(str.strip, own[first:]))
    if first and any(order.verb in SPEECH for order in orders_in(own[first - 1], known)):
        return own[first + len(closest) :]
    reader = reader_for(request, sections.last)
    asides = account_for(read_orders(closest, known).remarks, 0)
    local = {each.remark.written for each in asides if reader and reader.names_anything(each)}
    return [line for line in own[first:] if line not in local]


def _may_concern_all(line: str, known: Vocabulary) -> bool:
    """Return whether a line is talk, or one of the orders that hold for all the steps of a message."""
    return all(order.verb in MANNERS for order in orders_in(line, known))


def _games_meant(
    request: Request, mail: Ticket, within: Sequence[Ticket], orders: Sequence[Order]
) -> list[int]:
    """Return the games that orders without a number could be for, going by what the answered mail showed."""
    context, verbs = request.context, {order.verb for order in orders}
    shown = {each.game_id for each in tickets.parts_of(context, mail)} - {None}
    questions = [each for each in within if tickets.open_confirmation(context, each)]
    if request.game_id:
        return [request.game_id]
    if len(shown) == 1:
        meant = [each for each in within if each.game_id in shown]
    elif steps := [order.text for order in orders if order.verb is Verb.STEP]:
        meant = [each for each in within if _could_take(request, each, steps[0])]
    elif verbs & (ANSWERS | RESPONSES):
        meant = [*questions, *(each for each in within if each.offer_id or each.is_invitation)]
    else:
        meant = questions if len(questions) == 1 and not orders else []
    return list(dict.fromkeys(each.game_id for each in meant if each.game_id))


def _could_take(request: Request, ticket: Ticket, step: str) -> bool:
    """Return whether a step could be for this game. One that has moved on may be meant too."""
    seat = request.seat_in(ticket.game_id)
    if seat is None or not (seat.to_move or seat.prompt != ticket.prompt):
        return False
    return rules_of(get_game(request.context, seat.game_id)).is_step(step)


def _run(
    request: Request,
    sender: Sender,
    within: Sequence[Ticket],
    game: int | None,
    share: _Share,
    general: set[str],
) -> tuple[Result, list[str]]:
    """Run a share as a reply to its game's part of the mail. Return the result, and the chat of no table."""
    context, own = request.context, [each for each in within if game and each.game_id == game]
    if game is not None and not may_know(context, game, request.player.id):
        return Result([refusal("no_such_game", None, f"#{game}", detail="alone")]), []
    if ticket := next((each for each in own if each.confirmation_id), next(iter(own), None)):
        sender = replace(sender, ticket=ticket, confirmation=tickets.open_confirmation(context, ticket))
        request = replace(request, ticket=ticket, proof=proof_of(context, ticket))
    request = replace(request, game_id=game)
    above = [*share.above, ""] if any(share.above) else []
    reading = read_lines(request, [*above, *share.lines, "", *share.below])
    reading = with_move_set_apart(request, reading)
    understood = understand(request, sender, reading)
    if any(share.below):  # A request there, such as for a vacation, is asked about once, with the last game.
        guessed = {*_WISHED_IN_TALK} - {order.verb for order in reading.orders}
        understood = replace(
            understood, orders=[each for each in understood.orders if each.verb not in guessed]
        )
    not_own = general | {line.strip() for line in share.below}
    chat = [line for line in understood.chat if line not in not_own]
    result = carry_out(replace(understood, chat=chat), sender, reading)
    return result, [line for line in understood.chat if line in general]
