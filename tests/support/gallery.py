"""Every kind of mail for every game, and the mails that are about no game, from real play."""

from tests.support.mails import letter

LONG_NAME = "Wolfeschlegelsteinhausen"
TALK = "say See https://example.com/a/long/address/that/has/no/place/at/which/to/break/it <b>today</b>"

# The opponents, the options, how many turns lead to a full board, and a step that is never legal.
GAMES = {
    "niya": ([LONG_NAME], {}, 6, "e5"),
    "samurai": (["Ben", "Cleo", LONG_NAME], {"figures": "random", "hands": "random"}, 32, "ship1 m10"),
    "takenoko": (["Ben", "Cleo", LONG_NAME], {}, 32, "panda 99"),
}


def gallery(host, clock):
    """By a name that begins with the game's, and ends with the mail's kind."""
    host.pbem("player", "add", LONG_NAME, "wolf@example.com")
    scenes = {rules: _of_a_game(host, clock, rules) for rules in GAMES} | {"club": _of_the_club(host, clock)}
    return {
        " ".join(filter(None, (group, about, mail.kind))): mail
        for group, mails in scenes.items()
        for about, mail in mails
    }


def _of_a_game(host, clock, rules):
    others, options, turns, mistake = GAMES[rules]
    newcomer = f"somebody.who.has.never.played.{rules}@a.long.name.at.example.net"
    yield "", host.write("Ben", f"challenge {rules} {newcomer}").to(newcomer)
    game = host.new(rules, "Ann", *others, **options)
    host.let_bots_play(turns - 1 - len(others), game)
    host.tick()
    host.let_bots_play(1 + len(others), game)
    turn = host.tick().to("Ann")
    yield "", turn
    yield "", host.tick(turn.reply(mistake)).to("Ann")
    yield "", host.tick(letter(f"#{game} resign")).to("Ann")
    yield "rules", host.write("Cleo", f"rules {rules}").to("Cleo")
    clock.tick(4 * 24 * 3600)
    yield "", host.tick().to("Ann")
    yield "offer", host.tick(turn.reply(f"offer draw\n{TALK}")).to("wolf@example.com")
    yield "", host.tick(turn.reply("auto")).to("Ann")
    while host.show(game)["status"] != "finished":
        host.let_bots_play(1, game)
    yield "", host.tick().to("Ann")


def _of_the_club(host, clock):
    host.niya("Ann", LONG_NAME, public="yes")
    host.tick()
    host.new("samurai", "Ann", "Ben")
    host.new("takenoko", "Ann", "Ben")
    mails = {mail.rules: mail for mail in host.tick().all_to("Ann")}
    yield "set-up", mails["samurai"]
    yield "drawn", host.tick(mails["takenoko"].reply("plot")).to("Ann")
    host.write("Ben", "open samurai 3")
    for order in ("games", "help", "set"):
        yield order, host.write("Ann", order).to("Ann")
    listing = host.write("Ann", "games").to("Ann")
    yield "combined", host.tick(listing.reply("#1 board\n#2 board\n#3 board\n#99 board")).all_to("Ann")[0]
    yield "lobby", host.write("Dev", "lobby\nstandings").to("Dev")
    host.pbem("player", "set", "Ann", "digest", "8")
    for rules, (_, options, _, _) in GAMES.items():
        host.new(rules, "Ann", LONG_NAME, **options)
    host.tick()
    clock.tick(24 * 3600)
    yield "", next(mail for mail in host.tick().all_to("Ann") if mail.kind == "digest")
