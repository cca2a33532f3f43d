"""The ways of saying no. A refusal changes nothing, and its text is fit to show a player."""


class Refusal(Exception):
    """Something that a player asked for and cannot have.

    `cause` is an English sentence with a named place for each of the `facts`.
    """

    def __init__(self, *args: object, **facts: object) -> None:
        super().__init__(*args)
        self.cause = args[0] if args and isinstance(args[0], str) else super().__str__()
        self.facts = facts

    def __str__(self) -> str:
        return self.cause.format_map(self.facts) if self.facts else str(self.cause)


class BadInput(Refusal):
    """What was typed cannot be read, or is out of range."""


class Ambiguous(Refusal):
    """What was typed can be read in two ways."""


class NotAllowed(Refusal):
    """Somebody else could do this."""


class NothingToDo(Refusal):
    """It is done already, or there is nothing to do it to."""


class IllegalMove(Refusal):
    """The rules do not allow this now."""


class TooLate(Refusal):
    """It was a fair move when it was offered. `beaten_by` is the seat that got there first."""

    def __init__(self, words: str, beaten_by: int | None = None, **facts: object) -> None:
        super().__init__(words, **facts)
        self.beaten_by = beaten_by
