import pytest

from pbem.games.niya import Niya
from pbem.orders.registry import vocabulary
from pbem.parsing.grammar import read_orders
from tests.support.mails import ANY_GAME

VOCABULARY = vocabulary([Niya()], {"iris", "jones"})


def read(text):
    reading = read_orders(text.split("\n"), VOCABULARY)
    if reading.fault:
        return reading.fault.cause
    return [
        f"{f'#{o.game} ' if o.game else ''}{o.text if o.verb == 'step' else o.verb}" for o in reading.orders
    ]


@pytest.mark.parametrize(
    "text",
    [
        *(
            "b3",
            "B3",
            "B3.",
            " b3! ",
            "*b3*",
            '"b3"',
            "(b3)",
            "- b3",
            "1. b3",
            "b3 :)",
            "b3;)",
            "b3 👍",
            "b3…",
        ),
        *("I'll take b3", "I’ll take B3.", "b3 please", "Please play b3, thanks!", "My move: b3", "Move: b3"),
        *("OK, b3", "ok b3 then", "Let's try b3", "I'm going with b3", "I think I'll take b3", "b3 it is!"),
        *("Hi Ann, b3 please", "Nice move! b3.", "b3. Your turn!", "b3 - Iris", "b3, thanks, Iris Jones"),
        *("b3 Sent from my iPhone", "[EXTERNAL] b3", "ｂ３", "b\u200b3", "\u200eb3\xa0", "В3", "b٣", "b3。"),
        *("Hi Bob - b3", "Thanks Bob, b3", "b3. Good luck Bob!", "b3 and good luck", "b3 thanks very much"),
        *("Sorry for the late reply, I'll take b3.", "My next move is b3", "I'll start with b3", "niya b3"),
        "After thinking about it, my move is:\nb3",
        "I thought a lot and I will play\nb3",
        "Not sure what to do\nb3",
        "How is it going?\nb3",
        "b3\n\nSorry about c4 last game",
        "b3\nIris Jones\nAcme Ltd\nL4\nUnsubscribe",
        "Hello,\n\nb3\n\nThanks,\nIris",
        "Here is my move:\nb3",
        "Not an easy one\nb3",
        "I thought about c4 for a while.\n\nb3",
        "b3\nThat d1 of yours was nasty.",
        "b3\nSorry that I took so long!",
        "b3\n\nJames Gomes\nGomes\nRoom B2, 4 Cherry Lane\nTel: 020 7946 0000",
        "b3\nIf you are not the intended recipient, please disregard this message.",
    ],
)
def test_a_move_as_people_type_it(text):
    assert read(text) == ["b3"]


@pytest.mark.parametrize(
    "text",
    [
        *(
            "not b3",
            "b3 or c4?",
            "b3?",
            "b3 ?",
            "b3 🤔",
            "b3 ❌",
            "maybe b3",
            "I won't resign",
            "resign?",
            "~b3~",
        ),
        *(
            "I took b3",
            "I'd take b3",
            "you take b3",
            "no b3",
            "why b3",
            "b3 is bad",
            "Nice move, b3!",
            "b3; I think",
        ),
        *(
            "if c4 then maybe b3",
            "I say resign",
            ":  Y-  :",
            "b3 ›",
            "I'll stop",
            "Let's start!",
            "rules suck",
        ),
        *("Iris", "Cherry", "Thanks!", "Good game", "sun and rain", "fun b3", "and b3", "b3 and"),
        *("Hey Bob, resign!", "Dear Bob, please resign", "Well played b3!", "Iris Jones, 4C", "12 b3"),
        "Later!\n\nIris Jones\nAcme Ltd\nB1\nLondon",
        "I was going to play\nb3\nbut I need more time",
        'Bob told me to type\n"resign"',
        "Your last move:\nb3",
        "I would never play\nb3",
        "I don't want to take\nb3.",
        "If you take c4 I will answer:\nb3",
        "Do you think I should\nresign",
    ],
)
def test_talk_is_never_an_order(text):
    assert read(text) == []


@pytest.mark.parametrize("text", ["resing", "b3\nHistroy", "b3; hlep", "bord", "Rulez please"])
def test_a_mistyped_order_is_not_skipped(text):
    assert read(text) == "typo"


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("I resign.", ["resign"]),
        ("Help?", ["help"]),
        ("show me the board please", ["board"]),
        ("b3; history", ["b3", "history"]),
        ("b3, history", ["b3", "history"]),
        ("b3, c4", ["b3", "c4"]),
        ("Pine, bird", ["pine bird"]),
        ("the sun and iris", ["the sun and iris"]),
        ("pine & bird, thanks", ["pine bird"]),
        ("Yes please!", ["yes"]),
        ("Yes, that's right", ["yes"]),
        ("That wasn't me", ["no"]),
        ("I resign this game", ["resign"]),
        ("Unsubscribe me", ["stop"]),
        ("In game 12:\nresign", ["#12 resign"]),
        ("No thanks", ["no"]),
        ("UNSUBSCRIBE", ["stop"]),
        ("#12 b3; board\nc4", ["#12 b3", "#12 board", "c4"]),
        ("Niya #12: I'll take b3", ["#12 b3"]),
        ("#12\nb3", ["#12 b3"]),
        ("niya rules", ["rules"]),
    ],
)
def test_orders(text, orders):
    assert read(text) == orders


@pytest.mark.parametrize("joint", ["\n", ";", ", "])
def test_a_hundred_orders_are_the_limit(joint):
    assert len(read(joint.join(["board"] * 100))) == 100
    assert read(joint.join(["board"] * 101)) == "too_many_orders"


@pytest.mark.parametrize("line", ["Ben b3", "Ben traded the Buddha in n10 for the helmet in p6."])
def test_a_name_before_a_step_is_no_interjection(line):
    assert not read_orders([line], ANY_GAME).orders
