"""Read what a player wishes for the set-up in advance: a list of figures, and an opening hand."""

import re
from collections.abc import Sequence

from pbem.games import Illegal, Unreadable, Wishes
from pbem.games.samurai import checks, notation
from pbem.games.samurai.state import State
from pbem.games.samurai.syntax import Word, figure_list, shape_of, words_of
from pbem.games.samurai.tiles import HAND_SIZE, KINDS
from pbem.games.tuples import put, without
from pbem.i18n import N_
from pbem.wording import Step


def read_wishes(state: State, seat: int, texts: Sequence[str]) -> Wishes | None:
    figures, tiles, others = _sorted_out(state, texts)
    has_list = any(figure_list(text) for text in figures)
    if not (has_list or tiles):
        return None
    steps = _figure_steps(state, [word for text in figures for word in _figure_words(text)])
    # Once hands are being chosen, `keep` is an ordinary step. Only a first one means the same at any prompt.
    is_due = state.stage == "hands"
    if tiles and not is_due:
        steps += _keep_steps(state, seat, [word for text in tiles for word in words_of(text)])
    return Wishes(
        steps=steps,
        now=[*others, *tiles] if is_due else others,
        part="figures" if has_list else "",
        has_auto=any(listed.has_auto for listed in map(figure_list, figures) if listed),
        is_timeless=not others and not (is_due and tiles and state.hands[seat]),
    )


def _sorted_out(state: State, texts: Sequence[str]) -> tuple[list[str], list[str], list[str]]:
    """Sort texts into figures, tiles to keep, and others. A list goes on until the other one begins."""
    figures: list[str] = []
    tiles: list[str] = []
    others: list[str] = []
    current = others
    for text in texts:
        words = words_of(text)
        shape = shape_of(words)
        is_figure = bool(words) and words[-1].written in state.islands.settlements and shape[0] in "fN"
        if figure_list(text) or shape.startswith("k"):
            current = tiles if shape.startswith("k") else figures
            current.append(text)
        elif current is figures and not re.fullmatch("[TSwe]+|z", shape):
            figures.append(text)
        elif current is tiles and not is_figure and "X" not in shape and shape != "z":
            tiles.append(text)
        else:
            others.append(text)
    return figures, tiles, others


def _figure_words(text: str) -> list[Word]:
    listed = figure_list(text)
    return [word for word in (listed.words if listed else words_of(text)) if word.sort != "f"]


def _figure_steps(state: State, words: Sequence[Word]) -> list[str]:
    """Pair each figure with its settlement. A wish that is taken is no mistake, since it is only skipped."""
    kinds, shape = [word.text for word in words if word.sort == "N"], shape_of(tuple(words))
    if not re.fullmatch("(?:N[XS]|[XS]N)*", shape) or not set(kinds) <= set(KINDS):
        how = N_('Name each figure with its settlement, as "%(step)s" does.')
        raise notation.mistyped(words) or Unreadable(how, step=Step("figures rice j20, helmet o12, auto"))
    places = [notation.hex_named(word) for word in words if word.sort != "N"]
    for place in places:
        checks.check_wished_place(state, place)
    return list(dict.fromkeys(f"figure {kind} {place}" for kind, place in zip(kinds, places, strict=True)))


def _keep_steps(state: State, seat: int, words: Sequence[Word]) -> list[str]:
    if state.options.hands == "random":
        raise Illegal(N_("In this game the opening hands are dealt at random."))
    if state.hands[seat]:
        raise Illegal(N_("Your opening hand is chosen already."))
    named = [word for word in words if word.sort != "k"]
    if not re.fullmatch("[TSNwe]+", shape_of(tuple(named))):
        raise notation.mistyped(named) or Unreadable(notation.HOW["hands"])
    notation.check_room(len(named), HAND_SIZE)
    steps = []
    for word in named:
        tile = notation.tile_named(state.piles[seat], word, None)
        checks.check_keep(state, seat, tile)
        state = state.changed(piles=put(state.piles, seat, without(state.piles[seat], tile)))
        steps.append(f"keep {tile}")
    return steps
