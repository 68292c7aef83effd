"""Translate orders between English and a player's language, by the tables in `languages/`."""
