"""A newcomer's whole stay, by raw mail alone. The command line is only asked to verify an attachment."""

import json
import re

from pbem.club.play import create
from pbem.games.chance import seed_from
from tests.support.host import on_both
from tests.support.mails import letter

ZOE, ANN = "zoe@example.net", "ann@example.com"


class Inboxes:
    def __init__(self, host):
        self.host, self.latest = host, {}

    def send(self, raw):
        mails = self.host.tick(raw)
        self.latest |= {(mail.address, mail.game): mail for mail in mails}
        return mails

    def reply(self, address, game, words):
        return self.send(self.latest[address, game].reply(words))

    def to_move(self, game):
        mails = (self.latest[address, game] for address in (ZOE, ANN))
        return next((mail for mail in mails if re.search(r"[Ii]t is (still )?your move", mail.words)), None)


def first_choice(mail):
    return re.search(r"Reply with (\w+)", mail.words)[1]


@on_both
def test_a_stranger_is_invited_plays_all_three_games_and_leaves(host, clock, monkeypatch):
    monkeypatch.setattr(create, "new_seed", lambda: seed_from("a story"))
    context = Inboxes(host)
    question = context.send(letter("", Subject=f"challenge niya {ZOE} pace=3d")).to(ANN)
    invitation = context.send(question.reply("yes")).to(ZOE)
    assert (invitation.kind, invitation.game) == ("invitation", 1)
    mails = context.send(invitation.reply("I accept as Zoé\nsay Thanks for asking me!"))
    assert "Zoé says: Thanks for asking me!" in mails.to(ANN).words
    promised = re.search(r"[0-9a-f]{64}", mails.to(ZOE).text)[0]

    opener = context.to_move(1)
    other = ZOE if opener.address == ANN else ANN
    context.reply(opener.address, 1, first_choice(opener))
    assert "asks to take back" in context.reply(opener.address, 1, "undo").to(other).words
    assert "taken back your last turn" in context.reply(other, 1, "accept").to(opener.address).words
    while mail := context.to_move(1):
        context.send(mail.reply(first_choice(mail)))
    result = context.latest[ZOE, 1]
    record = json.loads(result.files["niya-1.json"])
    assert (result.kind, record["seed_hash"], record["seed"] in result.text) == ("result", promised, True)
    assert [entry["kind"] for entry in record["log"]] == ["undo"]
    host.pbem("verify", "-", stdin=result.files["niya-1.json"])

    context.reply(ZOE, 1, "open samurai 2 figures=random hands=random")
    assert "It waits for 1 more player" in context.reply(ANN, 1, "lobby").to(ANN).words
    context.reply(ANN, 0, "join 2")
    for _ in range(2):
        mail = context.to_move(2)
        tile = re.search(r"\b((?:helmet|buddha|rice|samurai)[1-4]|ronin)\b[^.]* is (normal|fast)", mail.words)
        land = re.search(r"(?m)^ *[K-R] .*? ([k-r][0-9]{1,2}) ", mail.text)
        assert "refusal" not in dict(context.send(mail.reply(f"{tile[1]} {land[1]}")).kinds).values()
    context.reply(ZOE, 2, "offer a draw")
    assert "a draw, by agreement" in context.reply(ANN, 2, "yes").to(ZOE).words

    context.reply(ZOE, 2, "challenge Ann to a game of Takenoko, please")
    context.reply(ANN, 3, "Challenge accepted!")
    for _ in range(2):
        context.send(context.to_move(3).reply("irrigate\nobjective panda\nend"))
    assert "Zoé goes from 1500 to 1605 (+105)" in context.reply(ANN, 3, "resign").to(ANN).words

    standings = context.reply(ZOE, 3, "standings").to(ZOE)
    assert standings.words.count("Zoé (you)") == 3
    before = context.reply(ANN, 1, "record").to(ANN).files
    farewell = context.send(context.reply(ZOE, 0, "delete me").to(ZOE).reply("yes")).to(ZOE)
    assert "Your account is deleted" in farewell.words
    assert "Zoé" not in context.reply(ANN, 3, "standings").to(ANN).words
    assert context.reply(ANN, 1, "record").to(ANN).files == before
    assert (ZOE.encode() in host.stored(), b"for asking me" in host.stored()) == (False, False)
    assert context.send(standings.reply("games")) == []
