"""Find the words that are for the organiser, and offer to pass on those that we do not understand."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pbem.club.correspondence import letters
from pbem.inbound.authenticate import Sender
from pbem.notices import Refused, Unsaid
from pbem.notices.correspondence import LetterOffer
from pbem.orders.request import Request
from pbem.orders.result import Reply, Result
from pbem.parsing.chat import as_text
from pbem.parsing.grammar import Reading
from pbem.parsing.prose.asides import Aside
from pbem.parsing.verbs import ANSWERS, MANNERS, RESPONSES, SPEECH, Order, Verb

_FOR_A_PERSON = {*ANSWERS, *RESPONSES, *MANNERS, *SPEECH, Verb.SIGNUP, Verb.HELP}
"""In reply to an announcement these are the organiser's to read, unless they name a game."""
_WORTH_A_QUESTION = (Verb.STOP, Verb.DELETE, Verb.MY_DATA, Verb.ADDRESS)
_FINAL = (Verb.STOP, Verb.RESIGN)


def lines_of_letter(orders: Sequence[Order], asides: Sequence[Aside]) -> list[Aside]:
    """Return all the lines below `organiser`, except those below a later `say` or `note`."""
    first = next((at for at, order in enumerate(orders) if order.verb is Verb.ORGANISER), len(orders))
    below = (each for each in asides if each.remark.orders_above > first)
    return [each for each in below if orders[each.remark.orders_above - 1].verb not in SPEECH]


def with_letter(request: Request, sender: Sender, reading: Reading, lines: Sequence[Aside]) -> Request:
    """Return the understood request with its whole letter to the organiser, if it holds or confirms one."""
    if not request.player.is_member or sender.automated_as:
        return request
    if any(order.verb is Verb.ORGANISER for order in reading.orders):
        return _with_written_letter(request, lines)
    if letters.announcement_answered(request.context, request.ticket):
        return _as_reply_to_announcement(request, reading)
    if request.orders == [Order(Verb.YES)] and (offer := _offer_answered(request)) and offer.takes_yes:
        return replace(request, orders=[Order(Verb.ORGANISER, offer.text)], chat=())
    return request


def with_organiser_offered(request: Request, reading: Reading, result: Result) -> Result:
    """Offer to pass the message on to the organiser, if it has words and we found nothing to do in them."""
    items = [each.item for each in result.replies if isinstance(each, Reply)]
    is_unsaid = any(isinstance(item, Unsaid) for item in items)
    is_unread = is_unsaid or any(isinstance(item, Refused) and item.cause == "no_order" for item in items)
    if request.orders or not (is_unread and request.chat and request.player.is_member):
        return result
    offer = LetterOffer(text=_joined(reading.lines), takes_yes=not is_unsaid)
    return result + Result([Reply(offer, request.game_id)])


def _with_written_letter(request: Request, lines: Sequence[Aside]) -> Request:
    """Join the letter's lines. A "stop" or "resign" below them may be their last word, and needs a yes."""
    if not (written := request.orders_with(Verb.ORGANISER)):
        return request
    first = request.orders.index(written[0])
    rest = [each for aside in lines for each in [""] * aside.remark.opens_paragraph + [aside.text]]
    text = _joined([*(order.text for order in written), *rest])
    if not (written[0].text or request.chat) and (offer := _offer_answered(request)):
        text = offer.text
    below = (order for order in request.orders[first:] if order not in written)
    orders = [
        *request.orders[:first],
        Order(Verb.ORGANISER, text, written[0].game),
        *(replace(order, is_sure=False) if order.verb in _FINAL else order for order in below),
    ]
    taken = {each.text for each in lines}
    return replace(request, orders=orders, chat=[line for line in request.chat if line not in taken])


def _as_reply_to_announcement(request: Request, reading: Reading) -> Request:
    """Keep the clear orders. If the reply has anything else, all of it goes to the organiser."""
    written = set() if reading.typo else {order.verb for order in reading.orders}
    kept = [
        order
        for order in request.orders
        if (order.game or order.verb not in _FOR_A_PERSON or (order.verb is Verb.HELP and not request.chat))
        and (order.is_sure or order.verb in written or order.verb in _WORTH_A_QUESTION)
    ]
    is_only_orders = kept and kept == request.orders and all(order.is_sure for order in kept)
    if (is_only_orders and not request.chat) or not (text := _joined(reading.lines)):
        return request
    return replace(request, orders=[*kept, Order(Verb.ORGANISER, text)], chat=(), is_cut_short=False)


def _offer_answered(request: Request) -> LetterOffer | None:
    items = letters.items_answered(request.context, request.ticket)
    return next((item for item in reversed(items) if isinstance(item, LetterOffer)), None)


def _joined(lines: Sequence[str]) -> str:
    """Return the lines as text, with their paragraphs. One character too many shows that more was cut."""
    most = letters.LONGEST_LETTER + 1
    whole = re.sub(r"\n{3,}", "\n\n", "\n".join(" ".join(line.split()) for line in lines)).strip()
    return "\n".join(map(as_text, whole[: 2 * most].split("\n"))).strip()[:most]
