"""Turn a notice into the bytes of a mail."""

from typing import NamedTuple

from pbem import codes
from pbem.club.correspondence.announcements import welcome_text
from pbem.club.players import export
from pbem.invisible import without_steering
from pbem.language_names import language_tag
from pbem.mail.outgoing import OutgoingMail, compose
from pbem.mail.threads import references
from pbem.mail.unmarked_quotes import wording
from pbem.notices import Notice, Timing
from pbem.notices.correspondence import PassedOn
from pbem.outbound.claim import DueNotice
from pbem.render.combined import render_combined
from pbem.render.mails import render_mail
from pbem.settings import Settings


class ComposedMail(NamedTuple):
    raw: bytes
    wording: str
    """The mail's words, which are stored so that a reply's copy of them can be recognised."""


def compose_mail(due: DueNotice, settings: Settings) -> ComposedMail:
    """Render the notice's text, HTML and pictures, and compose them into one MIME message."""
    notice = _with_clubs_words(due.notice, settings)
    timing = due.timings.get(notice.game, Timing()) if notice.game else Timing()
    if notice.parts:
        rendered = render_combined(notice, settings.address, due.timings, due.now, due.page_urls)
    else:
        rendered = render_mail(notice, settings.address, timing, due.now, page_urls=due.page_urls)
    ancestors = (notice.in_reply_to or "").split()
    mail = OutgoingMail(
        sender=(without_steering(settings.sender_name), settings.address),
        recipient=(without_steering(notice.name or ""), notice.address),
        subject=without_steering(rendered.subject),
        text=without_steering(rendered.text),
        html=rendered.html and without_steering(rendered.html),
        pictures=rendered.pictures,
        date=due.now,
        message_id=codes.message_id(notice.code, settings.address),
        kind=notice.kind,
        language=language_tag(notice.language),
        attachments={export.FILE_NAME: due.archive} if due.archive else rendered.attachments,
        reply_to=next(
            ((each.name, each.address) for each in notice.items if isinstance(each, PassedOn)), None
        ),
        game=notice.game,
        in_reply_to=ancestors[-1] if ancestors else None,
        references=references(ancestors, notice.game, settings.address),
        unsubscribe_code=notice.unsubscribe_code,
    )
    return ComposedMail(compose(mail), wording(mail.text, mail.html or ""))


def _with_clubs_words(notice: Notice, settings: Settings) -> Notice:
    """Add the club's name, and for a newcomer the operator's welcome."""
    is_newcomer = any(item.item in ("welcome", "signed_up") for item in notice.items)
    return notice.changed(
        club=settings.club,
        welcome=welcome_text(settings) if is_newcomer else "",
        parts=tuple(_with_clubs_words(part, settings) for part in notice.parts),
    )
