"""Open the server whose home the command line names."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from pbem.club.context import Context
from pbem.settings import load_settings
from pbem.store.schema import open_database
from pbem.worker import Worker


@contextmanager
def open_worker() -> Iterator[Worker]:
    """Load the settings and connect to the database."""
    settings = load_settings(click.get_current_context().obj)
    with open_database(settings.database) as database:
        yield Worker(settings, database)


@contextmanager
def open_context(*, read_only: bool = False) -> Iterator[Context]:
    """Run the block in one transaction."""
    with open_worker() as worker, worker.transaction(read_only=read_only) as context:
        yield context
