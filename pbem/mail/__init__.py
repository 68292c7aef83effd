"""Reads, writes and transports mail. This package knows no game and no template."""
