"""What the operator can put right: a result, a withdrawal from an event, and a player who has left."""
