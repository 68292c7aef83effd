"""The commands that look after players, games, events and their mail."""
