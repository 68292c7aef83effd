"""The admission policy: which mail is obeyed, which is only answered, and which is ignored."""

from dataclasses import replace
from datetime import datetime

from pbem import codes
from pbem.club import rate_limits, tickets
from pbem.club.clocks import timeouts
from pbem.club.context import Context
from pbem.club.play.lobby import stop_mail
from pbem.club.play.queries import get_game, may_know, touch
from pbem.club.players.accounts import (
    addresses_of,
    is_blocked,
    player_at,
    player_with_unsubscribe_code,
    record_reply,
)
from pbem.inbound.bounces import note_bounce
from pbem.inbound.obey import obey
from pbem.inbound.parse import game_in_subject
from pbem.inbound.unknown_senders import greet_stranger
from pbem.inbound.verdicts import CAPPED, Verdict
from pbem.mail.automated import BOUNCE, machine_kind
from pbem.mail.incoming import ParsedMessage
from pbem.notices import Announced, Happened
from pbem.orders.request import Desk
from pbem.orders.sender import Proof, Sender, identify
from pbem.settings import Settings
from pbem.store.tables import Message, MessageStatus, Player
from pbem.timezones import offset_name


def admit(context: Context, settings: Settings, letter: ParsedMessage, message: Message) -> Verdict:
    writer = player_at(context, letter.sender)
    context = replace(context, message_id=message.id, arrived_at=message.arrived_at)
    verdict = _verdict(context, settings, letter, message.arrived_at)
    return replace(verdict, player_id=verdict.player_id or (writer.id if writer else None))


def _verdict(context: Context, settings: Settings, letter: ParsedMessage, arrived_at: datetime) -> Verdict:
    machine = machine_kind(letter, settings.address)
    code = codes.unsubscribe_code(letter.subject)
    if code and (player := player_with_unsubscribe_code(context, code)):
        return _unsubscribe(context, player, letter, is_machine=machine is not None)
    if machine:
        return note_bounce(context, letter, settings.operator) if machine == BOUNCE else _ignored(machine)

    sender = identify(context, letter)
    own = [row.address for row in addresses_of(context, sender.player)] if sender else []
    if any(is_blocked(context, address) for address in (letter.sender, *own[:1])):
        return _ignored("blocked")
    others = letter.recipients - {settings.address, letter.sender, *own}
    if sender is None:
        verdict = greet_stranger(context, settings, letter, arrived_at)
    else:
        # If we are not among them, the one recipient is most likely another name of our mailbox.
        shared = bool(others) and settings.address in letter.recipients
        verdict = _serve(_desk(context, settings, sender, letter), arrived_at, shared=shared)
        verdict = replace(verdict, player_id=sender.player.id)
    if others:
        tickets.retire(context, letter.tickets)
    if sender and sender.is_proven:
        record_reply(context, sender.player)
    elif writer := player_at(context, letter.sender):
        writer.heard_at = context.now  # so that the answer does not wait for the end of quiet hours
    return verdict


def _ignored(reason: str) -> Verdict:
    return Verdict(MessageStatus.IGNORED, reason)


def _unsubscribe(context: Context, player: Player, letter: ParsedMessage, *, is_machine: bool) -> Verdict:
    """An iPhone's Unsubscribe button sends its mail as an auto-reply."""
    if player.stopped_at is None:
        stop_mail(context, player)
        if not is_machine:
            context.tell(player.id, Happened(item="mail_stopped"), in_reply_to=letter.message_id)
    return Verdict(MessageStatus.DONE, "unsubscribed")


def _serve(desk: Desk, arrived_at: datetime, *, shared: bool) -> Verdict:
    context, sender, letter = desk.context, desk.sender, desk.letter
    if sender.proof is Proof.TICKET:
        _welcome_back(desk)
    with context.session.begin_nested() as savepoint:
        obey(desk)
        if shared and sender.proof is Proof.TICKET and desk.game_id:
            desk.tell(Happened(item="ticket_retired"), desk.game_id)
        if desk.changed:
            rate_limits.end_streaks(context, sender.player.id)
            return Verdict(MessageStatus.DONE, "obeyed")
        room = rate_limits.spend(
            context, sender.caps, arrived_at, mails=max(len({n.game_id for n in desk.answers}), 1)
        )
        if room is None:
            savepoint.rollback()
            return CAPPED
        if room == 0 and desk.answers:
            desk.answers[-1].is_last_answer = True
    if not desk.is_held:
        return Verdict(MessageStatus.DONE, "answered; nothing changed")
    writer = player_at(context, letter.sender)
    if (
        writer
        and writer.is_member
        and rate_limits.spend(context, rate_limits.answers_without_ticket(writer.id), arrived_at) is not None
    ):
        context.tell(writer.id, Happened(item="not_your_ticket"), in_reply_to=letter.message_id)
    return Verdict(MessageStatus.DONE, "held until its ticket's player says yes")


def _welcome_back(desk: Desk) -> None:
    """Whatever it says, a proven mail shows where its player is, and that they are still there."""
    if desk.letter.utc_offset is not None:
        desk.player.mail_zone = offset_name(desk.letter.utc_offset)
    if seat := desk.seat_in(desk.game_id):
        game = get_game(desk.context, seat.game_id)
        if not seat.bot:
            touch(desk.context, game)
        if timeouts.take_seat_back(desk.context, game, seat):
            desk.changed = True
            desk.tell(Announced(item="seat_back"), game.id)


def _desk(context: Context, settings: Settings, sender: Sender, letter: ParsedMessage) -> Desk:
    ticket = sender.ticket
    # A subject that names another game than the ticket's was changed on purpose.
    named = (game_in_subject(letter), ticket.game_id if ticket else None)
    game_id = next((each for each in named if may_know(context, each, sender.player.id)), None)
    desk = Desk(context, settings, sender, letter, game_id, has_authority=sender.proof is Proof.TICKET)
    if ticket and desk.has_authority:
        desk.offer_id = ticket.offer_id
        desk.prompts = tickets.prompts_of(context, ticket)
    return desk
