"""Stage 2. One transaction a message, in order of arrival. A bug sets aside that message alone."""

from contextlib import suppress
from datetime import timedelta

from pbem.club import caps, clocks
from pbem.club.club import Club
from pbem.club.messages import letter_of, message_numbered, next_waiting
from pbem.club.tickets import current_seat
from pbem.commands.answer import answer
from pbem.commands.sender import Proof, identify
from pbem.errors import PbemError
from pbem.mail.machines import machine_kind
from pbem.notices import Happened
from pbem.store.database import StoreError
from pbem.store.tables import Message, MessageStatus
from pbem.worker.worker import Worker, summary_of, trace_of

_MOST_DEATHS = 5
_BETWEEN_DEATHS = timedelta(minutes=1)  # a burst of kills says nothing about the message


def process_waiting(worker: Worker) -> None:
    while True:
        with worker.club() as club:
            message = next_waiting(club)
            if message is None:
                return
            _claim(club, message)
        _process(worker, message)


def retry(worker: Worker, message_id: int) -> Message:
    """Process a message again. The caller holds the tick lock."""
    with worker.club() as club:
        message = message_numbered(club, message_id)
        if message.status == MessageStatus.DONE:
            raise PbemError(f"Mail {message_id} was dealt with already, and is never played twice.")
        message.status, message.deaths, message.started_at = MessageStatus.WAITING, 0, club.now
    _process(worker, message)
    with worker.club(read_only=True) as club:
        return message_numbered(club, message_id)


def _claim(club: Club, message: Message) -> None:
    started = message.started_at
    if started and (message.died_at is None or started - message.died_at >= _BETWEEN_DEATHS):
        message.deaths, message.died_at = message.deaths + 1, started
    message.started_at = club.now


def _process(worker: Worker, claimed: Message) -> None:
    if claimed.deaths >= _MOST_DEATHS:
        _quarantine(worker, claimed.id, f"the worker died {_MOST_DEATHS} times while reading it")
        return
    try:
        with worker.club() as club:
            message = message_numbered(club, claimed.id)
            verdict = answer(club, worker.settings, letter_of(club, message), message.arrived_at)
            message.status, message.reason = verdict.status, verdict.reason
            message.started_at, message.trace, message.player_id = None, "", verdict.player_id
            clocks.release(club, message.id)
    except StoreError:
        with suppress(StoreError), worker.club() as club:  # not the message's fault, so not a death
            message_numbered(club, claimed.id).started_at = None
        raise
    except Exception as error:
        _quarantine(worker, claimed.id, summary_of(error), error)


def _quarantine(worker: Worker, message_id: int, reason: str, error: Exception | None = None) -> None:
    with worker.club() as club:
        message = message_numbered(club, message_id)
        is_new = not message.trace
        message.status, message.reason = MessageStatus.QUARANTINED, reason
        message.started_at, message.trace = None, trace_of(error) if error else reason
        advice = f"once that is mended, run pbem mail retry {message_id}"
        worker.report(club, f"Mail {message_id} is quarantined ({reason}); {advice}.", error)
    # This reads the message again, so it comes after the commit, and may fail in its turn.
    if is_new:
        try:
            with worker.club() as club:
                _apologise(worker, club, message)
        except StoreError:
            raise
        except Exception as second:
            worker.fail(f"The sender of mail {message_id} could not be told ({summary_of(second)}).")


def _apologise(worker: Worker, club: Club, message: Message) -> None:
    letter = letter_of(club, message)
    sender = None if machine_kind(letter, worker.settings.address) else identify(club, letter)
    if sender is None:
        return
    if sender.proof in (Proof.TICKET, Proof.OTHER_ADDRESS) and (seat := current_seat(club, sender.ticket)):
        clocks.hold(club, seat, message.id, message.arrived_at)
    if caps.spend(club, sender.caps, message.arrived_at) is not None:
        club.tell(sender.player.id, Happened(item="quarantined"), in_reply_to=letter.message_id)
