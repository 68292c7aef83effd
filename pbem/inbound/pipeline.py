"""Take one stored message through every stage, from finding its sender to queueing the replies."""

from dataclasses import replace

from pbem.club import rate_limits, tickets
from pbem.club.clocks import timeouts
from pbem.club.context import Context
from pbem.club.play.queries import get_game, touch
from pbem.club.players.accounts import addresses_of, is_blocked, player_at, record_reply
from pbem.inbound.authenticate import Credential, Sender, authenticate, request_from, unless_only_automated
from pbem.inbound.automated_mail import handle_if_automated
from pbem.inbound.decide import carry_out
from pbem.inbound.many_games import is_for_many_games, run_by_game
from pbem.inbound.meaning.move_in_talk import with_move_set_apart
from pbem.inbound.meaning.understand import understand
from pbem.inbound.meaning.written_language import note_language
from pbem.inbound.parse import parse
from pbem.inbound.unknown_senders import answer_unknown_sender
from pbem.inbound.verdicts import RATE_LIMITED, Verdict, done, ignored
from pbem.mail.incoming import ParsedMessage
from pbem.notices import ClubNews, Happened
from pbem.orders.confirmations import ask
from pbem.orders.request import Request
from pbem.orders.result import Question, Reply, Result
from pbem.settings import Settings
from pbem.store.tables import Mailing, Membership
from pbem.times.zones import offset_name


def handle_message(context: Context, settings: Settings, message: ParsedMessage) -> Verdict:
    """Act on a message and queue the replies. The caller commits all of it together."""
    if verdict := handle_if_automated(context, settings, message):
        return verdict
    sender = authenticate(context, settings, message)
    own = [row.address for row in addresses_of(context, sender.player)] if sender else []
    if any(is_blocked(context, address) for address in (message.sender, *own[:1])):
        return ignored("blocked")
    has_other_readers = bool(message.recipients - {settings.address, message.sender, *own})
    if sender is None:
        verdict = answer_unknown_sender(context, settings, message)
    else:
        request = request_from(replace(context, answers_as=_mailing_for(sender)), settings, sender, message)
        presence = _note_presence(request, message, is_shared=has_other_readers)
        result = run_by_game(request, sender, message)
        if result is None:  # It answers no mail of several games, which is the usual case.
            reading = parse(request, message)
            if (person := unless_only_automated(sender, reading.orders)) is None:
                return ignored(sender.automated_as or "", sender.player.id)
            sender, reading = person, with_move_set_apart(request, reading)
            result = carry_out(understand(request, sender, reading), sender, reading)
        verdict = _queue_replies(request, sender, presence + result)
    if has_other_readers:  # They have now seen the tickets in it.
        tickets.retire(context, message.tickets)
    _note_heard_from(context, sender, message)
    return verdict


def _note_heard_from(context: Context, sender: Sender | None, message: ParsedMessage) -> None:
    """Note that the writer is awake, so that the answer need not wait for the end of their quiet hours."""
    if sender and sender.is_proven:
        record_reply(context, sender.player)
    elif writer := player_at(context, message.sender):
        writer.heard_at = context.now


def _mailing_for(sender: Sender) -> Mailing:
    if is_for_many_games(sender):
        return Mailing.JOINT_ANSWER
    return Mailing.ANSWER if sender.is_proven else Mailing.UNPROVEN


def _note_presence(request: Request, message: ParsedMessage, *, is_shared: bool) -> Result:
    """Note what any proven message shows: the player's language and zone, and that they still play."""
    context, result = request.context, Result()
    if not request.proof.is_player:
        return result
    note_language(request, message)
    if message.utc_offset is not None:
        request.player.mail_zone = offset_name(message.utc_offset)
    shown = [each.game_id for each in tickets.parts_of(context, request.ticket)] if request.ticket else []
    for seat in filter(None, map(request.seat_in, [request.game_id, *shown])):
        game = get_game(context, seat.game_id)
        if not seat.bot:
            touch(context, game)
        if timeouts.take_seat_back(context, game, seat):
            result += Result([Reply(ClubNews(item="seat_back"), game.id)], changed=True)
    # If we are not among the recipients, the one recipient is most likely another name of our mailbox.
    if is_shared and (request.game_id or shown) and request.settings.address in message.recipients:
        result += Result([Reply(Happened(item="ticket_retired"), request.game_id)])
    return result


def _queue_replies(request: Request, sender: Sender, result: Result) -> Verdict:
    """Queue the replies as news. Replies to a message that changed nothing are rate-limited."""
    context, player, room = request.context, request.player, None
    # Every mail to a guest is about their invitation, so that any of them can be answered with `accept`.
    default_game = request.game_id if player.is_guest else None
    if result.changed:
        rate_limits.end_streaks(context, player.id)
    else:
        games = {each.game_id or default_game for each in result.replies}
        mails = 1 if is_for_many_games(sender) else max(len(games), 1)
        if (room := rate_limits.spend(context, sender.rate_limits, context.arrival, mails)) is None:
            return RATE_LIMITED._replace(player_id=player.id)
    for each in result.replies if player.membership != Membership.DELETED else ():
        item, game_id = ask(context, each) if isinstance(each, Question) else each
        news = context.tell(player.id, item, game_id or default_game)
        news.is_last_answer = room == 0 and each is result.replies[-1]
    if result.changed:
        return done("obeyed", player.id)
    if sender.credential is not Credential.OTHER_ADDRESS or not any(map(_asks_owner, result.replies)):
        return done("answered; nothing changed", player.id)
    _tell_borrower(request)
    return done("held until its ticket's player says yes", player.id)


def _asks_owner(reply: Reply | Question) -> bool:
    return isinstance(reply, Question) and reply.why != "again" and reply.confirmation.held_ticket is not None


def _tell_borrower(request: Request) -> None:
    """Tell a player who has used another player's ticket what became of their message."""
    context, writer = request.context, player_at(request.context, request.address)
    if writer and writer.is_member:
        limits = rate_limits.answers_without_ticket(writer.id)
        if rate_limits.spend(context, limits, context.arrival) is not None:
            context.tell(writer.id, Happened(item="not_your_ticket"), is_reply=True)
