"""The way in: collect each message, store it, and act on it."""
