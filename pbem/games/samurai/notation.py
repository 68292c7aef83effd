"""Turn classified words into steps. What a player leaves out is filled in only if one thing fits."""

import re
from collections.abc import Sequence

from pbem.games import Ambiguous, Illegal, Incomplete, Unreadable
from pbem.games.samurai import checks, legality
from pbem.games.samurai.islands import HEXES, ORDER
from pbem.games.samurai.names import figure_name, tile_name
from pbem.games.samurai.state import State
from pbem.games.samurai.syntax import INITIALS, Word, figure_list, is_step, row_l_meant, shape_of, words_of
from pbem.games.samurai.tiles import EXCHANGE, HAND_SIZE, KINDS, SWAP, TILES
from pbem.i18n import N_
from pbem.wording import Step, all_of, one_of, sentences, worded

HOW = {
    "hands": worded(N_('Name the tiles to keep, as "%(step)s" does.'), step=checks.SAMPLE_HAND),
    "figures": worded(N_('Name a figure and a settlement, as "%(step)s" does.'), step=Step("figure rice n7")),
    "tiles": worded(N_('Name a tile and then a hex, as "%(step)s" does.'), step=Step("helmet4 m8")),
}
_SWAP_HOW = worded(
    N_('The swap tile moves one of your tiles: name where from and where to, as "%(step)s" does.'),
    step=Step("swap m8 o17"),
)
_EXCHANGE_HOW = worded(
    N_('Name two settlements, each with its figure, as "%(step)s" does.'),
    step=Step("exchange j20 rice p16 buddha"),
)
_KEPT = re.compile(r"k?[TSNwe]+")
_PLAYS = re.compile(r"[TSN][XS]|w[XS][XS]|e[XS]N?[XS]N(?![XS])|e[XS]N?[XS]|z")


def expand(state: State, seat: int, text: str) -> Sequence[str] | None:
    words = words_of(text)
    shape = shape_of(words)
    if shape == "z" and state.stage != "tiles":
        return ()
    if state.stage == "hands" and _KEPT.fullmatch(shape) and len(tiles := words[shape[0] == "k" :]) > 1:
        check_room(len(tiles), HAND_SIZE - len(state.hands[seat]))
        return [f"keep {word.written}" for word in tiles]
    plays = list(_PLAYS.finditer(shape))
    if state.stage == "tiles" and len(plays) > 1 and "".join(play[0] for play in plays) == shape:
        return [" ".join(word.written for word in words[play.start() : play.end()]) for play in plays]
    return None


def check_room(tiles: int, room: int) -> None:
    if tiles > room:
        raise Ambiguous(
            N_("That is %(count)s tiles, and your hand has room for %(room)s."),
            room=room,
            count=tiles,
        )


def hints(state: State, seat: int, text: str) -> list[str]:
    """Detect a possible step in talk: a free hex, named with a tile in hand or with at most one more word."""
    words = words_of(text)
    places = [word.written for word in words if word.written in state.islands.hexes and word.sort in "XS"]
    places = [place for place in places if place not in state.laid and place in text.replace(" ", "")]
    if state.stage != "tiles" and places and figure_list(text):
        return ["figures", *places]
    held = {TILES[name].family for name in state.hands[seat]}
    named = [word.meant or INITIALS.get(word.text, word.text) for word in words if word.written not in places]
    tiles = [family for family in named if family in held]
    if state.stage != "tiles" or not places or not (tiles or len(words) - len(places) <= 1):
        return []
    return [*tiles[:1], *places]


def read(state: State, seat: int, text: str) -> str:
    words = words_of(text.lower())
    shape = shape_of(words)
    if not shape or "?" in shape:
        odd = words[shape.index("?")] if shape and is_step(text) else None
        if odd and odd.meant in HEXES:
            raise _row_l(odd.written)
        hint = typo.wording if odd and (typo := mistyped([odd])) else None
        if "~" in text:
            hint = worded(N_("A sea hex is named by its row too: ~13 in row M is m13."))
        raise Unreadable(sentences(hint, HOW[state.stage]))
    if shape == "z":
        return "end"
    if shape[0] == "k" or (state.stage == "hands" and len(shape) == 1 and shape in "TSNwe"):
        checks.check_stage(state, "hands")
        if not re.fullmatch("k?[TSNwe]", shape):
            raise Unreadable(HOW["hands"])
        return f"keep {tile_named(state.piles[seat], words[-1], None)}"
    if "f" in shape or (state.stage == "figures" and re.fullmatch("N?[XS]N?", shape)):
        checks.check_stage(state, "figures")
        return _figure(state, words)
    checks.check_stage(state, "tiles")
    if shape[0] == "w":
        return _swap(state, seat, words[1:])
    return _exchange(state, seat, words[1:]) if shape[0] == "e" else _placing(state, seat, words)


def mistyped(words: Sequence[Word]) -> Unreadable | None:
    """Return a refusal that names the first typo among the words, if there is one."""
    odd = next((word for word in words if word.meant), None)
    if odd is None:
        return None
    if odd.meant in HEXES:
        return _row_l(odd.written)
    return Unreadable(
        N_("By %(word)s, did you mean %(meant)s?"), word=odd.written, meant=Step(odd.meant + odd.strength)
    )


def _row_l(written: str) -> Unreadable:
    return Unreadable(
        N_("There is no hex %(word)s on the map. Did you mean %(meant)s, with the letter L?"),
        word=written,
        meant=row_l_meant(written),
    )


def hex_named(word: Word) -> str:
    if row_l_meant(word.written):
        raise _row_l(word.written)
    if word.written not in HEXES:
        raise Unreadable(N_("There is no hex %(word)s on the map."), word=word.written)
    return word.written


def tile_named(choice: Sequence[str], word: Word, place: str | None) -> str:
    """Return the tile that `word` names. If it gives no strength, look for the one such tile in `choice`."""
    family = word.text
    if word.sort == "S":
        family = INITIALS[word.text]
        if family == "samurai" and place and HEXES[place].terrain == "sea":
            family = "ship"
    known = [name for name, tile in TILES.items() if tile.family == family]
    if word.strength:
        if fitting := [name for name in known if str(TILES[name].strength) == word.strength]:
            return fitting[0]
        raise Illegal(
            N_("There is no %(tile)s: the tiles of that kind are %(tiles)s."),
            tile=Step(family + word.strength),
            tiles=all_of(map(tile_name, known)),
        )
    held = [name for name in known if name in choice] if len(known) > 1 else known
    if not held:
        raise Illegal(
            sentences(
                worded(N_("You have no %(kind)s tile to play."), kind=Step(family)), checks.holding(choice)
            )
        )
    if len(held) > 1:
        raise Ambiguous(
            N_("You have %(tiles)s, so please give the strength."), tiles=all_of(map(tile_name, held))
        )
    return held[0]


def _placing(state: State, seat: int, words: tuple[Word, ...]) -> str:
    shape = shape_of(words)
    if re.fullmatch("X[TSN]|S[TN]", shape):
        words = words[::-1]
    elif not re.fullmatch("[TSN][XS]", shape):
        # A word like r4 is also a hex, so it is the start of a step only if the hand has that tile.
        held = [name for name in state.hands[seat] if name[0] + name[-1] == words[0].written]
        if shape == "T" or (shape == "S" and len(set(held)) == 1):
            tile = held[0] if shape == "S" else tile_named(state.hands[seat], words[0], None)
            checks.check_hand(state, seat, tile)
            raise Incomplete(HOW["tiles"], tile)
        raise (Ambiguous if re.fullmatch("[TSX]", shape) else Unreadable)(HOW["tiles"])
    place = hex_named(words[1])
    return f"{tile_named(state.hands[seat], words[0], place)} {place}"


def _figure(state: State, words: tuple[Word, ...]) -> str:
    kinds = [word.text for word in words if word.sort == "N"]
    places = [word for word in words if word.sort in "XS"]
    if shape_of(words) == "fN" and any(kinds[0] in state.kinds_for(name) for name in state.to_fill()):
        raise Incomplete(HOW["figures"], f"figure {kinds[0]}")
    if len(places) != 1 or len(kinds) > 1 or not set(kinds) <= set(KINDS) or "T" in shape_of(words):
        raise Unreadable(sentences(worded(N_("A turn places one figure.")), HOW["figures"]))
    place = hex_named(places[0])
    fitting = kinds or state.kinds_for(place)
    if len(fitting) > 1:
        checks.check_figure(state, fitting[0], place)
        raise Ambiguous(
            N_("Please say which figure goes to %(hex)s: %(figures)s."),
            hex=place,
            figures=one_of(map(figure_name, fitting)),
        )
    return f"figure {(fitting or KINDS)[0]} {place}"


def _swap(state: State, seat: int, words: tuple[Word, ...]) -> str:
    """Read a swap. The lifted tile can be given by its hex, by its name, or by both."""
    shape = shape_of(words)
    if re.fullmatch("[XS]N?[XS]N?", shape) and (shape[0] == "X" or words[0].written in HEXES):
        source, target = (hex_named(word) for word in words if word.sort != "N")
        return f"swap {source} {target}"
    movable = state.movable(seat)
    if _can_use(state, seat, SWAP) and (not words or (len(words) == 1 and words[0].written in movable)):
        raise Incomplete(_SWAP_HOW, " ".join([SWAP, *(word.written for word in words)]))
    if not re.fullmatch("[TSN][XS]{1,2}", shape):
        raise (Unreadable if len(words) > 1 else Ambiguous)(_SWAP_HOW)
    own = {name: state.laid[name].tile for name in movable}
    if len(words) == 3:
        checks.check_lift(state, seat, hex_named(words[1]))
        own = {words[1].written: own[words[1].written]}
    family = INITIALS[words[0].text] if words[0].sort == "S" else words[0].text
    sources = [name for name, tile in own.items() if tile.startswith(family + words[0].strength)]
    if len(sources) != 1:
        doubt = worded(N_("We cannot tell which of your tiles on the board that means."))
        raise Ambiguous(sentences(doubt, _SWAP_HOW))
    return f"swap {sources[0]} {hex_named(words[-1])}"


def _can_use(state: State, seat: int, tile: str) -> bool:
    return any(step.startswith(tile) for step in legality.legal_steps(state, seat))


def _exchange(state: State, seat: int, words: tuple[Word, ...]) -> str:
    shape = shape_of(words).replace("S", "X")
    is_begun = not words or (shape == "XN" and words[1].text in state.figures.get(words[0].written, ()))
    if is_begun and _can_use(state, seat, EXCHANGE):
        raise Incomplete(_EXCHANGE_HOW, " ".join([EXCHANGE, *(word.written for word in words)]))
    match = re.fullmatch("(XN?)(XN?)|(NX)(N?X)", shape)
    if match is None or any(word.sort == "N" and word.text not in KINDS for word in words):
        raise (Unreadable if len(words) > 2 else Ambiguous)(_EXCHANGE_HOW)
    cut = len(match[1] or match[3])
    sides = [_figures_named(state, side) for side in (words[:cut], words[cut:])]
    pairs = [(one, other) for one in sides[0] for other in sides[1]]
    if len(pairs) > 1:
        pairs = [pair for pair in pairs if legality.can_trade(state, *pair[0], *pair[1])] or pairs[:1]
    # In "j20 rice p16" the kind may belong to either settlement. A trade of two alike is never assumed.
    if len(pairs) > 1 or (pairs[0][0][1] == pairs[0][1][1] and max(map(len, sides)) > 1):
        raise Ambiguous(sentences(worded(N_("Please say which two figures you mean.")), _EXCHANGE_HOW))
    return "exchange " + " ".join(" ".join(figure) for figure in sorted(pairs[0], key=lambda f: ORDER[f[0]]))


def _figures_named(state: State, words: tuple[Word, ...]) -> list[tuple[str, str]]:
    place = hex_named(next(word for word in words if word.sort != "N"))
    present = checks.figures_in(state, place)
    return [(place, kind) for kind in [word.text for word in words if word.sort == "N"] or present]
