"""Handle `signup`, `join` and `leave`, and `accept` and `decline`, which also answer an invitation."""

from functools import partial

from pbem.club import rate_limits
from pbem.club.correspondence.table_talk import muted_by
from pbem.club.play import lobby, watchers
from pbem.club.play.queries import entrant_of, entrants_of, get_game, is_invited, may_know
from pbem.club.players import accounts
from pbem.club.players.accounts import addresses_of, player_at, rename
from pbem.club.refusal import OrderRefused
from pbem.i18n import N_
from pbem.notices import Asked, Cause, Happened, Invited, LobbyNews, Setting
from pbem.orders.handlers.draw_and_undo import answer_offer
from pbem.orders.handlers.substitutes import answer_vacancy, vacancy_for
from pbem.orders.handlers.watching import unwatch
from pbem.orders.registry import Change, Needs, OrderSpec, Phase, Plan
from pbem.orders.request import Request, game_number
from pbem.orders.result import Reply, refusal
from pbem.parsing.verbs import Order, Verb
from pbem.parsing.vocabulary import Phrase, Syntax
from pbem.store.tables import Entrant, Game, GameStatus

_OFFER = r"(?:the |your |a )?(?:(draw|undo)(?: offer)?|offer|challenge|invitation|rematch)"
_AnswerSpec = partial(OrderSpec, needs=Needs.OFFER, phase=Phase.JOIN, for_guests=True)


@_AnswerSpec(
    Verb.ACCEPT,
    "game",
    ("accept", "accept as Zoe"),
    N_("%(order)s agrees to the offer or invitation in the mail you answer."),
    N_("A newcomer who accepts an invitation is signed up by that, and may choose a name."),
    Syntax(("accepted",), phrases=(Phrase(f"accept {_OFFER}"),), takes_number=True),
)
@_AnswerSpec(
    Verb.DECLINE,
    "game",
    summary=N_("%(order)s turns it down."),
    syntax=Syntax(("declined",), phrases=(Phrase(f"decline {_OFFER}"),), takes_number=True),
)
def respond(request: Request, order: Order) -> Plan:
    if vacancy := vacancy_for(request, order):
        return answer_vacancy(request, order, vacancy)
    if order.game is None:
        return [refusal("no_offer", None, order.written), Reply(Asked(item="games"))]
    if (asked := rematch_of(request, order.game)) and is_invited(
        request.context, asked.id, request.player.id
    ):
        return [Reply(Invited(), asked.id)]  # The invitation itself says what would be accepted.
    if get_game(request.context, order.game).started_at:
        return answer_offer(request, order)
    return join(request, order) if order.verb is Verb.ACCEPT else leave(request, order)


@OrderSpec(
    Verb.JOIN,
    "club",
    ("join 12",),
    N_("%(order)s puts you into that game."),
    syntax=Syntax(takes_number=True),
    needs=Needs.NUMBER,
    phase=Phase.JOIN,
    for_guests=True,
)
def join(request: Request, order: Order) -> Plan:
    if vacancy := vacancy_for(request, order):
        return answer_vacancy(request, order, vacancy)
    name = order.text.removeprefix("as ") if order.text.startswith("as ") else ""
    if (decliner := _decliner(request, order)) and decliner.player_id == request.player.id:
        return Change(partial(_join_after_all, request, decliner, name))
    game = _waiting_game(request, order, "not_open")
    entrant = entrant_of(request.context, game, request.player.id)
    if entrant and entrant.has_joined:
        raise OrderRefused("in_already")
    if request.player.is_guest and entrant is None:
        raise OrderRefused("guest")
    return Change(partial(_join, request, game, entrant, name))


@OrderSpec(
    Verb.LEAVE,
    "club",
    ("leave 12",),
    N_("%(order)s takes you out again, if the game has not begun."),
    syntax=Syntax(takes_number=True, is_literal=True),
    needs=Needs.NUMBER,
    for_guests=True,
)
def leave(request: Request, order: Order) -> Plan:
    context, player = request.context, request.player
    if order.game and watchers.watcher_of(context, order.game, player.id):
        return unwatch(request, order)
    if (decliner := _decliner(request, order)) and decliner.player_id != player.id:
        return Change(partial(_keep_called_off, decliner))
    game = _waiting_game(request, order, "not_in")
    if (entrant := entrant_of(context, game, player.id)) is None:
        raise OrderRefused("not_in")
    news = LobbyNews(event="left" if entrant.has_joined else "declined", is_mine=True)

    def apply() -> list[Reply]:
        if player.is_guest:
            rate_limits.use_up(
                context, rate_limits.unsolicited_mail(addresses_of(context, player)[0].address)
            )
        (lobby.leave if entrant.has_joined else lobby.decline)(context, game, entrant)
        return [Reply(news, game.id)]

    return Change(apply)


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
    address = addresses_of(context, guest)[0].address
    accounts.enrol(context, guest, name or accounts.name_from(context, request.display_name, address))
    replies = [Reply(Happened(item="signed_up"), game_id)]
    if request.address and accounts.add_alias(context, guest, request.address):
        replies.append(Reply(Happened(item="alias_added", about=request.address), game_id))
    return replies


def rematch_of(request: Request, game_id: int) -> Game | None:
    """Return the rematch of a game, if one is waiting or running."""
    return request.context.find_first(Game, rematch_of=game_id, ended_at=None)


def _decliner(request: Request, order: Order) -> Entrant | None:
    """Return who can still take back their decline of the order's game, if the player has a part in it."""
    if not may_know(request.context, order.game, request.player.id):
        return None
    return lobby.decliner_of(request.context, get_game(request.context, game_number(order)))


def _join_after_all(request: Request, decliner: Entrant, name: str) -> list[Reply]:
    game = get_game(request.context, decliner.game_id)
    lobby.reopen(game, decliner)
    replies = _join(request, game, decliner, name)
    if decliner.has_joined:
        lobby.tell_of_reopening(request.context, game, request.player)
    return replies


def _keep_called_off(decliner: Entrant) -> list[Reply]:
    decliner.may_accept_until = None
    return [Reply(LobbyNews(event="left", is_mine=True), decliner.game_id)]


def _waiting_game(request: Request, order: Order, if_unknown: Cause) -> Game:
    game = request.context.session.get(Game, game_number(order))
    if game is None or not may_know(request.context, game.id, request.player.id):
        raise OrderRefused("has_begun" if game and game.is_open else if_unknown)
    if game.status != GameStatus.WAITING:
        raise OrderRefused("has_begun" if game.started_at else "not_waiting")
    return game


def _join(request: Request, game: Game, entrant: Entrant | None, name: str) -> list[Reply]:
    context, player, replies = request.context, request.player, []
    if name and player.is_member:
        rename(context, player, name)
        replies.append(Reply(Setting(key="name", value=player.name), request.game_id))
    if entrant is None:
        request.spend(rate_limits.new_games(player.id), "daily_cap", "games")
    elif player.is_guest:
        if _pass_invitation_on(request, game, entrant):
            return []
        replies += enrol(request, name, game.id)
    host = entrants_of(context, game)[0]
    rate_limits.reset(context, rate_limits.invitations(host.player_id or 0, player.id))
    lobby.join(context, game, player)
    return [*replies, Reply(LobbyNews(event="joined", about=player.name, is_mine=True), game.id)]


def _pass_invitation_on(request: Request, game: Game, entrant: Entrant) -> bool:
    """Invite the player from whose address a guest's invitation was accepted. Return False if there is none.

    `From` proves nothing, so that player has to accept once more.
    """
    writer = player_at(request.context, request.address)
    if writer is None or not writer.is_member or entrant_of(request.context, game, writer.id):
        return False
    if entrants_of(request.context, game)[0].player_id in muted_by(request.context, writer.id):
        return False
    entrant.player_id = writer.id
    for item in (Happened(item="invitation_passed_on", about=entrant.by_address or ""), Invited()):
        request.context.tell(writer.id, item, game.id, is_reply=True)
    return True
