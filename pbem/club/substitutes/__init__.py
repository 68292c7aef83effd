"""Let the seats of running games change hands."""
