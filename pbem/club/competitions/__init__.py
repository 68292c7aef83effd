"""Round robins, Swiss tournaments and ladders. `pairing` and `scoring` are pure, and know no storage."""
