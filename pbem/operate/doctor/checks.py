"""Check an installation, for `pbem doctor`. Each check is a function, run by `run_check`."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from pbem.club.correspondence.announcements import welcome_text
from pbem.club.play.missing_rules import games_without_rules
from pbem.errors import PbemError
from pbem.games.options import read_options
from pbem.games.registry import load_rules, rules_names
from pbem.mail.transports import maildir
from pbem.mail.transports.imap import open_mailbox
from pbem.mail.transports.outboxes import open_outbox
from pbem.operate.doctor.dns_records import sends_from_own_domain
from pbem.operate.doctor.domain_checks import check_dmarc_record, check_spf_record
from pbem.operate.doctor.findings import Advice, Finding, finding_of, run_check
from pbem.operate.health import problems_in, status_of
from pbem.resources import spool
from pbem.settings import FILE_NAME, Maildir, Server, Settings, load_settings, unknown_overrides
from pbem.spelling import listed, suggestion
from pbem.store.database import StoreError
from pbem.store.schema import check_schema, connect, open_database
from pbem.store.sqlite import Sqlite
from pbem.store.tables.games import UNFINISHED
from pbem.worker import Worker

_LEAST_FREE_BYTES = 200 * 2**20
_FILLING, _FULL = 0.8, 0.95


def examine(home: Path) -> Iterator[Finding]:
    """Run every check that can be run, and yield each finding as soon as it is known."""
    try:
        settings = load_settings(home)
    except (PbemError, OSError) as error:
        yield finding_of("settings", error)
        return
    has_database = False
    for check in (_settings, _games, _permissions, _disk, _database, _inbox, _outbox):
        yield (finding := run_check(check.__name__.removeprefix("_"), check, settings))
        has_database |= check is _database and finding.verdict == "ok"
        if check is _inbox and finding.verdict == "ok" and isinstance(settings.inbox, Server):
            yield run_check("quota", partial(_quota, settings.inbox), settings)
    yield from _examine_domain(settings)
    if has_database:
        yield run_check("rules", _rules, settings)
        yield run_check("ticks", _ticks, settings)


def _examine_domain(settings: Settings) -> Iterator[Finding]:
    try:
        if sends_from_own_domain(settings):
            yield run_check("spf", check_spf_record, settings)
            yield run_check("dmarc", check_dmarc_record, settings)
    except Advice as error:
        yield finding_of("dns", error)


def _settings(settings: Settings) -> str:
    welcome_text(settings)
    if unknown := unknown_overrides():
        raise Advice(f"No setting goes by {listed(unknown, 'or')} in the environment; check the spelling.")
    if settings.operator is None:
        raise Advice(f"Nobody is mailed about failures; set operator in {FILE_NAME}.")
    return f"The server is {settings.address}, and failures go to {settings.operator}."


def _games(settings: Settings) -> str:
    for name in rules_names():
        try:
            rules = load_rules(name)
        except PbemError as error:
            raise PbemError(
                f"The game {name} does not load ({error.__cause__ or error}); mend or uninstall its package."
            ) from None
        try:
            read_options(rules, settings.default_options(name))
        except PbemError as error:
            raise PbemError(f"A default_ setting is wrong. {error}") from None
    if unknown := sorted({kind for kind, _ in settings.option_defaults} - {"", *rules_names()}):
        raise PbemError(f"A default_ setting is for {unknown[0]}; {suggestion(unknown[0], rules_names())}")
    return f"It plays {listed(rules_names())}."


def _permissions(settings: Settings) -> str:
    home = settings.home
    files = [*home.glob("pbem.db*"), *home.glob("tick.lock"), *home.glob("tokens"), *home.glob("tokens/*")]
    for path in (home, *files, spool(home) / "new", spool(home) / "tmp"):
        if path.stat().st_uid != home.stat().st_uid or not os.access(path, os.R_OK | os.W_OK):
            raise PbemError(
                f"{path} is another user's; run pbem as the home's owner, and chown -R {home} to them."
            )
    if home.stat().st_mode & 0o077:
        for path in (home / FILE_NAME, *home.glob("pbem.db")):
            if path.stat().st_mode & 0o077:
                raise PbemError(f"Other users can read {path}, with its secrets; run chmod 700 {home}.")
    return f"{home} is private to its owner."


def _disk(settings: Settings) -> str:
    free = shutil.disk_usage(settings.home).free
    if free < _LEAST_FREE_BYTES:
        raise PbemError(
            f"Only {free // 2**20} MB are free at {settings.home}; make room, or lower keep_days."
        )
    return f"{free // 2**20:,} MB are free."


def _database(settings: Settings) -> str:
    with closing(connect(settings.database)) as database:
        if isinstance(database, Sqlite) and database.is_damaged():
            raise PbemError(f"{database.name} is damaged; run pbem restore with your latest backup.")
        try:
            check_schema(database)
            with database.transaction():
                return f"{database.name} is up to date."
        except StoreError as error:
            advice = "check the setting database, and that the server has a database of that name"
            raise PbemError(
                f"{str(error).removesuffix('.')}; {advice if database.is_shared else 'check its disk'}."
            ) from None


def _inbox(settings: Settings) -> str:
    inbox = settings.inbox
    if isinstance(inbox, Maildir):
        count = len(maildir.waiting(inbox.path))
        if inbox.path == spool(settings.home):
            raise Advice("Only mail that is piped to pbem deliver is read; for a mailbox, set inbox.")
        return f"The Maildir {inbox.path} can be read, and holds {count} mails."
    try:
        with open_mailbox(inbox) as mailbox:
            mailbox.select(inbox.folder)
            junk = mailbox.junk_folder()
    except PbemError as error:
        raise _with_advice(error, inbox) from None
    return f"{inbox} opens {inbox.folder}" + (f", and replies in {junk} are found too." if junk else ".")


def _quota(inbox: Server, settings: Settings) -> str:
    with open_mailbox(inbox) as mailbox:
        share = mailbox.share_used()
    if share is None:
        return "The mailbox reports no quota."
    if share < _FILLING:
        return f"The mailbox is {share:.0%} full."
    remedy = "lower" if settings.clear_mailbox_days else "set"
    raise (Advice if share < _FULL else PbemError)(
        f"The mailbox is {share:.0%} full, and a full one loses moves; {remedy} clear_mailbox_days."
    )


def _outbox(settings: Settings) -> str:
    outbox = settings.outbox
    if isinstance(outbox, Maildir):
        raise Advice(f"Mail is only written to {outbox.path}, and reaches nobody; set outbox.")
    try:
        with open_outbox(outbox, settings.address):
            return f"{outbox} takes the connection." if isinstance(outbox, Server) else "sendmail is there."
    except PbemError as error:
        raise _with_advice(error, outbox) from None


def _with_advice(error: PbemError, place: object) -> PbemError:
    """Point to the server's setting, unless the error already gives advice after a semicolon."""
    if ";" in str(error) or not isinstance(place, Server):
        return error
    return PbemError(f"{str(error).removesuffix('.')}; check the setting {place.setting}.")


def _rules(settings: Settings) -> str:
    with (
        open_database(settings.database) as database,
        Worker(settings, database).transaction(read_only=True) as context,
    ):
        games = games_without_rules(context, *UNFINISHED)
    if not games:
        return "Every unfinished game has its rules."
    kinds = listed(sorted({f"{game.rules} (version {game.rules_version})" for game in games}))
    raise PbemError(
        f"The rules of {kinds} are missing; install their package, or use pbem game cancel on the games "
        "that pbem status lists."
    )


def _ticks(settings: Settings) -> str:
    with (
        open_database(settings.database) as database,
        Worker(settings, database).transaction(read_only=True) as context,
    ):
        status = replace(status_of(context, settings), games_without_rules=())  # They have their own check.
        if problems := problems_in(status, context.now):
            raise PbemError(" ".join(problems).replace("see pbem doctor", "see the inbox above"))
    return "They are running, and no mail is stuck."
