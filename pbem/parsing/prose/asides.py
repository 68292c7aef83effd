"""Account for the lines beside the orders: what each is, and where it stands."""

import hashlib
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from pbem.games.registry import rules_names
from pbem.parsing.grammar import Remark
from pbem.parsing.language_files import pattern
from pbem.parsing.normalize import plain, unpunctuated
from pbem.parsing.prose import signatures
from pbem.parsing.prose.courtesy import is_formula, sentences_of, without_kisses
from pbem.parsing.prose.signatures import Role, role_of

_PS = re.compile(r"^(?:p[. -]{0,2}){1,2}s\b[ .:,-]+(?=\w)", re.IGNORECASE)
_STREET = re.compile(r"^\s*\d{1,5}\w? [A-Z][\w.]* [A-Z]")


@dataclass(frozen=True)
class Aside:
    remark: Remark
    role: Role
    is_above: bool
    """An order follows it."""
    is_set_apart: bool
    """It stands below the last order, with a blank line or a signature between them."""
    is_under_name: bool = False
    is_name_expected: bool = False
    """A closing stands above it, an address below it, or a dash before it."""

    @property
    def text(self) -> str:
        return self.remark.written.strip()

    @cached_property
    def sentences(self) -> list[str]:
        """The sentences that are more than courtesy."""
        if self.role in (Role.COURTESY, Role.FOOTER):
            return []
        sentences = sentences_of(_PS.sub("", self.text))
        return [each for each in sentences if plain(each) and not is_formula(each)]

    @property
    def may_run_on(self) -> bool:
        """It is talk that could be one sentence with an order, by its punctuation and its first letter."""
        if not self.is_above:
            return self.role is Role.TALK and self.text[:1].islower() and not self.is_set_apart
        text = without_kisses(self.text)
        return self.role is Role.TALK and (text.endswith("..") or not text.endswith((".", "!")))

    @property
    def parts_orders(self) -> bool:
        """It begins a paragraph between two orders."""
        return self.is_above and self.remark.orders_above > 0 and self.remark.opens_paragraph

    @property
    def games_named(self) -> set[int]:
        """The games that talk names by number. A number in a signature is part of an address."""
        return games_named(self.text) if self.role is Role.TALK else set()

    @property
    def looks_like_footer(self) -> bool:
        return bool(signatures.CONTACT.search(self.text) or pattern("footers").search(plain(self.text)))

    @property
    def digest(self) -> str:
        return _digest(self.text)


def account_for(remarks: Sequence[Remark], orders: int, confirmed: Collection[str] = ()) -> list[Aside]:
    """Give each remark its role. `confirmed` holds the digests of the player's known signature."""
    asides: list[Aside] = []
    is_set_apart = is_under_rule = False
    for at, remark in enumerate(remarks):
        is_below = remark.orders_above >= orders and bool(orders or at)
        above = asides[-1].role if asides and remarks[at - 1].orders_above == remark.orders_above else None
        if remark.opens_paragraph and above is not Role.COURTESY:  # People leave room between it and a name.
            above = None
        if is_below and _digest(remark.written) in confirmed:
            role = Role.FOOTER
        else:
            role = role_of(remark, above, is_below)
        if role is Role.TALK and is_under_rule and signatures.fits_under_rule(remark.written):
            role = Role.SIGNATURE
        heads_address = is_below and _heads_address(remarks[at : at + 2])
        if role is Role.TALK and heads_address:
            role = Role.SIGNATURE
        is_under_rule |= is_below and bool(signatures.RULE.fullmatch(remark.written.strip()))
        is_set_apart |= is_below and (remark.opens_paragraph or role is Role.SIGNATURE)
        is_under_name = any(each.role is Role.SIGNATURE for each in asides)
        is_announced = (
            heads_address or above is Role.COURTESY or remark.written.startswith(tuple(signatures.DASHES))
        )
        is_above = remark.orders_above < orders
        asides.append(Aside(remark, role, is_above, is_set_apart, is_under_name, is_announced))
    return asides


def games_named(line: str) -> set[int]:
    """Return the numbers in words like "#12" and "game 12", but not in a postal address."""
    if not any(map(str.isdigit, line)) or _STREET.search(line):
        return set()
    lower, kinds = plain(line), "|".join(rules_names())
    found = re.finditer(rf"(?:# ?|\bgame |^(?:{kinds}) (?=[0-9]+(?:[:,]|$)))([0-9]{{1,9}})\b", lower)
    before = (
        (match, unpunctuated(lower[max(match.start() - 20, 0) : match.start()]).split()[-1:])
        for match in found
    )
    return {int(match[1]) for match, word in before if not pattern("addresses").fullmatch("".join(word))}


def _heads_address(remarks: Sequence[Remark]) -> bool:
    """Return whether the first line is a name of ordinary words, with a street or a contact below it."""
    name, *below = remarks
    addresses = (each.written for each in below if not each.opens_paragraph)
    has_address = any(_STREET.search(each) or signatures.CONTACT.search(each) for each in addresses)
    return has_address and signatures.is_like_full_name(name.written)


def _digest(line: str) -> str:
    return hashlib.sha256(" ".join(line.lower().split()).encode(errors="replace")).hexdigest()[:16]
