"""Make events, and play their games without mail."""

from pbem.club.play import moves
from pbem.club.play.queries import get_game, names_in

FOUR = ("Ann", "Ben", "Cleo", "Dev")


def new(host, form, *more, names=FOUR, rules="niya"):
    return host.pbem("event", "new", "spring", rules, *names, "--format", form, *more)


def shown(host):
    return host.json("event", "show", "spring")


def points(host):
    return [(row["player"], row["points"]) for row in shown(host)["table"]]


def running(host):
    return {game["id"]: game["players"] for game in host.json("game", "list", "--status", "active")}


def finish(host, *games, order=FOUR):
    """End games by resignations, so that their players come in this order."""
    with host.transaction() as context:
        for game in (get_game(context, each) for each in games):
            names = names_in(context, game)
            for name in sorted(names, key=order.index)[:0:-1]:
                moves.resign(context, game, game.seat_rows[names.index(name)])


def play_out(host, order=FOUR):
    """Finish every game and tick until none is left. Return the last tick's mails."""
    mails = host.tick()
    while games := running(host):
        finish(host, *games, order=order)
        mails = host.tick()
    return mails


def play_by_mail(host, mails):
    """Answer every turn mail with a legal step, until no more come. Return all mails."""
    seen = list(mails)
    while turns := {mail.game: mail for mail in mails if mail.kind == "turn"}:
        positions = {game: host.position(game) for game in turns}
        mails = host.tick(
            *(turns[game].reply(each.legal(each.to_move[0])[0]) for game, each in positions.items())
        )
        seen += mails
    return seen
