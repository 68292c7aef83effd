"""Define the commands that look after players, games, events and their mail."""
