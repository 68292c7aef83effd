"""Whom a challenge names, and whether they may be written to."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.addresses import read_address
from pbem.club import rate_limits
from pbem.club.play.create import Holder, holder_named
from pbem.club.players import accounts
from pbem.games.bots import is_bot_name
from pbem.games.options import COMMON
from pbem.games.rules import AnyRules
from pbem.orders.request import Desk, Refuse
from pbem.spelling import listed


class Opponent(NamedTuple):
    holder: Holder
    """Neither a player nor a bot, if the address is new to us."""
    address: str | None = None
    """If they were named by it."""


def opponents_named(desk: Desk, rules: AnyRules, words: Sequence[str]) -> list[Opponent]:
    """Less the challenger, whom older servers want named too."""
    found = [_opponent(desk, rules, word) for word in _without_display_names(desk, words) if word != "me"]
    people = [each.holder.player_id or each.address for each in found if not each.holder.bot]
    if len(set(people)) < len(people):
        raise Refuse("named_twice")
    return [each for each in found if each.holder.player_id != desk.player.id]


def check_invitable(desk: Desk, opponent: Opponent) -> None:
    context, (player_id, bot), address = desk.context, *opponent
    if bot:
        return
    player = None if player_id is None else accounts.get_player(context, player_id)
    if (player is None or player.is_guest) and desk.settings.signup == "closed":
        raise Refuse("no_newcomers", address or "")
    rows = accounts.addresses_of(context, player) if player else []
    if player and not rows:
        raise Refuse("has_left", player.name)
    is_unwilling = player and (player.stopped_at or (player.is_guest and rows[0].bouncing_since))
    is_barred = any(
        accounts.is_blocked(context, each) for each in (address, *(row.address for row in rows[:1]))
    )
    if is_unwilling or is_barred or address == desk.settings.address:
        raise Refuse("not_invitable", address or (player.name if player else ""))


def counted(desk: Desk, opponent: Opponent) -> Opponent:
    """Against the caps that keep a challenge from being a way to pester. A new address becomes a guest's."""
    context, (player_id, bot), address = desk.context, *opponent
    if bot:
        return opponent
    player = (
        accounts.get_player(context, player_id) if player_id else accounts.add_guest(context, address or "")
    )
    if player.is_guest:
        desk.spend(rate_limits.new_addresses(desk.player.id), "daily_cap", "addresses")
        desk.spend(rate_limits.unsolicited_mail(address or ""), "not_invitable", address or "")
    else:
        desk.spend(rate_limits.invitations(desk.player.id, player.id), "daily_cap", "invitations")
    return Opponent(Holder(player.id, None), address)


def _opponent(desk: Desk, rules: AnyRules, word: str) -> Opponent:
    if "@" in word:
        address = read_address(word)
        owner = accounts.player_at(desk.context, address)
        return Opponent(Holder(owner.id if owner else None, None), address)
    if not (is_bot_name(word) or accounts.find_player(desk.context, word)):
        if word in (*COMMON, *rules.options_type.model_fields):
            raise Refuse("unusable", f"Write an option with an equals sign, as in {word}=VALUE.")
        raise Refuse("no_such_player", listed(accounts.names_like(desk.context, word), "or"), word)
    return Opponent(holder_named(desk.context, rules, word))


def _without_display_names(desk: Desk, words: Sequence[str]) -> list[str]:
    """Of "Ben Zoe Smith <zoe@example.com>", the player Ben and the address."""
    kept: list[str] = []
    for word in words:
        while word.startswith("<") and kept and "@" not in kept[-1] and not is_bot_name(kept[-1]):
            if accounts.find_player(desk.context, kept[-1]) and kept[-1] not in word.partition("@")[0]:
                break
            kept.pop()
        kept.append(word.removeprefix("@"))
    return kept
