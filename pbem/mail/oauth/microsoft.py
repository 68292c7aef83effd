"""Sign in at Microsoft, usually with a code that the operator types in on any other device."""

import time
from typing import Any
from urllib.parse import parse_qsl

import msal

from pbem.errors import PbemError
from pbem.mail.oauth.tokens import PASTE_ADVICE, TIMEOUT, SignInNeeded, Terminal, Tokens, Way, first_line
from pbem.settings import OAuthApp

# msal adds offline_access, which brings the refresh token.
_SCOPES = ["https://outlook.office.com/IMAP.AccessAsUser.All", "https://outlook.office.com/SMTP.Send"]
_PASSING_ERRORS = ("temporarily_unavailable", "server_error")


def sign_in(app: OAuthApp, user: str, way: Way, terminal: Terminal) -> Tokens:
    client = _client(app, "")
    if way == "browser":
        result = client.acquire_token_interactive(_SCOPES, login_hint=user)
    else:
        result = (_by_pasting if way == "paste" else _by_device_code)(client, user, terminal)
    if "access_token" not in result:
        advice = "try again, with --paste if your organisation blocks device codes"
        advice = advice if way == "usual" else "run pbem login again"
        raise PbemError(f"Microsoft did not sign {user} in ({_complaint(result)}); {advice}.")
    return _tokens_of(client, result)


def renew(app: OAuthApp, renewal: str) -> Tokens:
    client = _client(app, renewal)
    account = next(iter(client.get_accounts()), None)
    try:
        result = client.acquire_token_silent_with_error(_SCOPES, account, force_refresh=True)
    except (msal.exceptions.MsalError, ValueError) as error:  # The answer was an error page.
        raise ConnectionError(error) from None
    if not result:
        raise SignInNeeded("it was for another application or authority")
    if "access_token" not in result:
        raise (ConnectionError if result.get("error") in _PASSING_ERRORS else SignInNeeded)(
            _complaint(result)
        )
    return _tokens_of(client, result)


def _client(app: OAuthApp, renewal: str) -> Any:
    if not app.client:
        raise PbemError("Microsoft needs an application of your own; set microsoft_client_id to its id.")
    cache = msal.SerializableTokenCache()
    cache.deserialize(renewal)
    try:
        return msal.PublicClientApplication(
            app.client, authority=app.authority, token_cache=cache, instance_discovery=False, timeout=TIMEOUT
        )
    except ValueError:
        raise PbemError(f"{app.authority} is no authority; check the setting microsoft_authority.") from None


def _by_device_code(client: Any, user: str, terminal: Terminal) -> Any:
    flow = client.initiate_device_flow(_SCOPES)
    if "user_code" not in flow:
        return flow
    terminal.show(
        f"Open {flow['verification_uri']} in a browser on any machine, enter the code {flow['user_code']},\n"
        f"and sign in as {user}. This command waits for that."
    )
    return client.acquire_token_by_device_flow(flow)


def _by_pasting(client: Any, user: str, terminal: Terminal) -> Any:
    flow = client.initiate_auth_code_flow(_SCOPES, redirect_uri="http://localhost:1", login_hint=user)
    terminal.show(PASTE_ADVICE.format(user=user, link=flow["auth_uri"]))
    answer = dict(parse_qsl(terminal.read_pasted().partition("?")[2].partition("#")[0]))
    try:
        return client.acquire_token_by_auth_code_flow(flow, answer)
    except ValueError:
        return {"error": "that address does not answer this link"}


def _complaint(result: Any) -> str:
    return first_line(result.get("error_description") or result.get("error"))


def _tokens_of(client: Any, result: Any) -> Tokens:
    return Tokens(
        access_token=result["access_token"],
        expires_at=time.time() + int(result["expires_in"]),
        renewal=client.token_cache.serialize(),
    )
