"""Serve the board pages, on which a player taps a move. Only `serve` and `demo --play` import this."""
