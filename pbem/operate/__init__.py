"""Set up, check, upgrade and restore a server, and run the demo and simulations."""
