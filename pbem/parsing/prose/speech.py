"""Give `say` and `note` the lines that go on from them."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import takewhile

from pbem.parsing.chat import as_text
from pbem.parsing.grammar import has_too_much_talk
from pbem.parsing.prose.asides import Aside
from pbem.parsing.prose.signatures import Role
from pbem.parsing.verbs import CLEAR, SPEECH, Order, Verb


def with_speech_continued(
    orders: Sequence[Order], asides: Sequence[Aside], private: Collection[Aside]
) -> tuple[dict[Order, Order], list[Aside]]:
    """Return the longer form of each `say` and `note` that goes on, and the lines that they have taken.

    Speech ends with its paragraph, or at an order or a signature. A `say` also ends at a `private` line.
    """
    longer: dict[Order, Order] = {}
    taken: list[Aside] = []
    for number, order in enumerate(orders, 1):
        if order.verb not in SPEECH or (order.verb, order.text) == (Verb.NOTE, CLEAR):
            continue
        below = [each for each in asides if each.remark.orders_above == number]
        lines = list(takewhile(_goes_on, below))
        if order.verb is Verb.SAY:
            lines = list(takewhile(lambda each: each not in private, lines))
        whole = replace(order, text=as_text(" ".join([order.text, *(each.text for each in lines)])))
        if lines and not has_too_much_talk([(longer | {order: whole}).get(each, each) for each in orders]):
            longer[order] = whole
            taken += lines
    return longer, taken


def _goes_on(aside: Aside) -> bool:
    if aside.remark.opens_paragraph or aside.remark.is_signed or aside.text.lower().startswith("note"):
        return False
    return aside.role is Role.TALK or (aside.role is Role.COURTESY and not aside.text.endswith(","))
