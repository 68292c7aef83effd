"""Define the commands that set up, run, check and back up a server."""
