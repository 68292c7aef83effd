"""Samples of every item and every cause, and the scenes in which a notice can carry them.

The players' words and names in them have no ASCII letters, so that they can be told from our own.
"""

from datetime import UTC, datetime, timedelta
from itertools import product
from typing import get_args

from pbem.games import Chance, Outcome
from pbem.games.registry import load_rules
from pbem.notices.boards import Board, Ending, Offered, OfferKind, Standstill, Timing, Told
from pbem.notices.competitions import (
    Career,
    CompetitionList,
    CompetitionNews,
    CompetitionTable,
    Heading,
    InCompetition,
    Leaving,
    Milestone,
    Placed,
    Stats,
    Table,
)
from pbem.notices.correspondence import (
    AddressLeft,
    Announcement,
    LetterOffer,
    LetterTaken,
    Muted,
    PassedOn,
    Spoken,
)
from pbem.notices.disputes import Ruling, SeatEvent, SeatNews
from pbem.notices.items import (
    Asked,
    Begun,
    ClubNews,
    Combined,
    Failure,
    Hinted,
    Invited,
    Item,
    LobbyNews,
    Moved,
    OfferNews,
    Previewed,
    Reminder,
    Said,
    Setting,
    Unsaid,
)
from pbem.notices.listings import Account, Listed, Overview, Ranked, Standings, Waiting
from pbem.notices.notice import Notice, mail_kind
from pbem.notices.questions import Confirm, Why
from pbem.notices.refusals import Cause, Refused
from pbem.parsing.verbs import SETTINGS
from pbem.render.mails import render_mail

NOW, DAY = datetime(2027, 1, 8, 10, tzinfo=UTC), timedelta(days=1)
READER, OTHER, WORDS = "Аня", "Боря", "Дым"
BOTH = (False, True)


def _each(**choices):
    return [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]


def _literals(model, field):
    return get_args(model.model_fields[field].annotation)


_NIYA = load_rules("niya")
_VIEW = _NIYA.view(_NIYA.start(_NIYA.options_type(), 2, Chance("seed", "start")), 0).model_dump(mode="json")
_TOOK = Told(kind="took", seat=1, facts={"cell": "a1", "plant": "iris", "symbol": "sun"}, bot_for=1)

_HEADINGS = [
    Heading(name=WORDS, title="Niya", **fields)
    for fields in _each(format=["swiss", "ladder"], status=["open", "running", "finished", "cancelled"])
]
_PLACED = Placed(player=READER, rank=1, points=1.5, played=2, opponents_points=1, withdrawn=False)
_TABLES = [
    Table(
        heading=heading,
        rows=(_PLACED, _PLACED.changed(player=OTHER, withdrawn=True)),
        players=2 + at % 2,
        own_row=0 if at else None,
        champions=(READER, OTHER)[: at // 4 + 1],
        within_reach=(OTHER,) * (heading.format == "ladder"),
    )
    for at, heading in enumerate(_HEADINGS)
]

_FIELDS = {
    CompetitionNews: _each(what=get_args(Milestone), heading=_HEADINGS[:1], table=_TABLES[2:3])
    + _each(what=["withdrawn"], heading=_HEADINGS[1:2], why=get_args(Leaving)),
    CompetitionTable: _each(table=_TABLES),
    CompetitionList: _each(headings=[(), tuple(_HEADINGS)], entered=[()], open=[(WORDS,)]),
    Stats: [
        {
            "name": OTHER,
            "careers": careers,
            "turns": 9,
            "turns_on_time": 8,
            "head_to_head": (len(careers), 0, 0),
        }
        for careers in ((), (Career(title="Niya", games=2, wins=1, rating=None),))
    ],
    Moved: _each(
        steps=[("a1",), ("a1", "a2"), ("a1",) * 4], events=[(_TOOK,)], ends_turn=BOTH, later=[("b1",)]
    )
    + [
        {"steps": ("a1",), "events": (), "ends_turn": True, by: True}
        for by in ("by_operator", "by_condition")
    ],
    Previewed: _each(
        prompt=[1],
        written=[("a1",)],
        steps=[("a1",), ("a1",) * 4],
        unplayed=[("a2",)],
        events=[()],
        view=[_VIEW],
    ),
    Begun: _each(
        prompt=[1], steps=[(), ("a1",)], start=["a2"], manners=[("preview",)], detail=[WORDS], view=[_VIEW]
    ),
    Hinted: _each(prompt=[1], steps=[("a1",)], events=[()], view=[_VIEW]),
    Setting: _each(key=SETTINGS, value=["off", "22-7"])
    + _each(key=["format"], value=["text"])
    + _each(key=["talk"], value=["on"]),
    Reminder: _each(prompt=[1], last=BOTH, again=BOTH, by_operator=BOTH),
    ClubNews: [
        {"about": OTHER, "other": OTHER, "seat": 0, "when": NOW + DAY, "seconds": 7200, "reason": WORDS},
        {"about": OTHER, "other": OTHER, "seat": 1},
    ],
    Said: _each(player=[1], name=[READER, OTHER], text=[WORDS]),
    Unsaid: _each(text=[WORDS], has_table=BOTH),
    OfferNews: _each(kind=get_args(OfferKind), event=_literals(OfferNews, "event"), seat=[0, 1]),
    LobbyNews: _each(event=_literals(LobbyNews, "event"), about=["", OTHER], is_mine=BOTH),
    Invited: _each(is_reminder=BOTH),
    Refused: _each(cause=["rule"], is_preview=BOTH),
    Asked: [{"rules": "niya"}],
    Confirm: _each(
        confirmation=[1], orders=[("stop", "delete me")], held=[False], why=get_args(Why), adds_alias=BOTH
    )
    + _each(
        confirmation=[1], orders=[(), ("a1",)], held=[True], sender=[None, WORDS], new_address=[None, WORDS]
    ),
    Combined: _each(occasion=_literals(Combined, "occasion"), pages=[1, 2]),
    Ruling: _each(seat=[None, 0, 1], on_time=BOTH)
    + _each(reason=[WORDS], was_rated=[True], is_revealed=[True], replay=[True]),
    SeatNews: _each(
        event=get_args(SeatEvent),
        game=["Niya #1"],
        seat=[0, 1],
        holder=[OTHER],
        substitute=[READER],
        until=[NOW + DAY],
        is_rated=[True],
        is_in_event=[True],
    ),
    Announcement: _each(subject=["", WORDS], text=[WORDS], event=["", WORDS]),
    PassedOn: [
        {"player": 2, "name": OTHER, "address": WORDS, "text": WORDS} | fields
        for fields in (
            *_each(game=[None, 1], announcement=[None, WORDS], is_cut=[True]),
            *_each(game=[1], talk=[(), (Spoken(player=2, name=OTHER, text=WORDS),)]),
        )
    ],
    LetterTaken: _each(is_report=BOTH, is_mailed=BOTH, cut_at=[3000]),
    LetterOffer: _each(text=[WORDS], takes_yes=BOTH),
    Muted: _each(name=[OTHER], is_muted=BOTH, others=[(WORDS,)]),
    AddressLeft: _each(name=[READER], operator=[None, WORDS], by_operator=BOTH),
    Failure: [{"summary": WORDS, "trace": WORDS}],
}
_DETAILS = {
    "daily_cap": ["games", "addresses", "invitations"],
    "offer_ended": ["overtaken", "declined", "agreed"],
    "no_order": ["", "hold", "challenge"],
    "no_such_game": ["", "alone"],
    "no_offer": ["", "begun"],
    "overtaken": ["", "a1; a2"],
    "usage": ["challenge"],
    "vacation_too_long": ["3 дня; 2 дня", "3 дня; "],
}
_MODELS = {name: model for model in get_args(get_args(Item)[0]) for name in _literals(model, "item")}

ITEMS = {
    name: [model(item=name, **fields) for fields in _FIELDS.get(model, [{"about": OTHER}])]
    for name, model in _MODELS.items()
}
ITEMS["help"] = [
    Asked(item="help", topic=topic) for topic in ("", "moves", "time", "options", "bots", "challenge", "set")
]
ITEMS["watched"] += [ITEMS["watched"][0].changed(about="")]
ITEMS["extended"] += [item.changed(about=giver) for item in ITEMS["extended"] for giver in ("", READER)]
ITEMS["auto"] = [ITEMS["auto"][0].changed(about=part) for part in ("turn", "setup", WORDS)]
CAUSES = {
    cause: [
        Refused(cause=cause, words=(WORDS,), detail=detail, unplayed=unplayed)
        for detail, unplayed in zip(_DETAILS.get(cause, ["7", "7"]), [("a2",), (), ()], strict=False)
    ]
    for cause in get_args(Cause)
}

CAUSES["not_invitable"] += [
    Refused(cause="not_invitable", detail=WORDS, choices=(why,)) for why in ("own", "bouncing", "stopped")
]
CAUSES["invited_enough"] += [Refused(cause="invited_enough", detail=WORDS, until=NOW + DAY)]

MY_TURN = Board(
    game=1,
    rules="niya",
    rules_version=_NIYA.version,
    players=(READER, OTHER),
    seat=0,
    view=_VIEW,
    turn=1,
    to_move=(0,),
    legal=("a1", "a2"),
    resigned=(),
    pace_seconds=86400,
    seed_hash="12",
    ending=None,
    timeout="forfeit",
    is_rated=True,
    notes=(WORDS,),
    lines=(("a1", "a2"),),
    news=(_TOOK,),
)
_THEIR_TURN = MY_TURN.changed(to_move=(1,), legal=(), away=((1, NOW + DAY),))
_WON = Ending(
    outcome=Outcome.ranked([3, 0]), scores=(3, 0), ended_by="rules", seed="12", ratings=((0, 7, 9), (1, 9, 7))
)
_INVITED = Waiting(
    game=2,
    rules="niya",
    seats=3,
    joined=(OTHER,),
    invited=("",),
    reader="invited",
    is_open=False,
    is_rematch=False,
    expires_at=NOW + DAY,
    pace_seconds=86400,
    reserve_seconds=7200,
    timeout="forfeit",
    is_rated=True,
    is_public=False,
    options=(WORDS,),
    host_address=WORDS,
    reopens_until=NOW + DAY,
)
_OPEN = _INVITED.changed(reader="outside", is_open=True, pace_seconds=None, is_rated=False)

SCENES = {
    "no game": {},
    "my turn": {"board": MY_TURN},
    "their turn": {"board": _THEIR_TURN},
    "over": {"board": _THEIR_TURN.changed(to_move=(), ending=_WON), "record": "{}"},
    "invited": {"waiting": _INVITED, "is_guest": True},
}
"""Every item is rendered in each of these."""

RARE_SCENES = [
    *(
        {
            "board": SCENES[scene]["board"].changed(
                competition=InCompetition(heading=table.heading, round=number, rounds=3, table=table)
            )
        }
        for scene, table, number in (
            ("my turn", _TABLES[1], 1),
            ("my turn", _TABLES[3], 1),
            ("over", _TABLES[5], None),
        )
    ),
    {"board": _THEIR_TURN.changed(is_paused=True, resigned=(1,), kept=(0,))},
    {"board": _THEIR_TURN.changed(seat=None)},
    *(
        {
            "board": board.changed(
                offer=Offered(kind=kind, seat=seat, waiting_for=(1 - seat,), taken_back=(_TOOK,))
            )
        }
        for board, kind, seat in product((MY_TURN, _THEIR_TURN), get_args(OfferKind), (0, 1))
    ),
    *(
        {"board": _THEIR_TURN.changed(to_move=(), resigned=(1,), ending=_WON.changed(**fields))}
        for fields in _each(
            outcome=[Outcome.ranked(merits, level_is_draw=True) for merits in ([1, 0], [0, 1], [0, 0])],
            ended_by=["timeout", "operator"],
            is_cancelled=BOTH,
            ratings=[()],
        )
    ),
    *({"waiting": _INVITED.changed(reader=reader)} for reader in ("invited", "joined")),
    {"waiting": _INVITED.changed(is_rematch=True)},
    {"waiting": _INVITED.changed(expires_at=None)},
    {"waiting": _OPEN},
]
TIMINGS = [
    Timing(
        left=left, deadline=NOW + left, reserve=reserve, cutoff=NOW + left + reserve, standstill=standstill
    )
    for left, reserve, standstill in product((DAY, -DAY), (0 * DAY, 2 * DAY), (None, *get_args(Standstill)))
]

_LISTED = tuple(
    Listed(game=3, title="Niya", opponents=(OTHER,), waiting_for=(OTHER,), **fields)
    for fields in _each(my_turn=BOTH, deadline=[None, NOW + DAY], is_paused=BOTH, ticket=["23"])
)
_OVERVIEW = Overview(waiting=(_INVITED, _OPEN), running=_LISTED[:1], vacant=_LISTED[:1])
_RANKED = Ranked(place=1, name=READER, rating=1500, games=1, wins=1, is_provisional=True)
_LISTS = {
    "games": _LISTED,
    "other_games": _OVERVIEW,
    "lobby": _OVERVIEW,
    "standings": (
        Standings(rules="niya", rows=(_RANKED,), players=1),
        Standings(rules="niya", rows=(), players=0),
    ),
    "account": Account(addresses=(WORDS, WORDS), settings=(("quiet", "22-7"),)),
}


def scenes_for(name):
    """Return the scenes in which this item can be told."""
    if name == "finished":
        return [SCENES["over"]]
    if name == "seat_offered":
        return [{}, {"board": _THEIR_TURN.changed(seat=None)}]
    if name == "rules_missing":
        return [{"board": _THEIR_TURN.changed(is_paused=True)}]
    needs_board = name in ("replaced", "undone", "agreed_undo", "begun", "hinted", "hint_asked")
    return [scene for scene in SCENES.values() if "board" in scene or not needs_board]


def rendered(items, scene, timing=TIMINGS[0]):
    kind = mail_kind(items, scene.get("board"))
    fields = {"kind": kind, "code": "23", "address": WORDS, "name": READER, "items": items} | _LISTS | scene
    return render_mail(Notice(**fields), "games@example.org", timing, NOW)
