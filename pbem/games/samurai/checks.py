"""Refuse each illegal step with the rule that it breaks, and with a way out."""

from collections.abc import Sequence

from pbem.games import Illegal
from pbem.games.samurai.islands import EDO, HEXES, TOWNS, Hex
from pbem.games.samurai.legality import can_trade
from pbem.games.samurai.names import figure_name, place_name, tile_name
from pbem.games.samurai.state import State, Table
from pbem.games.samurai.tiles import EXCHANGE, KINDS, SWAP, TILES
from pbem.i18n import N_
from pbem.wording import Step, Wording, all_of, one_of, sentences, worded

SAMPLE_HAND = Step("keep h4 b4 r4 s3 ronin")

_AROUND = {
    # Translators: The place is "a village", or the name of a city.
    ("land", True): N_("%(hex)s is %(place)s; tiles go on the land around it: %(hexes)s."),
    ("land", False): N_("%(hex)s is %(place)s; tiles go on the land around it, and none is free."),
    ("sea", True): N_("%(hex)s is %(place)s; ships go on the sea around it: %(hexes)s."),
    ("sea", False): N_("%(hex)s is %(place)s; ships go on the sea around it, and none is free."),
}
_FREE_BESIDE = {"land": N_("Free land beside it: %(hexes)s."), "sea": N_("Free sea beside it: %(hexes)s.")}


def check_stage(table: Table, stage: str) -> None:
    if table.stage == stage:
        return
    if table.stage == "figures":
        raise Illegal(
            N_('The figures are still being placed, one a turn, as "%(step)s" would be.'),
            step=Step(f"figure rice {table.to_fill()[0]}"),
        )
    if table.stage == "hands":
        message = N_('You are choosing your opening hand: name five tiles, as "%(step)s" does.')
        raise Illegal(message, step=SAMPLE_HAND)
    raise Illegal(N_("The set-up is over, and a turn is now played with the tiles in your hand."))


def check_keep(state: State, seat: int, tile: str) -> None:
    if tile not in state.piles[seat]:
        message = (
            # Translators: The tile is a name like "samurai1".
            N_("You own only two %(tile)s, and cannot keep it more often than that.")
            if TILES[tile].copies == 2
            else N_("You own only one %(tile)s, and cannot keep it more often than that.")
        )
        raise Illegal(message, tile=tile_name(tile))


def check_figure(table: Table, kind: str, name: str) -> None:
    place, open_ones = _in_play(table, name), table.to_fill()
    held = table.figures.get(name, ())
    if name not in open_ones:
        if place.terrain == "sea":
            fault = worded(N_("Figures stand in settlements, and %(hex)s is sea."), hex=name)
        elif not place.room:
            fault = worded(N_("Figures stand in settlements, and %(hex)s is land."), hex=name)
        elif len(held) == place.room:
            fault = worded(N_("There is no more room in %(place)s."), place=place_name(name))
        else:
            fault = worded(N_("The cities must be full before any village gets its figure."))
        raise Illegal(sentences(fault, worded(N_("There is room in %(hexes)s."), hexes=all_of(open_ones))))
    if kind not in (kinds := table.kinds_for(name)):
        rule = (
            # Translators: The figure is a bare label: helmet, Buddha or rice.
            N_("There is a %(figure)s figure in %(place)s, and no settlement holds two alike.")
            if kind in held
            else N_("Every %(figure)s figure is on the board already.")
        )
        others = worded(N_("You can put %(figures)s there."), figures=one_of(map(figure_name, kinds)))
        raise Illegal(sentences(worded(rule, figure=figure_name(kind), place=place_name(name)), others))


def check_wished_place(table: Table, name: str) -> None:
    """Refuse a wish for a hex on which no player can ever put a figure."""
    if not _in_play(table, name).room or name == EDO:
        raise Illegal(
            N_("No figure can be put on %(hex)s. Cities: %(cities)s. Villages: %(villages)s."),
            hex=name,
            cities=", ".join(table.islands.of["city"]),
            villages=", ".join(table.islands.of["village"]),
        )


def holding(tiles: Sequence[str]) -> Wording:
    if not tiles:
        return worded(N_("Your hand is empty."))
    return worded(N_("You hold %(tiles)s."), tiles=all_of(map(tile_name, tiles)))


def check_hand(state: State, seat: int, tile: str) -> None:
    if tile not in state.hands[seat]:
        fault = (
            N_("There is no other %(tile)s in your hand.")
            if tile in state.played
            else N_("There is no %(tile)s in your hand.")
        )
        raise Illegal(sentences(worded(fault, tile=tile_name(tile)), holding(state.hands[seat])))
    if state.normal_played and not TILES[tile].is_fast:
        raise Illegal(
            N_(
                "A turn has one normal tile at most, and %(first)s and %(second)s are both normal. "
                "Only the ronin, the ships and the figure exchange are fast."
            ),
            first=tile_name(state.normal_played),
            second=tile_name(tile),
        )


def check_target(table: Table, tile: str, name: str) -> None:
    place, terrain = _in_play(table, name), TILES[tile].terrain
    if place.terrain == terrain and name not in table.laid:
        return
    free = table.free_around(name, terrain)
    if place.room:
        what = TOWNS.get(name) or worded(N_("a village"))
        raise Illegal(_AROUND[terrain, bool(free)], hex=name, place=what, hexes=all_of(free))
    if place.terrain == terrain:
        fault = N_("%(hex)s holds a tile already, and a hex takes only one.")
    elif terrain == "sea":
        fault = N_("%(hex)s is land, and a ship goes on the sea.")
    else:
        fault = N_("%(hex)s is sea, and only ships go there.")
    nearby = worded(_FREE_BESIDE[terrain], hexes=all_of(free)) if free else None
    raise Illegal(sentences(worded(fault, hex=name), nearby))


def check_lift(table: Table, seat: int, name: str) -> None:
    if name in (movable := table.movable(seat)):
        return
    if name not in table.laid:
        fault = N_("The swap tile moves one of your own normal tiles, and there is no tile on %(hex)s.")
    elif table.laid[name].seat != seat:
        fault = N_("The swap tile moves one of your own normal tiles, and the tile on %(hex)s is not yours.")
    else:
        fault = N_("The swap tile moves one of your own normal tiles, and your tile on %(hex)s is fast.")
    choice = (
        N_("You can move the tile on %(hexes)s.") if movable else N_("You have no such tile on the board.")
    )
    trade = worded(N_("To trade two figures, use the exchange tile.")) if _in_play(table, name).room else None
    raise Illegal(sentences(worded(fault, hex=name), worded(choice, hexes=one_of(movable)), trade))


def check_trade(table: Table, one: str, kind: str, other: str, its_kind: str) -> None:
    for name, wanted in ((one, kind), (other, its_kind)):
        if wanted not in figures_in(table, name):
            raise Illegal(
                N_("There is no %(figure)s figure in %(place)s, only %(figures)s."),
                figure=figure_name(wanted),
                place=place_name(name),
                figures=all_of(map(figure_name, table.figures[name])),
            )
    if one == other:
        raise Illegal(N_("The two figures of an exchange must stand in different settlements."))
    if not can_trade(table, one, kind, other, its_kind):
        name, double = (one, its_kind) if its_kind in table.figures[one] else (other, kind)
        raise Illegal(
            N_("That would put a second %(figure)s figure in %(place)s, and no settlement holds two alike."),
            figure=figure_name(double),
            place=place_name(name),
        )


def figures_in(table: Table, name: str) -> tuple[str, ...]:
    """Return the figures in a settlement that an exchange names, or refuse the exchange if it has none."""
    if not _in_play(table, name).room:
        raise Illegal(
            N_(
                "The exchange tile trades figures, and %(hex)s is no settlement. "
                "To move a tile, use the swap."
            ),
            hex=name,
        )
    if name not in table.figures:
        message = N_("The exchange tile trades two figures on the board, and %(hex)s has been emptied.")
        raise Illegal(message, hex=name)
    return table.figures[name]


def check_words(step: list[str]) -> None:
    """Refuse a malformed step. One from a record or a bot has not been checked by `read`."""
    shape = ["tile" if w in TILES else "kind" if w in KINDS else "hex" if w in HEXES else w for w in step]
    wanted = {
        "end": ["end"],
        "keep": ["keep", "tile"],
        "figure": ["figure", "kind", "hex"],
        SWAP: ["tile", "hex", "hex"],
        EXCHANGE: ["tile", "hex", "kind", "hex", "kind"],
    }
    if not step or shape != wanted.get(step[0], ["tile", "hex"]):
        raise Illegal(N_("That is not a step of this game."))


def _in_play(table: Table, name: str) -> Hex:
    if name not in table.islands.hexes:
        # Translators: The count is 3 or 4.
        message = N_("%(hex)s is in play only with %(count)s players or more.")
        raise Illegal(message, hex=name, count=HEXES[name].fewest_players)
    return HEXES[name]
