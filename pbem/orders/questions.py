"""Orders that only ask."""

from pbem.club.play.queries import get_game
from pbem.games.registry import rules_names
from pbem.notices import Asked, Refused
from pbem.orders.request import Desk, Refuse
from pbem.parsing.verbs import COMMANDS, SETTINGS, SPELLINGS, TOPICS, Order, Verb
from pbem.spelling import listed, nearest, suggestion

_ALSO_KNOWN_AS = {
    Verb.OFFER: "draw",
    Verb.SAY: "talk chat",
    Verb.IF: "conditional conditionals then",
    Verb.CHALLENGE: "invite invitation",
    Verb.STANDINGS: "rating rated",
    "moves": "move steps turn",
    "time": "clock clocks pace deadline timeout reserve",
    "options": "option public",
    "bots": "bot practice",
}
_TOPICS: dict[str, str] = (
    {word: topic for topic, words in _ALSO_KNOWN_AS.items() for word in words.split()}
    | dict.fromkeys(SETTINGS, Verb.SET)
    | SPELLINGS
    | {topic: topic for topic in (*COMMANDS, *TOPICS)}
)


def answer_question(desk: Desk, order: Order) -> None:
    game = get_game(desk.context, order.game) if order.game else None
    if order.verb is Verb.HELP:
        desk.tell(asked_for_help(order.text), None if order.text else order.game)
    elif order.verb is Verb.RULES:
        own = game.rules if game else ""
        for name in [order.text or own] if order.text or own else rules_names():
            desk.tell(Asked(item="rules", rules=name), order.game if name == own else None)
    elif order.verb is Verb.STANDINGS:
        if order.text and order.text not in rules_names():
            raise Refuse("unusable", f"There is no such game; {suggestion(order.text, rules_names())}")
        for name in [order.text] if order.text else rules_names():
            desk.tell(Asked(item="standings", rules=name))
    elif order.verb in (Verb.GAMES, Verb.LOBBY):
        desk.tell(Asked.model_validate({"item": order.verb.value}))
    elif game and game.started_at:
        desk.tell(Asked.model_validate({"item": order.verb.value}), game.id)
    else:
        raise Refuse("not_seated")


def asked_for_help(words: str) -> Asked | Refused:
    word = words.partition(" ")[0]
    if word in rules_names():
        return Asked(item="rules", rules=word)
    if not word or word in _TOPICS:
        return Asked(item="help", topic=_TOPICS.get(word, ""))
    near = nearest(word, [*_TOPICS, *rules_names()])
    return Refused(cause="no_such_topic", words=(f"help {word[:40]}",), detail=listed(near, "or"))
