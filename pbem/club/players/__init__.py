"""Keep the players: their accounts, names, addresses, preferences and ratings."""
