"""The base of every failure that is told to a person as one sentence."""


class PbemError(Exception):
    """An expected failure. Its message says what is wrong and what to do.

    A message that a player may read has placeholders like %(name)s, so that it can be translated.
    """

    def __init__(self, *args: object, **values: str) -> None:
        super().__init__(*args)
        self.message, self.values = super().__str__(), values

    def __str__(self) -> str:
        return self.message % self.values if self.values else self.message
