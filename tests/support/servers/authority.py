"""An OAuth2 authority on loopback, with the endpoints of Google and of Microsoft."""

import base64
import hashlib
import json
import secrets
import ssl
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.support.servers import CERTIFICATE

CLIENT_ID = "00001111-aaaa-2222-bbbb-3333cccc4444"


class Authority:
    """It signs `user` in, with access tokens from `mint`. Each refresh token works only once."""

    def __init__(self, user, mint):
        self.user, self.mint = user, mint
        self.codes, self.refresh_tokens, self.grants, self.scopes = {}, set(), [], set()
        self.lifetime, self.failure = 3600, None

    def google_client(self):
        uris = {"auth_uri": f"{self.url}/authorize", "token_uri": f"{self.url}/token"}
        return json.dumps({"installed": {"client_id": CLIENT_ID, "client_secret": "secret", **uris}})

    def consent(self, link):
        """Return the address to which a browser is sent after the user has followed the link and agreed."""
        asked = dict(parse_qsl(urlsplit(link).query))
        self.scopes.update(asked["scope"].split())
        self.codes[code := secrets.token_hex()] = asked["code_challenge"]
        return f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"

    def answer(self, path, form):
        if path.endswith("openid-configuration"):
            names = {"authorization": "authorize", "token": "token", "device_authorization": "device"}
            return 200, {f"{key}_endpoint": f"{self.url}/{name}" for key, name in names.items()}
        if self.failure:
            return self.failure
        if path.endswith("/device"):
            self.scopes.update(form["scope"].split())
            shown = {"user_code": "WXYZ1234", "verification_uri": f"{self.url}/devicelogin"}
            return 200, shown | {"device_code": "device", "expires_in": 60, "interval": 0}
        self.grants.append(form["grant_type"].rpartition(":")[2])
        if not self._is_granted(form):
            return 400, {"error": "invalid_grant", "error_description": "It is revoked.\r\nTrace ID: 1"}
        self.refresh_tokens = {refresh := secrets.token_hex()}
        return 200, {
            "token_type": "Bearer",
            "access_token": self.mint(self.user),
            "expires_in": self.lifetime,
            "refresh_token": refresh,
            "client_info": _base64(json.dumps({"uid": "user", "utid": "tenant"}).encode()),
        }

    def _is_granted(self, form):
        if form["grant_type"] == "refresh_token":
            time.sleep(0.05)  # Two renewals that are not kept apart will then overlap.
            return form["refresh_token"] in self.refresh_tokens
        if form["grant_type"] == "authorization_code":
            proof = _base64(hashlib.sha256(form["code_verifier"].encode()).digest())
            return self.codes.pop(form["code"], None) == proof
        return form["device_code"] == "device"

    @contextmanager
    def running(self):
        authority = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()))
                status, answer = authority.answer(urlsplit(self.path).path, form)
                self.send_response(status)
                self.send_header("Content-Type", "application/json")
                self.send_header("Content-Length", str(len(body := json.dumps(answer).encode())))
                self.end_headers()
                self.wfile.write(body)

            do_POST = do_GET

            def log_message(self, *arguments):
                """Keep the requests off standard error."""

        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        CERTIFICATE.configure_cert(context)
        with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
            server.socket = context.wrap_socket(server.socket, server_side=True)
            self.url = f"https://127.0.0.1:{server.server_port}/tenant"
            threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
            yield self
            server.shutdown()


def _base64(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()
