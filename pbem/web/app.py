"""Make the Flask application, with the headers, limits and error pages that hold for every address."""

from flask import Flask, Response, current_app, g, request
from flask.typing import ResponseReturnValue
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import HTTPException

from pbem.errors import PbemError
from pbem.i18n import languages, speaking
from pbem.language_names import language_tag
from pbem.resources import resource_folder
from pbem.web.page import render_template
from pbem.web.routes import seats
from pbem.web.site import Site, log
from pbem.worker import trace_of

LARGEST_BODY = 32 * 1024
POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; "
    "frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex, nofollow",
    "X-Content-Type-Options": "nosniff",
}


def create_app(site: Site) -> Flask:
    app = Flask(__name__, static_folder=resource_folder("templates") / "web" / "static")
    app.config.update(
        SITE=site,
        DEMO_MAILS=None,
        LIMITER=FixedWindowRateLimiter(MemoryStorage()),
        RATE_LIMIT=RateLimitItemPerMinute(300),
        MAX_CONTENT_LENGTH=LARGEST_BODY,
        SEND_FILE_MAX_AGE_DEFAULT=600,
    )
    app.register_blueprint(seats)
    app.after_request(_add_headers)
    app.register_error_handler(Exception, _error_page)
    return app


def _add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    if response.mimetype == "text/html":
        response.headers["Content-Language"] = language_tag(_language())
    return response


def _error_page(error: Exception) -> ResponseReturnValue:
    """Answer any failure with a page that repeats nothing of the request. Flask would log the address."""
    if isinstance(error, HTTPException):
        status = error.code or 500
    else:
        status = 503 if isinstance(error, PbemError) else 500
        log.error("A %s failed: %s", request.method, error if status == 503 else trace_of(error))
    with speaking(_language()):
        page = render_template("error.html", status=status)
    return page, status, {"Retry-After": "60"} if status == 429 else {}


def _language() -> str:
    """Return the seat's language. Where no seat is known, return the browser's, or else the club's."""
    default = current_app.config["SITE"].worker.settings.default_language
    return str(g.get("language") or request.accept_languages.best_match([default, *languages()], default))
