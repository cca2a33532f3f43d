"""House colleagues, who keep a person at the terminal company."""

from collections.abc import Callable

from bot.chat.message import Button, plain
from bot.console.room import Room
from bot.console.shown import Shown

NAMES = ("ann", "bo", "cy")
_DRINKS = ("tea, milk, no sugar", "black coffee", "tea, milk, no sugar")
# The buttons that they press, and after how many seconds. Most are for one of them alone.
_HABITS = {"Pick a card": 1.0, "Sign the whiteboard": 3.0, "Yes": 2.0, "Bought them": 20.0}
_STALEMATE, _A_MOVE = 8.0, 1.0
# A game's name is the same in every language.
_THEIR_GAME = "Queen's Tea Party"


def best_move(shown: Shown) -> Button | None:
    """Finds the move of a card game that a message highlights."""
    buttons = (each for each in shown.controls() if isinstance(each, Button))
    return next((each for each in buttons if each.primary and _is_a_move(each)), None)


def _is_a_move(button: Button) -> bool:
    return button.action.startswith("move:") and not button.action.endswith(":cards")


class Colleagues:
    def __init__(self, room: Room, seat: Callable[[], str]) -> None:
        self._room, self._seat = room, seat
        # With colleagues a game has a timer, and with house players it waits.
        self.join_parties = False
        self._noticed: set[int] = set()
        # Who is about to press something, and on which message.
        self.about_to: set[tuple[str, int]] = set()

    async def move_in(self) -> None:
        for name, drink in zip(NAMES, _DRINKS, strict=True):
            await self._room.type(name, f"drink {drink}")

    def notice(self, shown: Shown) -> None:
        """Call it for each message, and again when one changes."""
        if shown.to in NAMES and best_move(shown):
            self._later(shown.to, _A_MOVE, shown, best_move)
        elif shown.to is None and shown.id not in self._noticed:
            self._noticed.add(shown.id)
            if habit := _habit(shown, join_parties=self.join_parties):
                for place, name in enumerate(NAMES):
                    self._later(name, habit[0] + place, shown, lambda _: habit[1])

    def _later(
        self, name: str, delay: float, shown: Shown, choose: Callable[[Shown], Button | None]
    ) -> None:
        """The button is chosen when the time comes, as a game may have moved on."""
        bot, plan = self._room.bot, (name, shown.id)

        def press() -> None:
            self.about_to.discard(plan)
            if name != self._seat() and (button := choose(shown)):
                bot.tasks.start_unless_stopping(self._room.press(name, shown, button))

        if plan not in self.about_to:
            self.about_to.add(plan)
            bot.clock.call_at(bot.clock.now() + delay, press)


def _habit(shown: Shown, *, join_parties: bool) -> tuple[float, Button] | None:
    """Says what they press on a new shared message, and after how long."""
    if move := best_move(shown):
        return _A_MOVE, move
    for button in (each for each in shown.controls() if isinstance(each, Button)):
        label = shown.in_english(button.label)
        if button.action.startswith("stalemate"):
            return _STALEMATE, button
        if label == "Join" and join_parties and _is_a_party(shown):
            return _A_MOVE, button
        if label in _HABITS:
            return _HABITS[label], button
    return None


def _is_a_party(lobby: Shown) -> bool:
    return bool(lobby.message and _THEIR_GAME in plain(lobby.message.all_lines()[0]))
