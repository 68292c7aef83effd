"""Stored games, from the lobby to the result."""
