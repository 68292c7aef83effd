"""Ask the operator for the settings of a new server, on a terminal."""

import re
import textwrap
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote
from uuid import UUID

import click

from pbem.addresses import read_address
from pbem.errors import PbemError
from pbem.operate.doctor.dns_records import provider_of
from pbem.operate.doctor.findings import Advice
from pbem.operate.providers import Provider, provider_by_server
from pbem.settings import Server, make_settings, overrides

_SERVICE_LABEL = re.compile(r"^(?:imaps?|smtps?|mail)\.(?=.+\.)")


def ask_for_settings(home: Path) -> dict[str, str]:
    _say(
        "pbem needs a mailbox of its own: it takes all that arrives there for a player's mail, and whoever "
        "can open it sees every hand. A new account at an established provider is best, since large "
        "providers refuse mail from small servers."
    )
    answers = {"address": _ask("The server's address", read_address)}
    address, provider = read_address(answers["address"]), _find_provider(home, answers)
    if provider and click.confirm(f"Use the servers of {provider.name}?", default=True):
        is_alias = provider.logs_in_by_account and address.rpartition("@")[2] not in provider.domains
        account = (
            _ask(f"The address that you sign in to {provider.name} with", read_address)
            if is_alias
            else address
        )
        answers |= provider.servers_for(account) | provider.limits()
        answers |= _ask_for_login(provider, "inbox", "outbox")
    else:
        answers |= _ask_for_servers(home, answers, provider)
    answers["operator"] = _ask("Your own address, for word of failures", read_address, may_skip=True)
    return {key: value for key, value in answers.items() if value}


def _find_provider(home: Path, answers: dict[str, str]) -> Provider | None:
    try:
        return provider_of(make_settings(home, overrides() | answers))
    except Advice:
        click.echo("The DNS did not say who keeps that mailbox.")
        return None


def _ask_for_servers(home: Path, answers: dict[str, str], by_address: Provider | None) -> dict[str, str]:
    """Ask for each host and its login. A password goes to both hosts only if they plainly belong together."""
    user = quote(read_address(answers["address"]), safe="@+")
    found = _ask_for_host(home, answers, "inbox", f"imaps://{user}@{{}}/INBOX", "The IMAP host")
    found |= _ask_for_host(home, answers | found, "outbox", f"smtp://{user}@{{}}", "The SMTP host")
    settings = make_settings(home, answers | found)
    logins = [each for each in (settings.inbox, settings.outbox) if isinstance(each, Server) and each.user]
    is_one_account = len({(_keeper_of(each.host), each.user) for each in logins}) == 1
    for servers in [logins] if is_one_account else [[each] for each in logins]:
        last, provider = servers[-1], provider_by_server(servers[-1].host)
        if by_address and (last.host == by_address.imap or f"//{last.host}" in by_address.smtp):
            provider = by_address
        if provider and last.setting == "outbox":
            found |= provider.limits()
        if len(servers) == 1 and last.setting == "outbox":
            name = quote(click.prompt(f"The user name at {last.host}", default=last.user).strip(), safe="@+")
            host = found["outbox"].rpartition("@")[2]
            found["outbox"] = f"{'smtps' if last.tls else 'smtp'}://{name}@{host}"
        host = "" if is_one_account else last.host
        found |= _ask_for_login(provider, *(each.setting for each in servers), host=host)
    return found


def _keeper_of(host: str) -> str:
    """Return a name that the IMAP and the SMTP host of one company have in common."""
    provider = provider_by_server(host)
    return (provider.imap or provider.name) if provider else _SERVICE_LABEL.sub("", host)


def _ask_for_login(provider: Provider | None, *keys: str, host: str = "") -> dict[str, str]:
    """Say what the provider requires, and ask how the servers with these settings are logged in to."""
    if provider:
        _say(provider.requires)
    if provider and not provider.takes_passwords:
        return {f"{key}_auth": "microsoft" for key in keys} | _ask_for_microsoft_application(provider)
    has_oauth = provider is not None and provider.oauth == "google"
    question = (
        f"The password at {host}" if host else "Its password, or the app password that most providers want"
    )
    if has_oauth:
        click.echo("To sign in by OAuth2 instead, press Enter.")
    password = _ask(question, str, may_skip=True, is_secret=True)
    if (
        has_oauth
        and not password
        and (file := _ask("The JSON file of your OAuth2 client", _file, may_skip=True))
    ):
        return {f"{key}_auth": "google" for key in keys} | {"google_client_file": _file(file)}
    return {f"{key}_password": password for key in keys}


def _ask_for_microsoft_application(provider: Provider) -> dict[str, str]:
    click.echo("Register an application at Microsoft, as docs/running/mail-delivery.md describes.")
    found = {"microsoft_client_id": _ask("Its application (client) ID", _id, may_skip=True)}
    if provider.hosts_domains and (tenant := _ask("Its directory (tenant) ID", _id, may_skip=True)):
        found["microsoft_authority"] = f"https://login.microsoftonline.com/{tenant}"
    return found


def _id(text: str) -> UUID:
    try:
        return UUID(text)
    except ValueError:
        raise PbemError("That is no ID, which looks like 00001111-aaaa-2222-bbbb-3333cccc4444.") from None


def _file(text: str) -> str:
    try:
        return str(Path(text).expanduser().resolve(strict=True))
    except (OSError, RuntimeError):
        raise PbemError(f"There is no file {text}.") from None


def _say(paragraph: str) -> None:
    click.echo(f"\n{textwrap.fill(paragraph, 79)}\n")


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
