"""This package implements Takenoko, by Antoine Bauza."""

from pbem.games.takenoko.rules import Takenoko

__all__ = ["Takenoko"]
