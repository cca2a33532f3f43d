"""From the result to the desk. These are our rulings, and none of them changes who is exempt."""

from typing import Literal

from msgspec import Struct

from games.refusal import NotAllowed, NothingToDo

LATE_CUP_TIME = 180
NUDGE_AFTER = 600
# After this, nobody is still waiting for the tea.
GONE_COLD = 4 * 3600

Kind = Literal["cup", "thanks", "nudge", "offer"]


class Gesture(Struct):
    kind: Kind
    player: str
    made_at: float
    drink: str | None = None


class Trip(Struct):
    loser: str | None
    maker: str | None
    players: list[str]
    began_at: float
    ready_at: float | None
    gestures: list[Gesture]

    def who(self, kind: Kind) -> list[str]:
        return [each.player for each in self.gestures if each.kind == kind]

    def drinkers(self) -> list[str]:
        """Everyone whom the maker is bringing a cup."""
        return [each for each in (*self.players, *self.who("cup")) if each != self.maker]

    def is_under_way(self, now: float) -> bool:
        return bool(self.maker) and self.ready_at is None and now < self.began_at + GONE_COLD

    def takes_cups(self, now: float) -> bool:
        return self.is_under_way(now) and now < self.began_at + LATE_CUP_TIME

    def is_overdue(self, now: float) -> bool:
        waiting = self.is_under_way(now) and not self.who("nudge")
        return waiting and now >= self.began_at + NUDGE_AFTER

    def finish(self, player: str, now: float) -> None:
        if player != self.maker:
            raise NotAllowed("That's the maker's button.")
        self._must_be_under_way(now)
        self.ready_at = now

    def add_cup(self, player: str, now: float, *, had_one_today: bool) -> Gesture:
        if player == self.maker or player in self.drinkers():
            raise NothingToDo("Your cup is in the order already.")
        if not self.takes_cups(now):
            raise NothingToDo("Too late for that pot. `/tea draw` raises a new round.")
        if had_one_today:
            raise NotAllowed("You've had today's late cup. `/tea draw` raises a new round.")
        return Gesture("cup", player, now)

    def thank(self, player: str, now: float) -> Gesture:
        self._must_drink(player)
        if self.ready_at is None:
            raise NothingToDo("The tea isn't ready yet.")
        if player in self.who("thanks"):
            raise NothingToDo("You've said thanks already.")
        return Gesture("thanks", player, now)

    def nudge(self, player: str, now: float) -> Gesture:
        self._must_drink(player)
        self._must_be_under_way(now)
        if not self.is_overdue(now):
            raise NothingToDo("It's one nudge a round, and only after ten minutes.")
        return Gesture("nudge", player, now)

    def offer(self, player: str, now: float) -> Gesture:
        self._must_be_under_way(now)
        if player not in self.players or player == self.loser:
            raise NotAllowed("Only another of that round's players can offer to make it.")
        if self.maker != self.loser:
            raise NothingToDo("Someone has taken it on already.")
        if player in self.who("offer"):
            raise NothingToDo("You've offered already.")
        return Gesture("offer", player, now)

    def answer(self, player: str, offerer: str, now: float, *, agreed: bool) -> None:
        if player != self.loser:
            raise NotAllowed("That's for the loser to say.")
        self._must_be_under_way(now)
        if self.maker != self.loser or offerer not in self.who("offer"):
            raise NothingToDo("Someone has taken it on already.")
        if agreed:
            self.maker = offerer

    def _must_drink(self, player: str) -> None:
        if player not in self.drinkers():
            raise NotAllowed("That button is for those who are waiting for a cup.")

    def _must_be_under_way(self, now: float) -> None:
        if self.ready_at is not None:
            raise NothingToDo("The tea is ready already.")
        if now > self.began_at + GONE_COLD:
            raise NothingToDo("That pot went cold long ago.")
