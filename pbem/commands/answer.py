"""The admission policy: which mail is obeyed, which is only answered, and which is ignored."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from pbem import codes
from pbem.club import caps, tickets, timeouts
from pbem.club.club import Club
from pbem.club.games import game_numbered, seat_of, touch
from pbem.club.players import addresses_of, heard_from, player_at, player_with_unsubscribe_code
from pbem.commands.desk import Desk
from pbem.commands.machines import note_bounce
from pbem.commands.obey import obey
from pbem.commands.reading import game_in_subject
from pbem.commands.sender import Proof, Sender, identify
from pbem.mail.letter import Letter
from pbem.mail.machines import BOUNCE, machine_kind
from pbem.notices import Happened, Timely
from pbem.settings import Settings
from pbem.store.tables import MessageStatus, Player
from pbem.zones import offset_name


@dataclass(frozen=True)
class Verdict:
    status: MessageStatus
    reason: str


_CAPPED = Verdict(MessageStatus.IGNORED, "too many answers to mail that changed nothing")


def answer(club: Club, settings: Settings, letter: Letter, arrived_at: datetime) -> Verdict:
    machine = machine_kind(letter, settings.address)
    code = codes.unsubscribe_code(letter.subject)
    if code and (player := player_with_unsubscribe_code(club, code)):
        return _unsubscribe(club, player, letter, is_machine=machine is not None)
    if machine:
        effect = note_bounce(club, letter, settings.operator) if machine == BOUNCE else None
        return Verdict(MessageStatus.IGNORED, f"{machine}: {effect}" if effect else machine)

    sender = identify(club, letter)
    others = letter.recipients - {settings.address, letter.sender}
    if sender is None:
        verdict = _greet_stranger(club, settings, letter, arrived_at)
    else:
        others -= {row.address for row in addresses_of(club, sender.player)}
        # If we are not among them, the one recipient is most likely another name of our mailbox.
        shared = bool(others) and settings.address in letter.recipients
        desk = _desk(replace(club, arrived_at=arrived_at), settings, sender, letter)
        verdict = _serve(desk, letter, arrived_at, shared=shared)
    if others:
        tickets.retire(club, letter.tickets)
    if writer := player_at(club, letter.sender):
        heard_from(club, writer)
    return verdict


def _unsubscribe(club: Club, player: Player, letter: Letter, *, is_machine: bool) -> Verdict:
    """An iPhone's Unsubscribe button sends its mail as an auto-reply."""
    if player.stopped_at is None:
        player.stopped_at = club.now
        if not is_machine:
            club.tell(player.id, Happened(item="mail_stopped"), in_reply_to=letter.message_id)
    return Verdict(MessageStatus.DONE, "unsubscribed")


def _greet_stranger(club: Club, settings: Settings, letter: Letter, arrived_at: datetime) -> Verdict:
    if letter.sender is None:
        return Verdict(MessageStatus.IGNORED, "no sender")
    if settings.signup != "open":
        return Verdict(MessageStatus.IGNORED, "not from a player")
    room = caps.spend(club, caps.for_stranger(letter.sender), arrived_at)
    if room is None:
        return _CAPPED
    greeting = Happened(item="stranger", about=settings.operator or "")
    club.tell_address(letter.sender, greeting, letter.message_id).is_last_answer = room == 0
    return Verdict(MessageStatus.DONE, "answered a stranger")


def _serve(desk: Desk, letter: Letter, arrived_at: datetime, *, shared: bool) -> Verdict:
    club, sender = desk.club, desk.sender
    if sender.proof is Proof.TICKET:
        _welcome_back(desk, letter)
    with club.session.begin_nested() as attempt:
        obey(desk, letter)
        if shared and sender.proof is Proof.TICKET and desk.game_id:
            desk.tell(Happened(item="ticket_retired"), desk.game_id)
        if desk.changed:
            caps.end_rows(club, sender.player.id)
            return Verdict(MessageStatus.DONE, "obeyed")
        room = caps.spend(club, sender.caps, arrived_at, mails=len({news.game_id for news in desk.answers}))
        if room is None:
            attempt.rollback()
            return _CAPPED
        if room == 0 and desk.answers:
            desk.answers[-1].is_last_answer = True
    if not desk.is_held:
        return Verdict(MessageStatus.DONE, "answered; nothing changed")
    writer = player_at(club, letter.sender)
    if writer and caps.spend(club, caps.for_no_ticket(writer.id), arrived_at) is not None:
        club.tell(writer.id, Happened(item="not_your_ticket"), in_reply_to=letter.message_id)
    return Verdict(MessageStatus.DONE, "held until its ticket's player says yes")


def _welcome_back(desk: Desk, letter: Letter) -> None:
    """Whatever it says, a proven mail shows where its player is, and that they are still there."""
    if letter.utc_offset is not None:
        desk.sender.player.mail_zone = offset_name(letter.utc_offset)
    if seat := desk.seat_in(desk.game_id):
        game = game_numbered(desk.club, seat.game_id)
        if not seat.bot:
            touch(desk.club, game)
        if timeouts.take_seat_back(desk.club, game, seat):
            desk.changed = True
            desk.tell(Timely(item="seat_back"), game.id)


def _desk(club: Club, settings: Settings, sender: Sender, letter: Letter) -> Desk:
    ticket = sender.ticket
    # A subject that names another game than the ticket's was changed on purpose.
    named = seat_of(club, game_in_subject(letter), sender.player.id)
    seat = named or seat_of(club, ticket.game_id if ticket else None, sender.player.id)
    allowance = timedelta(days=settings.vacation_days)
    desk = Desk(club, sender, letter.message_id, seat.game_id if seat else None, allowance)
    desk.has_authority = sender.proof is Proof.TICKET
    if ticket and sender.proof is Proof.TICKET and ticket.game_id is not None and ticket.prompt is not None:
        desk.prompts[ticket.game_id] = ticket.prompt
    return desk
