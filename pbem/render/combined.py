"""Render a mail of several games. Each part is rendered like a mail's body, and set into one frame."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from pbem.notices import Notice, Timing
from pbem.render.mails import Rendered, render_mail


def render_combined(
    notice: Notice,
    server_address: str,
    timings: Mapping[int, Timing],
    now: datetime,
    page_urls: Mapping[int, str],
) -> Rendered:
    parts = [
        render_mail(
            part,
            server_address,
            timings.get(part.game or 0, Timing()),
            now,
            is_part=True,
            page_urls=page_urls,
        )
        for part in notice.parts
    ]
    return replace(
        render_mail(notice, server_address, Timing(), now, parts=parts),
        pictures={name: png for part in parts for name, png in part.pictures.items()},
        attachments={name: text for part in parts for name, text in part.attachments.items()},
    )


def size_of_part(part: Notice, server_address: str, now: datetime) -> int:
    """Return how many bytes the part adds to the body that its reader is shown."""
    rendered = render_mail(part, server_address, Timing(), now, is_part=True)
    return len((rendered.html or rendered.text).encode())
