"""Handle the orders about one's own account: `set`, `address`, `my data`, `stop`, `start`, `delete me`."""

from dataclasses import replace
from functools import partial

from pbem.addresses import read_address
from pbem.club import rate_limits
from pbem.club.competitions.queries import make_due_for
from pbem.club.correspondence import waiting_talk
from pbem.club.play import lobby
from pbem.club.play.queries import running_games
from pbem.club.players import address_book, deletion, preferences
from pbem.club.players.accounts import addresses_of, available_name, is_blocked, proven_owner
from pbem.club.refusal import OrderRefused
from pbem.i18n import N_
from pbem.notices import Asked, Happened, Setting
from pbem.orders.confirmations import stored
from pbem.orders.registry import Authority, Change, OrderSpec, Phase, Plan
from pbem.orders.request import Request
from pbem.orders.result import Question, Reply, refusal
from pbem.parsing.verbs import Order, Verb
from pbem.parsing.vocabulary import Phrase, Syntax
from pbem.store.tables import Confirmation

_MOST_ADDRESSES = 10
_SwitchSpec = partial(OrderSpec, phase=Phase.MAIL, for_guests=True, merges=True)


@OrderSpec(
    Verb.SET,
    "account",
    ("set", "set timezone Paris"),
    N_("%(order)s lists your settings, and how to change each."),
    syntax=Syntax(("settings",), is_literal=True),
    phase=Phase.SETTINGS,
    for_guests=True,
)
def change_setting(request: Request, order: Order) -> Plan:
    key, _, written = order.text.partition(" ")
    if request.player.is_guest and key != "language":
        raise OrderRefused("guest")
    if not key:
        return [Reply(Asked(item="account"))]
    if not (values := preferences.possible_values(key, written)):
        return [refusal("setting", request.game_id, order.written, detail=key)]
    if len(values) > 1:
        return [refusal("two_meanings", request.game_id, order.written, choices=values)]
    value = available_name(request.context, values[0], request.player) if key == "name" else values[0]

    def apply() -> list[Reply]:
        preferences.change(request.context, request.player, key, value)
        return [Reply(Setting(key=key, value=value), request.game_id)]

    return Change(apply, is_repeat=preferences.is_set(request.context, request.player, key, value))


@OrderSpec(
    Verb.ADDRESS,
    "account",
    ("address change me@example.net", "address add me@example.net", "address remove old@example.net"),
    N_("%(order)s moves your mail to another address."),
    N_("We first ask the new address whether it is yours. You can also add one, just to write from it."),
    Syntax(stands_alone=False),
)
def change_address(request: Request, order: Order) -> Plan:
    way, _, written = order.text.partition(" ")
    address = read_address(written)
    if way == "change":
        return _move_to_address(request, order, address)
    return (_add_address if way == "add" else _remove_address)(request, address)


@OrderSpec(
    Verb.MY_DATA,
    "account",
    summary=N_("%(order)s sends you a copy of all that we keep about you."),
    syntax=Syntax(stands_alone=False, phrases=(Phrase(r"(?:export (?:my )?)?data"),)),
)
def send_data(request: Request, order: Order) -> Plan:
    def apply() -> list[Reply]:
        request.spend(rate_limits.data_copies(request.player.id), "data_cap", str(rate_limits.DATA_COPIES))
        return [Reply(Happened(item="my_data"))]

    return Change(apply)


@_SwitchSpec(
    Verb.STOP,
    "account",
    summary=N_("%(order)s ends all our mail to you, though your clocks run on."),
    syntax=Syntax(("unsubscribe",), ("me", "mailing me", "emailing me"), is_literal=True),
)
@_SwitchSpec(
    Verb.START, "account", summary=N_("%(order)s turns the mail on again."), syntax=Syntax(is_literal=True)
)
def switch_mail(request: Request, order: Order) -> Plan:
    context, player = request.context, request.player
    started = Reply(Happened(item="mail_started"), request.game_id)

    def stop() -> list[Reply]:
        lobby.stop_mail(context, player)
        return [Reply(Happened(item="mail_stopped"), request.game_id)]

    def start() -> list[Reply]:
        player.stopped_at = player.retired_at = None
        make_due_for(context, player.id)
        waiting_talk.release(context, player)
        waiting = (game for game, seat in running_games(context, player) if seat.to_move)
        return [started, *(Reply(Happened(item="your_turn"), game.id) for game in waiting)]

    if order.verb is Verb.STOP:
        return [] if player.stopped_at else Change(stop)  # A player who has stopped has had their last mail.
    return Change(start) if player.stopped_at else [started]


@OrderSpec(
    Verb.DELETE,
    "account",
    ("delete me",),
    N_("%(order)s resigns all your games, and erases your addresses and words."),
    N_("We ask you first. Your name stays in the records of your games, so change it before if you wish."),
    Syntax(stands_alone=False, phrases=(Phrase(r"delete (?:me|my account|account)", "me"),)),
    authority=Authority.CONFIRMATION,
    phase=Phase.DELETE,
    for_guests=True,
)
def delete_me(request: Request, order: Order) -> Plan:
    return Change(partial(deletion.delete_player, request.context, request.player))


def _move_to_address(request: Request, order: Order, address: str) -> Change:
    context, player = request.context, request.player
    if proven_owner(context, address) is player and addresses_of(context, player)[0].address != address:
        return Change(partial(address_book.move, context, player, address, request.settings.operator))
    return _add_address(request, address, then=order)


def _add_address(request: Request, address: str, then: Order | None = None) -> Change:
    """Ask the new address for a `yes`. The request's own ticket proves only the old mailbox.

    `then` is the `address change` that waits for that answer.
    """
    context, player = request.context, request.player
    rows, owner = addresses_of(context, player), proven_owner(context, address)
    if owner is player:
        raise OrderRefused("address_yours")
    is_taken = owner and (owner.is_member or owner.stopped_at)
    if is_taken or address == request.settings.address or is_blocked(context, address):
        raise OrderRefused("address_taken")
    if len(rows) >= _MOST_ADDRESSES and not then:
        raise OrderRefused("address_cap", str(_MOST_ADDRESSES))

    def apply() -> list[Reply | Question]:
        request.spend(rate_limits.new_addresses(player.id), "daily_cap", "addresses")
        request.spend(rate_limits.unsolicited_mail(address), "address_taken")
        waiting = stored([replace(then, game=None)] if then else [])
        question = Question(Confirmation(player_id=player.id, orders=waiting, new_address=address))
        return [
            question,
            Reply(Happened(item="address_change_asked" if then else "address_asked", about=address)),
        ]

    return Change(apply)


def _remove_address(request: Request, address: str) -> Change:
    context, player = request.context, request.player
    if (row := next((row for row in addresses_of(context, player) if row.address == address), None)) is None:
        raise OrderRefused("address_not_yours")
    if row.registered and address_book.successor(context, player) is None:
        raise OrderRefused("address_needed")

    def apply() -> list[Reply]:
        address_book.remove(context, player, row)
        return [Reply(Happened(item="address_removed", about=address))]

    return Change(apply, Authority.CONFIRMATION)
