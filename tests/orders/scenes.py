"""For each order, a mail in reply to which it makes sense."""

from pbem.parsing.grammar import read_orders
from pbem.parsing.verbs import Verb
from tests.support.mails import ANY_GAME, letter


def niya(host, **options):
    host.niya("Ann", "Ben", **options)
    return host.tick()


def to_move(host):
    return niya(host).to("Ann")


def having_moved(host):
    return host.tick(to_move(host).reply("a1")).to("Ann")


def in_takenoko(host):
    host.new("takenoko", "Ann", "Ben")
    return host.tick().to("Ann")


def in_samurai(host):
    host.new("samurai", "Ann", "Ben")
    return host.tick().to("Ann")


def invited(host):
    return host.write("Ben", "challenge niya new@example.net").to("new@example.net")


def before_an_open_game(host):
    host.write("Ben", "open samurai 3")
    return host.write("Ann", "lobby").to("Ann")


def before_a_public_game(host):
    host.niya("Ben", "Cleo", public="yes")
    host.tick()
    return host.write("Ann", "lobby").to("Ann")


def with_an_old_address(host):
    host.pbem("player", "add-address", "Ann", "old@example.net")
    return to_move(host)


def before_an_open_event(host):
    host.pbem("event", "new", "spring", "niya", "--format", "swiss")
    return host.write("Ann", "lobby").to("Ann")


def on_a_ladder(host):
    host.pbem("event", "new", "spring", "niya", "Ben", "Ann", "--format", "ladder")
    return host.tick().to("Ann")


SCENES = {
    Verb.ENTER: before_an_open_event,
    **dict.fromkeys((Verb.WITHDRAW, Verb.TABLE, Verb.CLIMB), on_a_ladder),
    Verb.HOLD: in_takenoko,
    **dict.fromkeys((Verb.IF, Verb.UNDO, Verb.EXTEND), having_moved),
    **dict.fromkeys((Verb.ACCEPT, Verb.DECLINE, Verb.SIGNUP), invited),
    **dict.fromkeys((Verb.YES, Verb.NO), lambda host: host.tick(letter("vacation 2d")).to("Ann")),
    Verb.REMATCH: lambda host: host.tick(to_move(host).reply("resign")).to("Ann"),
    Verb.JOIN: before_an_open_game,
    Verb.LEAVE: lambda host: host.tick(before_an_open_game(host).reply("join 1")).to("Ann"),
    Verb.WATCH: before_a_public_game,
    Verb.UNWATCH: lambda host: host.tick(before_a_public_game(host).reply("watch 1")).to("Ann"),
    Verb.START: lambda host: host.tick(to_move(host).reply("stop")).to("Ann"),
    Verb.ADDRESS: with_an_old_address,
}


def verb_of(example):
    return next(order.verb for order in read_orders([example], ANY_GAME).orders if order.verb != "step")


def beside_a_vanished_player(host):
    mail = to_move(host)
    host.sql("UPDATE seat SET auto = 'kept' WHERE number = 1")
    return mail


SCENES_OF_ONE_EXAMPLE = {
    "substitute lobby": beside_a_vanished_player,
    "substitute off": lambda host: host.tick(to_move(host).reply("substitute Cleo")).to("Ann"),
}


def scene_for(host, example):
    if example in SCENES_OF_ONE_EXAMPLE:
        return SCENES_OF_ONE_EXAMPLE[example](host)
    return in_samurai(host) if example.startswith("figures") else SCENES.get(verb_of(example), to_move)(host)
