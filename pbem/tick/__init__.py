"""The tick and its five stages."""
