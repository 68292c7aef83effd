"""Players: their accounts, names, addresses, preferences and ratings."""
