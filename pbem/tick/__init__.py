"""The tick, which runs the server's jobs, and the daemon that repeats it."""
