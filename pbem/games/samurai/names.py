"""Name the figures, the tiles and the settlements."""

from pbem.games.samurai.islands import HEXES, TOWNS
from pbem.games.samurai.tiles import TILES
from pbem.i18n import N_, pgettext
from pbem.wording import Wording, worded

_FIGURES = {
    # Translators: The three kinds of figure, as labels with no article. Use the published game's terms.
    "helmet": N_("helmet"),
    "buddha": N_("Buddha"),
    "rice": N_("rice"),
}
_TILES = {
    # Translators: Name each tile as players write it in a step, such as "Helm 4". Its label in a picture
    # has room for about 10 letters, and shrinks beyond that.
    "helmet": N_("helmet%(strength)s"),
    "buddha": N_("buddha%(strength)s"),
    "rice": N_("rice%(strength)s"),
    "samurai": N_("samurai%(strength)s"),
    "ship": N_("ship%(strength)s"),
    "ronin": N_("ronin"),
    # Translators: The tile that moves one of your tiles, as players write it in a step.
    "swap": N_("swap"),
    # Translators: The tile that trades two figures, as players write it in a step.
    "exchange": N_("exchange"),
}


def figure_name(kind: str) -> Wording:
    return Wording(_FIGURES[kind])


def tile_name(name: str) -> Wording:
    return worded(_TILES[TILES[name].family], strength=TILES[name].strength)


def family_name(family: str) -> str:
    """Name a family of tiles, such as all ships, in the current language."""
    return str(worded(_TILES[family], strength="")).strip()


def place_name(name: str) -> Wording | str:
    """Name a settlement, as in "Akita j20" or "village j22"."""
    label = HEXES[name].label
    # Translators: This follows "in", "into" or "beside", and also stands alone in a table.
    return f"{TOWNS[name]} {label}" if name in TOWNS else worded(N_("village %(hex)s"), hex=label)


def letters() -> dict[str, str]:
    """Return the letter that stands for each kind of figure on the text map, in the current language."""
    return {
        # Translators: One capital letter on the text map. The three must differ, and match the map's key.
        "helmet": pgettext("letter for helmet", "H"),
        "buddha": pgettext("letter for Buddha", "B"),
        "rice": pgettext("letter for rice", "R"),
    }
