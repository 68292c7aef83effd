"""Marking the sentences that Python code hands to the templates, so that gettext can extract them."""


def N_(message: str) -> str:
    """Return the message as it is. It is translated later, when its reader is known."""
    return message
