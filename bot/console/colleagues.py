"""House colleagues, who keep a person at the terminal company."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from bot.chat.message import Button
from bot.console.room import Room
from bot.console.shown import Shown

NAMES = ("ann", "bo", "cy")
_DRINKS = ("tea, milk, no sugar", "black coffee", "tea, milk, no sugar")
# The buttons that they press, and after how many seconds. Most are for one of them alone.
_HABITS = {"Pick a card": 1.0, "Sign the whiteboard": 3.0, "Yes": 2.0, "Bought them": 20.0}
_FIRST_ROUND_TIME = 14.0


class Colleagues:
    def __init__(self, room: Room, seat: Callable[[], str]) -> None:
        self._room, self._seat = room, seat

    async def raise_first_round(self) -> None:
        """So that a newcomer sees a whole round without typing anything."""
        for name, drink in zip(NAMES, _DRINKS, strict=True):
            await self._room.type(name, f"drink {drink}")
        await self._room.type("bo", "draw 30s")
        self._later("bo", _FIRST_ROUND_TIME, lambda: self._room.type("bo", "reveal"))

    def notice(self, shown: Shown) -> None:
        """Call it once for each new shared message."""
        for control in shown.controls():
            stalemate = control.action.startswith("stalemate")
            if isinstance(control, Button) and (
                delay := 8.0 if stalemate else _HABITS.get(shown.in_english(control.label))
            ):
                for place, name in enumerate(NAMES):
                    self._later(
                        name, delay + place, partial(self._room.press, name, shown, control)
                    )

    def _later(
        self, name: str, delay: float, deed: Callable[[], Coroutine[Any, Any, None]]
    ) -> None:
        bot = self._room.bot

        def do() -> None:
            if name != self._seat() and not bot.stopping:
                bot.tasks.start(deed())

        bot.clock.call_at(bot.clock.now() + delay, do)
