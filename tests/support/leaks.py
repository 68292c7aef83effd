"""Two servers that differ in every secret, and in nothing else, must tell a seat exactly the same."""

import shutil

from sqlmodel import select

from pbem.club.play.queries import get_game, position_of
from pbem.games import Chance
from pbem.store.tables import Step
from tests.support.host import Host


def twin(host, seat, disguise):
    """A copy of `host` in which game 1 has other secrets than those that `seat` knows."""
    other = Host(shutil.copytree(host.home, host.home.with_name(f"twin of {seat}")))
    with other.transaction() as context:
        game = get_game(context, 1)
        game.state = disguise(position_of(game).state, seat, Chance("twin", "disguise")).model_dump_json()
        game.seed = "0" * 32
        for step in context.session.exec(select(Step)).all():
            if step.secret and step.seat != seat:
                step.step = "another secret step"
            step.events = [e for e in step.events if e["only_for"] is None or seat in e["only_for"]]
    return other


def all_it_shows(host, name):
    """To a player, or with None to a spectator, on the command line."""
    flags = ["--as", name] if name else []
    return host.pbem("game", "show", 1, *flags), host.show(1, name), host.record()


def all_it_answers(host, mail, replies):
    """Each reply is sent by itself, and must leave the game as it is."""
    answers = []
    for words in replies:
        (answer,) = host.tick(mail.reply(words))
        parts = (answer.subject, answer.text, answer.html)
        answers.append(([part.replace(answer.ticket, "TICKET") for part in parts], answer.pictures))
    return answers


def check_no_leak(host, names, disguise, replies):
    """`replies` are tried by each seat in turn, beside the questions that any game takes."""
    replies = ["board", "history", *replies]
    host.pbem("run")
    latest = {mail.address.partition("@")[0]: mail for mail in host.sent()}
    for seat, name in [(None, None), *enumerate(names)]:
        other = twin(host, seat, disguise)
        assert all_it_shows(other, name) == all_it_shows(host, name)
        assert any(other.show(1, each) != host.show(1, each) for each in names if each != name)
        if name:
            same = Host(shutil.copytree(host.home, host.home.with_name(f"copy of {seat}")))
            mail = latest[name.lower()]
            assert all_it_answers(other, mail, replies) == all_it_answers(same, mail, replies)
