"""Define the base of every failure that is told to a person as one sentence."""

from pbem.wording import Value, Wording, worded


class PbemError(Exception):
    """An expected failure. Its message says what is wrong and what to do.

    A message that a player may read has placeholders like %(name)s, so that it can be translated.
    It can also be given whole, as a `Wording`.
    """

    def __init__(self, *args: object, **values: Value) -> None:
        if args and isinstance(whole := args[0], Wording):
            args, values = (whole.message,), dict(whole.values)
        super().__init__(*args)
        self.message, self.values = super().__str__(), values

    @property
    def wording(self) -> Wording:
        return worded(self.message, **self.values) if self.values else Wording(str(self))

    def __str__(self) -> str:
        return self.message % self.values if self.values else self.message
