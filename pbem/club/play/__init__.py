"""Keep the stored games, from the lobby to the result."""
