"""Stage 2. One transaction a message, in order of arrival. A bug sets aside that message alone."""

import time
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from pbem.club import inbox, rate_limits
from pbem.club.clocks import clock
from pbem.club.context import Context, OutOfScope
from pbem.club.inbox import message_numbered
from pbem.club.tickets import current_seat
from pbem.errors import PbemError
from pbem.inbound.intake import letter_of
from pbem.inbound.pipeline import admit
from pbem.mail.automated import machine_kind
from pbem.notices import Happened
from pbem.orders.sender import Proof, identify
from pbem.store.database import Claims, StoreError
from pbem.store.locks import Lock, Scope
from pbem.store.tables import Message, MessageStatus
from pbem.worker import LOOKAHEAD, Worker, summary_of, trace_of

_MOST_DEATHS = 5
_BETWEEN_DEATHS = timedelta(minutes=1)  # a burst of kills says nothing about the message
_PATIENCE, _PAUSE = 100, 0.02


def process_waiting(worker: Worker) -> None:
    """A worker whose mail must wait for another's is patient for a little, and else leaves it to that one."""
    patience = _PATIENCE
    while patience and not worker.is_stopping:
        with worker.database.claims() as claims:
            with worker.transaction(Scope()) as context:
                queue = inbox.head_of_queue(context, LOOKAHEAD)
                free = list(inbox.free_to_go(queue))
                message = next((each for each in free if _claim(context, claims, each)), None)
            if message:
                while message:
                    message = _process(worker, message, goes_on=not worker.database.is_shared)
                patience = _PATIENCE
            elif len(free) == len(queue):
                return
            else:
                time.sleep(_PAUSE)
                patience -= 1


def retry(worker: Worker, message_id: int) -> Message:
    """Process a message again. The caller holds the tick lock."""
    with worker.transaction() as context:
        message = message_numbered(context, message_id)
        if message.status == MessageStatus.DONE:
            raise PbemError(f"Mail {message_id} was dealt with already, and is never played twice.")
        if not letter_of(context, message).raw:
            raise PbemError(f"Mail {message_id} is no longer kept.")
        message.status, message.deaths, message.started_at = MessageStatus.WAITING, 0, context.now
    _process(worker, message, goes_on=False)
    with worker.transaction(read_only=True) as context:
        return message_numbered(context, message_id)


def _claim(context: Context, claims: Claims, message: Message) -> bool:
    """The row's lock ends at the commit that lets a death be counted; the claim outlasts it."""
    if not (
        inbox.lock_if_waiting(context, message) and claims.take(context.session, Lock.MESSAGE, message.id)
    ):
        return False
    _start(context, message)
    return True


def _start(context: Context, message: Message) -> Message:
    started = message.started_at
    if started and (message.died_at is None or started - message.died_at >= _BETWEEN_DEATHS):
        message.deaths, message.died_at = message.deaths + 1, started
    message.started_at = context.now
    return message


def _process(worker: Worker, claimed: Message, *, goes_on: bool) -> Message | None:
    """A lone worker `goes_on`: it starts the next message in the same commit, and is given that one."""
    if claimed.deaths >= _MOST_DEATHS:
        _quarantine(worker, claimed.id, f"the worker died {_MOST_DEATHS} times while reading it")
        return None
    is_plain = claimed.game_id is not None and not claimed.trace
    scope = Scope(claimed.game_id, claimed.player_id) if is_plain else None
    try:
        try:
            return _answer(worker, claimed.id, scope, goes_on=goes_on)
        except OutOfScope:
            return _answer(worker, claimed.id, None, goes_on=goes_on)
    except StoreError:
        with (
            suppress(StoreError),
            worker.transaction(Scope()) as context,
        ):  # not the message's fault, so not a death
            message_numbered(context, claimed.id).started_at = None
        raise
    except Exception as error:
        _quarantine(worker, claimed.id, summary_of(error), error)
        return None


def _answer(worker: Worker, message_id: int, scope: Scope | None, *, goes_on: bool) -> Message | None:
    with worker.transaction(scope) as context:
        message = message_numbered(context, message_id)
        if message.status != MessageStatus.WAITING:  # its sender was deleted meanwhile
            return None
        verdict = admit(context, worker.settings, letter_of(context, message), message)
        message.status, message.reason, message.player_id = verdict.status, verdict.reason, verdict.player_id
        message.started_at, message.finished_at, message.trace = None, context.now, ""
        clock.release(context, message.id)
        following = inbox.head_of_queue(context, 1) if goes_on and not worker.is_stopping else ()
        return _start(context, following[0]) if following else None


def _quarantine(worker: Worker, message_id: int, reason: str, error: Exception | None = None) -> None:
    with worker.transaction() as context:
        message = message_numbered(context, message_id)
        is_new = not message.trace
        message.status, message.reason = MessageStatus.QUARANTINED, reason
        message.finished_at = context.now
        message.started_at, message.trace = None, trace_of(error) if error else reason
        advice = f"once that is mended, run pbem mail retry {message_id}"
        worker.report(context, f"Mail {message_id} is quarantined ({reason}); {advice}.", error)
    # This reads the message again, so it comes after the commit, and may fail in its turn.
    if is_new:
        try:
            with worker.transaction() as context:
                _apologise(worker, replace(context, message_id=message_id), message)
        except StoreError:
            raise
        except Exception as second:
            worker.fail(f"The sender of mail {message_id} could not be told ({summary_of(second)}).")


def _apologise(worker: Worker, context: Context, message: Message) -> None:
    letter = letter_of(context, message)
    sender = None if machine_kind(letter, worker.settings.address) else identify(context, letter)
    if sender is None:
        return
    if sender.proof in (Proof.TICKET, Proof.OTHER_ADDRESS) and (seat := current_seat(context, sender.ticket)):
        clock.hold(context, seat, message.id, message.arrived_at)
    if rate_limits.spend(context, sender.caps, message.arrived_at) is not None:
        context.tell(sender.player.id, Happened(item="quarantined"), in_reply_to=letter.message_id)
