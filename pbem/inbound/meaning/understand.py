"""Work out what a message means, from its orders, all its other lines and the mail that it answers.

Only a clear order stays sure. One that is in doubt or is a guess is marked, and the dispatcher asks about it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pbem.club.play.queries import get_game, lacks_rules
from pbem.inbound.authenticate import Credential, Sender
from pbem.inbound.meaning.everyday_requests import orders_intended, requests_beside, with_wordy_challenge_read
from pbem.inbound.meaning.for_organiser import lines_of_letter, with_letter
from pbem.inbound.meaning.weigh_moves import guess_move, reader_for, weigh_moves
from pbem.inbound.parse import in_our_words
from pbem.orders import confirmations, held_moves
from pbem.orders.registry import ORDERS
from pbem.orders.request import Request
from pbem.orders.result import doubt_about
from pbem.parsing.grammar import Reading
from pbem.parsing.prose.asides import Aside, account_for
from pbem.parsing.prose.doubts import DOUBT_CUT, LIKELY_DOUBT, is_doubtful
from pbem.parsing.prose.intents import plain_answer
from pbem.parsing.prose.signatures import Role
from pbem.parsing.prose.speech import with_speech_continued
from pbem.parsing.verbs import ANSWERS, CHANGES_POSITION, MANNERS, RESPONSES, SPEECH, Order, Verb
from pbem.store.tables import Confirmation, Ticket

_AS_ANSWER = {Verb.ACCEPT: Verb.YES, Verb.DECLINE: Verb.NO}
_AS_RESPONSE = {Verb.YES: Verb.ACCEPT, Verb.NO: Verb.DECLINE}
_FEW_WORDS = _FEW_LABELS = 3
_LINK_ARROW = "\u203a"
_HARD_TO_TAKE_BACK = {*CHANGES_POSITION, *RESPONSES, Verb.STOP, Verb.IF}


def understand(request: Request, sender: Sender, reading: Reading) -> Request:
    """Return the request with the orders that the message means, its chat, and whatever is in doubt."""
    question = sender.confirmation
    answered = confirmations.earlier_ticket(request.context, question) or sender.ticket
    if question and answered and sender.credential is Credential.TICKET:
        request = replace(request, proof=replace(request.proof, offer_id=answered.offer_id))
    if question and reading.may_cancel and [order.verb for order in reading.orders] == [Verb.UNDO]:
        reading = replace(reading, orders=[Order(Verb.NO)])
    request = replace(request, orders=reading.orders, is_cut_short=reading.is_cut_short)
    if question and reading.remarks:
        _learn_repeated_signature(request, sender, question, reading)
    # An "Unsubscribe" at the very end may belong to a footer, and then so do the lines above it.
    ends_in_stop = len(reading.orders) > 1 and reading.orders[-1].verb is Verb.STOP
    asides = account_for(reading.remarks, len(reading.orders) - ends_in_stop, request.player.signature or ())
    ours = _our_words(request, asides)
    letter = lines_of_letter(reading.orders, asides)
    asides = _without_scraps(request, asides, ours)
    if all(order.verb is Verb.ORGANISER for order in reading.orders):  # Its lines can take nothing back.
        asides = [each for each in asides if each not in letter]
    mentioned = {number for each in asides for number in each.games_named} | reading.games_mentioned
    request = replace(request, games_mentioned=mentioned)
    if sender.is_proven:
        held_moves.withdraw_if_in_doubt(request, asides)

    request, used = _weigh(request, question, answered, asides, reading)
    reader = reader_for(request, request.game_id) if any(o.verb is Verb.SAY for o in reading.orders) else None
    private = [each for each in asides if each in used or (reader and reader.names_anything(each))]
    spoken, said = with_speech_continued(reading.orders, asides, private)
    request = replace(
        request,
        orders=[spoken.get(order, order) for order in request.orders],
        chat=[each.text for each in asides if each.role is Role.TALK and each not in (*used, *said, *ours)],
    )
    return with_letter(request, sender, reading, letter)


def _weigh(
    request: Request,
    question: Confirmation | None,
    answered: Ticket | None,
    asides: list[Aside],
    reading: Reading,
) -> tuple[Request, Sequence[Aside]]:
    """Return the request with its orders as they are meant, and the lines that went into them."""
    is_offer = bool(answered and (answered.offer_id or answered.is_invitation))
    used: Sequence[Aside] = ()
    if (question or is_offer) and not _acts(request.orders):
        may_chat = bool(question or (answered and answered.is_invitation))
        if answer := plain_answer(asides, among_talk=may_chat):
            request = replace(request, orders=[Order(Verb(answer)), *request.orders])
            used = [each for each in asides if plain_answer([each], among_talk=may_chat)]
    request = replace(request, orders=_as_meant(request.orders, question, is_offer))
    if answered and answered.is_invitation and not question and request.orders == [Order(Verb.SIGNUP)]:
        return _mended(replace(request, orders=[Order(Verb.ACCEPT)]), Verb.SIGNUP), used  # "Sign me up!"
    rest = [each for each in asides if each not in used]
    if question and any(order.verb is Verb.YES for order in request.orders) and _spoils_yes(request, rest):
        request = replace(request, orders=[order for order in request.orders if order.verb is not Verb.YES])
    if reading.typo:
        return _mended(request, reading.typo), used
    if question and [order.verb for order in request.orders] == [Verb.NO]:  # "No, the one with the bird."
        moved, taken, _ = guess_move(replace(request, orders=()), [a for a in asides if a.role is Role.TALK])
        if taken:
            return moved, taken
    if not _acts(request.orders):
        guessed, taken = _guess(request, question, answered, rest)
        if not taken and reading.fault and reading.fault.cause == "typo":  # It is one slip from an order.
            meant = _as_meant([Order(Verb(reading.fault.guess))], None, is_offer)
            return _mended(replace(request, orders=[*request.orders, *meant]), reading.fault.words), rest[:1]
        return guessed, taken
    request, taken = weigh_moves(with_wordy_challenge_read(request), rest, is_answer=question is not None)
    if not request.doubts:
        request = _doubt_other_orders(_without_footers_stop(request, rest), rest)
    if not request.doubts:
        request, asked = requests_beside(request, rest)
        taken += asked
    return request, [*used, *taken]


def _guess(
    request: Request, question: Confirmation | None, answered: Ticket | None, asides: Sequence[Aside]
) -> tuple[Request, Sequence[Aside]]:
    """Look for a move or a request in talk. Where both are found, a move that names a place is likelier."""
    speech = [at + 1 for at, order in enumerate(request.orders) if order.verb in SPEECH]
    pictures = [each for each in asides if each.remark.is_first_line and not any(map(str.isalnum, each.text))]
    talk = [each for each in asides if each.role is Role.TALK] or pictures
    talk = [each for each in talk if each.remark.orders_above not in speech or each.is_set_apart]
    if not talk or (question and question.new_address) or _lacks_rules(request):
        return request, ()
    moved, taken, is_strong = guess_move(request, talk)
    if is_strong:
        return moved, taken
    intended = orders_intended(request, question, answered, talk, may_be_move=bool(taken))
    return (intended, talk) if intended else (moved, taken)


def _lacks_rules(request: Request) -> bool:
    """Return whether the game's rules are not installed, so that a step of it cannot be told from talk."""
    return request.game_id is not None and lacks_rules(get_game(request.context, request.game_id))


def _mended(request: Request, typo: str) -> Request:
    """Ask about the orders, since one was mistyped. Beside a move, a mistyped `resign` only doubts it."""
    if request.orders_with(Verb.STEP) and request.orders_with(Verb.RESIGN):
        moving = replace(request, orders=[each for each in request.orders if each.verb is not Verb.RESIGN])
        return _in_doubt(moving, lambda order: True, [typo])
    orders = _in_doubt(request, lambda order: True, []).orders
    return replace(request, orders=orders, doubts={None: doubt_about([typo]).changed(is_guess=True)})


def _acts(orders: Sequence[Order]) -> bool:
    return any(map(_is_action, orders))


def _is_action(order: Order) -> bool:
    return not (ORDERS[order.verb].syntax.only_asks or order.verb in SPEECH or order.verb in MANNERS)


def _as_meant(orders: Sequence[Order], question: Confirmation | None, is_offer: bool) -> list[Order]:
    """Take `yes` and `accept` as one word, and `no` and `decline`. The answered mail says which is meant.

    In reply to a question that followed an offer, each word keeps its own meaning.
    """
    verbs = _AS_RESPONSE if is_offer else {}
    if question:
        asked = {order.verb for order in confirmations.orders_of(question)}
        verbs = dict.fromkeys(RESPONSES & asked, Verb.YES) if is_offer else _AS_ANSWER
    return [Order(verbs[order.verb]) if order.verb in verbs and not order.game else order for order in orders]


def _spoils_yes(request: Request, asides: Sequence[Aside]) -> bool:
    """Return whether the words beside a yes take it back, or name something else to play."""
    others = [each for each in asides if plain_answer([each], among_talk=False) != "yes"]
    reader = reader_for(request, request.game_id) if others else None
    talk = [each for each in others if each.role is Role.TALK]
    return any(is_doubtful(each, LIKELY_DOUBT) or (reader and reader.names_anything(each)) for each in talk)


def _doubt_other_orders(request: Request, asides: Sequence[Aside]) -> Request:
    """Mark the orders other than steps if talk puts them in doubt. It takes less for one that is final."""
    verbs = {order.verb for order in request.orders if _is_action(order)} - {Verb.STEP, *ANSWERS}
    cut = DOUBT_CUT if verbs & _HARD_TO_TAKE_BACK else LIKELY_DOUBT
    is_yes = bool(verbs & RESPONSES)
    others = [each for each in asides if verbs and not (is_yes and plain_answer([each], among_talk=False))]
    doubtful = [each.text for each in others if is_doubtful(each, cut, foreign=cut == DOUBT_CUT)]
    if Verb.AUTO in verbs and (reader := reader_for(request, request.game_id)):
        doubtful += (
            []
            if Verb.STEP in {o.verb for o in request.orders}
            else [a.text for a in others if reader.names_anything(a)]
        )
    if Verb.RESIGN in verbs:
        doubtful += [each.text for each in others if each.may_run_on and each.text not in doubtful]
    if Verb.STOP in verbs and request.orders[0].verb is not Verb.STOP:  # "Next / stop / Paddington"
        doubtful += [each.text for each in others if each.role is Role.TALK]
    if doubtful or (verbs & _HARD_TO_TAKE_BACK and request.is_cut_short):
        return _in_doubt(request, lambda order: order.verb in verbs, doubtful)
    return request


def _without_footers_stop(request: Request, asides: Sequence[Aside]) -> Request:
    """Drop an "Unsubscribe" that is the last line of a footer below other orders."""
    *others, last = request.orders
    above = [each for each in asides if each.remark.orders_above == len(others)]
    if others and last.verb is Verb.STOP and above and above[-1].looks_like_footer:
        return replace(request, orders=others)
    return request


def _in_doubt(request: Request, is_meant: Callable[[Order], bool], lines: Sequence[str]) -> Request:
    orders = [replace(o, is_sure=False) if _is_action(o) and is_meant(o) else o for o in request.orders]
    return replace(request, orders=orders, doubts={None: doubt_about(lines)})


def _learn_repeated_signature(
    request: Request, sender: Sender, question: Confirmation, reading: Reading
) -> None:
    """Take a line for the player's signature if we asked about it and it stands below their answer too."""
    doubt = confirmations.doubt_of(question)
    if doubt and reading.orders and sender.credential is Credential.TICKET:
        is_yes = any(order.verb is Verb.YES for order in reading.orders)
        below = {each.digest for each in account_for(reading.remarks, len(reading.orders))}
        confirmations.remember_signature(request.player, below & {*doubt.signature, *(doubt.lines * is_yes)})


def _our_words(request: Request, asides: Sequence[Aside]) -> list[Aside]:
    has_talk = any(each.role is Role.TALK for each in asides)
    ours = in_our_words(request, (each.text for each in asides)) if has_talk else set()
    return [each for each in asides if each.text in ours]


def _without_scraps(request: Request, asides: list[Aside], ours: Sequence[Aside]) -> list[Aside]:
    """Drop what a client has left of our mail, so that nothing is guessed from it or asked about it.

    A first line in our words was typed, unless other scraps follow it. So may a few words beside an order be,
    and the labels of a few links.
    """
    if request.orders:
        return [each for each in asides if each not in ours or len(each.text.split()) <= _FEW_WORDS]
    if len(ours) <= _FEW_LABELS and all(each.text.endswith(_LINK_ARROW) for each in ours):
        return asides
    is_quoted = any(each.role is Role.TALK and not _may_be_typed(each) for each in ours)
    return [each for each in asides if each not in ours] if is_quoted else asides


def _may_be_typed(aside: Aside) -> bool:
    """Return whether a line in our words opens the message, and is no row of a drawn map or its key."""
    marks = [word for word in aside.text.split() if not any(map(str.isalnum, word)) and word.isascii()]
    return aside.remark.is_first_line and len(marks) <= 1
