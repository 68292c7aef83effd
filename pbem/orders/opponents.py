"""Find whom a challenge names, and check that they may be written to."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.addresses import read_address
from pbem.club import rate_limits
from pbem.club.correspondence.table_talk import muted_by
from pbem.club.play.create import Holder, holder_named
from pbem.club.players import accounts
from pbem.club.refusal import OrderRefused
from pbem.errors import PbemError
from pbem.games.bots import is_bot_name
from pbem.games.options import COMMON
from pbem.games.rules import AnyRules
from pbem.i18n import N_
from pbem.orders.request import Request


class Opponent(NamedTuple):
    holder: Holder
    """For an address that is new to us, this is neither a player nor a bot."""
    address: str | None = None
    """The address by which the challenge named them, if it did."""


def opponents_named(request: Request, rules: AnyRules, words: Sequence[str]) -> list[Opponent]:
    """Return the opponents. The challenger may be named too, as older servers want, and is left out."""
    found = [
        _opponent(request, rules, word) for word in _without_display_names(request, words) if word != "me"
    ]
    people = [each.holder.player_id or each.address for each in found if not each.holder.bot]
    if len(set(people)) < len(people):
        raise OrderRefused("named_twice")
    return [each for each in found if each.holder.player_id != request.player.id]


def check_invitable(request: Request, opponent: Opponent) -> None:
    context, (player_id, bot), address = request.context, *opponent
    if bot:
        return
    player = None if player_id is None else accounts.get_player(context, player_id)
    if (player is None or player.is_guest) and request.settings.signup == "closed":
        raise OrderRefused("no_newcomers", address or "")
    rows = accounts.addresses_of(context, player) if player else []
    if player and not rows:
        raise OrderRefused("has_left", player.name)
    is_barred = any(
        accounts.is_blocked(context, each) for each in (address, *(row.address for row in rows[:1]))
    )
    has_stopped = bool(player and player.stopped_at)
    has_muted = bool(player and request.player.id in muted_by(context, player.id))
    if player and has_muted and not address:
        raise OrderRefused("unavailable", player.name)
    # An address gets one reason for a stop, a block and a mute, so nobody learns whose it is.
    reasons = {
        "own": address == request.settings.address,
        "stopped": has_stopped and not address,
        "turned off": has_stopped or is_barred or has_muted,
        "bouncing": bool(player and player.is_guest and rows[0].bouncing_since),
    }
    if reason := next((reason for reason, holds in reasons.items() if holds), None):
        raise OrderRefused("not_invitable", address or (player.name if player else ""), choices=[reason])


def count_invitation(request: Request, opponent: Opponent) -> Opponent:
    """Count the invitation against the rate limits. Return the opponent, as a guest if they are new."""
    context, (player_id, bot), address = request.context, opponent.holder, opponent.address or ""
    if bot:
        return opponent
    player = accounts.get_player(context, player_id) if player_id else accounts.add_guest(context, address)
    if player.is_guest and not player.heard_at:
        player.language = request.player.language
    if player.is_guest:
        request.spend(rate_limits.new_addresses(request.player.id), "daily_cap", "addresses")
        request.spend(rate_limits.unsolicited_mail(address), "invited_enough", address)
    else:
        request.spend(rate_limits.invitations(request.player.id, player.id), "daily_cap", "invitations")
    return Opponent(Holder(player.id, None), opponent.address)


def _opponent(request: Request, rules: AnyRules, word: str) -> Opponent:
    if "@" in word:
        address = read_address(word)
        owner = accounts.player_at(request.context, address)
        return Opponent(Holder(owner.id if owner else None, None), address)
    if is_bot_name(word) or accounts.find_player(request.context, word):
        return Opponent(holder_named(request.context, rules, word))
    if word in (*COMMON, *rules.options_type.model_fields):
        raise PbemError(N_("Write an option with an equals sign, as in %(option)s=VALUE."), option=word)
    raise OrderRefused("no_such_player", words=[word], choices=accounts.names_like(request.context, word))


def _without_display_names(request: Request, words: Sequence[str]) -> list[str]:
    """Drop the names in front of addresses. "Ben Zoe Smith <zoe@example.com>" leaves Ben and the address."""
    kept: list[str] = []
    for word in words:
        while word.startswith("<") and kept and "@" not in kept[-1] and not is_bot_name(kept[-1]):
            if accounts.find_player(request.context, kept[-1]) and kept[-1] not in word.partition("@")[0]:
                break
            kept.pop()
        kept.append(word.removeprefix("@"))
    return kept
