"""The admission policy: which mail is obeyed, which is only answered, and which is ignored."""

from dataclasses import replace
from datetime import datetime

from pbem import codes
from pbem.club import caps, tickets, timeouts
from pbem.club.club import Club
from pbem.club.games import game_numbered, may_know, touch
from pbem.club.lobby import stop_mail
from pbem.club.players import addresses_of, heard_from, is_blocked, player_at, player_with_unsubscribe_code
from pbem.commands.bounces import note_bounce
from pbem.commands.desk import Desk
from pbem.commands.obey import obey
from pbem.commands.reading import game_in_subject
from pbem.commands.sender import Proof, Sender, identify
from pbem.commands.strangers import greet_stranger
from pbem.commands.verdicts import CAPPED, Verdict
from pbem.mail.letter import Letter
from pbem.mail.machines import BOUNCE, machine_kind
from pbem.notices import Announced, Happened
from pbem.settings import Settings
from pbem.store.tables import Message, MessageStatus, Player
from pbem.zones import offset_name


def admit(club: Club, settings: Settings, letter: Letter, message: Message) -> Verdict:
    """Raises `OutOfScope` if the club has a scope, and the mail is more than a proven move in it."""
    writer = player_at(club, letter.sender)
    club = replace(club, message_id=message.id, arrived_at=message.arrived_at)
    verdict = _verdict(club, settings, letter, message.arrived_at)
    return replace(verdict, player_id=verdict.player_id or (writer.id if writer else None))


def _verdict(club: Club, settings: Settings, letter: Letter, arrived_at: datetime) -> Verdict:
    machine = machine_kind(letter, settings.address)
    code = codes.unsubscribe_code(letter.subject)
    if code or machine:
        club.need_all()
    if code and (player := player_with_unsubscribe_code(club, code)):
        return _unsubscribe(club, player, letter, is_machine=machine is not None)
    if machine:
        return note_bounce(club, letter, settings.operator) if machine == BOUNCE else _ignored(machine)

    sender = identify(club, letter)
    if sender is None or sender.proof is not Proof.TICKET or sender.confirmation:
        club.need_all()
    own = [row.address for row in addresses_of(club, sender.player)] if sender else []
    if any(is_blocked(club, address) for address in (letter.sender, *own[:1])):
        return _ignored("blocked")
    others = letter.recipients - {settings.address, letter.sender, *own}
    if sender is None:
        verdict = greet_stranger(club, settings, letter, arrived_at)
    else:
        # If we are not among them, the one recipient is most likely another name of our mailbox.
        shared = bool(others) and settings.address in letter.recipients
        verdict = _serve(_desk(club, settings, sender, letter), arrived_at, shared=shared)
        verdict = replace(verdict, player_id=sender.player.id)
    if others:
        tickets.retire(club, letter.tickets)
    if sender and sender.is_proven:
        heard_from(club, sender.player)
    elif writer := player_at(club, letter.sender):
        writer.heard_at = club.now  # so that the answer does not wait for the end of quiet hours
    return verdict


def _ignored(reason: str) -> Verdict:
    return Verdict(MessageStatus.IGNORED, reason)


def _unsubscribe(club: Club, player: Player, letter: Letter, *, is_machine: bool) -> Verdict:
    """An iPhone's Unsubscribe button sends its mail as an auto-reply."""
    if player.stopped_at is None:
        stop_mail(club, player)
        if not is_machine:
            club.tell(player.id, Happened(item="mail_stopped"), in_reply_to=letter.message_id)
    return Verdict(MessageStatus.DONE, "unsubscribed")


def _serve(desk: Desk, arrived_at: datetime, *, shared: bool) -> Verdict:
    club, sender, letter = desk.club, desk.sender, desk.letter
    if sender.proof is Proof.TICKET:
        _welcome_back(desk)
    with club.session.savepoint() as undo:
        obey(desk)
        if shared and sender.proof is Proof.TICKET and desk.game_id:
            desk.tell(Happened(item="ticket_retired"), desk.game_id)
        if desk.changed:
            caps.end_streaks(club, sender.player.id)
            return Verdict(MessageStatus.DONE, "obeyed")
        room = caps.spend(club, sender.caps, arrived_at, mails=max(len({n.game_id for n in desk.answers}), 1))
        if room is None:
            undo()
            return CAPPED
        if room == 0 and desk.answers:
            desk.answers[-1].is_last_answer = True
    if not desk.is_held:
        return Verdict(MessageStatus.DONE, "answered; nothing changed")
    writer = player_at(club, letter.sender)
    if (
        writer
        and writer.is_member
        and caps.spend(club, caps.for_no_ticket(writer.id), arrived_at) is not None
    ):
        club.tell(writer.id, Happened(item="not_your_ticket"), in_reply_to=letter.message_id)
    return Verdict(MessageStatus.DONE, "held until its ticket's player says yes")


def _welcome_back(desk: Desk) -> None:
    """Whatever it says, a proven mail shows where its player is, and that they are still there."""
    if desk.letter.utc_offset is not None:
        desk.player.mail_zone = offset_name(desk.letter.utc_offset)
    if seat := desk.seat_in(desk.game_id):
        game = game_numbered(desk.club, seat.game_id)
        if not seat.bot:
            touch(desk.club, game)
        if timeouts.take_seat_back(desk.club, game, seat):
            desk.changed = True
            desk.tell(Announced(item="seat_back"), game.id)


def _desk(club: Club, settings: Settings, sender: Sender, letter: Letter) -> Desk:
    ticket = sender.ticket
    # A subject that names another game than the ticket's was changed on purpose.
    named = (game_in_subject(letter), ticket.game_id if ticket else None)
    game_id = next((each for each in named if may_know(club, each, sender.player.id)), None)
    if club.scope != (game_id, sender.player.id):
        club.need_all()
    desk = Desk(club, settings, sender, letter, game_id, has_authority=sender.proof is Proof.TICKET)
    if ticket and desk.has_authority:
        desk.offer_id = ticket.offer_id
        if ticket.game_id is not None and ticket.prompt is not None:
            desk.prompts[ticket.game_id] = ticket.prompt
    return desk
