"""The ways of saying no. A refusal changes nothing, and its text is fit to show a player."""


class Refusal(Exception):
    """Something that a player asked for and cannot have."""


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

    def __init__(self, words: str, beaten_by: int | None = None) -> None:
        super().__init__(words)
        self.beaten_by = beaten_by
