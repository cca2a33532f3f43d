"""Counting a vote. Every kind of vote is a list of voters and a number of ayes needed."""

from typing import Literal

from msgspec import Struct

from games.refusal import NotAllowed, NothingToDo

# In working days.
VOTE_DAYS, REMIND_AFTER_DAYS = 2, 1
# Money that has changed hands must not be forgotten over a weekend.
RECEIPT_TIME = 14 * 86400

Threshold = Literal["everyone", "majority", "forfeit", "seconded", "anyone"]


class Ballot(Struct):
    player: str
    aye: bool | None = None


def ayes_needed(threshold: Threshold, voters: int) -> int:
    majority = voters // 2 + 1
    needed = {"everyone": voters, "majority": majority, "anyone": 1}
    # The others are a majority of at least two, so that nobody passes one alone.
    return max(needed.get(threshold, max(majority, 2)), 1)


class Count(Struct):
    needed: int
    ballots: list[Ballot]

    def who(self, aye: bool | None) -> list[str]:
        return [ballot.player for ballot in self.ballots if ballot.aye is aye]

    def ballot(self, player: str) -> Ballot:
        for ballot in self.ballots:
            if ballot.player == player:
                return ballot
        raise NotAllowed("You have no vote in this one: its voters were fixed when it opened.")

    def cast(self, player: str, aye: bool | None) -> Ballot:
        """A voter can change their mind, or with None take their vote back, until it ends."""
        ballot = self.ballot(player)
        if self.result() is not None:
            raise NothingToDo("That vote has ended.")
        if ballot.aye is aye:
            raise NothingToDo("You've voted that way already.")
        ballot.aye = aye
        return ballot

    def result(self) -> bool | None:
        """Whether it passes, as soon as that is certain."""
        if len(self.who(True)) >= self.needed:
            return True
        return False if len(self.ballots) - len(self.who(False)) < self.needed else None
