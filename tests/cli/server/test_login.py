"""`pbem login` and the renewal of its tokens, against a mock authority."""

import http.client
import re
import sys
import threading
import webbrowser
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from pbem.errors import PbemError
from pbem.mail.oauth.tokens import Terminal, access_token, sign_in
from pbem.settings import load_settings
from tests.cli.server.terminal import converse
from tests.support.commands import findings
from tests.support.mails import letter
from tests.support.servers import AUTHORITY, free_port
from tests.support.servers.authority import CLIENT_ID, Authority

USER = "games@example.org"


@pytest.fixture
def authority(host, tmp_path, monkeypatch):
    AUTHORITY.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "ca.pem"))
    with Authority(USER, lambda user: f"token {len(mock.grants)}").running() as mock:
        (host.home / "client.json").write_text(mock.google_client())
        host.set(
            google_client_file="client.json", microsoft_client_id=CLIENT_ID, microsoft_authority=mock.url
        )
        yield mock


@pytest.fixture(params=["google", "microsoft"])
def app(request, host, authority):
    host.set(inbox=f"imap://{USER}@127.0.0.1:{free_port()}", inbox_auth=request.param)
    return load_settings(host.home, host.environment).inbox.oauth


def link_in(shown):
    return re.search(r"https://\S+", shown)[0]


def sign_in_by(way, app, authority, edit=str):
    shown = []
    sign_in(app, USER, way, Terminal(shown.append, lambda: edit(authority.consent(link_in(shown[-1])))))


@pytest.mark.parametrize("way", ["usual", "paste"])
def test_a_token_is_private_and_is_kept_until_it_expires(app, authority, way):
    sign_in_by(way, app, authority, lambda address: address.removeprefix("http://"))
    assert (access_token(app, USER), access_token(app, USER)) == ("token 1", "token 1")
    assert [path.stat().st_mode & 0o077 for path in (app.tokens, *app.tokens.iterdir())] == [0, 0]
    outlook = {f"https://outlook.office.com/{each}" for each in ("IMAP.AccessAsUser.All", "SMTP.Send")}
    wanted = {"google": {"https://mail.google.com/"}, "microsoft": {*outlook, "offline_access"}}
    assert authority.scopes >= wanted[app.vendor]


def test_a_browser_on_this_machine_hands_the_code_over_itself(app, authority, monkeypatch):
    def follow(address):
        connection = http.client.HTTPConnection("127.0.0.1", urlsplit(address).port, timeout=30)
        if app.vendor == "google":
            connection.request("GET", f"/?{urlsplit(address).query}")
        else:  # msal asks for the answer as a form.
            form = {"Content-Type": "application/x-www-form-urlencoded"}
            connection.request("POST", "/", urlsplit(address).query, form)
        connection.getresponse().read()
        connection.close()

    def browse(link, *arguments, **named):
        threading.Thread(target=follow, args=[authority.consent(link)]).start()
        return True

    monkeypatch.setattr(webbrowser, "open", browse)
    monkeypatch.setattr(webbrowser, "get", lambda name=None: SimpleNamespace(open=browse))
    sign_in_by("browser", app, authority)
    assert access_token(app, USER) == "token 1"


def test_workers_renew_one_at_a_time_and_keep_each_replaced_refresh_token(app, authority):
    authority.lifetime = 60
    sign_in_by("usual", app, authority)
    with ThreadPoolExecutor() as pool:
        tokens = pool.map(lambda _: access_token(app, USER), range(3))
    assert sorted(tokens) == ["token 2", "token 3", "token 4"]


def test_a_missing_or_dead_token_says_what_to_run_but_an_outage_does_not(host, app, authority):
    assert "is not signed in" in host.fails("run")
    authority.lifetime = 60
    sign_in_by("usual", app, authority)
    authority.failure = 503, {"error": "temporarily_unavailable"}
    with pytest.raises(PbemError, match=f"Cannot reach {app.title}'s sign-in service"):
        access_token(app, USER)
    authority.failure, authority.refresh_tokens = None, set()
    assert re.search(r"ended the sign-in .*It is revoked\); run pbem login", findings(host)["inbox"][1])


@pytest.mark.parametrize("pasted", ["", "hello", "http://localhost:1/?code=x&state=another"])
def test_a_wrong_paste_keeps_the_sign_in_that_there_was(app, authority, pasted):
    sign_in_by("usual", app, authority)
    with pytest.raises(PbemError, match="run pbem login again"):
        sign_in_by("paste", app, authority, lambda _: pasted)
    assert access_token(app, USER) == "token 1"


def test_login_says_what_is_missing(host, app, monkeypatch):
    host.set(google_client_file="", microsoft_client_id="")
    assert re.search("set (google_client_file|microsoft_client_id)", host.fails("login"))
    monkeypatch.delitem(sys.modules, f"pbem.mail.oauth.{app.vendor}")
    for name in ("msal", "google_auth_oauthlib.flow"):
        monkeypatch.setitem(sys.modules, name, None)
    assert "pip install '.[oauth]'" in host.fails("login")
    host.set(inbox_auth="password")
    assert "set inbox_auth and outbox_auth" in host.fails("login")


@pytest.mark.slow
def test_a_tick_imports_no_library_for_oauth_or_the_dns(host):
    host.niya("Ann", "Ben")
    shown = host.spawn("run", program=("-X", "importtime", "-m", "pbem")).communicate()[0].decode()
    imported = set(re.findall(r"\| +(\w+)", shown))
    assert ("jinja2" in imported, imported & {"msal", "google", "requests", "dns", "checkdmarc"}) == (
        True,
        set(),
    )


def test_after_a_login_on_a_terminal_mail_comes_and_goes_by_xoauth2(
    host, app, authority, dovecot, user, smtp
):
    authority.user, authority.mint, authority.lifetime, smtp.port = (
        user,
        dovecot.token,
        60,
        dovecot.relay_port,
    )
    host.set(outbox=f"smtp://{user}@127.0.0.1:{dovecot.submission_port}", outbox_auth=app.vendor)
    host.set(inbox=f"imap://{user}@127.0.0.1:{dovecot.port}", inbox_password="")
    dovecot.append(user, letter("help"))
    with smtp.running():
        pasted = [lambda shown: authority.consent(link_in(shown))] if app.vendor == "google" else []
        shown = converse(host, ["login"], *pasted)
        host.tick()
    assert (shown.count(f"takes the login of {user}"), "WXYZ1234" in shown) == (2, not pasted)
    assert "How to play" in smtp.take().to("Ann").subject
    assert set(authority.grants[1:]) == {"refresh_token"}
    authority.user = "another@example.org"
    assert "run pbem login as that user" in findings(host)["inbox"][1]
