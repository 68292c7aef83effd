"""Collect each incoming message, store it, and act on it."""
