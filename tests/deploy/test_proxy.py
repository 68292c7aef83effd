"""deploy/Caddyfile in the real Caddy, on loopback and with a certificate of our own."""

import http.client
import socket
import ssl
import subprocess
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tests.support.servers import AUTHORITY, CERTIFICATE, free_port, program, wait_until

pytestmark = pytest.mark.servers

TOKEN = "kumquat7persimmon"


class Upstream(BaseHTTPRequestHandler):
    """Answer with the path and the size of the body, or fail in the way that the path names."""

    def do_POST(self):
        size = int(self.headers["Content-Length"])
        if len(self.rfile.read(size)) < size or self.path.endswith("hang-up"):
            return
        answer = f"{self.path} {size}".encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(answer) + self.path.endswith("cut-short")))
        self.end_headers()
        self.wfile.write(answer)


@pytest.fixture
def upstream():
    with ThreadingHTTPServer(("127.0.0.1", 0), Upstream) as server:
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


@pytest.fixture
def post(upstream, tmp_path):
    """Run Caddy, which logs to `log` in the test's folder. Provide a function that posts through it."""
    caddy, port, pem = program("caddy", "caddy"), free_port(), tmp_path / "own.pem"
    CERTIFICATE.private_key_and_cert_chain_pem.write_to_path(pem)
    text = (Path(__file__).parents[2] / "deploy/Caddyfile").read_text()
    # These lines keep Caddy from asking any authority for a certificate, and from listening elsewhere.
    text = text.replace("\n{\n", "\n{\nadmin off\nauto_https off\nocsp_stapling off\n", 1)
    text = text.replace("\treverse_proxy", f"bind 127.0.0.1\ntls {pem} {pem}\nreverse_proxy")
    assert ("auto_https off" in text, "bind 127.0.0.1" in text) == (True, True)
    (tmp_path / "Caddyfile").write_text(text)
    environment = {
        "HOME": str(tmp_path),
        "WEB_DOMAIN": f"https://127.0.0.1:{port}",
        "WEB_UPSTREAM": f"127.0.0.1:{upstream.server_port}",
    }
    trust = ssl.create_default_context()
    AUTHORITY.configure_trust(trust)

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    def send(path, size=10, **headers):
        with closing(http.client.HTTPSConnection("127.0.0.1", port, context=trust, timeout=20)) as client:
            client.request("POST", path, b"x" * size, {"Referer": f"https://127.0.0.1/s/{TOKEN}", **headers})
            response = client.getresponse()
            return response.status, response.read().decode()

    with (
        (tmp_path / "log").open("w") as log,
        subprocess.Popen([caddy, "run"], cwd=tmp_path, env=environment, stdout=log, stderr=log) as process,
    ):
        try:
            wait_until(is_listening, 20)
            yield send
        finally:
            process.terminate()


def test_the_proxy_limits_requests_and_logs_no_token_whatever_fails(post, upstream, tmp_path):
    assert post(f"/s/{TOKEN}", 60_000) == (200, f"/s/{TOKEN} 60000")
    assert post(f"/s/{TOKEN}", 70_000)[0] in (413, 502)  # Caddy 2.6 blames the upstream.
    assert post(f"/s/{TOKEN}", Cookie="x" * 30_000)[0] == 431
    assert post(f"/s/{TOKEN}/hang-up")[0] == 502
    with pytest.raises(http.client.HTTPException):
        post(f"/s/{TOKEN}/cut-short")
    upstream.shutdown()
    upstream.server_close()
    assert post(f"/s/{TOKEN}?step=a1")[0] == 502
    wait_until(lambda: "connection refused" in (tmp_path / "log").read_text(), 10)
    assert TOKEN not in (tmp_path / "log").read_text()
