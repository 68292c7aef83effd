"""The club keeps players, games, tickets and clocks. Mail and the command line both go through it."""
