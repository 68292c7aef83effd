"""Name the game's things. Each is a whole phrase, since in other languages its words must agree."""

from pbem.i18n import N_, pgettext
from pbem.wording import Wording

_NAMES = {
    # Translators: The name of a colour never stands before a noun. It is used as in "2 green".
    "green": N_("green"),
    "yellow": N_("yellow"),
    "pink": N_("pink"),
    # Translators: The three improvements of a plot. Use the published game's terms throughout.
    "enclosure": N_("enclosure"),
    "fertilizer": N_("fertilizer"),
    "watershed": N_("watershed"),
    # Translators: The three decks of cards, each named after what its cards are about.
    "plot": N_("plot"),
    "gardener": N_("gardener"),
    "panda": N_("panda"),
    # Translators: The faces of the weather die.
    "sun": N_("sun"),
    "rain": N_("rain"),
    "wind": N_("wind"),
    "storm": N_("storm"),
    "clouds": N_("clouds"),
}
_PLOTS = {
    # Translators: These twelve are the object of a verb, as in "You drew ...". Plain means no improvement.
    "green": N_("a plain green plot"),
    "green-enclosure": N_("a green plot with enclosure"),
    "green-fertilizer": N_("a green plot with fertilizer"),
    "green-watershed": N_("a green plot with watershed"),
    "yellow": N_("a plain yellow plot"),
    "yellow-enclosure": N_("a yellow plot with enclosure"),
    "yellow-fertilizer": N_("a yellow plot with fertilizer"),
    "yellow-watershed": N_("a yellow plot with watershed"),
    "pink": N_("a plain pink plot"),
    "pink-enclosure": N_("a pink plot with enclosure"),
    "pink-fertilizer": N_("a pink plot with fertilizer"),
    "pink-watershed": N_("a pink plot with watershed"),
}
_CARDS = {
    # Translators: These say what a card asks for. They follow "3 points for" or "That card needs".
    "plot-line-green": N_("a green line of watered plots"),
    "plot-bend-green": N_("a green bend of watered plots"),
    "plot-triangle-green": N_("a green triangle of watered plots"),
    "plot-diamond-green": N_("a green diamond of watered plots"),
    "plot-line-yellow": N_("a yellow line of watered plots"),
    "plot-bend-yellow": N_("a yellow bend of watered plots"),
    "plot-triangle-yellow": N_("a yellow triangle of watered plots"),
    "plot-diamond-yellow": N_("a yellow diamond of watered plots"),
    "plot-line-pink": N_("a pink line of watered plots"),
    "plot-bend-pink": N_("a pink bend of watered plots"),
    "plot-triangle-pink": N_("a pink triangle of watered plots"),
    "plot-diamond-pink": N_("a pink diamond of watered plots"),
    "plot-diamond-green-yellow": N_("a green and yellow diamond of watered plots"),
    "plot-diamond-green-pink": N_("a green and pink diamond of watered plots"),
    "plot-diamond-pink-yellow": N_("a pink and yellow diamond of watered plots"),
    "gardener-green-enclosure": N_("a green stalk 4 high with enclosure"),
    "gardener-green-fertilizer": N_("a green stalk 4 high with fertilizer"),
    "gardener-green-watershed": N_("a green stalk 4 high with watershed"),
    "gardener-green-none": N_("a green stalk 4 high with no improvement"),
    "gardener-green-group": N_("4 green stalks exactly 3 high"),
    "gardener-yellow-enclosure": N_("a yellow stalk 4 high with enclosure"),
    "gardener-yellow-fertilizer": N_("a yellow stalk 4 high with fertilizer"),
    "gardener-yellow-watershed": N_("a yellow stalk 4 high with watershed"),
    "gardener-yellow-none": N_("a yellow stalk 4 high with no improvement"),
    "gardener-yellow-group": N_("3 yellow stalks exactly 3 high"),
    "gardener-pink-enclosure": N_("a pink stalk 4 high with enclosure"),
    "gardener-pink-fertilizer": N_("a pink stalk 4 high with fertilizer"),
    "gardener-pink-watershed": N_("a pink stalk 4 high with watershed"),
    "gardener-pink-none": N_("a pink stalk 4 high with no improvement"),
    "gardener-pink-group": N_("2 pink stalks exactly 3 high"),
    "panda-green": N_("two eaten green sections"),
    "panda-yellow": N_("two eaten yellow sections"),
    "panda-pink": N_("two eaten pink sections"),
    "panda-mixed": N_("one eaten section of each colour"),
}


def name_of(word: str) -> Wording | str:
    """Name a colour, an improvement, a deck or a weather. Any other word, such as a number, stays."""
    return Wording(_NAMES[word]) if word in _NAMES else word


def plot_words(name: str) -> Wording:
    return Wording(_PLOTS[name])


def card_words(name: str) -> Wording:
    return Wording(_CARDS[name])


def letters() -> dict[str, str]:
    """Return the letter that stands for each colour and improvement on a board, in the current language."""
    return {
        # Translators: One capital letter on the board. The three must differ, and match the board's key.
        "green": pgettext("letter for green", "G"),
        "yellow": pgettext("letter for yellow", "Y"),
        "pink": pgettext("letter for pink", "P"),
        # Translators: One small letter on the board. The three must differ, and match the board's key.
        "enclosure": pgettext("letter for enclosure", "e"),
        "fertilizer": pgettext("letter for fertilizer", "f"),
        "watershed": pgettext("letter for watershed", "w"),
        "": "",
    }
