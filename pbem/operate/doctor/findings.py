"""Run one check of `pbem doctor`. A check returns what it found, or raises what to do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from pbem.errors import PbemError
from pbem.settings import Settings


@dataclass(frozen=True)
class Finding:
    check: str
    verdict: Literal["ok", "note", "failed"]
    detail: str


class Advice(PbemError):
    """A check raises this when something works, but may not be what the operator wants."""


def run_check(name: str, check: Callable[[Settings], str], settings: Settings) -> Finding:
    try:
        return Finding(name, "ok", check(settings))
    except (PbemError, OSError) as error:
        return finding_of(name, error)


def finding_of(name: str, error: PbemError | OSError) -> Finding:
    if isinstance(error, OSError):
        detail = f"Cannot use {error.filename}: {error.strerror}; mend that, or run pbem init."
        return Finding(name, "failed", detail)
    return Finding(name, "note" if isinstance(error, Advice) else "failed", str(error))
