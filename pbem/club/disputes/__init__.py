"""Let the operator put right a result or a withdrawal from an event, and retire a player who has left."""
