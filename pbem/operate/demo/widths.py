"""Check that the demo's mails fit a mail client's window."""

from collections.abc import Sequence

from pbem.errors import PbemError
from pbem.operate.demo import DemoMail
from pbem.operate.demo.clients import body_of
from pbem.render.text import columns

_MOST_COLUMNS = 78
_SHOWN = 40


def check_widths(mails: Sequence[DemoMail]) -> None:
    """Raise `PbemError` for the first line of a text part that a client would break."""
    for number, mail in enumerate(mails, 1):
        lines = [] if mail.typed else body_of(mail.message, "plain").splitlines()
        for at, line in enumerate(lines, 1):
            if (width := columns(line)) > _MOST_COLUMNS:
                raise PbemError(
                    f"The board or other text is too wide: line {at} of mail {number:03} has {width} "
                    f"columns, and at most {_MOST_COLUMNS} fit. It begins {line.strip()[:_SHOWN]!r}."
                )
