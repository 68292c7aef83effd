"""Run the board pages on waitress, with every token kept out of the log."""

import logging
import signal
import socket
import sys
from collections.abc import Callable

from flask import Flask
from waitress.server import create_server

from pbem import codes
from pbem.errors import PbemError
from pbem.settings import Settings
from pbem.web.app import LARGEST_BODY, create_app
from pbem.web.site import open_site


class MaskingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return codes.masked(super().format(record))


def serve_club(settings: Settings, host: str, port: int, announce: Callable[[str], None]) -> None:
    with open_site(settings) as site:
        serve(create_app(site), host, port, announce)


def serve(app: Flask, host: str, port: int, announce: Callable[[str], None]) -> None:
    """Serve until SIGINT or SIGTERM. `announce` is given the server's address once it listens."""
    handler = logging.StreamHandler()
    handler.setFormatter(MaskingFormatter())
    logging.basicConfig(handlers=[handler], level=logging.ERROR)
    is_ipv6 = ":" in host
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if is_ipv6 else socket.AF_INET)
    except OSError as error:
        reason = (error.strerror or "").partition(" (")[0]
        raise PbemError(f"Cannot listen on {host}, port {port}: {reason}.") from None
    with listener:
        server = create_server(
            app,
            sockets=[listener],
            ident="pbem",
            max_request_body_size=LARGEST_BODY,
            max_request_header_size=16 * 1024,
            channel_timeout=30,
        )
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # waitress then finishes the requests in hand.
        announce(f"http://{f'[{host}]' if is_ipv6 else host}:{listener.getsockname()[1]}")
        server.run()
