"""Read and check a server's settings."""

from pbem.settings.loading import (
    FILE_NAME,
    KEYS,
    decode_file,
    load_settings,
    make_settings,
    overrides,
    read_settings_file,
    unknown_overrides,
)
from pbem.settings.model import Settings
from pbem.settings.places import Maildir, OAuthApp, PostgresUrl, Sendmail, Server

__all__ = [
    "FILE_NAME",
    "KEYS",
    "Maildir",
    "OAuthApp",
    "PostgresUrl",
    "Sendmail",
    "Server",
    "Settings",
    "decode_file",
    "load_settings",
    "make_settings",
    "overrides",
    "read_settings_file",
    "unknown_overrides",
]
