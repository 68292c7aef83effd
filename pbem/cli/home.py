"""The server in the current command's home."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from pbem.settings import load_settings

if TYPE_CHECKING:
    from pbem.club.context import Context
    from pbem.worker import Worker


@contextmanager
def loading() -> Iterator[None]:
    """Around the first import of SQLModel, a third of whose cost is a vain search for garbage."""
    if "sqlmodel" in sys.modules:
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(10_000)
        gc.enable()


@contextmanager
def open_worker() -> Iterator["Worker"]:
    with loading():
        from pbem.store.schema import open_database
        from pbem.worker import Worker

    settings = load_settings(click.get_current_context().obj)
    with open_database(settings.database) as database:
        yield Worker(settings, database)


@contextmanager
def open_club(*, read_only: bool = False) -> Iterator["Context"]:
    with open_worker() as worker, worker.transaction(read_only=read_only) as context:
        yield context
