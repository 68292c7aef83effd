"""A record is a game as one line of JSON. This module writes and reads records, and replays them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, Self

from pydantic import BaseModel, Field, JsonValue, ValidationError

from pbem.errors import PbemError
from pbem.games.chance import seed_hash
from pbem.games.options import read_options
from pbem.games.position import Position
from pbem.games.registry import load_rules
from pbem.games.rules import Event, Refusal

FORMAT = 1

LogKind = Literal[
    "resignation",
    "timeout",
    "agreement",
    "caretaker",
    "return",
    "auto",
    "extension",
    "cancellation",
    "operator_move",
    "pause",
    "resume",
    "reminder",
    "replacement",
    "undo",
    "hint",
    "reopening",
    "void",
]


class RecordedStep(BaseModel):
    seat: int
    step: str


class Logged(BaseModel):
    """A log entry is something other than a step. It happened when `after` steps had been played."""

    kind: LogKind
    seat: int | None
    after: int
    detail: dict[str, JsonValue] = Field(default={}, exclude_if=lambda detail: not detail)


class Record(BaseModel):
    format: int
    rules: str
    rules_version: int
    options: dict[str, JsonValue]
    players: list[str]
    seed: str | None
    seed_hash: str | None
    steps: list[RecordedStep]
    log: list[Logged]
    status: str
    ended_by: str | None
    winners: list[int]
    ranks: list[int]
    scores: list[int]

    @classmethod
    def of(
        cls,
        position: Position,
        options: Mapping[str, JsonValue],
        players: Sequence[str],
        steps: Sequence[RecordedStep],
        log: Sequence[Logged] = (),
    ) -> Self:
        """Make the record of a position. The seed and the scores are left out until the game is over."""
        outcome = position.outcome
        return cls(
            format=FORMAT,
            rules=position.rules.name,
            rules_version=position.rules.version,
            options=dict(options),
            players=list(players),
            seed=None if position.to_move else position.seed,
            seed_hash=seed_hash(position.seed),
            steps=list(steps),
            log=list(log),
            status="finished" if outcome else "cancelled" if position.cancelled_by else "active",
            ended_by=ended_by(position),
            winners=list(outcome.winners) if outcome else [],
            ranks=list(outcome.ranks) if outcome else [],
            scores=list(position.scores) if outcome else [],
        )


def ended_by(position: Position) -> str | None:
    if position.cancelled_by:
        return position.cancelled_by
    if position.draw_agreed:
        return "agreement"
    if position.abandoned:
        return "timeout" if position.resigned[-1] in position.timed_out else "resignation"
    return "rules" if position.outcome else None


def read_record(line: str) -> Record:
    try:
        record = Record.model_validate_json(line, strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise PbemError(f"This is not a record ({where}{where and ': '}{first['msg']}).") from None
    if record.format != FORMAT:
        raise PbemError(f"This pbem reads records of format {FORMAT}, not {record.format}.")
    return record


def verify(record: Record) -> None:
    """Replay a record, and raise `PbemError` unless its seed, its steps and its outcome all agree."""
    *_, (last, _) = replay(record)
    replayed = Record.of(last, record.options, record.players, record.steps, record.log)
    for field in ("status", "seed_hash", "ended_by", "winners", "ranks", "scores"):
        claimed, found = getattr(record, field), getattr(replayed, field)
        if claimed != found:
            raise PbemError(f"The record gives {field} as {claimed!r}, but the replay gives {found!r}.")


def replay(record: Record) -> Iterator[tuple[Position, tuple[Event, ...] | Logged]]:
    """Yield the first position, and then the one after each step with its events, or after each log entry."""
    if record.seed is None:
        raise PbemError("The record has no seed, which stays secret until the game is over.")
    rules = load_rules(record.rules, record.rules_version)
    options = read_options(rules, record.options)
    position = Position.start(rules, options.own, len(record.players), record.seed)
    seats = (None, *range(position.seats))
    logged = defaultdict(list)
    for entry in record.log:
        if entry.after not in range(len(record.steps) + 1) or entry.seat not in seats:
            raise PbemError("The log speaks of a step or a seat that the record does not have.")
        logged[entry.after].append(entry)
    yield position, ()
    for number, recorded in enumerate([*record.steps, None]):
        try:
            for entry in logged[number]:
                position = _apply_log_entry(position, entry)
                yield position, entry
            if recorded:
                if position.read(recorded.seat, recorded.step) != recorded.step:
                    raise Refusal("A record has each step in its canonical form.")
                position, played = position.play(recorded.seat, recorded.step)
                yield position, played.events
        except Refusal as refusal:
            what = f"Step {number + 1}, {recorded.step!r}," if recorded else "The end of the log"
            raise PbemError(f"{what} does not hold. {refusal}") from None


def _apply_log_entry(position: Position, entry: Logged) -> Position:
    if entry.kind in ("resignation", "timeout"):
        return position.resign(-1 if entry.seat is None else entry.seat, on_time=entry.kind == "timeout")
    if entry.kind == "reopening":
        return position.reopen(entry.seat)
    if entry.kind == "void":
        return position.void()
    if entry.kind == "agreement":
        return position.agree_draw()
    return position.cancel(str(entry.detail.get("by"))) if entry.kind == "cancellation" else position
