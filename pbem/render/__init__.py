"""Turn a notice into text, HTML and pictures. This package sees views, never a game's state or the store."""
