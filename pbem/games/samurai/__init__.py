"""This package implements Samurai, by Reiner Knizia."""

from pbem.games.samurai.rules import Samurai

__all__ = ["Samurai"]
