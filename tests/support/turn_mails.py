"""Render a regular's turn mails for the positions of a whole game, without a server."""

import re
from datetime import timedelta

from pbem.games.bots import bot_steps
from pbem.games.options import read_options
from pbem.games.position import Position
from pbem.games.registry import load_rules
from pbem.notices import Board, Happened, Moved, Notice, Timing, Told
from pbem.render.mails import render_mail
from tests.support.host import START
from tests.support.mails import SERVER

NAMES = ("Ann", "Benedict", "Cleo", "Devendra")
_TIMING = Timing(left=timedelta(days=3), deadline=START + timedelta(days=3))


def turn_notices(rules_name, seats, seed="1", **options):
    """Yield the kind of turn and its notice, wherever one of Ann's turns begins or waits for her."""
    rules = load_rules(rules_name)
    position = Position.start(rules, read_options(rules, options).own, seats, seed)
    news = []
    while position.to_move:
        seat = position.to_move[0]
        if seat == 0:
            yield _notice(position, seats, Happened(item="your_turn"), news)
            news = []
        for taken in bot_steps(position, seat, "bot-easy"):
            position, played = taken.position, taken.played
            events = tuple(event for event in played.events if event.shown_to(0))
            if seat != 0:
                news += [Told(**event.model_dump()) for event in events]
            elif not played.ends_turn and (played.reveal or position.legal(0) == ["end"]):
                yield _notice(position, seats, Moved(steps=(taken.step,), events=events, ends_turn=False), [])


def _notice(position, seats, item, news):
    view = position.view(0)
    board = Board(
        game=12,
        rules=position.rules.name,
        rules_version=position.rules.version,
        players=NAMES[:seats],
        seat=0,
        view=view.model_dump(mode="json"),
        turn=9,
        to_move=position.to_move,
        legal=tuple(position.legal(0)),
        resigned=(),
        pace_seconds=3 * 86400,
        timeout="forfeit",
        seed_hash=None,
        ending=None,
        has_played=True,
        news=tuple(news),
        is_newcomer=False,
    )
    kind = (item.item, *sorted(position.rules.topics(view)))
    fields = {"code": "0123456789abc", "address": "ann@example.com", "name": "Ann"}
    return kind, Notice(kind="turn", items=(item,), board=board, **fields)


def rendered(notice):
    return render_mail(notice, SERVER, _TIMING, START)


def words_outside_board(notice):
    """Count the words and numbers of the text part, but for the drawing of the board."""
    rules = load_rules(notice.board.rules)
    view, draw = rules.view_type.model_validate(notice.board.view), rules.drawing
    if rules.name == "samurai":
        drawn = [line for part in draw.map_lines(view) for line in part]
    else:
        drawn = draw.garden_sketch(view.garden, with_places=view.plots_left > 0).lines
    drawn = {line.rstrip() for line in drawn}
    lines = rendered(notice.changed(text_only=True)).text.splitlines()
    return sum(bool(re.search(r"\w", word)) for line in lines if line not in drawn for word in line.split())
