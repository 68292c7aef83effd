"""The rulebook explains a capture with this corner of a board."""

from pbem.games.samurai.state import Laid, Options, Table

SETTLEMENTS = ("h22", "j20", "j22")
EXAMPLE = Table(
    options=Options(),
    seats=2,
    stage="tiles",
    figures={"h22": ("buddha",), "j20": ("helmet", "rice"), "j22": ("rice",)},
    laid={
        "i20": Laid(0, "ship1"),
        "i21": Laid(0, "helmet3"),
        "k19": Laid(1, "samurai2"),
        "k20": Laid(1, "rice3"),
    },
)
SHOWN = tuple(dict.fromkeys(each for name in SETTLEMENTS for each in (name, *EXAMPLE.islands.beside[name])))
