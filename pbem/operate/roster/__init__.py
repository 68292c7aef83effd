"""Add members from a spreadsheet. `plan` checks every row and writes nothing; `carry_out` then adds all."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from pbem.addresses import read_address
from pbem.club.context import Context
from pbem.club.players import names, preferences
from pbem.club.players.accounts import add_player, all_players, available_address, proven_owner
from pbem.errors import PbemError
from pbem.i18n import languages
from pbem.notices import Happened
from pbem.operate.roster import naming
from pbem.operate.roster.sheet import SheetRow
from pbem.spelling import listed


@dataclass
class Entry:
    """What is to become of one row."""

    row: SheetRow
    address: str
    status: Literal["new", "member", "repeat"]
    name: str = ""
    note: str = ""
    settings: dict[str, str] = field(default_factory=dict)


def plan(context: Context, rows: Sequence[SheetRow], server_address: str) -> tuple[list[Entry], list[str]]:
    """Return an entry for each sound row, and a sentence for each fault."""
    entries, faults = [], []
    first_with: dict[str, Entry] = {}
    for row in rows:
        try:
            entry = _entry_for(context, row, server_address, first_with)
        except PbemError as error:
            faults.append(f"Row {row.number}: {error}")
            continue
        first_with.setdefault(entry.address, entry)
        entries.append(entry)
        for key in ("timezone", "language"):
            if entry.status == "new" and (written := getattr(row, key)).strip("-"):
                values = preferences.possible_values(key, written.removeprefix("'"))
                if len(values) == 1:
                    entry.settings[key] = values[0]
                else:
                    faults.append(
                        f"Row {row.number}: The {key} cannot be {written!r}; {_advice(key, values)}."
                    )
    _give_names(context, [entry for entry in entries if entry.status == "new"])
    for entry in entries:
        entry.name = first_with[entry.address].name
    return entries, faults


def carry_out(context: Context, entries: Sequence[Entry], server_address: str, *, welcome: bool) -> None:
    """Add the new members. Those who are members already keep their names and settings, and get no mail."""
    for entry in (each for each in entries if each.status == "new"):
        player = add_player(context, entry.name, entry.address, server_address)
        for key, value in entry.settings.items():
            preferences.change(context, player, key, value)
        if welcome:
            context.tell(player.id, Happened(item="welcome"))


def _entry_for(context: Context, row: SheetRow, server_address: str, first_with: dict[str, Entry]) -> Entry:
    if not row.address:
        raise PbemError("The address is missing; fill it in, or remove the row.")
    address = read_address(row.address)
    if earlier := first_with.get(address):
        mine, theirs = ([names.key_of(word) for word in naming.words_of(each)] for each in (row, earlier.row))
        if any(one != other for one, other in zip(mine, theirs, strict=False)):
            raise PbemError(
                f"{address} is in row {earlier.row.number} too, under another name; "
                "each player needs an address of their own."
            )
        return Entry(row, address, "repeat", note=f"same as row {earlier.row.number}")
    if (owner := proven_owner(context, address)) and owner.is_member:
        return Entry(row, address, "member", owner.name)
    return Entry(row, available_address(context, address, server_address), "new")


def _advice(key: str, values: Sequence[str]) -> str:
    if values:
        return f"it could mean {listed(values, 'or')}"
    return f"choose {listed(languages(), 'or')}" if key == "language" else "write it like Europe/Paris"


def _give_names(context: Context, entries: Sequence[Entry]) -> None:
    """Give each entry a free name. Those whose row has only one word choose first."""
    taken = {player.name_key for player in all_players(context)}
    for entry in sorted(entries, key=lambda each: naming.chosen_name(each.row) is None):
        free = (
            name for name in naming.candidates(entry.row, entry.address) if names.key_of(name) not in taken
        )
        entry.name = next(free)
        words = naming.words_of(entry.row)
        if not words:
            entry.note = "named after the address"
        elif entry.name != words[0]:
            entry.note = (
                f"{words[0]} {'is taken' if names.key_of(words[0]) in taken else 'cannot be the name'}"
            )
        taken.add(names.key_of(entry.name))
