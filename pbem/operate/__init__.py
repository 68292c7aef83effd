"""Making a home, the demo and simulation."""
