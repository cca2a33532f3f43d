"""An open round: who is in, and which face-down card each has picked."""

import re
from random import Random

from msgspec import Struct

from games.refusal import BadInput, IllegalMove, NotAllowed, NothingToDo

DEFAULT_WINDOW = 120
SHORTEST_WAIT = 30
LONGEST_WAIT = 900


class Entrant(Struct):
    player: str
    joined: int
    position: int | None = None
    drink: str | None = None
    agreed: bool = False
    volunteered: int | None = None
    forfeit: int | None = None
    # Set when the round is played.
    dealt: bool = False
    protected: bool = False
    chance: float = 0.0


def order_for(choice: str | None, usual: str | None) -> str | None:
    """Settles an order. Choosing "tea" when your usual is "tea, no milk" means the usual."""
    if choice not in (None, "tea", "coffee"):
        return choice
    kind = re.search(r"\b(tea|coffee)s?\b", (usual or "").casefold())
    return usual if choice is None or (kind and kind[1] == choice) else choice.capitalize()


class Fan(Struct):
    size: int
    entrants: list[Entrant]

    def find(self, player: str) -> Entrant | None:
        return next((each for each in self.entrants if each.player == player), None)

    def entrant(self, player: str) -> Entrant:
        if (found := self.find(player)) is None:
            raise NothingToDo("You're not in this round. Pick a card first.")
        return found

    def free(self) -> list[int]:
        taken = {each.position for each in self.entrants}
        return [position for position in range(1, self.size + 1) if position not in taken]

    def pick(self, position: int | None, rng: Random) -> int:
        if position is not None and not 1 <= position <= self.size:
            raise BadInput("The fan has {n} cards: pick a position from 1 to {n}.", n=self.size)
        if not (free := self.free()):
            raise IllegalMove("The fan has no card left. You'll have to catch the next round.")
        if position is None:
            return rng.choice(free)
        if position not in free:
            nearest = min(free, key=lambda each: abs(each - position))
            raise IllegalMove(
                "Card {taken} is taken. The nearest free one is {free}.",
                taken=position,
                free=nearest,
            )
        return position

    def join(self, player: str, position: int | None, forfeit: int | None = None) -> Entrant:
        if self.find(player):
            raise NothingToDo("You're in this round already.")
        joined = self.entrants[-1].joined + 1 if self.entrants else 1
        self.entrants.append(Entrant(player, joined, position, forfeit=forfeit))
        return self.entrants[-1]

    def check_may_leave(self, player: str, open_for: float = 0) -> None:
        if (entrant := self.find(player)) is None:
            raise NothingToDo("You're not in this round, so there is nothing to leave.")
        if entrant.forfeit is not None:
            raise NotAllowed("You owe a round as a forfeit, so you can't leave this one.")
        # Or volunteering and leaving could keep a round open for ever.
        if entrant is self.maker() and open_for >= LONGEST_WAIT:
            raise NotAllowed("You volunteered, and the round has been open too long to back out.")

    def volunteer(self, player: str) -> Entrant:
        entrant = self.entrant(player)
        if entrant.volunteered is not None:
            raise NothingToDo("You've volunteered already.")
        entrant.volunteered = 1 + max(each.volunteered or 0 for each in self.entrants)
        return entrant

    def maker(self) -> Entrant | None:
        """Finds who makes it with no card turned: the oldest forfeit, or the first volunteer."""
        if owing := [each for each in self.entrants if each.forfeit is not None]:
            return min(owing, key=lambda each: each.forfeit or 0)
        willing = [each for each in self.entrants if each.volunteered is not None]
        return min(willing, key=lambda each: each.volunteered or 0, default=None)
