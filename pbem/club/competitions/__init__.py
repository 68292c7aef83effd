"""Run round robins, Swiss tournaments and ladders. `pairing` and `scoring` know no storage."""
