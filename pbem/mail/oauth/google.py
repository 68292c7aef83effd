"""Sign in at Google, which allows Gmail no device code, so the browser is sent back to localhost."""

import json
from datetime import UTC
from functools import partial
from pathlib import Path
from typing import Any

from google.auth.exceptions import RefreshError, TransportError
from google.auth.transport.requests import Request
from google.oauth2.credentials import Credentials
from google_auth_oauthlib.flow import InstalledAppFlow
from oauthlib.oauth2 import OAuth2Error

from pbem.errors import PbemError
from pbem.mail.oauth.tokens import PASTE_ADVICE, TIMEOUT, SignInNeeded, Terminal, Tokens, Way, first_line
from pbem.settings import OAuthApp

_SCOPES = ["https://mail.google.com/"]
_RENEWED_WITH = ("refresh_token", "token_uri", "client_id", "client_secret")


def sign_in(app: OAuthApp, user: str, way: Way, terminal: Terminal) -> Tokens:
    flow = _flow(app)
    request = {"login_hint": user, "prompt": "consent"}  # Only a fresh consent brings a refresh token.
    try:
        if way == "browser":
            flow.run_local_server(port=0, **request)
        else:
            flow.redirect_uri = "http://localhost:1/"  # Nothing listens there, so the code stays in the bar.
            terminal.show(PASTE_ADVICE.format(user=user, link=flow.authorization_url(**request)[0]))
            # oauthlib insists on https even here, and a browser may leave the scheme out.
            answer = f"https://localhost/?{terminal.read_pasted().partition('?')[2]}"
            flow.fetch_token(authorization_response=answer, timeout=TIMEOUT)
    except (OAuth2Error, Warning) as error:  # oauthlib raises a Warning if access to Gmail was not granted.
        raise PbemError(
            f"Google did not sign {user} in ({first_line(error)}); run pbem login again."
        ) from None
    return _tokens_of(flow.credentials)


def renew(app: OAuthApp, renewal: str) -> Tokens:
    credentials: Any = Credentials(None, **json.loads(renewal))  # type: ignore[no-untyped-call]
    try:
        credentials.refresh(partial(Request(), timeout=TIMEOUT))
    except TransportError as error:
        raise ConnectionError(error) from None
    except RefreshError as error:
        raise (ConnectionError if error.retryable else SignInNeeded)(first_line(error.args[0])) from None
    return _tokens_of(credentials)


def _flow(app: OAuthApp) -> Any:
    advice = (
        'set google_client_file to the JSON file that Google gives for a client of the type "Desktop app"'
    )
    if not app.client:
        raise PbemError(f"Google needs an OAuth2 client of your own; {advice}.")
    try:
        client = json.loads(Path(app.client).read_bytes())["installed"]
        return InstalledAppFlow.from_client_config({"installed": client}, _SCOPES)
    except (OSError, ValueError, KeyError, TypeError):
        raise PbemError(f"Cannot read a client from {app.client}; {advice}.") from None


def _tokens_of(credentials: Any) -> Tokens:
    return Tokens(
        access_token=credentials.token,
        expires_at=credentials.expiry.replace(tzinfo=UTC).timestamp(),
        renewal=json.dumps({key: getattr(credentials, key) for key in _RENEWED_WITH}),
    )
