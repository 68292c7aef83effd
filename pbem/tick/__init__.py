"""Run the server's jobs, in one tick or as a daemon that repeats it."""
