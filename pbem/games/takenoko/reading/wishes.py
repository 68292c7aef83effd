"""Read the ranked list of `plot 8 green-watershed pink any`, and choose among the drawn plots by it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pbem.games.takenoko.components import COLOURS, IMPROVEMENTS
from pbem.games.takenoko.garden import Plot
from pbem.games.takenoko.reading.syntax import Phrase

_COLOUR, _IMPROVEMENT = "|".join((*COLOURS, "any")), "|".join(IMPROVEMENTS)
_WISH = re.compile(rf"(none )?({_COLOUR}) (?(1)|(?:(?:with )?({_IMPROVEMENT}|none(?! (?:{_COLOUR}))) )?)")
_CHIP = re.compile(rf"(?:with ({_IMPROVEMENT})|(?:with )?({_IMPROVEMENT}) chip) $")


class Wish(NamedTuple):
    colour: str = "any"
    improvement: str | None = None
    """The plot must have this improvement. "" means that it must be plain, and None allows any."""

    def fits(self, plot: Plot) -> bool:
        return self.colour in ("any", plot.colour) and self.improvement in (None, plot.improvement)

    @property
    def vagueness(self) -> int:
        return (self.colour == "any") + (self.improvement is None)


class Ranking(NamedTuple):
    cell: int
    wishes: Sequence[Wish]
    chip: str
    """This stored chip goes on the plot as it is placed."""

    def best(self, drawn: Sequence[str]) -> list[str]:
        """List the drawn sorts that rank highest. With `any` in the list, that is always exactly one."""
        ranks = {name: rank for name in drawn if (rank := self._rank(Plot.named(name))) is not None}
        best = [name for name, rank in ranks.items() if rank == min(ranks.values())]
        if Wish() in self.wishes:
            return [max(best, key=lambda name: Plot.named(name).takes_chip)]
        return best

    def step(self, drawn: Sequence[str]) -> str | None:
        """Return the placement, or None if the player must be asked."""
        best = self.best(drawn)
        if len(best) != 1 or (self.chip and not Plot.named(best[0]).takes_chip):
            return None
        return f"place {best[0]} {self.cell}{f' with {self.chip}' if self.chip else ''}"

    def _rank(self, plot: Plot) -> int | None:
        """Rank a plot by the most exact wish that fits it, so that a sort can stand below its colour."""
        wishes = enumerate(self.wishes or [Wish()])
        fitting = [(wish.vagueness, rank) for rank, wish in wishes if wish.fits(plot)]
        return min(fitting)[1] if fitting else None


def read_ranking(phrase: Phrase, stored_chips: Sequence[str]) -> Ranking | None:
    """Read a `plot` phrase, or return None if it is not one cell and a clear list.

    "With fertilizer" at the end means a chip if the player has one, and otherwise a printed improvement.
    """
    text = "".join(f"{word} " for word in phrase.words if not word.isdigit())
    chip = ""
    if (match := _CHIP.search(text)) and (match[2] or match[1] in stored_chips or not match.start()):
        text, chip = text[: match.start()], match[1] or match[2]
    found = list(_WISH.finditer(text))
    # In "green plain pink plain", the first "plain" could belong to either colour.
    has_both_orders = any(each[1] for each in found) and any(each[3] == "none" for each in found)
    if len(phrase.numbers) != 1 or "".join(each[0] for each in found) != text or has_both_orders:
        return None
    wishes = [Wish(each[2], "" if each[1] or each[3] == "none" else each[3]) for each in found]
    return Ranking(phrase.numbers[0], wishes, chip)
