"""Define `pbem init`, and the questions that it asks on a terminal."""

import os
import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

import click

from pbem.addresses import read_address
from pbem.errors import PbemError
from pbem.operate.install import install
from pbem.operate.providers import provider_of
from pbem.settings import FILE_NAME, Maildir, make_settings
from pbem.spelling import listed


@click.command()
@click.option("--address", help="The server's own address, like games@example.org.")
@click.pass_obj
def init(home: Path, address: str | None) -> None:
    """Make the home, or bring its database up to date. Safe to repeat."""
    is_new = not (home / FILE_NAME).exists()
    address = address or (os.environ.get("PBEM_ADDRESS") if is_new else None)
    changes = {"address": address.strip()} if address else {}
    if is_new and not changes:
        if not sys.stdin.isatty():
            raise click.UsageError("Give the server's own address, like --address games@example.org.")
        changes = _ask_for_settings(home)
    settings, saved = install(home, changes)
    # Without -P, a script in the folder that cron starts in could be imported in place of a module.
    command = shlex.join([sys.executable, "-P", "-m", "pbem", "--home", str(home), "run"]).replace("%", r"\%")
    if saved:
        click.echo(f"The database is upgraded. The old one is in {saved}")
    click.echo(f"The server for {settings.address} is ready. Its settings are in {home / FILE_NAME}")
    variables = {name for name in os.environ if name.startswith("PBEM_")}
    if unsaved := sorted(variables - {"PBEM_HOME", "PBEM_ADDRESS"}):
        click.echo(f"Cron will not see {listed(unsaved)}; put what it needs into that file.")
    if isinstance(settings.outbox, Maildir):
        click.echo("No mail leaves this machine until you set outbox there.")
    click.echo("Add this line with crontab -e, and a minute later run pbem doctor --roundtrip:")
    click.echo(f"* * * * * {command}")


def _ask_for_settings(home: Path) -> dict[str, str]:
    click.echo(
        "pbem needs a mailbox of its own: it takes all that arrives there for a player's mail, and\n"
        "whoever can open it sees every hand. A new account at an established provider is best,\n"
        "since large providers refuse mail from small servers.\n"
    )
    answers = {"address": _ask("The server's address", read_address)}
    address = read_address(answers["address"])
    provider = provider_of(address)
    if provider and click.confirm(f"Use the servers of {provider.name}?", default=True):
        answers |= provider.settings_for(address)
    else:
        user = quote(address, safe="@+")
        answers |= _ask_for_host(home, answers, "inbox", f"imaps://{user}@{{}}/INBOX", "The IMAP host")
        answers |= _ask_for_host(home, answers, "outbox", f"smtp://{user}@{{}}", "The SMTP host")
    if "inbox_auth" in answers:
        command = _ask("It takes only OAuth2. A command that prints an access token", str, may_skip=True)
        answers |= {"inbox_password_command": command, "outbox_password_command": command}
    elif logins := [key for key in ("inbox", "outbox") if "@" in answers.get(key, "")]:
        question = "Its password, or the app password that most providers want"
        password = _ask(question, str, may_skip=True, is_secret=True)
        answers |= {f"{key}_password": password for key in logins}
    answers["operator"] = _ask("Your own address, for word of failures", read_address, may_skip=True)
    return {key: value for key, value in answers.items() if value}


def _ask_for_host(home: Path, answers: dict[str, str], key: str, url: str, question: str) -> dict[str, str]:
    """Ask for the setting `key`. The answer is a whole URL, or a host to fill into `url`."""

    def as_setting(host: str) -> str:
        whole = host if "://" in host or host.startswith(("maildir:", "sendmail:")) else url.format(host)
        return whole.replace("smtp://", "smtps://") if whole.endswith(":465") else whole

    host = _ask(question, lambda text: make_settings(home, answers | {key: as_setting(text)}), may_skip=True)
    return {key: as_setting(host)} if host else {}


def _ask(
    question: str, check: Callable[[str], object], *, may_skip: bool = False, is_secret: bool = False
) -> str:
    """Ask until `check` raises no error for the answer."""

    def checked(text: str) -> str:
        try:
            if text.strip() or not may_skip:
                check(text.strip())
        except PbemError as error:
            raise click.UsageError(str(error)) from None
        return text.strip()

    answer: str = click.prompt(
        f"{question} (Enter for later)" if may_skip else question,
        default="" if may_skip else None,
        show_default=False,
        hide_input=is_secret,
        value_proc=checked,
    )
    return answer
