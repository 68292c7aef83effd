"""What `pbem init` makes of its answers. Settings are only written, and no provider is contacted."""

from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from pbem.cli.server.init_questions import ask_for_settings
from pbem.settings import make_settings
from tests.support.servers.authority import CLIENT_ID

DOMAIN = "club.example.org"
ADDRESS = f"games@{DOMAIN}"


def answered(*answers):
    """Return the settings and what was shown, on one line. The last question is skipped."""
    found = {}
    command = click.command()(lambda: found.update(ask_for_settings(Path("home"))))
    result = CliRunner().invoke(command, input="".join(f"{each}\n" for each in (*answers, "")))
    assert result.exit_code == 0, result.output
    return make_settings(Path("home"), found), " ".join(result.output.split())


@pytest.mark.parametrize(
    ("mx", "answers", "smtp", "limit", "said"),
    [
        ("ASPMX.L.Google.com", ["secret"], "smtp.gmail.com", 2000, "2-Step Verification"),
        ("club.mail.protection.outlook.com", ["", ""], "smtp.office365.com", 10_000, "Authenticated SMTP"),
        ("club.a-v1.mx.microsoft", ["", ""], "smtp.office365.com", 10_000, "only OAuth2"),
        ("eur.olc.protection.outlook.com", [""], "smtp-mail.outlook.com", 50, "a poor choice"),
        ("mx-eu.mail.am0.yahoodns.net", ["secret"], "smtp.mail.yahoo.com", 500, "for several days"),
        ("in1-smtp.messagingengine.com", [ADDRESS, "secret"], "smtp.fastmail.com", None, "Basic plan"),
    ],
)
def test_the_best_mx_record_tells_the_provider(nameserver, mx, answers, smtp, limit, said):
    nameserver.records[DOMAIN, "MX"] = ["20 spare.example.net.", f"10 {mx}."]
    settings, shown = answered(ADDRESS, "", *answers)
    assert (settings.outbox.host, settings.daily_mail_limit, said in shown) == (smtp, limit, True)


def test_icloud_is_logged_in_to_as_the_account_and_its_imap_without_the_domain(nameserver):
    nameserver.records[DOMAIN, "MX"] = ["10 mx01.mail.icloud.com."]
    settings, _ = answered(ADDRESS, "", "pat@example.com", "secret")
    assert (settings.inbox.user, settings.outbox.user) == ("pat", "pat@example.com")


def test_microsoft_is_set_up_for_pbem_login_and_google_may_be(nameserver, tmp_path):
    nameserver.records[DOMAIN, "MX"] = ["0 club.mail.protection.outlook.com."]
    settings, shown = answered(ADDRESS, "", "pbem", CLIENT_ID, CLIENT_ID[::-1].replace("-", ""))
    assert (settings.inbox.oauth.client, "That is no ID" in shown) == (CLIENT_ID, True)
    assert settings.outbox.oauth.authority.endswith("aaaa11110000")
    nameserver.records[DOMAIN, "MX"] = ["1 smtp.google.com."]
    (file := tmp_path / "client.json").touch()
    assert answered(ADDRESS, "", "", file)[0].outbox.oauth.client == str(file)


@pytest.mark.parametrize("host", ["email-smtp.eu-west-1.amazonaws.com", "smtp.relay.example.net:465"])
def test_the_mailboxs_password_does_not_go_to_another_company(nameserver, host):
    nameserver.records[DOMAIN, "MX"] = ["10 mx.notgoogle.com."]
    settings, shown = answered(ADDRESS, f"imap.{DOMAIN}", host, "ours", "AKIA/1", "theirs")
    logins = [(each.user, each.password) for each in (settings.inbox, settings.outbox)]
    assert (logins, settings.outbox.tls) == ([(ADDRESS, "ours"), ("AKIA/1", "theirs")], "465" in host)
    assert ("sandbox" in shown) == ("amazon" in host)


def test_without_the_dns_the_hosts_are_asked_for_and_still_recognised(nameserver):
    nameserver.is_broken = True
    settings, shown = answered(ADDRESS, "outlook.office365.com", "smtp.office365.com", CLIENT_ID, "")
    assert ("The DNS did not say" in shown, settings.outbox.oauth.client) == (True, CLIENT_ID)
    assert settings.inbox.oauth == settings.outbox.oauth


def test_given_an_address_init_looks_nothing_up(fresh, nameserver):
    fresh.pbem("init", "--address", ADDRESS)
    assert nameserver.asked == []
