"""Read, write and transport mail. This package knows no game and no template."""
