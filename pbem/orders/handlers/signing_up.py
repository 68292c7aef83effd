"""The order `signup`. A guest also becomes a player by accepting an invitation, or by a practice game."""

from functools import partial

from pbem.club.players import accounts
from pbem.club.refusal import OrderRefused
from pbem.i18n import N_
from pbem.notices import Happened
from pbem.orders.registry import Change, OrderSpec, Phase, Plan
from pbem.orders.request import Request
from pbem.orders.result import Reply
from pbem.parsing.verbs import Order, Verb
from pbem.parsing.vocabulary import Syntax


@OrderSpec(
    Verb.SIGNUP,
    "account",
    ("signup Zoe",),
    N_("%(order)s makes a newcomer a player."),
    syntax=Syntax(is_literal=True),
    phase=Phase.SIGN_UP,
    for_guests=True,
)
def signup(request: Request, order: Order) -> Plan:
    if not request.player.is_guest:
        raise OrderRefused("signed_up_already")
    return Change(partial(enrol, request, order.text, request.game_id))


def enrol(request: Request, name: str, game_id: int | None) -> list[Reply]:
    """Make the guest a player. If their mail is forwarded, the address that they answer from is added."""
    context, guest = request.context, request.player
    address = accounts.addresses_of(context, guest)[0].address
    accounts.enrol(context, guest, name or accounts.name_from(context, request.display_name, address))
    replies = [Reply(Happened(item="signed_up"), game_id)]
    if request.address and accounts.add_alias(context, guest, request.address):
        replies.append(Reply(Happened(item="alias_added", about=request.address), game_id))
    return replies
