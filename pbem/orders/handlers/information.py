"""Handle the orders that change nothing, such as `board` and `help`."""

from functools import partial

from pbem.club.clocks.due_moves import seats_to_move
from pbem.club.play.queries import get_game
from pbem.club.refusal import OrderRefused
from pbem.errors import PbemError
from pbem.games.registry import rules_names
from pbem.i18n import N_
from pbem.notices import Asked, Happened
from pbem.orders.registry import Needs, OrderSpec, Plan, vocabulary
from pbem.orders.request import Request
from pbem.orders.result import Reply, refusal
from pbem.parsing.verbs import SETTINGS, WORDS, Order, Verb
from pbem.parsing.vocabulary import Phrase, Syntax
from pbem.spelling import nearest

TOPICS = ("moves", "time", "options", "bots")
"""`help` explains these, besides the orders and the games."""
_OTHER_NAMES = {
    Verb.OFFER: "draw",
    Verb.AUTO: "figures keep setup wishes",
    Verb.SAY: "talk chat",
    Verb.IF: "conditional conditionals then",
    Verb.CHALLENGE: "invite invitation",
    Verb.STANDINGS: "rating rated",
    Verb.EVENTS: "event tournament tournaments season league swiss",
    Verb.CLIMB: "ladder",
    Verb.MY_DATA: "my data export privacy",
    Verb.MUTE: "block",
    Verb.SET: " ".join(SETTINGS),
    "moves": "move steps turn",
    "time": "clock clocks pace deadline timeout reserve",
    "options": "option public",
    "bots": "bot practice",
}
_ABOUT = r"(?:(?:on|with|about|for|in|of) )?(?!me\b)(\w+(?: \w+)?) ?\??"
_ASKS = Syntax(only_asks=True)
_ViewSpec = partial(OrderSpec, syntax=Syntax(only_asks=True, takes_number=True), needs=Needs.GAME)


@_ViewSpec(Verb.BOARD, "game", ("board", "#12 board"), N_("%(order)s sends the position again."))
@_ViewSpec(Verb.HISTORY, "game", summary=N_("%(order)s lists every move so far."))
@_ViewSpec(
    Verb.RECORD,
    "game",
    summary=N_("%(order)s sends the game as a file."),
    details=N_("Once the game is over it holds all secrets, and the command pbem verify can check it."),
)
def show_game(request: Request, order: Order) -> Plan:
    if order.game is None or not get_game(request.context, order.game).started_at:
        raise OrderRefused("not_seated")
    return [Reply(Asked.model_validate({"item": order.verb.value}), order.game)]


@OrderSpec(
    Verb.GAMES,
    "club",
    summary=N_("%(order)s lists all that you are playing, the most pressing first."),
    syntax=_ASKS,
)
@OrderSpec(
    Verb.LOBBY, "club", summary=N_("%(order)s lists the games that you can join or watch."), syntax=_ASKS
)
def list_games(request: Request, order: Order) -> Plan:
    return [Reply(Asked.model_validate({"item": order.verb.value}))]


@OrderSpec(
    Verb.NEXT,
    "club",
    summary=N_("%(order)s sends the game that waits for you and whose deadline is nearest."),
    syntax=Syntax(endings=("game", "one"), only_asks=True),
)
def show_next(request: Request, order: Order) -> Plan:
    waiting = [seat.game_id for seat in seats_to_move(request.context, request.player)]
    if not waiting:
        return [Reply(Happened(item="none_waiting"))]
    return [Reply(Happened(item="your_turn"), waiting[0])]


@OrderSpec(Verb.RULES, "game", summary=N_("%(order)s explains the game."), syntax=_ASKS, for_guests=True)
def show_rules(request: Request, order: Order) -> Plan:
    own = get_game(request.context, order.game).rules if order.game else ""
    names = [order.text or own] if order.text or own else rules_names()
    return [Reply(Asked(item="rules", rules=name), order.game if name == own else None) for name in names]


@OrderSpec(
    Verb.STANDINGS,
    "club",
    ("standings", "standings GAME"),
    N_("%(order)s lists the ratings."),
    N_(
        "Each kind of game has its own. Games with a bot, with a chosen deal or with rated=no do not count, "
        "nor do cancelled ones. A player who never moved loses nothing."
    ),
    Syntax(("ratings",), phrases=(Phrase(f"(?:standings|ratings) {_ABOUT}"),), only_asks=True),
)
def show_standings(request: Request, order: Order) -> Plan:
    if order.text and order.text not in rules_names():
        if near := nearest(order.text, rules_names()):
            raise PbemError(N_("There is no such game; did you mean %(game)s?"), game=near[0])
        raise PbemError(N_("There is no such game; choose one of %(games)s."), games=", ".join(rules_names()))
    return [
        Reply(Asked(item="standings", rules=name)) for name in ([order.text] if order.text else rules_names())
    ]


@OrderSpec(
    Verb.HELP,
    "club",
    ("help", "help challenge"),
    N_("%(order)s sends this list."),
    N_("With an order or a topic after it, it tells you more of that."),
    Syntax(endings=("me",), phrases=(Phrase(f"help {_ABOUT}"),), only_asks=True),
    for_guests=True,
)
def show_help(request: Request, order: Order) -> Plan:
    return [help_on(order.text) if order.text else Reply(Asked(item="help"), order.game)]


@OrderSpec(
    Verb.YES,
    "account",
    summary=N_("%(order)s agrees to what a mail of ours asks."),
    syntax=Syntax(("yep", "yeah", "confirm")),
)
@OrderSpec(Verb.NO, "account", summary=N_("%(order)s turns it down."), syntax=Syntax(("nope",)))
def answer_nothing(request: Request, order: Order) -> Plan:
    """Refuse a `yes` or `no` that no question waits for. One that answers a question never gets here."""
    return [refusal("nothing_to_confirm", request.game_id, order.written)]


def help_on(words: str) -> Reply:
    word = words.partition(" ")[0]
    if word in rules_names():
        return Reply(Asked(item="rules", rules=word))
    topics: dict[str, str] = {name: topic for topic, names in _OTHER_NAMES.items() for name in names.split()}
    topics |= vocabulary().spellings | {topic: topic for topic in (*WORDS, *TOPICS)}
    if not word or word in topics:
        return Reply(Asked(item="help", topic=topics.get(word, "")))
    return refusal(
        "no_such_topic", None, f"help {word[:40]}", choices=nearest(word, [*topics, *rules_names()])
    )
