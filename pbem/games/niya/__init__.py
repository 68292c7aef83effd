"""This package implements Niya, by Bruno Cathala, which is also sold as Okiya."""

from pbem.games.niya.rules import Niya

__all__ = ["Niya"]
