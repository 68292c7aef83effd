"""Process the stored messages in order of arrival, each in a transaction of its own."""

import time
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from pbem.club import inbox, rate_limits
from pbem.club.clocks import clock
from pbem.club.context import Context
from pbem.club.inbox import get_message
from pbem.club.players.accounts import player_at
from pbem.club.players.deletion import empty_message
from pbem.club.tickets import current_seats
from pbem.errors import PbemError
from pbem.inbound.authenticate import Credential, authenticate
from pbem.inbound.intake import parse_stored
from pbem.inbound.pipeline import handle_message
from pbem.mail.automated import machine_kind
from pbem.mail.incoming import ParsedMessage
from pbem.mail.threads import ancestry
from pbem.notices import Happened
from pbem.settings import Settings
from pbem.store.database import StoreError
from pbem.store.locks import Lock
from pbem.store.tables import Message, MessageStatus
from pbem.worker import Worker, summary_of, trace_of

_MOST_DEATHS = 5
_BETWEEN_DEATHS = timedelta(minutes=1)  # A burst of kills says nothing about the message.
_PATIENCE, _PAUSE = 100, 0.02


def process_waiting(worker: Worker) -> None:
    """Process every message that this worker can claim.

    If the remaining messages must wait for one that another worker has, wait a little, then leave them to it.
    """
    patience = _PATIENCE
    while patience and not worker.is_stopping:
        with worker.database.claims() as claims:
            with worker.transaction() as context:
                queue = inbox.head_of_queue(context, worker.lookahead)
                ready = list(inbox.ready_messages(queue))
                message = next((m for m in ready if claims.take(context.session, Lock.MESSAGE, m.id)), None)
                if message:
                    _mark_started(context, message)
            if message:
                _process(worker, message)
                patience = _PATIENCE
            elif len(ready) == len(queue):
                return
            else:
                time.sleep(_PAUSE)
                patience -= 1


def retry(worker: Worker, message_id: int) -> Message:
    """Process a message again, and return it as it then stands. The caller holds the tick lock."""
    with worker.transaction() as context:
        message = get_message(context, message_id)
        if message.status == MessageStatus.DONE:
            raise PbemError(f"Mail {message_id} was dealt with already, and is never played twice.")
        if not parse_stored(context, message).raw:
            raise PbemError(f"Mail {message_id} is no longer kept.")
        message.status, message.deaths, message.started_at = MessageStatus.WAITING, 0, context.now
    _process(worker, message)
    with worker.transaction(read_only=True) as context:
        return get_message(context, message_id)


def _mark_started(context: Context, message: Message) -> None:
    """Mark the attempt. A mark that is still there from an earlier attempt means that a worker died."""
    started = message.started_at
    if started and (message.died_at is None or started - message.died_at >= _BETWEEN_DEATHS):
        message.deaths, message.died_at = message.deaths + 1, started
    message.started_at = context.now


def _process(worker: Worker, claimed: Message) -> None:
    """Run a message through the pipeline. If that fails or keeps killing workers, quarantine it alone."""
    if claimed.deaths >= _MOST_DEATHS:
        _quarantine(worker, claimed.id, f"the worker died {_MOST_DEATHS} times while reading it")
        return
    try:
        with worker.transaction() as context:
            _run_pipeline(context, worker.settings, get_message(context, claimed.id))
    except StoreError:
        # The message is not to blame, so the attempt must not count as a death.
        with suppress(StoreError), worker.transaction() as context:
            get_message(context, claimed.id).started_at = None
        raise
    except Exception as error:
        _quarantine(worker, claimed.id, summary_of(error), error)


def _run_pipeline(context: Context, settings: Settings, message: Message) -> None:
    if message.status != MessageStatus.WAITING:  # Its sender was deleted after it was claimed.
        return
    parsed = parse_stored(context, message)
    writer = player_at(context, parsed.sender)
    verdict = handle_message(_about(context, message, parsed), settings, parsed)
    if message.trace:  # It has been in quarantine.
        clock.end_suspensions(context, message.id)
    message.status, message.reason = verdict.status, verdict.reason
    message.player_id = verdict.player_id or (writer.id if writer else None)
    message.started_at, message.finished_at, message.trace = None, context.now, ""
    if message.quotes_deleted:
        empty_message(context, message)


def _about(context: Context, message: Message, parsed: ParsedMessage) -> Context:
    """Return the context in which news is tied to this message, and replies are threaded under it."""
    thread = " ".join(ancestry(parsed.references, parsed.message_id)) if parsed.message_id else None
    return replace(context, message_id=message.id, arrived_at=message.arrived_at, in_reply_to=thread)


def _quarantine(worker: Worker, message_id: int, reason: str, error: Exception | None = None) -> None:
    """Set a message aside, and tell the operator and, the first time, its sender."""
    with worker.transaction() as context:
        message = get_message(context, message_id)
        is_new = not message.trace
        message.status, message.reason = MessageStatus.QUARANTINED, reason
        message.finished_at = context.now
        message.started_at, message.trace = None, trace_of(error) if error else reason
        advice = f"once that is mended, run pbem mail retry {message_id}"
        worker.report(context, f"Mail {message_id} is quarantined ({reason}); {advice}.", error)
    # The apology reads the message again and may fail in the same way, so it comes after the commit.
    if is_new:
        try:
            with worker.transaction() as context:
                _apologise(context, worker.settings, message)
        except StoreError:
            raise
        except Exception as second:
            worker.fail(f"The sender of mail {message_id} could not be told ({summary_of(second)}).")


def _apologise(context: Context, settings: Settings, message: Message) -> None:
    """Tell the sender that their message is quarantined, and suspend the clocks of its ticket."""
    parsed = parse_stored(context, message)
    sender = authenticate(context, settings, parsed)
    is_forwarded = sender and sender.is_from_shared and not sender.automated_as
    if sender is None or (machine_kind(parsed, settings.address) and not is_forwarded):
        return
    if sender.credential in (Credential.TICKET, Credential.OTHER_ADDRESS):
        for seat in current_seats(context, sender.ticket):
            clock.suspend(context, seat, message.id, message.arrived_at)
    if rate_limits.spend(context, sender.rate_limits, message.arrived_at) is not None:
        _about(context, message, parsed).tell(sender.player.id, Happened(item="quarantined"), is_reply=True)
