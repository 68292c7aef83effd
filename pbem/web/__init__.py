"""The board pages, on which a player taps a move. Only `pbem serve` and `pbem demo --play` import this."""
