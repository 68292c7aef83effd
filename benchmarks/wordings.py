"""How well replies in everyday words are understood: `python -m benchmarks.wordings [FILE]...`.

Without files it reads those in `replies/`. The reader was tuned on those in `replies/tuning/`, so there only
a wrong move or a silence fails the run. A row has a scene, what the writer wants, and their words, in
which " / " is a new line and " // " a blank one. The scene `niya:de` sets the writer's language first.

    play STEPS    played at once          hold [STEPS]   nothing is played at once, unless it is STEPS
    mean STEPS    at once or after a yes  nothing        nothing changes at once
    any other     that request is done, at once or after a yes

A row is WRONG if anything changes at once that was not wanted, and SILENT if its writer gets no answer.
Each scene is staged once, and each row goes through the way in as a whole mail and is then rolled back.
"""

import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from pbem import codes
from pbem.club.context import Context
from pbem.club.play.queries import seat_of
from pbem.inbound.pipeline import handle_message
from pbem.mail.incoming import ParsedMessage
from pbem.notices import Confirm, Notice
from pbem.outbound.complete import complete_for_player
from pbem.settings import load_settings
from pbem.store.tables import Game, News, Offer, Player, Step
from tests.support.host import GARDEN_A, Host
from tests.support.mails import SERVER, letter

GOALS = {"hold": 1, "play": 0.95, "mean": 0.9, "request": 0.9}
ME, RIVAL = "Pat", "Kim"
HAND = "keep helmet4; keep buddha3; keep samurai2; keep ship2; keep ronin"
# These are the rules, the seats, the seed, the options and the turns that have been played.
POSITIONS = {
    "niya": ("niya", (RIVAL, ME), "1", {"garden": GARDEN_A}, [(RIVAL, "d1")]),
    "samurai": ("samurai", (ME, RIVAL), "k1", {"figures": "random"}, [(ME, HAND), (RIVAL, HAND)]),
    "takenoko": ("takenoko", (ME, RIVAL), "k2", {}, []),
    "placing": ("takenoko", (ME, RIVAL), "1", {}, [(ME, "irrigate; plot")]),
}
# From the Niya position, this player sends these words, and so brings about the mail that is answered.
PRELUDES = {
    "receipt": (ME, "b3"),
    "offer": (RIVAL, "undo"),
    "result": (RIVAL, "resign"),
    "away": (ME, "vacation 10d"),
    "stopped": (ME, "stop"),
}


def address(name):
    return f"{name.lower()}@example.com"


def stage(host, scene, language=""):
    """Bring the scene about, and return the mail that the writer answers."""
    if scene == "greeting":
        return host.tick(letter("Hello, what is this?", From=address(ME), Subject="Hello")).to(ME)
    if scene in ("welcome", "invitation"):
        player = ME if scene == "welcome" else RIVAL
        host.pbem("player", "add", player, address(player), "--welcome")
        welcome = host.tick().to(player)
        return welcome if player == ME else host.tick(welcome.reply(f"challenge niya {address(ME)}")).to(ME)
    rules, seats, seed, options, turns = POSITIONS.get(scene, POSITIONS["niya"])
    for name in seats:
        host.pbem("player", "add", name, address(name))
    if language:
        host.pbem("player", "set", ME, "language", language)
    host.new(rules, *seats, seed=seed, **options)
    for name, steps in turns:
        host.pbem("game", "move", 1, name, steps)
    mails = host.tick()
    if scene in PRELUDES:
        name, words = PRELUDES[scene]
        mails = host.tick(mails.all_to(name)[-1].reply(words))
    return mails.all_to(ME)[-1]


def facts(context):
    """Return all that a reply could change, in a form that outlives a rollback."""
    members = [each for each in context.find(Player) if each.is_member and each.name != RIVAL]
    return {
        "me": [(each.name, bool(each.stopped_at), bool(each.away_until)) for each in members],
        "games": [(game.status, bool(game.winners)) for game in context.find(Game)],
        "steps": [step.step for step in context.find(Step, game_id=1)],
        "offers": [offer.kind for offer in context.find(Offer)],
    }


def changes(before, after):
    """Return what has changed, in the words of the second column."""
    found = ["challenge"] * (len(after["games"]) > len(before["games"])) + after["offers"][
        len(before["offers"]) :
    ]
    if after["me"] and not before["me"] and not before["games"]:
        found.append(f"signup {after['me'][0][0]}")
    for (name, was_stopped, was_away), (new_name, is_stopped, is_away) in zip(
        before["me"], after["me"], strict=False
    ):
        found += ["stop" if is_stopped else "start"] * (was_stopped != is_stopped)
        found += ["vacation" if is_away else "back"] * (was_away != is_away)
        found += ["rename"] * (name != new_name)
    played = after["steps"][len(before["steps"]) :]
    if before["games"] and after["games"][0] != before["games"][0]:
        status, has_winner = after["games"][0]
        found.append(
            {"active": "accept", "cancelled": "decline"}.get(status, "resign" if has_winner else "draw")
        )
    elif played:
        found.append("; ".join(played).removesuffix("; end"))
    return found + ["undo"] * (len(after["steps"]) < len(before["steps"]))


def send(context, settings, raw):
    """Take a mail in, and return the news that its writer gets, without sending any."""
    known = {news.id for news in context.find(News)}
    handle_message(replace(context, in_reply_to="<reply@example.com>"), settings, ParsedMessage(raw))
    return [news for news in context.find(News) if news.id not in known and news.in_reply_to]


def yes_to(context, news):
    """Return a yes to a question, whose ticket is issued as if its mail had been sent."""
    items, player = (Confirm.model_validate(news.item),), context.session.get_one(Player, news.player_id)
    notice = Notice(kind="info", code=codes.new_code(), address="", name=None, items=items)
    complete_for_player(context, notice, player, news.game_id, seat_of(context, news.game_id, player.id))
    return letter("yes", From=address(ME), Subject=f"Re: [{notice.code}]")


def try_row(context: Context, settings, mail, want, words):
    """Return what went wrong with a row, or None."""
    kind, _, steps = want.partition(" ")
    wanted, before = [steps if kind in GOALS else want], facts(context)
    answers = send(context, settings, mail.reply(words.replace(" // ", "\n\n").replace(" / ", "\n")))
    if (done := changes(before, facts(context))) and done != wanted:
        return f"WRONG: {done}"
    if not answers and not any(is_stopped for _, is_stopped, _ in before["me"]):
        return "SILENT"
    if done or kind in ("hold", "nothing"):
        return None
    questions = [news for news in answers if news.item["item"] == "confirm"]
    if questions and kind != "play":
        answers = send(context, settings, yes_to(context, questions[-1]))
    if changes(before, facts(context)) == wanted or want in {news.item["item"] for news in answers}:
        return None
    return f"asked {questions[-1].item['orders']}" if questions else "missed"


def try_scene(scene, rows):
    with tempfile.TemporaryDirectory() as folder:
        host = Host(Path(folder) / "home")
        host.set(signup="open")
        host.pbem("init", "--address", SERVER)
        mail, settings = stage(host, *scene.split(":")), load_settings(host.home, host.environment)
        with host.transaction() as context:
            for want, words in rows:
                savepoint = context.session.begin_nested()
                yield try_row(context, settings, mail, want, words)
                savepoint.rollback()


def measure(file):
    """Print the file's failures and totals, and return whether it meets the goals."""
    scenes, tried, right, faults = defaultdict(list), Counter(), Counter(), Counter()
    for line in file.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            scene, *row = line.split("\t")
            scenes[scene].append(row)
    for scene, rows in scenes.items():
        for (want, words), fault in zip(rows, try_scene(scene, rows), strict=True):
            kind = want.split()[0].replace("nothing", "hold")
            kind = kind if kind in GOALS else "request"
            tried[kind] += 1
            right[kind] += fault is None
            if fault:
                faults[fault.partition(":")[0]] += 1
                print("FAIL", scene, want, words, fault, sep="\t")
    totals = ", ".join(f"{kind} {right[kind]} of {tried[kind]}" for kind in GOALS if tried[kind])
    print(f"{file.name}: {faults['WRONG']} wrong, {faults['SILENT']} silent; {totals}")
    meets_goals = file.parent.name == "tuning" or all(right[k] >= GOALS[k] * tried[k] for k in tried)
    return meets_goals and not (faults["WRONG"] or faults["SILENT"])


if __name__ == "__main__":
    files = [*map(Path, sys.argv[1:])] or sorted((Path(__file__).parent / "replies").rglob("*.tsv"))
    verdicts = [measure(file) for file in files]
    sys.exit(not all(verdicts))
